//! The layouts of a block, and finding from its pixels in which order a block has its tiles.

use super::{
    picture::{Colour, Picture, colour_of, mean, squared_distance},
    setup::{Block, Grid, Place},
};
use std::collections::BTreeMap;

/// The mask of each tile of a block, by rows. A gap is −1.
type Order = &'static [&'static [i16]];

#[rustfmt::skip]
const CORNER_ORDERS: &[Order] = &[
    // Godot's, and that of most dual grids.
    &[&[4, 10, 13, 12], &[9, 14, 15, 7], &[2, 3, 11, 5], &[0, 8, 6, 1]],
    // Counted along the rows, and then counted clockwise from the north-east and the north-west.
    &[&[0, 1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11], &[12, 13, 14, 15]],
    &[&[0, 2, 8, 10], &[4, 6, 12, 14], &[1, 3, 9, 11], &[5, 7, 13, 15]],
    &[&[0, 1, 2, 3], &[8, 9, 10, 11], &[4, 5, 6, 7], &[12, 13, 14, 15]],
    &[&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]],
    // A patch, with its inner corners beside it, below it or above it.
    &[&[8, 12, 4, 7, 11], &[10, 15, 5, 13, 14], &[2, 3, 1]],
    &[&[8, 12, 4], &[10, 15, 5], &[2, 3, 1], &[7, 11], &[13, 14]],
    &[&[-1, 7, 11], &[-1, 13, 14], &[8, 12, 4], &[10, 15, 5], &[2, 3, 1]],
];

#[rustfmt::skip]
const BLOB_ORDERS: &[Order] = &[
    // Godot's.
    &[
        &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
        &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245],
        &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
        &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
    ],
    // Tilesetter's.
    &[
        &[28, 124, 112, 16, 20, 116, 92, 80, 84, 221],
        &[31, 255, 241, 17, 23, 247, 223, 209, 215, 119],
        &[7, 199, 193, 1, 29, 253, 127, 113, 125, 93, 117],
        &[4, 68, 64, 0, 5, 197, 71, 65, 69, 87, 213],
        &[-1, -1, -1, -1, 21, 245, 95, 81, 85],
    ],
    // GameMaker's.
    &[
        &[255, 127, 253, 125, 247, 119, 245, 117],
        &[223, 95, 221, 93, 215, 87, 213, 85],
        &[31, 29, 23, 21, 124, 116, 92, 84],
        &[241, 209, 113, 81, 199, 71, 197, 69],
        &[17, 68, 28, 20, 112, 80, 193, 65],
        &[7, 5, 16, 4, 1, 64, 0],
    ],
    // Counted along the rows.
    &[
        &[0, 1, 4, 5, 7, 16, 17, 20],
        &[21, 23, 28, 29, 31, 64, 65, 68],
        &[69, 71, 80, 81, 84, 85, 87, 92],
        &[93, 95, 112, 113, 116, 117, 119, 124],
        &[125, 127, 193, 197, 199, 209, 213, 215],
        &[221, 223, 241, 245, 247, 253, 255],
    ],
    // The square that Tiled's manual links to.
    &[
        &[0, 4, 92, 124, 116, 80],
        &[16, 20, 87, 223, 241, 21, 64],
        &[29, 117, 85, 71, 221, 125, 112],
        &[31, 253, 113, 28, 127, 247, 209],
        &[23, 199, 213, 95, 255, 245, 81],
        &[5, 84, 93, 119, 215, 193, 17],
        &[-1, 1, 7, 197, 69, 68, 65],
    ],
];

/// Where in a tile each bit of its mask shows, in halves of its side.
const CORNER_PROBES: &[[u32; 2]] = &[[0, 0], [2, 0], [0, 2], [2, 2]];
#[rustfmt::skip]
const BLOB_PROBES: &[[u32; 2]] = &[[1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1], [0, 0]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Corners,
    Blob,
    RpgMaker,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Corners, Self::Blob, Self::RpgMaker];

    pub fn name(self) -> &'static str {
        match self {
            Self::Corners => "16 corners",
            Self::Blob => "47 blob",
            Self::RpgMaker => "RPG Maker",
        }
    }

    /// The block whose top left tile is `at`, in the order that suits its pixels best. It is `None`
    /// if the picture ends too soon.
    pub fn block_at(self, at: Place, picture: &Picture, grid: Grid) -> Option<Block> {
        let fits = |block: &Block| block.places().iter().all(|&it| grid.has(picture, it));
        let in_each = |orders: &[Order], block: fn(BTreeMap<u8, Place>) -> Block| -> Vec<Block> {
            orders.iter().map(|it| block(tiles_of(it, at))).collect()
        };
        let blocks = match self {
            Self::Corners => in_each(CORNER_ORDERS, Block::Corners),
            Self::Blob => in_each(BLOB_ORDERS, Block::Blob),
            Self::RpgMaker => vec![Block::RpgMaker(at)],
        };
        let fitting = blocks.into_iter().filter(fits);
        let judged = fitting.map(|block| (disorder(&block, picture, grid), block));
        let (_, best) = judged.min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(best)
    }
}

fn tiles_of(order: Order, [left, top]: Place) -> BTreeMap<u8, Place> {
    let mut tiles = BTreeMap::new();
    for (y, row) in (0..).zip(order) {
        for (x, &mask) in (0..).zip(*row) {
            if let Ok(mask) = u8::try_from(mask) {
                tiles.insert(mask, [left.saturating_add(x), top.saturating_add(y)]);
            }
        }
    }
    tiles
}

/// From 0, if the tiles have one colour where they should be inside and another outside, to 1.
fn disorder(block: &Block, picture: &Picture, grid: Grid) -> f32 {
    let (tiles, probes) = match block {
        Block::Corners(tiles) => (tiles, CORNER_PROBES),
        Block::Blob(tiles) => (tiles, BLOB_PROBES),
        Block::RpgMaker(_) => return 0.0,
    };
    let mut sides: [Vec<Colour>; 2] = Default::default();
    for (mask, &place) in tiles {
        let tile = grid.tile(picture, place);
        for (bit, probe) in probes.iter().enumerate() {
            // Four pixels, so that one speck of a texture decides nothing.
            let [x, y] = probe.map(|halves| halves * tile.width.saturating_sub(2) / 2);
            let patch = (0..4).map(|index| colour_of(tile.get(x + index % 2, y + index / 2)));
            sides[usize::from((mask >> bit) & 1)].push(mean(patch));
        }
    }
    let spread = |colours: &[Colour]| -> f32 {
        let middle = mean(colours.iter().copied());
        colours.iter().map(|&it| squared_distance(it, middle)).sum()
    };
    (spread(&sides[0]) + spread(&sides[1]) + 1.0) / (spread(&sides.concat()) + 1.0)
}

#[cfg(test)]
mod tests {
    use super::{BLOB_ORDERS, tiles_of};

    #[test]
    fn each_blob_order_has_all_47_tiles() {
        let is_blob = |mask: &u8| {
            let between_two_sides = mask.rotate_left(1) & mask.rotate_right(1);
            mask & 0b1010_1010 & !between_two_sides == 0
        };
        let all: Vec<u8> = (0..=255).filter(is_blob).collect();
        for order in BLOB_ORDERS {
            assert_eq!(Vec::from_iter(tiles_of(order, [0, 0]).into_keys()), all);
        }
    }
}
