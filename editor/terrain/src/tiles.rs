//! The layers that a painter reads and writes.

use driftlands_rules::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A tile of the sheet, counted along its rows from the top left.
pub type Tile = u16;

/// Stands for a tile that has no number, such as one of another page of the tile set.
pub const FOREIGN_TILE: Tile = Tile::MAX;

/// An island's layers, by name.
pub trait Tiles {
    fn get(&self, layer: &str, cell: Cell) -> Option<Tile>;
    fn set(&mut self, layer: &str, cell: Cell, tile: Option<Tile>);
    /// The cells that are marked as docks.
    fn docks(&self) -> Vec<Cell>;
    fn set_dock(&mut self, cell: Cell, is_dock: bool);
}

/// Layers that belong to no scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryTiles {
    layers: BTreeMap<String, HashMap<Cell, Tile>>,
    docks: HashSet<Cell>,
}

impl MemoryTiles {
    /// Each tile, with its layer and its cell. Those of a layer are in no order.
    pub fn all(&self) -> impl Iterator<Item = (&str, Cell, Tile)> {
        self.layers.iter().flat_map(|(layer, tiles)| {
            (tiles.iter()).map(move |(&cell, &tile)| (layer.as_str(), cell, tile))
        })
    }

    /// The painted cells of `layer`, sorted by x and then y.
    pub fn layer(&self, layer: &str) -> Vec<(Cell, Tile)> {
        let mut tiles = Vec::new();
        for (&cell, &tile) in self.layers.get(layer).into_iter().flatten() {
            tiles.push((cell, tile));
        }
        tiles.sort_by_key(|(cell, _)| (cell.x, cell.y));
        tiles
    }
}

impl Tiles for MemoryTiles {
    fn get(&self, layer: &str, cell: Cell) -> Option<Tile> {
        self.layers.get(layer)?.get(&cell).copied()
    }

    fn set(&mut self, layer: &str, cell: Cell, tile: Option<Tile>) {
        let tiles = self.layers.entry(layer.to_owned()).or_default();
        match tile {
            Some(tile) => tiles.insert(cell, tile),
            None => tiles.remove(&cell),
        };
    }

    fn docks(&self) -> Vec<Cell> {
        let mut docks: Vec<Cell> = self.docks.iter().copied().collect();
        docks.sort_by_key(|cell| (cell.x, cell.y));
        docks
    }

    fn set_dock(&mut self, cell: Cell, is_dock: bool) {
        if is_dock {
            self.docks.insert(cell);
        } else {
            self.docks.remove(&cell);
        }
    }
}
