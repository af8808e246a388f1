//! Things that stand on an island. Each is drawn whole, on a whole number of cells.

use crate::canvas::Canvas;
use crate::themes::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    Oak,
    Blossom,
    Bush,
    Stump,
    Mushrooms,
    Palm,
    LeaningPalm,
    Cactus,
    BarrelCactus,
    Pine,
    SmallPine,
    Rock,
    Boulder,
    Menhir,
    Geode,
    Shards,
    Arch,
    Column,
    BrokenColumn,
    Cottage,
    Lighthouse,
    Campfire,
    Bench,
    Cabbages,
    Pumpkins,
    Fence,
    Barrel,
    Lamp,
    Signpost,
}

impl Prop {
    /// The solid part: how many cells to each side of the foot, and how many rows deep.
    /// Rows above it are canopy.
    pub fn footprint(self) -> (i32, i32) {
        match self {
            Self::Cottage => (1, 2),
            Self::Lighthouse | Self::Geode | Self::Boulder | Self::Arch => (1, 1),
            _ => (0, 1),
        }
    }

    pub fn draw(self, theme: &Theme) -> Canvas {
        let mut c = Canvas::new(32, 32);
        c.ball((16, 16), (12, 12), &theme.rock);
        c
    }
}
