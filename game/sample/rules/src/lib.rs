//! The sample's gameplay, as the host runs it. All that lasts is kept in Driftlands' values, so
//! every machine can read it, and it is saved. It needs no engine, so it is tested on the harness.
//!
//! | Module | Has |
//! |---|---|
//! | [`inventory`] | What players carry, and harvesting |
//! | [`enemies`], `bolts`, [`health`] | Fighting |
//! | [`chests`] | Chests, the vault's gate, and the guardian's release |
//! | [`levers`], [`signs`] | Doors, and what there is to read |
//! | [`buildings`] | What loot builds at home |
//! | [`pieces`] | The fences and planks that players put down there |
//! | [`cue`] | The messages that make sounds and sparks |

pub mod bolts;
pub mod buildings;
pub mod chests;
pub mod cue;
pub mod enemies;
pub mod health;
pub mod inventory;
pub mod levers;
pub mod names;
pub mod pieces;
pub mod signs;
#[cfg(test)]
mod tests;

use driftlands_rules::{CLIP, prelude::*};
use enemies::EnemyAi;
use health::WOUNDS;
use inventory::{INVENTORY, Inventory};
use pieces::Piece;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, mem};

/// How far a player's swing reaches, in cells.
pub const REACH: f32 = 1.5;

/// What a player asks of the host. The order of the variants is part of the network format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// Swing at the node that has this index on the player's land.
    Harvest(u16),
    /// Swing at this enemy.
    Attack(EntityId),
    /// Open this chest, unlock this gate, pull this lever, or build on this plot.
    Use(ObjectId),
    /// Be known by this name.
    SetName(String),
    /// Put this piece on this cell of home.
    Place(Piece, Cell),
    /// Take up the piece on this cell.
    TakeUp(Cell),
}

/// The game's own part of a save file.
#[derive(Serialize, Deserialize)]
pub enum Saved {
    /// The inventories that are not values yet.
    V1(BTreeMap<PlayerId, Inventory>),
}

/// The state that only the host needs.
#[derive(Debug, Default)]
pub struct Beachcombing {
    /// From a save of version 1, until the first tick makes values of them.
    old_inventories: BTreeMap<PlayerId, Inventory>,
    enemy_ai: EnemyAi,
}

impl Game for Beachcombing {
    const NAME: &'static str = "Driftlands sample";
    const PROTOCOL_VERSION: u32 = 2;

    type Command = Command;
    type Replicated = ();
    type Saved = Saved;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Command,
    ) -> Result<(), Refusal> {
        match command {
            Command::Harvest(index) => inventory::harvest(turn, order, index),
            Command::Attack(id) => self.enemy_ai.attack(turn, order, id),
            Command::Use(id) => {
                let object = turn.reach(order, id, REACH)?;
                match object.kind() {
                    chests::CHEST => chests::open(turn, order.player, &object),
                    chests::GATE => chests::unlock(turn, order.player, &object),
                    _ if levers::door_of(&object).is_some() => levers::pull(turn, &object),
                    _ => buildings::build(turn, order.player, &object),
                }
            }
            Command::SetName(name) => names::set(turn, order.player, &name),
            Command::Place(piece, cell) => pieces::place(turn, order, piece, cell),
            Command::TakeUp(cell) => pieces::take_up(turn, order, cell),
        }
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        self.enemy_ai.tick(turn, dt_ms);
        bolts::tick(turn, dt_ms);
        health::heal(turn);
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, timer: Timer) {
        if let Owner::Entity(bolt) = owner
            && timer == bolts::FLIGHT
        {
            turn.despawn(bolt);
        }
    }

    fn displaced(&mut self, turn: &mut Turn<Self>, things: &[Displaced]) {
        for thing in things {
            pieces::refund(turn, thing);
        }
    }

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        for (player, inventory) in mem::take(&mut self.old_inventories) {
            if turn.set(player, INVENTORY, &inventory).is_err() {
                self.old_inventories.insert(player, inventory);
            }
        }
        // An edit of the config's pool replaces the one that the lighthouse made.
        buildings::keep_haven_in_pool(turn);
    }

    fn player_name(world: &World, player: PlayerId) -> String {
        names::of(world, player)
    }

    fn migrate(keys: &mut Migrations<Self>) {
        keys.key(INVENTORY);
        keys.key(names::NAME);
        keys.key(WOUNDS);
        keys.key(pieces::PLACED_BY);
        keys.key(CLIP);
    }

    fn is_allowed_while_paused(&self, command: &Command) -> bool {
        matches!(command, Command::SetName(_))
    }

    fn save(&self) -> Saved {
        Saved::V1(self.old_inventories.clone())
    }

    fn restore(&mut self, saved: Saved) {
        match saved {
            Saved::V1(inventories) => self.old_inventories = inventories,
        }
    }
}

/// The players who are on `land`, or at home for `None`, each with their entity.
fn players_on(world: &World, land: Option<DockingId>) -> Vec<(PlayerId, Entity)> {
    let mut players = Vec::new();
    for entity in world.entities() {
        if let EntityKind::Player(player) = entity.kind
            && entity.pose.on == land
        {
            players.push((player, *entity));
        }
    }
    players
}
