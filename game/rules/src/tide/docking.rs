//! One visit of a land to a socket, and the draws that follow from its id.

use super::{
    TemplateId, Weighted,
    random::{TEMPLATE_SALT, VARIATION_SALT, mix, weighted},
};
use serde::{Deserialize, Serialize};

/// One visit of a land to a socket: which land comes, and its four instants in world time.
///
/// Get it from a [`Schedule`](super::Schedule). It says what is planned. To see whether the land
/// is there, ask [`World::land`](crate::World::land).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Docking {
    /// The id of this visit, which also says at which socket it is.
    pub id: DockingId,
    /// The kind of land that comes.
    pub template: TemplateId,
    /// When every machine starts to load the land.
    pub preload_ms: u64,
    /// When the land joins the pier, and opens to players.
    pub dock_ms: u64,
    /// When the land's gate shuts, and every player on it is moved to home.
    pub close_ms: u64,
    /// When the land is removed.
    pub evict_ms: u64,
}

/// The id of one visit of a land to a socket. No two visits in a world's life share one.
///
/// It is the same on every machine, so use it to refer to a docked land in commands and in state.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct DockingId {
    /// Where the land docks, as an index into the config's sockets.
    pub socket: u8,
    /// How many visits that socket had before this one.
    pub cycle: u64,
    /// The revision of the pools and timings that scheduled the visit. A new world starts at 0.
    pub epoch: u32,
}

impl DockingId {
    /// The seed that decides where this visit's nodes, props and enemies stand.
    ///
    /// Pass it to [`LandInstance::new`](crate::LandInstance::new) to see a visit's layout early.
    pub fn variation_seed(self, world_seed: u64) -> u64 {
        self.roll(VARIATION_SALT, world_seed)
    }

    /// The land that this visit draws from `pool`, or `None` if the pool's weights add up to 0.
    ///
    /// A schedule with no [`Pacing`](super::Pacing) has already done this for [`Docking::template`].
    pub fn draw(self, world_seed: u64, pool: &[Weighted]) -> Option<&TemplateId> {
        let drawn = weighted(self.template_roll(world_seed), pool, |entry| entry.weight)?;
        Some(&drawn.template)
    }

    /// The random number by which this docking's land is chosen.
    pub(super) fn template_roll(self, world_seed: u64) -> u64 {
        self.roll(TEMPLATE_SALT, world_seed)
    }

    /// A random number that belongs to this docking, one for each `salt`.
    fn roll(self, salt: u64, world_seed: u64) -> u64 {
        let socket = u64::from(self.socket);
        let epoch = u64::from(self.epoch);
        mix(&[salt, world_seed, socket, self.cycle, epoch])
    }
}
