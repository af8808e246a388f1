//! Draws all the art of Driftlands: tile sets, islands, actors and the sea.
//!
//! Only integer hashing and exactly rounded float operations are used, so the bytes are the same
//! on every machine. To add a land, describe it in a file under `biomes/`, list it in
//! `biomes::LANDS`, and give it a look in `themes.rs`.
//!
//! An island is made in two steps. `tiles` draws its theme's terrain and `props` into an atlas, and
//! `island` paints a map with those tiles, in the shape that its biome gives. `actors`, `markers` and
//! `water` each draw one image. All of them draw on a `canvas`.
//!
//! This crate serves `driftlands-pipeline` of the same version, and has no API of its own.
#![doc(hidden)]

mod actors;
mod biomes;
mod canvas;
mod island;
mod markers;
mod noise;
mod palette;
mod props;
mod themes;
mod tiles;
mod water;

pub use actors::actors;
pub use markers::markers;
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

/// A map position, `(x, y)`. +x is east (right) and +y is north (up).
pub type Cell = (i32, i32);

/// One tile map layer. A tile is `row * (atlas.width / TILE) + column`, with row 0 on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The name for the layer's node, such as "Ground".
    pub name: &'static str,
    /// Each painted cell, and its tile.
    pub tiles: Vec<(Cell, u16)>,
}

/// A tile set and the map painted with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    /// Its name, such as "meadow" or "home".
    pub id: &'static str,
    /// The picture that holds all its tiles, each [`TILE`] pixels square.
    pub atlas: Image,
    /// Tiles that block walking.
    pub solid: Vec<u16>,
    /// Back to front. "Ground" is what can be walked on, and "Canopy" is drawn above actors.
    pub layers: Vec<Layer>,
    /// Where harvest nodes and scatter may fall, by band.
    pub candidates: Vec<(&'static str, Vec<Cell>)>,
    /// Where enemies may appear.
    pub spawns: Vec<Cell>,
    /// Where it can meet one of home's piers: three cells in a line for each dock.
    pub docks: Vec<Cell>,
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

/// Draws all the lands of the sample world: the islands that dock at home and leave again.
pub fn lands() -> Vec<Island> {
    biomes::LANDS.iter().map(island::build).collect()
}

/// Draws a small, plain land with four docks. Call it to give a designer a new land to paint over.
pub fn starter() -> Island {
    island::build(&biomes::STARTER)
}
