//! The sample's gameplay, as the host runs it: harvesting, combat and inventories.
//!
//! This is the example to copy when you implement [`Game`] for a game of your own.

mod enemies;

pub use enemies::EnemyLook;

use driftlands::rules::{EntityId, Game, Order, PlayerId, Refusal, Turn, World};
use enemies::EnemyAi;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How far a player's swing reaches, in cells.
pub const REACH: f32 = 1.5;
/// The host allows more for an enemy, because a player sees it where it was a moment ago.
const ENEMY_REACH: f32 = REACH + 1.0;
/// The item that a player gets for beating an enemy.
pub const TROPHY: &str = "beaten";

/// How many of each item a player has, by the item's kind.
pub type Inventory = BTreeMap<String, u32>;

/// The game's one command, which a player sends to the host to hit something.
///
/// The order of the variants is part of the network format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Swing {
    /// Harvest the node that has this index on the player's land.
    Node(u16),
    /// Attack this enemy.
    Enemy(EntityId),
}

/// The game's part of a save file. To change it, add a variant, so that old saves still load.
#[derive(Serialize, Deserialize)]
pub enum Saved {
    V1(BTreeMap<PlayerId, Inventory>),
}

/// The game's state. Only the host has it: other machines see what it replicates.
#[derive(Debug, Default)]
pub struct Beachcombing {
    inventories: BTreeMap<PlayerId, Inventory>,
    enemy_ai: EnemyAi,
}

/// A player's inventory, as the host last replicated it. It works on any machine.
pub fn inventory(world: &World, player: PlayerId) -> Inventory {
    world.replicated(player.0).unwrap_or_default()
}

impl Beachcombing {
    fn harvest(&mut self, turn: &mut Turn<Self>, order: &Order, index: u16) -> Result<(), Refusal> {
        // This refuses a node that does not exist, so the indexing below is safe.
        turn.harvest(order, index, REACH)?;

        let world = turn.world();
        let land_id = order.land.ok_or(Refusal::Missing)?;
        let land = world.land(land_id).ok_or(Refusal::Missing)?;
        let node = &land.instance().nodes[usize::from(index)];
        let band = &world.definitions().config().bands[node.band as usize];
        let item = band.node.clone();
        self.give_item(turn, order.player, item);
        Ok(())
    }

    fn attack(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        id: EntityId,
    ) -> Result<(), Refusal> {
        let world = turn.world();
        let target = world.entity(id).ok_or(Refusal::Missing)?;
        let is_enemy = world.enemy_spawn(target).is_some();
        if !is_enemy || target.pose.on != order.land {
            return Err(Refusal::Missing);
        }
        if target.pose.at.distance(order.at) > ENEMY_REACH {
            return Err(Refusal::OutOfReach);
        }

        let is_beaten = self.enemy_ai.hit(id, target.pose.at - order.at);
        if is_beaten {
            turn.kill_enemy(id)?;
            self.give_item(turn, order.player, TROPHY.to_owned());
        }
        Ok(())
    }

    fn give_item(&mut self, turn: &mut Turn<Self>, player: PlayerId, item: String) {
        let inventory = self.inventories.entry(player).or_default();
        let count = inventory.entry(item).or_default();
        *count = count.saturating_add(1);
        turn.replicate(player.0, Some(inventory));
    }
}

impl Game for Beachcombing {
    const NAME: &'static str = "Driftlands sample";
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
            Swing::Node(index) => self.harvest(turn, order, index),
            Swing::Enemy(id) => self.attack(turn, order, id),
        }
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        self.enemy_ai.tick(turn, dt_ms);
    }

    fn joined(&mut self, turn: &mut Turn<Self>, player: PlayerId) {
        turn.replicate(player.0, self.inventories.get(&player));
    }

    fn save(&self) -> Saved {
        Saved::V1(self.inventories.clone())
    }

    fn restore(&mut self, saved: Saved) {
        match saved {
            Saved::V1(inventories) => self.inventories = inventories,
        }
    }
}
