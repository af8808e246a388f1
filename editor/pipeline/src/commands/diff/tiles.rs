//! The tiles that differ between two versions of a scene, by layer and region.

use super::Change;
use crate::formats::scene::{LayerTiles, Scene};
use driftlands::rules::Cell;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// Changed cells are in one region if they are at most this far apart.
const REACH_CELLS: i32 = 2;

/// One region of one layer.
#[derive(Debug, Serialize)]
pub struct TileChange {
    pub layer: String,
    /// The south-west corner of the rectangle around it.
    pub low: Cell,
    /// The north-east corner.
    pub high: Cell,
    pub painted: usize,
    pub erased: usize,
    pub replaced: usize,
    #[serde(skip)]
    pub cells: Vec<(Cell, Change)>,
}

pub fn compare(old: &Scene, new: &Scene) -> Vec<TileChange> {
    let no_tiles = LayerTiles::new();
    let mut regions = Vec::new();
    for id in BTreeSet::from_iter(old.nodes.keys().chain(new.nodes.keys())) {
        let nodes = [old.nodes.get(id), new.nodes.get(id)];
        let name = nodes[1].or(nodes[0]).map_or("", |node| node.name());
        let [old, new] = nodes.map(|node| node.and_then(|it| it.tiles.as_ref()));
        let mut changed = changed_cells(old.unwrap_or(&no_tiles), new.unwrap_or(&no_tiles));
        while let Some(first) = changed.pop_first() {
            regions.push(take_region(name, first, &mut changed));
        }
    }
    regions.sort_by(|a, b| a.layer.cmp(&b.layer));
    regions
}

fn changed_cells(old: &LayerTiles, new: &LayerTiles) -> BTreeMap<[i32; 2], Change> {
    let mut changed = BTreeMap::new();
    for cell in old.keys().chain(new.keys()) {
        let change = match (old.get(cell), new.get(cell)) {
            (old, new) if old == new => continue,
            (None, _) => Change::Added,
            (_, None) => Change::Removed,
            _ => Change::Changed,
        };
        changed.insert(*cell, change);
    }
    changed
}

/// Takes out of `changed` every cell that can be reached from `first`.
fn take_region(
    layer: &str,
    first: ([i32; 2], Change),
    changed: &mut BTreeMap<[i32; 2], Change>,
) -> TileChange {
    let mut region = TileChange {
        layer: layer.to_owned(),
        low: first.0.into(),
        high: first.0.into(),
        painted: 0,
        erased: 0,
        replaced: 0,
        cells: Vec::new(),
    };
    let mut to_visit = vec![first];
    while let Some(([x, y], change)) = to_visit.pop() {
        region.low = Cell::new(region.low.x.min(x), region.low.y.min(y));
        region.high = Cell::new(region.high.x.max(x), region.high.y.max(y));
        match change {
            Change::Added => region.painted += 1,
            Change::Removed => region.erased += 1,
            Change::Changed => region.replaced += 1,
        }
        region.cells.push((Cell::new(x, y), change));
        for east in -REACH_CELLS..=REACH_CELLS {
            for north in -REACH_CELLS..=REACH_CELLS {
                let near = [x.saturating_add(east), y.saturating_add(north)];
                to_visit.extend(changed.remove_entry(&near));
            }
        }
    }
    region
}
