//! `terrain.json` as types. `docs/reference/terrain.md` describes the file.

use crate::Tile;
use driftlands_rules::{Cell, Side};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// The version of `terrain.json` that this build writes.
pub const VERSION: u32 = 1;

/// One variant of an edge: the tile of each corner mask. That of mask 0 is never drawn.
pub type Edges = [Option<Tile>; 16];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub version: u32,
    /// The tiles in a row of the sheet.
    pub columns: u16,
    /// The layers that are painted on, from back to front.
    pub layers: Vec<String>,
    pub land: Land,
    pub coast: Coast,
    #[serde(default)]
    pub terrains: Vec<Terrain>,
    #[serde(default)]
    pub stamps: Vec<Stamp>,
    #[serde(default)]
    pub jetties: Vec<JettyTiles>,
}

impl Definition {
    /// For a sheet of which only one tile of plain ground is known.
    pub fn plain(columns: u16, ground: Tile) -> Self {
        let layers = ["Shore", crate::GROUND, "Detail", "Props", "Canopy"];
        Self {
            version: VERSION,
            columns,
            layers: layers.map(String::from).into(),
            land: Land {
                name: "Bare".into(),
                fill: vec![ground],
                decals: None,
            },
            coast: Coast {
                layer: layers[0].into(),
                rings: Vec::new(),
            },
            terrains: Vec::new(),
            stamps: Vec::new(),
            jetties: Vec::new(),
        }
    }
}

/// The land where it has no terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub name: String,
    pub fill: Vec<Tile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decals: Option<Decals>,
}

/// What is drawn on the sea around the land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coast {
    pub layer: String,
    /// From the land outwards. Each is one cell wide.
    pub rings: Vec<Ring>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ring {
    pub edges: Vec<Edges>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decals: Option<Decals>,
}

/// Grass, a path, a pond or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub name: String,
    pub layer: String,
    /// The earlier terrain of the same layer that its edge tiles blend into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    /// The width of its medium brush, in cells.
    #[serde(default = "default_width")]
    pub width: u8,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub solid: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grows: Option<Growth>,
    pub edges: Vec<Edges>,
    /// Variants of the tile that is all this terrain. With none, that of `edges` is used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fill: Vec<Tile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decals: Option<Decals>,
}

pub fn default_width() -> u8 {
    3
}

/// How a terrain covers new land by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Growth {
    /// About how many cells it keeps from the sea.
    pub from_coast: u8,
    /// About how much of the land beyond that it covers.
    pub percent: u8,
}

/// Flowers, pebbles or the like, strewn on a terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decals {
    pub layer: String,
    /// How many cells in a hundred have one.
    pub percent: u8,
    /// Neighbouring cells take their tiles from the same group.
    pub groups: Vec<Vec<Tile>>,
}

/// A tree, a house or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    pub name: String,
    /// The first is its base, which needs land under it.
    pub parts: Vec<StampPart>,
}

/// The tiles of a stamp that are on one layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StampPart {
    pub layer: String,
    /// Its south-west cell, from the stamp's foot.
    pub at: [i8; 2],
    /// From north to south.
    pub rows: Vec<Vec<Option<Tile>>>,
    /// Those of its tiles that block walking.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solid: Vec<Tile>,
    /// It lies on the ground, and does not sort by Y.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub flat: bool,
}

impl StampPart {
    /// Each tile, with its offset from the stamp's foot.
    pub fn tiles(&self) -> Vec<(Cell, Tile)> {
        let [left, bottom] = self.at.map(i32::from);
        let mut tiles = Vec::new();
        for (y, row) in (bottom..).zip(self.rows.iter().rev()) {
            for (x, &tile) in (left..).zip(row) {
                if let Some(tile) = tile {
                    tiles.push((Cell::new(x, y), tile));
                }
            }
        }
        tiles
    }
}

/// The tiles of a jetty that runs out to one side. Those of a row are from west to east, or from
/// north to south.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JettyTiles {
    pub side: Side,
    /// The row that is on land.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landing: Option<[Tile; 3]>,
    /// The rows of the deck, which are used in turn.
    pub rows: Vec<[Tile; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rails: Option<Rails>,
}

/// What is drawn beside a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rails {
    pub layer: String,
    /// The tiles at the two ends of a row, which are used in turn.
    pub rows: Vec<[Tile; 2]>,
}
