//! The colours that props are drawn with.

use crate::canvas::{Color, Ramp};

/// Timber is the same on every island.
pub const WOOD: Ramp = [0x452a2e, 0x744632, 0x9c6840, 0xc08b57, 0xe3b87c];

/// The metal of locks, keys and coins.
pub const GOLD: Ramp = [0x6c3c28, 0xb87428, 0xe8a830, 0xffd858, 0xfff8c0];

/// The two colours of one kind of flower.
#[derive(Clone, Copy)]
pub struct Petals {
    pub lit: Color,
    pub shaded: Color,
}

pub const fn petals(lit: Color, shaded: Color) -> Petals {
    Petals { lit, shaded }
}

/// The colours of props that differ from island to island. Each theme supplies one.
pub struct PropPalette {
    pub leaves: Ramp,
    pub rock: Ramp,
    /// What lies on the boughs of pines.
    pub snow: Ramp,
    pub petals: &'static [Petals],
}
