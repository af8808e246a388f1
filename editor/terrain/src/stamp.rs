//! Places and removes stamps, always whole.

use crate::{Meaning, Painter, definition::Stamp};
use driftlands_rules::Cell;

/// A stamp that has been found on the layers.
pub(crate) struct Placed<'a> {
    pub(crate) stamp: &'a Stamp,
    pub(crate) foot: Cell,
    /// It was found by a tile of its base.
    pub(crate) by_base: bool,
}

impl<'a> Painter<'a> {
    /// Whether the base of `stamp` would be on land, and each of its tiles on a free cell.
    pub fn stamp_fits(&self, stamp: &Stamp, foot: Cell) -> bool {
        for (index, part) in stamp.parts.iter().enumerate() {
            for (offset, _) in part.tiles() {
                let cell = foot + offset;
                let is_supported = index > 0 || (self.is_land(cell) && !self.is_deck(cell));
                if !is_supported || !self.is_free(&part.layer, cell) {
                    return false;
                }
            }
        }
        true
    }

    /// Puts each part of `stamp` on its layer. Ask [`stamp_fits`](Self::stamp_fits) first.
    pub fn place_stamp(&mut self, stamp: &Stamp, foot: Cell) {
        for (index, part) in stamp.parts.iter().enumerate() {
            for (offset, tile) in part.tiles() {
                if index == 0 {
                    self.remove_decals(foot + offset);
                }
                self.tiles.set(&part.layer, foot + offset, Some(tile));
            }
        }
    }

    /// Removes each stamp that has a tile at `cell`.
    pub(crate) fn remove_stamps_at(&mut self, cell: Cell) {
        for placed in self.stamps_at(cell) {
            self.remove_stamp(&placed);
        }
    }

    /// Removes each stamp whose base has a tile at `cell`.
    pub(crate) fn remove_stamps_standing_on(&mut self, cell: Cell) {
        for placed in self.stamps_at(cell) {
            if placed.by_base {
                self.remove_stamp(&placed);
            }
        }
    }

    /// The layer and cell of each tile of the stamps whose base has a tile at `cell`.
    pub(crate) fn tiles_standing_on(&self, cell: Cell) -> Vec<(String, Cell)> {
        let standing = self.stamps_at(cell).into_iter().filter(|it| it.by_base);
        let tiles = standing.flat_map(|it| self.tiles_in_place(it.stamp, it.foot));
        tiles.map(|(layer, at)| (layer.to_owned(), at)).collect()
    }

    fn remove_stamp(&mut self, placed: &Placed) {
        for (layer, cell) in self.tiles_in_place(placed.stamp, placed.foot) {
            self.tiles.set(layer, cell, None);
        }
    }

    pub(crate) fn stamps_at(&self, cell: Cell) -> Vec<Placed<'a>> {
        let layers = self.terrains.layers.iter();
        layers
            .filter_map(|layer| self.stamp_on(layer, cell))
            .collect()
    }

    /// Stamps may share tiles, so this gives the one that has the most of its tiles in place.
    pub(crate) fn stamp_on(&self, layer: &str, cell: Cell) -> Option<Placed<'a>> {
        let found = self.tiles.get(layer, cell)?;
        if self.terrains.meaning(found) != Meaning::Stamp {
            return None;
        }
        let mut candidates = Vec::new();
        for stamp in &self.terrains.stamps {
            for (index, part) in stamp.parts.iter().enumerate() {
                for (offset, tile) in part.tiles() {
                    if tile == found && part.layer == layer {
                        candidates.push(Placed {
                            stamp,
                            foot: cell - offset,
                            by_base: index == 0,
                        });
                    }
                }
            }
        }
        let matching_tiles = |placed: &Placed| self.tiles_in_place(placed.stamp, placed.foot).len();
        candidates.into_iter().max_by_key(matching_tiles)
    }

    /// The layer and cell of each tile of `stamp` that is where it would be with its foot at `foot`.
    fn tiles_in_place<'s>(&self, stamp: &'s Stamp, foot: Cell) -> Vec<(&'s str, Cell)> {
        let mut in_place = Vec::new();
        for part in &stamp.parts {
            for (offset, tile) in part.tiles() {
                if self.tiles.get(&part.layer, foot + offset) == Some(tile) {
                    in_place.push((part.layer.as_str(), foot + offset));
                }
            }
        }
        in_place
    }
}
