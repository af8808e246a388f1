//! Violet grass, white marble and water that glows.

use super::{Grain, PondColors, Theme, flat, raised};
use crate::canvas::Ramp;
use crate::palette::petals;
use crate::props::Prop::*;

const MARBLE: Ramp = [0x382c60, 0x7c6ca8, 0xaca0cc, 0xdcd4ec, 0xfff8fc];

pub const HAVEN: Theme = Theme {
    base: flat(
        Grain::Sand,
        [0x9c84c4, 0xbca4dc, 0xd8c4ec, 0xe8d8f6, 0xfaf0ff],
    ),
    cover: raised(
        Grain::Grass,
        [0x342870, 0x4c3c94, 0x5e4cac, 0x7864c8, 0x9c88e4],
    ),
    patch: flat(
        Grain::Grass,
        [0x205068, 0x28707c, 0x348888, 0x4cac9c, 0x84dcb8],
    ),
    bank: [0x34245c, 0x584088, 0x7c60ac, 0xa084c8, 0xc4ace0],
    bank_height: 10.0,
    path: [0x7c68b0, 0x9480c4, 0xb4a0d8, 0xe4d8f0, 0xfff6f4],
    paving: 8,
    pond: PondColors {
        shaded: 0x2c84b8,
        deep: 0x64e0e4,
        shallow: 0x3cbcd8,
        rim: 0xe8fffa,
        ripple: 0xffffff,
    },
    lilies: true,
    leaves: [0x14284c, 0x1c5870, 0x28888c, 0x48bca8, 0x9cf0cc],
    rock: MARBLE,
    petals: &[
        petals(0xa4fcf4, 0x50c8dc),
        petals(0xffe488, 0xf0a850),
        petals(0xffb0e4, 0xe070c4),
        petals(0xffffff, 0xccc4f4),
    ],
    vault_stone: Some(MARBLE),
    props: &[
        StarTree,
        Wisteria,
        Blossom,
        Fountain,
        Glowcaps,
        StoneLantern,
        Moonflowers,
        Reeds,
        Rock,
    ],
};
