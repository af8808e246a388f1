//! Mud, moss and dark water.

use super::{Grain, PondColors, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x28323c, 0x485858, 0x687a70, 0x8ea088, 0xb8c8a0]),
    props: &[
        StiltHut, Willow, Reeds, Rowboat, Lamp, Bush, Stump, Mushrooms, Rock,
    ],
};
