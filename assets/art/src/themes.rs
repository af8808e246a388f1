//! The look of each kind of island: its palette and its props.

use crate::canvas::{Color, Ramp};
use crate::props::Prop::{self, *};

pub const WOOD: Ramp = [0x452a2e, 0x744632, 0x9c6840, 0xc08b57, 0xe3b87c];

/// How a terrain's surface and edge are drawn.
#[derive(Clone, Copy)]
pub enum Grain {
    Grass,
    Sand,
    Drift,
    Stone,
}

pub struct Terrain {
    /// The middle shade is the plain colour.
    pub ramp: Ramp,
    pub grain: Grain,
    /// Whether it stands proud of the terrain around it.
    pub raised: bool,
}

pub struct Theme {
    /// The terrain at the coast.
    pub base: Terrain,
    /// The terrain inland.
    pub cover: Terrain,
    /// The terrain that lies on the cover here and there.
    pub patch: Terrain,
    /// The face between land and water, and its height in pixels, at most 13.
    pub bank: Ramp,
    pub bank_height: f32,
    pub path: Ramp,
    /// How many tenths of a path are stones.
    pub paving: i32,
    pub lilies: bool,
    pub leaves: Ramp,
    pub rock: Ramp,
    /// The lit and shaded colour of each flower.
    pub petals: &'static [(Color, Color)],
    pub props: &'static [Prop],
}

const fn flat(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain { ramp, grain, raised: false }
}

const fn raised(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain { ramp, grain, raised: true }
}

pub const MEADOW: Theme = Theme {
    base: flat(Grain::Sand, [0xbf9a68, 0xdcbf88, 0xefd9a2, 0xf7e6b6, 0xfdf2cd]),
    cover: raised(Grain::Grass, [0x36784a, 0x56a04c, 0x6fb850, 0x8ccb5a, 0xb4de6c]),
    patch: flat(Grain::Grass, [0x2e6c48, 0x448f4b, 0x5aa74e, 0x74bc54, 0x9ad062]),
    bank: [0x6b4a44, 0x94684c, 0xb08458, 0xc79e68, 0xd9b77f],
    bank_height: 7.0,
    path: [0xa07a50, 0xb89058, 0xd2ae70, 0xe0c48c, 0xeedaa8],
    paving: 1,
    lilies: true,
    leaves: [0x1b4040, 0x266345, 0x368446, 0x5aa846, 0x9ad25a],
    rock: [0x3c3c58, 0x656a84, 0x8b92a4, 0xb0b7bf, 0xd8dcd6],
    petals: &[(0xfffaf0, 0xcfd8e6), (0xffdc5a, 0xe8a23a), (0xffa3c4, 0xdc6c9c), (0xa9b8ff, 0x7a7ee0)],
    props: &[Oak, Blossom, Bush, Reeds, Boulder, Rock, Stump, Mushrooms, Menhir, Fence, Signpost],
};

pub const HOME: Theme = Theme {
    cover: raised(Grain::Grass, [0x44824a, 0x68ab4e, 0x82c254, 0x9fd462, 0xc2e576]),
    patch: flat(Grain::Grass, [0x36784a, 0x58a04c, 0x70b551, 0x8ac85a, 0xb4de6c]),
    path: [0x9c8062, 0xb59464, 0xd0b07c, 0xdfc99c, 0xe9d9b4],
    paving: 6,
    props: &[
        Cottage,
        Lighthouse,
        Rowboat,
        LeaningPalm,
        Oak,
        Blossom,
        Campfire,
        Bench,
        Cabbages,
        Pumpkins,
        Fence,
        Barrel,
        Lamp,
        Bush,
        Rock,
        Signpost,
    ],
    ..MEADOW
};

pub const DUNES: Theme = Theme {
    base: flat(Grain::Sand, [0xd2a774, 0xe9c88e, 0xf8e2ac, 0xfdedc2, 0xfff7da]),
    cover: raised(Grain::Drift, [0xcc8c52, 0xdfa860, 0xeec072, 0xf7d288, 0xfde6a8]),
    patch: raised(Grain::Grass, [0x6c8444, 0x8aa348, 0xa6bb52, 0xc2d066, 0xdee288]),
    bank: [0x743c3c, 0xa85a42, 0xc87a4c, 0xdf9a5c, 0xedbc7c],
    bank_height: 8.0,
    path: [0xae6c48, 0xc98c54, 0xdca565, 0xebc088, 0xf5d4a0],
    paving: 4,
    lilies: false,
    leaves: [0x1d4644, 0x26704e, 0x3c9452, 0x6cb852, 0xb0d868],
    rock: [0x65363c, 0xa05a46, 0xc67f54, 0xe2a56c, 0xf6d096],
    petals: &[(0xff8a6b, 0xd8544c), (0xfff3dc, 0xdcbca0)],
    props: &[Palm, LeaningPalm, Reeds, Arch, Column, BrokenColumn, Cactus, BarrelCactus, Boulder, Rock, Bush],
};

pub const CRAG: Theme = Theme {
    base: flat(Grain::Stone, [0x414663, 0x515a80, 0x657096, 0x7c89ab, 0xa2b0ca]),
    cover: raised(Grain::Stone, [0x454a70, 0x6f7ea2, 0x8898b8, 0xa2b2cc, 0xc4d2e2]),
    patch: raised(Grain::Drift, [0x93a6d0, 0xc5d5ee, 0xe4eef9, 0xf6faff, 0xffffff]),
    bank: [0x1f2140, 0x2f3254, 0x3f4466, 0x52587a, 0x4a5072],
    bank_height: 12.0,
    path: [0x4e5272, 0x5e668c, 0x727ca0, 0x98a4c0, 0xacb8d0],
    paving: 6,
    lilies: false,
    leaves: [0x152c3c, 0x1c4a50, 0x286a60, 0x3e8c70, 0x74b48c],
    rock: [0x262846, 0x474c70, 0x687094, 0x919cb8, 0xc6d2e4],
    petals: &[(0xb8e6ff, 0x78a8e8), (0xe0c4ff, 0xa688e0)],
    props: &[Pine, SmallPine, Geode, Shards, Boulder, Rock, Menhir, Stump],
};
