//! The sample's gameplay, as the host runs it: harvesting, combat and inventories.

mod enemies;

pub use enemies::EnemyLook;

use driftlands::rules::{EntityId, Game, Order, PlayerId, Refusal, Turn, World};
use enemies::Minds;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How far a player swings, in cells.
pub const REACH: f32 = 1.5;
/// The host allows more for an enemy, which a player sees where it was a moment ago.
const ENEMY_REACH: f32 = REACH + 1.0;
/// What beating an enemy adds to the inventory.
pub const TROPHY: &str = "beaten";

/// How many a player has of each kind.
pub type Inventory = BTreeMap<String, u32>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Swing {
    Node(u16),
    Enemy(EntityId),
}

#[derive(Serialize, Deserialize)]
pub enum Saved {
    V1(BTreeMap<PlayerId, Inventory>),
}

#[derive(Debug, Default)]
pub struct Beachcombing {
    inventories: BTreeMap<PlayerId, Inventory>,
    minds: Minds,
}

pub fn inventory(world: &World, player: PlayerId) -> Inventory {
    world.replicated(player.0).unwrap_or_default()
}

impl Beachcombing {
    fn give(&mut self, turn: &mut Turn<Self>, player: PlayerId, kind: String) {
        let inventory = self.inventories.entry(player).or_default();
        let count = inventory.entry(kind).or_default();
        *count = count.saturating_add(1);
        turn.replicate(player.0, Some(inventory));
    }
}

impl Game for Beachcombing {
    type Command = Swing;
    type Replicated = Inventory;
    type Saved = Saved;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        swing: Swing,
    ) -> Result<(), Refusal> {
        match swing {
            Swing::Node(index) => {
                turn.harvest(order, index, REACH)?;
                let land = order
                    .land
                    .and_then(|id| turn.world().land(id))
                    .ok_or(Refusal::Missing)?;
                let band = land.instance().nodes[usize::from(index)].band as usize;
                self.give(
                    turn,
                    order.player,
                    turn.world().definitions().config().bands[band].node.clone(),
                );
            }
            Swing::Enemy(id) => {
                let on_that_land = turn.world().entity(id).filter(|enemy| {
                    turn.world().enemy_spawn(enemy).is_some() && enemy.pose.on == order.land
                });
                let enemy = on_that_land.ok_or(Refusal::Missing)?;
                if enemy.pose.at.distance(order.at) > ENEMY_REACH {
                    return Err(Refusal::OutOfReach);
                }
                if self.minds.strike(id, enemy.pose.at - order.at) {
                    turn.kill_enemy(id)?;
                    self.give(turn, order.player, TROPHY.into());
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        self.minds.tick(turn, dt_ms);
    }

    fn joined(&mut self, turn: &mut Turn<Self>, player: PlayerId) {
        turn.replicate(player.0, self.inventories.get(&player));
    }

    fn save(&self) -> Saved {
        Saved::V1(self.inventories.clone())
    }

    fn restore(&mut self, Saved::V1(inventories): Saved) {
        self.inventories = inventories;
    }
}
