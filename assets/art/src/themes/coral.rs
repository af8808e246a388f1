//! Pink sand and bright palms.

use super::{FRESH_WATER, Grain, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x60486c, 0x987c98, 0xc0a4b4, 0xe0c8cc, 0xfaece4]),
    props: &[Palm, LeaningPalm, Clam, Coral, Bush, Rock, Rowboat],
};
