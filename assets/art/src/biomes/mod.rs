//! Describes each island as data, one to a file: its outline, its paths and what stands on it.

mod coral;
mod crag;
mod dunes;
mod ember;
mod grove;
mod home;
mod marsh;
mod meadow;
mod starter;
mod tundra;

use crate::Object;
use crate::props::Prop;
use crate::themes::Theme;
use driftlands_rules::{Cell, Side};

pub use home::HOME;
pub use starter::STARTER;

/// A centre and two radii, in cells.
pub struct Ellipse {
    pub x: f32,
    pub y: f32,
    pub radius_x: f32,
    pub radius_y: f32,
}

const fn ellipse(x: f32, y: f32, radius_x: f32, radius_y: f32) -> Ellipse {
    Ellipse {
        x,
        y,
        radius_x,
        radius_y,
    }
}

/// A ring of walls, three cells square, around a chest.
pub struct Vault {
    /// The middle of its south side.
    pub gate: Cell,
    /// Where its guardian sleeps: on open ground, two to four cells from the gate.
    pub lair: Cell,
}

/// An object that blocks walking and has no guardian.
pub const fn solid_object(id: &'static str, kind: &'static str, cell: Cell) -> Object {
    Object {
        id,
        kind,
        cell,
        solid: true,
        lair: None,
    }
}

const fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

/// All that `island::build` needs to make one island.
pub struct Biome {
    pub id: &'static str,
    pub theme: &'static Theme,
    pub seed: u32,
    /// Whether the tide brings it, so that it needs docks, spawns and candidates. Home does not.
    pub drifts: bool,
    /// The land is all of `land` less all of `coves`. Keep it within 13 cells of both axes.
    pub land: &'static [Ellipse],
    pub coves: &'static [Ellipse],
    /// The usual width, in cells, of the base terrain along the coast.
    pub beach_width: f32,
    /// Where the theme's patch terrain lies.
    pub patches: &'static [Ellipse],
    pub ponds: &'static [Ellipse],
    /// Lines of cells, each of which stands for its south-west corner.
    pub paths: &'static [&'static [Cell]],
    /// The side of each jetty and how far along that axis it ends: two cells or more past all land.
    pub jetties: &'static [(Side, i32)],
    /// Props placed by hand, by the middle of their bottom row.
    pub landmarks: &'static [(Prop, Cell)],
    pub vault: Option<Vault>,
    /// Its objects, apart from those of the vault.
    pub objects: &'static [Object],
    /// Props placed at random wherever they fit, and how many at most.
    pub random_props: &'static [(Prop, usize)],
    /// How many inland cells in a hundred have a decal.
    pub decal_percent: u8,
}

/// The lands of the sample world, but for the haven, which is painted in the editor.
pub const LANDS: &[Biome] = &[
    meadow::MEADOW,
    dunes::DUNES,
    crag::CRAG,
    marsh::MARSH,
    tundra::TUNDRA,
    grove::GROVE,
    ember::EMBER,
    coral::CORAL,
];
