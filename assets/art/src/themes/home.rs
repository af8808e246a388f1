//! The meadow, but brighter and with paved paths.

use super::{Grain, MEADOW, Theme, flat, raised};
use crate::props::Prop::*;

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
    vault_stone: None,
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
