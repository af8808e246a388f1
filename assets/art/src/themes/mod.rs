//! The look of each kind of island, one to a file: its palette and its props.

mod coral;
mod crag;
mod dunes;
mod ember;
mod grove;
mod haven;
mod home;
mod marsh;
mod meadow;
mod tundra;

use crate::canvas::{Color, Ramp};
use crate::palette::{Petals, PropPalette};
use crate::props::Prop;

pub use coral::CORAL;
pub use crag::CRAG;
pub use dunes::DUNES;
pub use ember::EMBER;
pub use grove::GROVE;
pub use haven::HAVEN;
pub use home::HOME;
pub use marsh::MARSH;
pub use meadow::MEADOW;
pub use tundra::TUNDRA;

const FRESH_WATER: PondColors = PondColors {
    shaded: 0x2c86ad,
    deep: 0x3aa5c4,
    shallow: 0x55c2d2,
    rim: 0xc4f3ee,
    ripple: 0x8fdfe2,
};

/// How a terrain's surface and edge are drawn.
#[derive(Clone, Copy)]
pub enum Grain {
    Grass,
    Sand,
    /// Wind-blown sand or snow.
    Drift,
    Stone,
}

/// The colours of what fills a pond, which is water or lava.
pub struct PondColors {
    /// In the shadow of the bank.
    pub shaded: Color,
    pub deep: Color,
    pub shallow: Color,
    pub rim: Color,
    pub ripple: Color,
}

/// One kind of ground.
pub struct Terrain {
    /// The middle shade is the plain colour.
    pub ramp: Ramp,
    pub grain: Grain,
    /// Whether it is higher than the terrain around it.
    pub raised: bool,
}

/// The colours and props of one kind of island. Its tile set is drawn from this alone.
pub struct Theme {
    /// The terrain at the coast.
    pub base: Terrain,
    /// The terrain inland.
    pub cover: Terrain,
    /// The terrain that lies on the cover here and there.
    pub patch: Terrain,
    /// The cliff between land and water.
    pub bank: Ramp,
    /// In pixels, at most 13.
    pub bank_height: f32,
    pub path: Ramp,
    /// How many tenths of a path are stones.
    pub paving: i32,
    pub pond: PondColors,
    /// Whether lily pads float on its ponds.
    pub lilies: bool,
    pub leaves: Ramp,
    pub rock: Ramp,
    pub petals: &'static [Petals],
    /// The stone of its vault. Without it, the atlas has no vault.
    pub vault_stone: Option<Ramp>,
    /// The props in its atlas. A biome may place only these.
    pub props: &'static [Prop],
}

impl Theme {
    pub fn prop_palette(&self) -> PropPalette {
        PropPalette {
            leaves: self.leaves,
            rock: self.rock,
            snow: self.patch.ramp,
            petals: self.petals,
        }
    }
}

const fn flat(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain {
        ramp,
        grain,
        raised: false,
    }
}

const fn raised(grain: Grain, ramp: Ramp) -> Terrain {
    Terrain {
        ramp,
        grain,
        raised: true,
    }
}
