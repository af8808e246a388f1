//! The look of each kind of island: its palette and its props.

use crate::canvas::{Color, Ramp};
use crate::palette::{Petals, PropPalette, petals};
use crate::props::Prop::{self, *};

const FRESH_WATER: PondColors = PondColors {
    shaded: 0x2c86ad,
    deep: 0x3aa5c4,
    shallow: 0x55c2d2,
    rim: 0xc4f3ee,
    ripple: 0x8fdfe2,
};

/// How a terrain's surface and edge are drawn.
#[derive(Clone, Copy)]
pub enum Grain {
    Grass,
    Sand,
    /// Wind-blown sand or snow.
    Drift,
    Stone,
}

/// The colours of what fills a pond, which is water or lava.
pub struct PondColors {
    /// In the shadow of the bank.
    pub shaded: Color,
    pub deep: Color,
    pub shallow: Color,
    pub rim: Color,
    pub ripple: Color,
}

/// One kind of ground.
pub struct Terrain {
    /// The middle shade is the plain colour.
    pub ramp: Ramp,
    pub grain: Grain,
    /// Whether it is higher than the terrain around it.
    pub raised: bool,
}

/// The colours and props of one kind of island. Its tile set is drawn from this alone.
pub struct Theme {
    /// The terrain at the coast.
    pub base: Terrain,
    /// The terrain inland.
    pub cover: Terrain,
    /// The terrain that lies on the cover here and there.
    pub patch: Terrain,
    /// The cliff between land and water.
    pub bank: Ramp,
    /// In pixels, at most 13.
    pub bank_height: f32,
    pub path: Ramp,
    /// How many tenths of a path are stones.
    pub paving: i32,
    pub pond: PondColors,
    /// Whether lily pads float on its ponds.
    pub lilies: bool,
    pub leaves: Ramp,
    pub rock: Ramp,
    pub petals: &'static [Petals],
    /// The props in its atlas. A biome may place only these.
    pub props: &'static [Prop],
}

impl Theme {
    pub fn prop_palette(&self) -> PropPalette {
        PropPalette {
            leaves: self.leaves,
            rock: self.rock,
            snow: self.patch.ramp,
            petals: self.petals,
        }
    }
}

const fn flat(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain {
        ramp,
        grain,
        raised: false,
    }
}

const fn raised(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain {
        ramp,
        grain,
        raised: true,
    }
}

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
    props: &[
        Oak, Blossom, Bush, Reeds, Boulder, Rock, Stump, Mushrooms, Menhir, Fence, Signpost,
    ],
};

pub const HOME: Theme = Theme {
    cover: raised(
        Grain::Grass,
        [0x44824a, 0x68ab4e, 0x82c254, 0x9fd462, 0xc2e576],
    ),
    patch: flat(
        Grain::Grass,
        [0x36784a, 0x58a04c, 0x70b551, 0x8ac85a, 0xb4de6c],
    ),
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
    base: flat(
        Grain::Sand,
        [0xd2a774, 0xe9c88e, 0xf8e2ac, 0xfdedc2, 0xfff7da],
    ),
    cover: raised(
        Grain::Drift,
        [0xcc8c52, 0xdfa860, 0xeec072, 0xf7d288, 0xfde6a8],
    ),
    patch: raised(
        Grain::Grass,
        [0x6c8444, 0x8aa348, 0xa6bb52, 0xc2d066, 0xdee288],
    ),
    bank: [0x743c3c, 0xa85a42, 0xc87a4c, 0xdf9a5c, 0xedbc7c],
    bank_height: 8.0,
    path: [0xae6c48, 0xc98c54, 0xdca565, 0xebc088, 0xf5d4a0],
    paving: 4,
    pond: FRESH_WATER,
    lilies: false,
    leaves: [0x1d4644, 0x26704e, 0x3c9452, 0x6cb852, 0xb0d868],
    rock: [0x65363c, 0xa05a46, 0xc67f54, 0xe2a56c, 0xf6d096],
    petals: &[petals(0xff8a6b, 0xd8544c), petals(0xfff3dc, 0xdcbca0)],
    props: &[
        Palm,
        LeaningPalm,
        Reeds,
        Arch,
        Column,
        BrokenColumn,
        Cactus,
        BarrelCactus,
        Boulder,
        Rock,
        Bush,
    ],
};

