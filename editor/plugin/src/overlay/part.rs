//! What the overlay can show, and in which colours.

use driftlands::rules::defs::Band;
use driftlands_pipeline::BAND_COLOURS;
use fyrox::core::color::Color;

pub const ENEMY_COLOUR: Color = Color::opaque(255, 66, 82);
pub const SHADE_COLOUR: Color = Color::opaque(10, 14, 28);

/// One part of the overlay, which the user can show or hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Walkable,
    /// The walkable cells that some dock does not lead to.
    Unreachable,
    /// The candidate cells of the config's band with this index.
    Band(usize),
    Spawns,
    Docks,
    Objects,
    /// The cells that findings point at.
    Offending,
}

impl Part {
    /// The parts that would cover the art, and so wait to be asked for.
    pub const HIDDEN_AT_FIRST: [Self; 1] = [Self::Walkable];

    /// Every part, from back to front.
    pub fn all(band_count: usize) -> Vec<Self> {
        let mut parts = vec![Self::Walkable, Self::Unreachable];
        for index in 0..band_count {
            parts.push(Self::Band(index));
        }
        parts.extend([Self::Spawns, Self::Docks, Self::Objects, Self::Offending]);
        parts
    }

    pub fn label(self, bands: &[Band]) -> String {
        match self {
            Self::Walkable => "Walkable".into(),
            Self::Unreachable => "Unreachable".into(),
            Self::Band(index) => format!("Candidates: {}", bands[index].id),
            Self::Spawns => "Spawns".into(),
            Self::Docks => "Docks".into(),
            Self::Objects => "Objects".into(),
            Self::Offending => "Offending cells".into(),
        }
    }

    pub fn colour(self) -> Color {
        match self {
            Self::Walkable => Color::WHITE,
            Self::Unreachable => SHADE_COLOUR,
            Self::Band(index) => {
                let (_name, [red, green, blue]) = BAND_COLOURS[index % BAND_COLOURS.len()];
                Color::opaque(red, green, blue)
            }
            Self::Spawns => ENEMY_COLOUR,
            Self::Docks => Color::opaque(63, 232, 232),
            Self::Objects => Color::WHITE,
            Self::Offending => Color::opaque(255, 0, 170),
        }
    }
}
