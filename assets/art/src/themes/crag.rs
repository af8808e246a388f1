//! Blue rock and snow.

use super::{FRESH_WATER, Grain, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x262846, 0x474c70, 0x687094, 0xa4b0c8, 0xdce6f4]),
    props: &[Pine, SmallPine, Geode, Shards, Boulder, Rock, Menhir, Stump],
};