pub const CRAG: Theme = Theme {
    base: flat(
        Grain::Stone,
        [0x414663, 0x515a80, 0x657096, 0x7c89ab, 0xa2b0ca],
    ),
    cover: raised(
        Grain::Stone,
        [0x454a70, 0x6f7ea2, 0x8898b8, 0xa2b2cc, 0xc4d2e2],
    ),
    patch: raised(
        Grain::Drift,
        [0x93a6d0, 0xc5d5ee, 0xe4eef9, 0xf6faff, 0xffffff],
    ),
    bank: [0x1f2140, 0x2f3254, 0x3f4466, 0x52587a, 0x4a5072],
    bank_height: 12.0,
    path: [0x4e5272, 0x5e668c, 0x727ca0, 0x98a4c0, 0xacb8d0],
    paving: 6,
    pond: FRESH_WATER,
    lilies: false,
    leaves: [0x152c3c, 0x1c4a50, 0x286a60, 0x3e8c70, 0x74b48c],
    rock: [0x262846, 0x474c70, 0x687094, 0x919cb8, 0xc6d2e4],
    petals: &[petals(0xb8e6ff, 0x78a8e8), petals(0xe0c4ff, 0xa688e0)],
    props: &[Pine, SmallPine, Geode, Shards, Boulder, Rock, Menhir, Stump],
};

pub const MARSH: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0x574a3c, 0x6f6046, 0x857552, 0x988860, 0xb0a274],
    ),
    cover: raised(
        Grain::Grass,
        [0x33503c, 0x547444, 0x6a8a4a, 0x84a054, 0xa8bc68],
    ),
    patch: flat(
        Grain::Grass,
        [0x284a40, 0x3c6448, 0x4e7850, 0x669058, 0x8cac68],
    ),
    bank: [0x2c2630, 0x43362f, 0x584636, 0x6c5840, 0x7c6c48],
    bank_height: 5.0,
    path: [0x54463a, 0x6c5a42, 0x8a7650, 0xa08c62, 0xb8a678],
    paving: 2,
    pond: PondColors {
        shaded: 0x1e4048,
        deep: 0x2a5c5c,
        shallow: 0x3a766a,
        rim: 0x86b494,
        ripple: 0x6aa48c,
    },
    lilies: true,
    leaves: [0x183434, 0x2c5a44, 0x4a8050, 0x7ca85c, 0xb8d07c],
    rock: [0x28323c, 0x485858, 0x687a70, 0x8ea088, 0xb8c8a0],
    petals: &[
        petals(0xc8a4ff, 0x8c68d0),
        petals(0xfff4dc, 0xc8d0b8),
        petals(0xffe060, 0xd0a038),
    ],
    props: &[
        StiltHut, Willow, Reeds, Rowboat, Lamp, Bush, Stump, Mushrooms, Rock,
    ],
};

pub const TUNDRA: Theme = Theme {
    base: flat(
        Grain::Stone,
        [0x7ca0c8, 0x94b8dc, 0xb6d4ec, 0xd4e8f6, 0xf0faff],
    ),
    cover: raised(
        Grain::Drift,
        [0x94acd4, 0xc8d8ee, 0xe6eef8, 0xf6faff, 0xffffff],
    ),
    patch: flat(
        Grain::Grass,
        [0x6c6058, 0x8e846c, 0xaaa384, 0xc4bf9e, 0xdedcc0],
    ),
    bank: [0x2c5890, 0x4482b8, 0x60a4d0, 0x88c6e4, 0xb4e2f2],
    bank_height: 11.0,
    path: [0x94a8cc, 0xacc0de, 0xc6d5ea, 0xdae5f4, 0xeef4fc],
    paving: 1,
    pond: PondColors {
        shaded: 0x1c3c70,
        deep: 0x285894,
        shallow: 0x3c7cb4,
        rim: 0xdcf6ff,
        ripple: 0xa8dcec,
    },
    lilies: false,
    leaves: [0x402a38, 0x6c3c40, 0x94544a, 0xb87a58, 0xdcb088],
    rock: [0x38405c, 0x606c8c, 0x8692ac, 0xdce6f4, 0xffffff],
    petals: &[petals(0xc4a0e8, 0x8c6cc0), petals(0xffd870, 0xd8a048)],
    props: &[Igloo, Ribs, Boulder, Rock, Bush, Campfire, Barrel, Menhir],
};

