//! Ash and lava.

use super::{Grain, PondColors, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x1a1522, 0x352c40, 0x54465a, 0x847280, 0xb09ca0]),
    props: &[Volcano, Snag, Boulder, Rock],
};
