//! [`Terrains`]: a valid definition, with what each of its tiles means.

use crate::{
    GROUND, Tile,
    definition::{Decals, Definition},
    grid::FULL,
    validate,
};
use driftlands_rules::Finding;
use std::{collections::HashMap, ops::Deref};

/// What a tile is to the painter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Land with no terrain.
    Bare,
    /// `mask` has the corners that are in the terrain with this `index`.
    Terrain {
        index: usize,
        mask: u8,
    },
    /// `mask` has the corners that touch the land, or the ring inside this one.
    Coast {
        ring: usize,
        mask: u8,
    },
    Decal,
    Stamp,
    Deck,
    Rail,
    /// The definition does not list it, so it was painted by hand.
    Foreign,
}

/// What the tiles of one sheet are. It dereferences to its [`Definition`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrains {
    definition: Definition,
    meanings: HashMap<Tile, Meaning>,
}

impl Deref for Terrains {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

impl Terrains {
    /// # Errors
    /// The first mistake in `definition`, as a finding about `file`.
    pub fn new(file: &str, definition: Definition) -> Result<Self, Box<Finding>> {
        match validate::meanings(&definition) {
            Ok(meanings) => Ok(Self {
                definition,
                meanings,
            }),
            Err(problem) => Err(Box::new(
                Finding::error("terrain.definition", problem).file(file),
            )),
        }
    }

    pub fn meaning(&self, tile: Tile) -> Meaning {
        let meaning = self.meanings.get(&tile);
        meaning.copied().unwrap_or(Meaning::Foreign)
    }

    /// Every tile that the definition lists, in order.
    pub fn listed_tiles(&self) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = self.meanings.keys().copied().collect();
        tiles.sort_unstable();
        tiles
    }

    /// The tiles that block walking, in order.
    pub fn solid_tiles(&self) -> Vec<Tile> {
        let mut solid = self.listed_tiles();
        solid.retain(|&tile| match self.meaning(tile) {
            Meaning::Terrain { index, .. } => self.terrains[index].solid,
            Meaning::Stamp => {
                let mut parts = self.stamps.iter().flat_map(|stamp| &stamp.parts);
                parts.any(|part| part.solid.contains(&tile))
            }
            _ => false,
        });
        solid
    }

    /// The tiles that sort by Y, each with its row: 1 at the stamp's foot.
    pub fn standing_tiles(&self) -> Vec<(Tile, u8)> {
        let mut standing = Vec::new();
        for part in self.stamps.iter().flat_map(|stamp| &stamp.parts) {
            for (offset, tile) in part.tiles() {
                if !part.flat && offset.y >= 0 {
                    standing.push((tile, offset.y as u8 + 1));
                }
            }
        }
        standing
    }

    /// A tile that has `meaning`, in the variant that the random number `roll` chooses.
    pub fn tile(&self, meaning: Meaning, roll: u32) -> Option<Tile> {
        match meaning {
            Meaning::Bare => Some(*choose(&self.land.fill, roll)),
            Meaning::Terrain { index, mask } => {
                let terrain = &self.terrains[index];
                if mask == FULL && !terrain.fill.is_empty() {
                    return Some(*choose(&terrain.fill, roll));
                }
                choose(&terrain.edges, roll)[usize::from(mask)]
            }
            Meaning::Coast { ring, mask } => {
                choose(&self.coast.rings[ring].edges, roll)[usize::from(mask)]
            }
            _ => None,
        }
    }

    /// Whether `tile` is of a path: an open terrain that does not grow by itself, and lies over the
    /// ground or has a narrow brush.
    pub fn is_path(&self, tile: Tile) -> bool {
        let Meaning::Terrain { index, .. } = self.meaning(tile) else {
            return false;
        };
        let terrain = &self.terrains[index];
        !terrain.solid && terrain.grows.is_none() && (terrain.layer != GROUND || terrain.width == 1)
    }

    /// The index of the terrain that the one at `index` lies on. It is always smaller.
    pub fn parent(&self, index: usize) -> Option<usize> {
        let name = self.terrains[index].on.as_ref()?;
        self.terrains.iter().position(|other| other.name == *name)
    }

    /// The terrains under the one at `index`, nearest first.
    pub(crate) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(index), |&parent| self.parent(parent))
    }

    /// Whether `meaning` is that of a tile of the land itself.
    pub(crate) fn is_ground(&self, meaning: Meaning) -> bool {
        match meaning {
            Meaning::Bare => true,
            Meaning::Terrain { index, .. } => self.terrains[index].layer == GROUND,
            _ => false,
        }
    }

    /// The layers, other than `Ground`, that have terrains.
    pub(crate) fn overlay_layers(&self) -> Vec<&str> {
        let mut layers: Vec<&str> = self.layers.iter().map(String::as_str).collect();
        layers.retain(|&layer| {
            layer != GROUND && self.terrains.iter().any(|terrain| terrain.layer == layer)
        });
        layers
    }

    /// The decals that may lie on a tile that has `meaning`.
    pub(crate) fn decals_on(&self, meaning: Meaning) -> Option<&Decals> {
        match meaning {
            Meaning::Bare => self.land.decals.as_ref(),
            Meaning::Terrain { index, mask: FULL } => self.terrains[index].decals.as_ref(),
            Meaning::Coast { ring, .. } => self.coast.rings[ring].decals.as_ref(),
            _ => None,
        }
    }
}

/// One of `options`, which must not be empty.
pub(crate) fn choose<T>(options: &[T], roll: u32) -> &T {
    &options[roll as usize % options.len()]
}
