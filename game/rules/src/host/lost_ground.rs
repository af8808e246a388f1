//! Frees a player who has walked into a new fence, or onto a floor that has gone, in the moment
//! before their machine heard of it.

use super::HostState;
use crate::{Cell, DockingId, Point, limits};
use std::collections::HashMap;

/// The cells that building may have made impassable, each with its island and the real time.
pub(super) type LostGround = HashMap<Cell, (Option<DockingId>, u64)>;

impl HostState {
    /// It needs no undoing, because a cell that is passable after all is left alone.
    pub(super) fn note_lost_ground(
        &mut self,
        land: Option<DockingId>,
        cells: impl IntoIterator<Item = Cell>,
    ) {
        let since = (land, self.machine.live_ms);
        self.lost_ground
            .extend(cells.into_iter().map(|cell| (cell, since)));
    }

    /// Whether building has left no room `at`, however long ago. A player who reconnects may be there.
    pub(super) fn is_lost_ground(&self, at: Point) -> bool {
        self.lost_ground.contains_key(&at.cell()) && !self.machine.world.is_passable(at.cell())
    }

    /// Where to set a player who says that they are `at`, if the ground there has just been lost.
    pub(super) fn way_off_lost_ground(&self, at: Point) -> Option<Point> {
        let world = &self.machine.world;
        let &(land, since_ms) = self.lost_ground.get(&at.cell())?;
        let is_recent = self.machine.live_ms - since_ms <= limits::PEER_TIMEOUT_MS;
        let island = world.island(land)?;
        (is_recent && self.is_lost_ground(at)).then(|| world.nearest_ground(island, at))
    }
}
