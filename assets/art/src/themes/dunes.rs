//! Golden sand and red stone.

use super::{FRESH_WATER, Grain, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x65363c, 0xa05a46, 0xc67f54, 0xe2a56c, 0xf6d096]),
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
