//! Snow on blue ice.

use super::{Grain, PondColors, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: Some([0x38405c, 0x606c8c, 0x8692ac, 0xc4d2e8, 0xffffff]),
    props: &[Igloo, Ribs, Boulder, Rock, Bush, Campfire, Barrel, Menhir],
};
