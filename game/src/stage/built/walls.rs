//! The walls that follow what is built on one island: its coast goes round its floors, and its
//! solid things have walls of their own.

use crate::stage::{
    CollisionGroups,
    colliders::{Coast, Layer},
    walls::Walls,
};
use driftlands_rules::{Built, Cell, Footing, Mask};
use fyrox::{fxhash::FxHashSet, scene::graph::Graph};
use std::mem;

/// Some of the world's cells, and which have come or gone since the walls were last made.
#[derive(Default)]
struct Covered {
    cells: FxHashSet<Cell>,
    changed: Vec<Cell>,
}

/// The cells that the floors and the solid things of one island cover.
#[derive(Default)]
pub struct BuiltCells {
    floors: Covered,
    solids: Covered,
}

impl BuiltCells {
    pub(super) fn insert(&mut self, built: Built) {
        if let Some(covered) = self.covered_by(built.footing) {
            covered.cells.extend(built.cells());
            covered.changed.extend(built.cells());
        }
    }

    pub(super) fn remove(&mut self, built: Built) {
        if let Some(covered) = self.covered_by(built.footing) {
            for cell in built.cells() {
                covered.cells.remove(&cell);
                covered.changed.push(cell);
            }
        }
    }

    fn covered_by(&mut self, footing: Footing) -> Option<&mut Covered> {
        match footing {
            Footing::Floor => Some(&mut self.floors),
            Footing::Solid => Some(&mut self.solids),
            Footing::Open => None,
        }
    }
}

/// Brings one [`Coast`] up to date, once all its chunks have been built.
pub struct BuiltWalls {
    /// Where the island lies in the world.
    offset: Cell,
    has_followed: bool,
}

impl BuiltWalls {
    pub fn new(offset: Cell) -> Self {
        Self {
            offset,
            has_followed: false,
        }
    }

    /// Makes again the walls that the changes to `built` have altered.
    pub fn follow(
        &mut self,
        graph: &mut Graph,
        coast: &mut Coast,
        walkable: &Mask,
        built: &mut BuiltCells,
        groups: CollisionGroups,
    ) {
        let offset = self.offset;
        let is_first = !mem::replace(&mut self.has_followed, true);
        let [floors_changed, solids_changed] =
            [&mut built.floors, &mut built.solids].map(|covered| {
                let mut changed = mem::take(&mut covered.changed);
                if is_first {
                    changed.extend(&covered.cells);
                }
                changed.into_iter().map(move |cell| cell - offset)
            });
        if floors_changed.len() + solids_changed.len() == 0 {
            return;
        }
        let openings = coast.openings().to_vec();
        let has_floor = |cell| built.floors.cells.contains(&(cell + offset));
        let shore = Walls {
            is_ground: |cell| walkable.contains(cell) || has_floor(cell),
            origin: walkable.low(),
            openings: &openings,
        };
        for chunk in shore.chunks_altered_by(floors_changed) {
            coast.replace(graph, Layer::Shore, chunk, shore.chunk(chunk), groups.coast);
        }
        let solids = Walls {
            is_ground: |cell| !built.solids.cells.contains(&(cell + offset)),
            origin: walkable.low(),
            openings: &[],
        };
        for chunk in solids.chunks_altered_by(solids_changed) {
            let mesh = solids.chunk(chunk);
            coast.replace(graph, Layer::Solids, chunk, mesh, groups.objects);
        }
    }
}
