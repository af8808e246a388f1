//! `cells.json`.

use crate::{Cell, Mask, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What export reads from a prefab's layers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Cells {
    /// The file format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Where nodes and scatter may fall, by band id. Their stored order decides placement.
    #[serde(default)]
    pub candidates: BTreeMap<String, Vec<Cell>>,
    /// Where enemies may start.
    #[serde(default)]
    pub spawn_points: Vec<Cell>,
    /// At most one a side.
    #[serde(default)]
    pub docks: Vec<Dock>,
    /// The cells with ground and nothing solid.
    pub walkable: Mask,
    /// The cells with a visible tile. Left out, they are taken to be the walkable ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Mask>,
}

fn first_version() -> u32 {
    1
}

impl Cells {
    /// Ground with no markers on it.
    pub fn new(walkable: Mask) -> Self {
        Self {
            version: super::VERSION,
            candidates: BTreeMap::new(),
            spawn_points: Vec::new(),
            docks: Vec::new(),
            walkable,
            drawn: None,
        }
    }

    /// The dock that faces `side`.
    pub fn dock(&self, side: Side) -> Option<Dock> {
        self.docks.iter().copied().find(|dock| dock.side == side)
    }

    /// The cells with a visible tile.
    pub fn drawn(&self) -> &Mask {
        self.drawn.as_ref().unwrap_or(&self.walkable)
    }

    /// The candidates of `band`, in stored order.
    pub fn candidates_of(&self, band: &str) -> &[Cell] {
        self.candidates.get(band).map_or(&[], Vec::as_slice)
    }

    /// The parts that play depends on.
    pub(super) fn gameplay(&self) -> impl Serialize + '_ {
        (
            &self.candidates,
            &self.spawn_points,
            &self.docks,
            &self.walkable,
        )
    }
}

/// Three cells in a line at a land's edge, where it meets a pier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dock {
    /// The side with no ground beyond it.
    pub side: Side,
    /// The middle cell.
    pub cell: Cell,
}