pub const GROVE: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0xa08468, 0xbea484, 0xd6c09c, 0xe4d2b0, 0xf2e4c6],
    ),
    cover: raised(
        Grain::Grass,
        [0x646038, 0x8e8a40, 0xa8a24a, 0xc0b858, 0xdcd070],
    ),
    patch: flat(
        Grain::Grass,
        [0x7c4830, 0xa46434, 0xbc823e, 0xd8a448, 0xecc464],
    ),
    bank: [0x442a30, 0x684034, 0x88583c, 0xa47448, 0xb89060],
    bank_height: 9.0,
    path: [0x6c4a38, 0x86603f, 0x9e7a52, 0xbc9e78, 0xd4bc98],
    paving: 3,
    pond: PondColors {
        shaded: 0x285c78,
        deep: 0x347c94,
        shallow: 0x4c9ca8,
        rim: 0xb8e0d4,
        ripple: 0xf0a040,
    },
    lilies: false,
    leaves: [0x481c30, 0x8c2c30, 0xc4482c, 0xe87830, 0xfcb44c],
    rock: [0x3c3444, 0x665c68, 0x8c8288, 0xb2a8a4, 0xd8d0c4],
    petals: &[
        petals(0xe8582c, 0xa83428),
        petals(0xffd050, 0xe09430),
        petals(0xb894e0, 0x8060b4),
    ],
    props: &[
        Oak, Birch, Log, Bush, Stump, Mushrooms, Rock, Pumpkins, Fence, Signpost,
    ],
};

pub const EMBER: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0x342c3c, 0x433a4a, 0x534958, 0x655a68, 0x80727e],
    ),
    cover: raised(
        Grain::Stone,
        [0x3c303c, 0x62525a, 0x78686a, 0x8e7c7a, 0xa8948c],
    ),
    patch: flat(
        Grain::Stone,
        [0x4c242c, 0x6c3434, 0x8c483c, 0xb0603e, 0xe08844],
    ),
    bank: [0x18141f, 0x281e2a, 0x382832, 0x4c3238, 0x5c3030],
    bank_height: 12.0,
    path: [0x5c5058, 0x786a6c, 0x928482, 0xaa9e98, 0xc0b6ac],
    paving: 3,
    pond: PondColors {
        shaded: 0x9c2424,
        deep: 0xf47428,
        shallow: 0xd84426,
        rim: 0xffc850,
        ripple: 0xffe478,
    },
    lilies: false,
    leaves: [0x241c28, 0x3c2c34, 0x4c3838, 0x94644c, 0xc08c60],
    rock: [0x1a1522, 0x352c40, 0x4e4256, 0x70606e, 0x9c8890],
    petals: &[petals(0xff7c34, 0xc83c28), petals(0xffc848, 0xe07c2c)],
    props: &[Volcano, Snag, Boulder, Rock],
};

pub const CORAL: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0xd8b4a8, 0xefd4c4, 0xfdeede, 0xfff6ec, 0xfffdf8],
    ),
    cover: raised(
        Grain::Drift,
        [0xd88c90, 0xeeb0a8, 0xf9cbbc, 0xfddccc, 0xffece0],
    ),
    patch: raised(
        Grain::Grass,
        [0x26846c, 0x40ac7c, 0x5cc888, 0x84dc98, 0xb4eeb0],
    ),
    bank: [0x8c4c6c, 0xbc6c7c, 0xdc9090, 0xeeb0a4, 0xf6d0bc],
    bank_height: 5.0,
    path: [0xc89c90, 0xdcb4a4, 0xeed2bc, 0xfbeadc, 0xfffaf0],
    paving: 3,
    pond: FRESH_WATER,
    lilies: false,
    leaves: [0x12444c, 0x14745c, 0x24a068, 0x54c870, 0xa8e87c],
    rock: [0x60486c, 0x987c98, 0xc0a4b4, 0xe0c8cc, 0xfaece4],
    petals: &[
        petals(0xff6888, 0xd03c68),
        petals(0xffb048, 0xe87c38),
        petals(0x78dce8, 0x40a4c8),
    ],
    props: &[Palm, LeaningPalm, Clam, Coral, Bush, Rock, Rowboat],
};
