//! The types of `cells.json`: the ground and markers of one land, or of home.

use super::Object;
use crate::{Cell, Mask, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The contents of a `cells.json`: the walkable ground and the markers of a land, or of home.
///
/// `lands export` writes the file from the prefab's tile map layers, so that the rules know the
/// ground without loading the prefab. All cells are in the prefab's own coordinates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Cells {
    /// The version of the file's format. See [`VERSION`](super::VERSION).
    #[serde(default = "first_version")]
    pub version: u32,
    /// The cells where a harvestable node or a cosmetic prop may be placed, by band id.
    /// Placement depends on the order of each list, so reordering one moves the nodes.
    #[serde(default)]
    pub candidates: BTreeMap<String, Vec<Cell>>,
    /// The cells where an enemy may start.
    #[serde(default)]
    pub spawn_points: Vec<Cell>,
    /// The places where the land can meet one of home's piers. There is at most one on each side.
    #[serde(default)]
    pub docks: Vec<Dock>,
    /// The chests, doors and the like that a designer has placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Object>,
    /// The cells that can be walked on: they have ground, and no solid tile on it. A solid object
    /// does not take its cells out of this, because the game can open it.
    pub walkable: Mask,
    /// The cells with a visible tile, if the file lists them. Read them through the method
    /// [`drawn`](Self::drawn()), which falls back on the walkable cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Mask>,
}

fn first_version() -> u32 {
    1
}

impl Cells {
    /// Ground with no candidates, spawn points or docks. Use it to make a land in code.
    pub fn new(walkable: Mask) -> Self {
        Self {
            version: super::VERSION,
            candidates: BTreeMap::new(),
            spawn_points: Vec::new(),
            docks: Vec::new(),
            objects: Vec::new(),
            walkable,
            drawn: None,
        }
    }

    /// The land's dock that faces `side`, if it has one.
    pub fn dock(&self, side: Side) -> Option<Dock> {
        self.docks.iter().copied().find(|dock| dock.side == side)
    }

    /// The cells with a visible tile. If the file does not list them, they are the walkable cells.
    pub fn drawn(&self) -> &Mask {
        self.drawn.as_ref().unwrap_or(&self.walkable)
    }

    /// The cells where a node or a prop of `band` may be placed. It is empty for an unknown band.
    pub fn candidates_of(&self, band: &str) -> &[Cell] {
        self.candidates.get(band).map_or(&[], Vec::as_slice)
    }
}

/// The place where a land meets one of home's piers: three cells in a line at the land's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dock {
    /// The direction that the dock faces, toward the water.
    pub side: Side,
    /// The middle one of the three cells. [`Cell::abreast`] gives all three.
    pub cell: Cell,
}
