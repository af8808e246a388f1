//! An island in memory, for a test to paint on.

use driftlands_terrain::{
    Brush, BrushSize, Cell, Meaning, MemoryTiles, Painter, Point, Terrains, Tiles, grid::Area,
};

/// A sheet of the sample: two rings of coast, and terrains that lie on one another.
pub const MEADOW: &str = include_str!("../../../../data/lands/meadow/terrain.json");
/// Another studio's layout, with its own layers. It is also the fixture of version 1 of the format.
pub const VOLCANO: &str = include_str!("../fixtures/v1/terrain.json");

pub fn read_terrains(json: &str) -> Terrains {
    Terrains::new("terrain.json", serde_json::from_str(json).unwrap()).unwrap()
}

#[derive(Clone)]
pub struct Island {
    pub terrains: Terrains,
    pub tiles: MemoryTiles,
}

impl Island {
    /// A square of land that reaches `radius` cells from the origin.
    pub fn square(sheet: &str, radius: i32) -> Self {
        let mut island = Self {
            terrains: read_terrains(sheet),
            tiles: MemoryTiles::default(),
        };
        let square = Area::of(Cell::default()).grown(radius);
        island.painter().add_land(square.cells().collect());
        island
    }

    pub fn painter(&mut self) -> Painter<'_> {
        Painter {
            terrains: &self.terrains,
            tiles: &mut self.tiles,
            seed: 5,
        }
    }

    /// A stroke of medium size, between the middles of two cells.
    pub fn stroke(&mut self, brush: Brush, from: [i32; 2], to: [i32; 2]) {
        let centre = |cell: [i32; 2]| -> Point { Cell::from(cell).centre() };
        self.painter()
            .stroke(brush, BrushSize::Medium, centre(from), centre(to));
    }

    /// Returns whether it had room.
    pub fn stamp(&mut self, index: usize, foot: Cell) -> bool {
        let stamp = self.terrains.stamps[index].clone();
        let fits = self.painter().stamp_fits(&stamp, foot);
        if fits {
            self.painter().place_stamp(&stamp, foot);
        }
        fits
    }

    /// Returns whether a click at `cell` makes one.
    pub fn add_jetty(&mut self, cell: Cell) -> bool {
        let jetty = self.painter().plan_jetty(cell);
        if let Some(jetty) = jetty {
            self.painter().place_jetty(jetty);
        }
        jetty.is_some()
    }

    pub fn terrain_index(&self, name: &str) -> usize {
        let mut terrains = self.terrains.terrains.iter();
        terrains.position(|terrain| terrain.name == name).unwrap()
    }

    pub fn meaning(&self, layer: &str, cell: impl Into<Cell>) -> Option<Meaning> {
        let tile = self.tiles.get(layer, cell.into())?;
        Some(self.terrains.meaning(tile))
    }

    /// How many tiles, on all layers, have `meaning`.
    pub fn count(&self, meaning: Meaning) -> usize {
        let layers = self.terrains.layers.iter();
        let tiles = layers.flat_map(|layer| self.tiles.layer(layer));
        tiles
            .filter(|&(_, tile)| self.terrains.meaning(tile) == meaning)
            .count()
    }
}
