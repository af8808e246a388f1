//! The four compass directions.

use super::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A compass direction, such as the way that one of home's piers points, or a land's dock faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// +x, which is right on the screen.
    East,
    /// +y, which is up on the screen.
    North,
    /// −x, which is left on the screen.
    West,
    /// −y, which is down on the screen.
    South,
}

impl Side {
    /// Every side, anticlockwise from east.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// The offset of one cell in this direction: `[1, 0]` for east.
    #[inline]
    pub fn step(self) -> Cell {
        match self {
            Self::East => Cell::new(1, 0),
            Self::North => Cell::new(0, 1),
            Self::West => Cell::new(-1, 0),
            Self::South => Cell::new(0, -1),
        }
    }

    /// The side a quarter turn anticlockwise from this one: north for east.
    #[inline]
    pub fn left(self) -> Self {
        match self {
            Self::East => Self::North,
            Self::North => Self::West,
            Self::West => Self::South,
            Self::South => Self::East,
        }
    }

    /// The side half a turn from this one: west for east.
    #[inline]
    pub fn opposite(self) -> Self {
        self.left().left()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::East => "east",
            Self::North => "north",
            Self::West => "west",
            Self::South => "south",
        })
    }
}
