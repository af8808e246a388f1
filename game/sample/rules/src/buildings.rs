//! What loot builds at home. Each is an object of home whose id is its kind, so it lasts for good.

use crate::{
    cue::{self, Sound},
    inventory::{self, FLAME},
};
use driftlands_rules::{CLIP, defs::PoolEntry, prelude::*};

/// The land that the lighthouse calls.
pub const HAVEN: &str = "haven";
/// More than any other land's, so that it soon comes.
const HAVEN_WEIGHT: u32 = 8;
/// The clip of a building that has been built.
const BUILT: u8 = 1;

#[derive(Debug, PartialEq, Eq)]
pub struct Building {
    pub kind: &'static str,
    /// What the player does, as it would follow "Press Space to".
    pub task: &'static str,
    /// What it is good for.
    pub reward: &'static str,
    pub cost: &'static [(&'static str, u32)],
}

pub const WORKBENCH: Building = Building {
    kind: "workbench",
    task: "build the workbench",
    reward: "Swings hit twice as hard.",
    cost: &[("driftwood", 8)],
};
pub const HERB_BED: Building = Building {
    kind: "herb_bed",
    task: "plant the herb bed",
    reward: "Everyone has three more hearts.",
    cost: &[("berries", 6), ("driftwood", 4)],
};
pub const LIGHTHOUSE: Building = Building {
    kind: "lighthouse",
    task: "relight the lighthouse",
    reward: "It calls a new land.",
    cost: &[("crystal", 6), (FLAME, 1)],
};

/// In the order in which a player is led to build them.
pub const ALL: [&Building; 3] = [&WORKBENCH, &HERB_BED, &LIGHTHOUSE];

impl Building {
    /// The building that `object` is the plot of.
    pub fn on(object: &PlacedObject) -> Option<&'static Self> {
        ALL.into_iter()
            .find(|building| building.plot() == object.id())
    }

    /// Its object. A project need not have it.
    pub fn plot(&self) -> ObjectId {
        ObjectId::new(None, self.kind)
    }

    pub fn is_built(&self, world: &World) -> bool {
        world.value(self.plot(), CLIP) == Some(BUILT)
    }
}

pub fn build(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    plot: &PlacedObject,
) -> Result<(), Refusal> {
    let building = Building::on(plot).ok_or(Refusal::Missing)?;
    if building.is_built(turn.world()) {
        return Err(Refusal::Spent);
    }
    inventory::spend(turn, player, building.cost)?;
    turn.set(plot.id(), CLIP, &BUILT)?;
    let sound = if *building == LIGHTHOUSE {
        Sound::Fanfare
    } else {
        Sound::Build
    };
    cue::send(turn, sound, plot.centre());
    keep_haven_in_pool(turn);
    Ok(())
}

/// Adds the haven to the pool, if the lighthouse is lit and it is not there yet.
pub fn keep_haven_in_pool(turn: &mut Turn<impl Game>) {
    let world = turn.world();
    let sockets = &world.schedule().plan().sockets;
    let mut pooled = sockets.iter().flat_map(|socket| &socket.pool);
    if !LIGHTHOUSE.is_built(world) || pooled.any(|entry| *entry.template == *HAVEN) {
        return;
    }
    let mut pool = world.definitions().config().pool.clone();
    pool.push(PoolEntry::new(HAVEN.into(), HAVEN_WEIGHT));
    // A project that has lost its haven keeps the pool that it has.
    _ = turn.set_pool(pool);
}
