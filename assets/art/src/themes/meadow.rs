//! Green grass and pale sand.

use super::{FRESH_WATER, Grain, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

pub const MEADOW: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0xbf9a68, 0xdcbf88, 0xefd9a2, 0xf7e6b6, 0xfdf2cd],
    ),
    cover: raised(
        Grain::Grass,
        [0x36784a, 0x56a04c, 0x6fb850, 0x8ccb5a, 0xb4de6c],
    ),
    patch: flat(
        Grain::Grass,
        [0x2e6c48, 0x448f4b, 0x5aa74e, 0x74bc54, 0x9ad062],
    ),
    bank: [0x6b4a44, 0x94684c, 0xb08458, 0xc79e68, 0xd9b77f],
    bank_height: 7.0,
    path: [0xa07a50, 0xb89058, 0xd2ae70, 0xe0c48c, 0xeedaa8],
    paving: 1,
    pond: FRESH_WATER,
    lilies: true,
    leaves: [0x1b4040, 0x266345, 0x368446, 0x5aa846, 0x9ad25a],
    rock: [0x3c3c58, 0x656a84, 0x8b92a4, 0xb0b7bf, 0xd8dcd6],
    petals: &[
        petals(0xfffaf0, 0xcfd8e6),
        petals(0xffdc5a, 0xe8a23a),
        petals(0xffa3c4, 0xdc6c9c),
        petals(0xa9b8ff, 0x7a7ee0),
    ],
    vault_stone: Some([0x3c3c58, 0x656a84, 0x8b92a4, 0xb0b7bf, 0xd8dcd6]),
    props: &[
        Oak, Blossom, Bush, Reeds, Boulder, Rock, Stump, Mushrooms, Menhir, Fence, Signpost,
    ],
};
