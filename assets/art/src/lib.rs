//! Draws all the art of Driftlands: tile sets, islands, actors and the sea. It makes the
//! sounds too.
//!
//! Only integer hashing and exactly rounded float operations are used, so the bytes are the same
//! on every machine. To add a land, describe it in a file under `biomes/`, list it in
//! `biomes::LANDS`, and give it a look in a file under `themes/`.
//!
//! An island is made in two steps. `tiles` draws its theme's terrain and `props` into an atlas, and
//! `island` paints a map with those tiles, in the shape that its biome gives, with the same painter as
//! the editor's brushes. `actors`, `markers` and
//! `water` each draw one image. All of them draw on a `canvas`. `sounds` synthesizes WAV files.
//!
//! This crate serves `driftlands-pipeline` of the same version, and has no API of its own.
#![doc(hidden)]

mod actors;
mod biomes;
mod canvas;
mod island;
mod markers;
mod palette;
mod props;
mod sounds;
mod themes;
mod tiles;
mod water;

use driftlands_rules::Cell;
use driftlands_terrain::{Terrains, noise};

pub use actors::actors;
pub use markers::markers;
pub use sounds::{Sound, sounds};
pub use water::water;

/// The side of a cell, in pixels.
pub const TILE: u32 = 32;

/// RGBA pixels with straight alpha, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Four bytes for each pixel.
    pub rgba: Vec<u8>,
}

/// One tile map layer. A tile is `row * (atlas.width / TILE) + column`, with row 0 on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The name for the layer's node, such as "Ground".
    pub name: &'static str,
    /// Each painted cell, and its tile.
    pub tiles: Vec<(Cell, u16)>,
}

/// Something on one cell that the game draws as a sprite. It is no part of the tile layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// Its name, which is unique on its island.
    pub id: &'static str,
    /// What it is, such as "chest".
    pub kind: &'static str,
    pub cell: Cell,
    /// Whether it blocks walking.
    pub solid: bool,
    /// The id of the lair whose guardian guards it.
    pub lair: Option<&'static str>,
}

/// A tile set and the map painted with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    /// Its name, such as "meadow" or "home".
    pub id: &'static str,
    /// The picture that holds all its tiles, each [`TILE`] pixels square.
    pub atlas: Image,
    /// What those tiles are, for the brushes.
    pub terrains: Terrains,
    /// Tiles that block walking.
    pub solid: Vec<u16>,
    /// The tiles of upright props, to sort by Y against actors. Each comes with its row: 1 for the
    /// prop's foot, 2 for the row above, and so on.
    pub standing: Vec<(u16, u8)>,
    /// Back to front. "Ground" is what can be walked on, and "Canopy" is drawn above actors.
    pub layers: Vec<Layer>,
    /// Where harvest nodes and scatter may fall, by band.
    pub candidates: Vec<(&'static str, Vec<Cell>)>,
    /// Where enemies may appear.
    pub spawns: Vec<Cell>,
    /// Where it can meet one of home's piers: three cells in a line for each dock.
    pub docks: Vec<Cell>,
    /// Its chests, gates, lairs and the like.
    pub objects: Vec<Object>,
}

/// A strip of `frames` pictures, each `width` by `height`, running right from (`x`, `y`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub name: String,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub frames: u32,
}

/// Sprites packed into one image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub image: Image,
    pub sprites: Vec<Sprite>,
}

/// Draws home, the island that never leaves, with its four piers. Call it for a new project.
pub fn home() -> Island {
    island::build(&biomes::HOME)
}

/// Draws the lands of the sample world, but for the [`haven`]: the islands that dock at home and leave again.
pub fn lands() -> Vec<Island> {
    biomes::LANDS.iter().map(island::build).collect()
}

/// Draws the tiles of the sample's ninth land. It has no layers, since it is painted in the editor.
pub fn haven() -> Island {
    const DECAL_PERCENT: u8 = 60;
    island::unpainted("haven", tiles::TileSet::new(&themes::HAVEN, DECAL_PERCENT))
}

/// Draws a small, plain land with four docks. Call it to give a designer a new land to paint over.
pub fn starter() -> Island {
    island::build(&biomes::STARTER)
}
