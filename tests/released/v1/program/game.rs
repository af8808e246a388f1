//! A `Game` with commands, replicated state and saved state: players earn coins and spend them.

use driftlands::rules::{EntityId, EntityKind, Game, Order, PlayerId, Refusal, Turn, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const REACH: f32 = 1.5;
const COINS_PER_KILL: u32 = 10;
/// The look that the game gives every enemy.
pub const AWAKE: u8 = 3;

#[derive(Serialize, Deserialize)]
pub enum Command {
    /// Takes a swing from a node, for one coin.
    Harvest(u16),
    Kill(EntityId),
    /// Pays one coin to be moved to the first socket's deposit.
    RideHome,
}

#[derive(Serialize, Deserialize)]
pub enum Saved {
    V1(BTreeMap<PlayerId, u32>),
}

#[derive(Debug, Default)]
pub struct CoinGame {
    pub coins: BTreeMap<PlayerId, u32>,
}

/// A player's coins, as any machine sees them.
pub fn coins(world: &World, player: PlayerId) -> Option<u32> {
    world.replicated(player.0)
}

pub fn living_enemies(world: &World) -> Vec<EntityId> {
    let mut enemies = Vec::new();
    for entity in world.entities() {
        if matches!(entity.kind, EntityKind::Enemy { .. }) && !entity.dying {
            enemies.push(entity.id);
        }
    }
    enemies
}

impl Game for CoinGame {
    type Command = Command;
    type Replicated = u32;
    type Saved = Saved;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Command,
    ) -> Result<(), Refusal> {
        let coins = self.coins.entry(order.player).or_default();
        match command {
            Command::Harvest(node) => {
                turn.harvest(order, node, REACH)?;
                *coins += 1;
            }
            Command::Kill(enemy) => {
                turn.kill_enemy(enemy)?;
                *coins += COINS_PER_KILL;
            }
            Command::RideHome => {
                if *coins == 0 {
                    return Err(Refusal::Game("no coins".into()));
                }
                *coins -= 1;
                let deposit = turn.world().definitions().config().sockets[0].deposit;
                assert!(turn.snap(order.player, deposit.centre()));
            }
        }
        turn.replicate(order.player.0, Some(&*coins));
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _dt_ms: u64) {
        for enemy in living_enemies(turn.world()) {
            turn.set_enemy_look(enemy, AWAKE);
        }
    }

    fn joined(&mut self, turn: &mut Turn<Self>, player: PlayerId) {
        turn.replicate(player.0, self.coins.get(&player));
    }

    fn save(&self) -> Saved {
        Saved::V1(self.coins.clone())
    }

    fn restore(&mut self, Saved::V1(coins): Saved) {
        self.coins = coins;
    }
}

/// Reads the sample executor's part of a save: each player's inventory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SampleLoot {
    V1(BTreeMap<PlayerId, BTreeMap<String, u32>>),
}

impl Game for SampleLoot {
    type Command = ();
    type Replicated = ();
    type Saved = Self;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, saved: Self) {
        *self = saved;
    }
}
