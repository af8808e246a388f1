//! Finding the way over the ground.
//!
//! The ground is cut into chunks, and each chunk into regions, within which every cell can be
//! reached from every other. One flood over the regions serves all who have the same target. A*
//! then finds the cells, through the next few regions alone.
//!
//! All that is kept here is a pure function of the ground, and is dropped when that changes. So a
//! world that has just been loaded gives the same answers as one that has run for a month.

mod chunks;
mod crowd;
mod floods;
mod line;
mod map;
mod queries;
mod walker;

pub(crate) use crowd::Crowd;
pub use walker::Walk;

use crate::{Cell, DockingId, Point, World, grid::Bounds};
use map::{Kept, Map};
use std::sync::{Mutex, PoisonError};

/// The ground that a walker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Range {
    /// One land, or home for `None`.
    Island(Option<DockingId>),
    /// Home and every open land, joined at their gates.
    Open,
}

/// What has been worked out so far, for each range that has been asked about.
#[derive(Debug, Default)]
pub(crate) struct Ways(Mutex<Vec<(Range, Kept)>>);

impl Ways {
    /// Call it when what is passable may have changed, from `low` to `high`.
    pub fn ground_changed(&mut self, low: Cell, high: Cell) {
        for (_, kept) in self.ranges() {
            kept.chunks.mark_stale(Bounds { low, high });
        }
    }

    /// Call it when `land` has left.
    pub fn forget(&mut self, land: DockingId) {
        self.ranges()
            .retain(|(range, _)| *range != Range::Island(Some(land)));
    }

    fn ranges(&mut self) -> &mut Vec<(Range, Kept)> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl World {
    /// Call it when the gate of `land` opens or shuts, while the land is in the world.
    pub(crate) fn gate_changed(&mut self, land: DockingId) {
        if let Some(island) = self.island(Some(land)) {
            let bounds = self.ground_bounds(island);
            for (range, kept) in self.ways.ranges() {
                if *range == Range::Open {
                    kept.chunks.mark_stale(bounds);
                }
            }
        }
    }

    /// The island whose ground or floor is under `point`: a land, or home for `Some(None)`.
    pub(crate) fn island_under(&self, point: Point) -> Option<Option<DockingId>> {
        let mut islands = self.islands();
        let island = islands.find(|&island| self.is_ground_of(island, point.cell()))?;
        point.is_finite().then_some(island.land)
    }

    fn with_map<T>(&self, range: Range, ask: impl FnOnce(&mut Map) -> T) -> T {
        let mut ranges = self.ways.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = ranges.iter().position(|(other, _)| *other == range);
        let index = found.unwrap_or_else(|| {
            ranges.push((range, Kept::default()));
            ranges.len() - 1
        });
        ask(&mut Map::new(self, range, &mut ranges[index].1))
    }

    /// The range of one who is on `land` and may use the gates. A closed land's is shut.
    fn range_from(&self, land: Option<DockingId>) -> Range {
        match land.and_then(|id| self.land(id)) {
            Some(docked) if docked.is_closed() => Range::Island(land),
            _ => Range::Open,
        }
    }
}
