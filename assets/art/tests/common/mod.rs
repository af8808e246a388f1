//! Ways to read an island, which several test files share.

use std::collections::HashSet;

use driftlands_art::{Island, home, lands, starter};
use driftlands_rules::Cell;

pub type Cells = HashSet<Cell>;

pub const SIDES: [Cell; 4] = [
    Cell::new(1, 0),
    Cell::new(-1, 0),
    Cell::new(0, 1),
    Cell::new(0, -1),
];

/// Every island but home.
pub fn drifting() -> Vec<Island> {
    let mut islands = lands();
    islands.push(starter());
    islands
}

pub fn all() -> Vec<Island> {
    let mut islands = drifting();
    islands.push(home());
    islands
}

pub fn tiles(island: &Island) -> impl Iterator<Item = (Cell, u16)> {
    island
        .layers
        .iter()
        .flat_map(|layer| layer.tiles.iter().copied())
}

pub fn layer<'a>(island: &'a Island, name: &str) -> &'a [(Cell, u16)] {
    &island
        .layers
        .iter()
        .find(|layer| layer.name == name)
        .unwrap()
        .tiles
}

/// The ground that no solid tile stands on. Objects are not counted.
pub fn walkable(island: &Island) -> Cells {
    let mut cells: Cells = layer(island, "Ground")
        .iter()
        .map(|&(cell, _)| cell)
        .collect();
    for (cell, _) in tiles(island).filter(|(_, tile)| island.solid.contains(tile)) {
        cells.remove(&cell);
    }
    cells
}
