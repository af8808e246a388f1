//! Red leaves and dry grass.

use super::{Grain, PondColors, Theme, flat, raised};
use crate::palette::petals;
use crate::props::Prop::*;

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
    vault_stone: None,
    props: &[
        Oak, Birch, Log, Bush, Stump, Mushrooms, Rock, Pumpkins, Fence, Signpost,
    ],
};
