//! Paints land, water and terrains on tile map layers, and chooses the tile of every edge.
//!
//! A [`Terrains`] says what the tiles of a sheet are. A [`Painter`] uses it to change [`Tiles`]: the
//! layers of a scene in the editor, or a [`MemoryTiles`] in the art generator.
//!
//! The tiles are the only state. Each edit reads the tiles around it into a [`TerrainMap`], changes
//! that, and draws it again. So brushes mix with painting by hand, and with undo.
//!
//! Land is made of cells. A terrain is made of corners, and a corner has the coordinates of the cell
//! whose south-west corner it is.
//!
//! [`markers`], [`docks`] and [`piers`] propose where things go on a land that is painted.
//!
//! This crate serves the other packages of Driftlands of the same version, and has no API of its own.
#![doc(hidden)]

pub mod biome;
mod brush;
pub mod definition;
pub mod docks;
mod draw;
mod fill;
mod footprint;
pub mod grid;
mod jetty;
pub mod markers;
pub mod noise;
mod piece;
pub mod piers;
mod seam;
mod selection;
pub mod sheet;
mod stamp;
mod terrain_map;
mod terrains;
mod tiles;
mod validate;

pub use brush::Brush;
pub use driftlands_rules::{Cell, Point, Side};
pub use footprint::BrushSize;
pub use jetty::Jetty;
pub use piece::{Pasted, Piece};
pub use seam::Seam;
pub use selection::{Selection, WholeStamp};
pub use terrain_map::TerrainMap;
pub use terrains::{Meaning, Terrains};
pub use tiles::{FOREIGN_TILE, MemoryTiles, Tile, Tiles};

/// The name of the file that holds a [`definition::Definition`], beside an island's tile set.
pub const FILE_NAME: &str = "terrain.json";
/// The layer whose tiles can be walked on.
pub const GROUND: &str = "Ground";

/// Changes `tiles`. Its methods are in `brush`, `stamp`, `jetty`, `fill`, `selection`,
/// `piece` and `draw`.
pub struct Painter<'a> {
    pub terrains: &'a Terrains,
    pub tiles: &'a mut dyn Tiles,
    /// Decides the variants of tiles, the decals, and how a coast is ragged.
    pub seed: u32,
}

impl Painter<'_> {
    /// What the tile at `cell` of `layer` is, if there is one.
    fn meaning_at(&self, layer: &str, cell: Cell) -> Option<Meaning> {
        let tile = self.tiles.get(layer, cell)?;
        Some(self.terrains.meaning(tile))
    }

    /// Whether `cell` of `layer` is empty, or has only a decal.
    pub fn is_free(&self, layer: &str, cell: Cell) -> bool {
        matches!(self.meaning_at(layer, cell), None | Some(Meaning::Decal))
    }

    fn is_deck(&self, cell: Cell) -> bool {
        self.meaning_at(GROUND, cell) == Some(Meaning::Deck)
    }

    /// The land's tile at `cell`, if that is land. A deck takes the place of that tile on `Ground`,
    /// so under a deck it lies on the coast's layer.
    fn land_at(&self, cell: Cell) -> Option<Meaning> {
        let ground = self.meaning_at(GROUND, cell)?;
        if ground != Meaning::Deck {
            return Some(ground);
        }
        let below = self.meaning_at(&self.terrains.coast.layer, cell)?;
        self.terrains.is_ground(below).then_some(below)
    }

    fn is_land(&self, cell: Cell) -> bool {
        self.land_at(cell).is_some()
    }
}
