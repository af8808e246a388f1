//! Makes the 16 corner tiles that the brushes use from a block of any layout.
//!
//! A blob or an autotile of RPG Maker describes cells, and the brushes work on corners. So each
//! corner stands for one of its cells, and a corner tile is a quarter from each of four of those.

use super::{
    picture::{CLEAR, Picture},
    setup::{Block, Grid, Place, rectangle},
};
use std::collections::BTreeMap;

/// For each quarter of a cell, in the order of a corner mask's bits: the blob's bits of its
/// neighbours to the side, above or below, and on the diagonal.
const BLOB_BITS: [[u8; 3]; 4] = [[64, 1, 128], [4, 1, 2], [64, 16, 32], [4, 16, 8]];

/// A tile of the sheet, and which half of its columns and of its rows.
type Quarter = (Place, [u32; 2]);

impl Block {
    /// The tiles of the sheet that it has.
    pub fn places(&self) -> Vec<Place> {
        match self {
            Self::Corners(tiles) | Self::Blob(tiles) => tiles.values().copied().collect(),
            Self::RpgMaker(at) => rectangle(*at, [2, 3]),
        }
    }

    /// Whether what is under it shows around its edges.
    pub(super) fn is_clear(&self, picture: &Picture, grid: Grid) -> bool {
        let mut places = self.places().into_iter();
        let is_drawn_in_part = |tile: Picture| !tile.is_opaque() && !tile.is_blank();
        places.any(|place| is_drawn_in_part(grid.tile(picture, place)))
    }

    /// The tile that has the corners of `mask` inside. It is clear where the block has no art.
    pub(super) fn corner_tile(&self, mask: u8, picture: &Picture, grid: Grid) -> Picture {
        let quarters = [0, 1, 2, 3].map(|corner| {
            let (place, halves) = self.quarter(mask, corner)?;
            Some((grid.tile(picture, place), halves))
        });
        let side = u32::from(grid.tile_size);
        let half = side.div_ceil(2);
        Picture::from_fn(side, side, |x, y| {
            match &quarters[(x / half + 2 * (y / half)) as usize] {
                Some((tile, [column, row])) => {
                    let within = |at: u32, which: u32| (at % half + which * half).min(side - 1);
                    tile.get(within(x, *column), within(y, *row))
                }
                None => CLEAR,
            }
        })
    }

    /// What the tile of `mask` shows in the quarter at `corner`, which is the index of a mask's bit.
    fn quarter(&self, mask: u8, corner: u8) -> Option<Quarter> {
        let is_inside = |corner: u8| mask & (1 << corner) != 0;
        let halves = |corner: u8| [u32::from(corner & 1), u32::from(corner >> 1)];
        // The cell that lies on this corner reaches into the tile with its opposite quarter.
        let opposite = corner ^ 3;
        let neighbours = [corner ^ 1, corner ^ 2, opposite].map(is_inside);
        match self {
            Self::Corners(tiles) => Some((corner_source(tiles, mask, corner)?, halves(corner))),
            _ if !is_inside(corner) => None,
            Self::Blob(tiles) => {
                let place = blob_source(tiles, opposite, neighbours)?;
                Some((place, halves(opposite)))
            }
            Self::RpgMaker(at) => Some(rpg_maker_source(*at, halves(opposite), neighbours)),
        }
    }
}

/// The tile of `mask`. Many sheets lack the diagonals, so else the one that is most like it at `corner`.
fn corner_source(tiles: &BTreeMap<u8, Place>, mask: u8, corner: u8) -> Option<Place> {
    let agrees = |other: u8, corner: u8| (other ^ mask) & (1 << corner) == 0;
    let likeness = |other: u8| {
        let beside = u8::from(agrees(other, corner ^ 1)) + u8::from(agrees(other, corner ^ 2));
        (beside, agrees(other, corner ^ 3))
    };
    let usable = tiles.iter().filter(|(other, _)| agrees(**other, corner));
    let (other, place) = usable.max_by_key(|(other, _)| likeness(**other))?;
    // A set that is clear outside has no tile for nothing at all.
    (mask != 0 || *other == 0).then_some(*place)
}

/// Of the tiles that have these `neighbours` at `quarter`, the one with the most others.
fn blob_source(tiles: &BTreeMap<u8, Place>, quarter: u8, neighbours: [bool; 3]) -> Option<Place> {
    let [beside, above, diagonal] = neighbours;
    let wanted = [beside, above, beside && above && diagonal];
    let likeness = |mask: u8| {
        let bits = BLOB_BITS[usize::from(quarter)].into_iter().zip(wanted);
        let agreeing = bits.filter(|&(bit, is_wanted)| (mask & bit != 0) == is_wanted);
        (agreeing.count(), mask.count_ones())
    };
    let (_, place) = tiles.iter().max_by_key(|(mask, _)| likeness(**mask))?;
    Some(*place)
}

/// The block has its inner corners at the top right, and a patch of two tiles a side under that.
fn rpg_maker_source([left, top]: Place, halves: [u32; 2], neighbours: [bool; 3]) -> Quarter {
    let [beside, above, diagonal] = neighbours;
    let [column, row] = if beside && above && !diagonal {
        [1, 0]
    } else {
        // An edge is in the tile on its own side of the patch, and the middle in the other.
        let tile = |half: u32, is_joined: bool| u16::from((half == 1) != is_joined);
        [tile(halves[0], beside), 1 + tile(halves[1], above)]
    };
    let place = [left.saturating_add(column), top.saturating_add(row)];
    (place, halves)
}
