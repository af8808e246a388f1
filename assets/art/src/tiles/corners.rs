//! The shapes of corner sets: sixteen tiles, numbered by which corners lie in a terrain.

use crate::noise::{length, smooth};

// A mask has a bit for each corner of the tile.
const NORTH_WEST: u16 = 1;
const NORTH_EAST: u16 = 2;
const SOUTH_WEST: u16 = 4;
const SOUTH_EAST: u16 = 8;
const NORTH_EDGE: u16 = NORTH_WEST | NORTH_EAST;
const SOUTH_EDGE: u16 = SOUTH_WEST | SOUTH_EAST;
const WEST_EDGE: u16 = NORTH_WEST | SOUTH_WEST;
const EAST_EDGE: u16 = NORTH_EAST | SOUTH_EAST;
const RISING_DIAGONAL: u16 = SOUTH_WEST | NORTH_EAST;
const FALLING_DIAGONAL: u16 = NORTH_WEST | SOUTH_EAST;
const FULL: u16 = NORTH_EDGE | SOUTH_EDGE;

/// One tile of a corner set. Variants differ only in the middle, so any two of them join.
#[derive(Clone, Copy)]
pub struct Shape {
    pub mask: u16,
    pub variant: u32,
}

impl Shape {
    pub fn seed(self) -> u32 {
        self.variant * 16 + u32::from(self.mask)
    }

    /// How many pixels the middle of a pixel is from the terrain's corners, from 0 to 32.
    pub fn at(self, x: i32, y: i32) -> f32 {
        self.distance(x as f32 + 0.5, y as f32 + 0.5)
    }

    /// The same distance as [`Self::at`], for any point of the tile.
    pub fn distance(self, x: f32, y: f32) -> f32 {
        let u = (x / 32.0).clamp(0.0, 1.0);
        let v = (y / 32.0).clamp(0.0, 1.0);
        let plain = self.plain_distance(u, v);

        let is_straight = matches!(self.mask, NORTH_EDGE | SOUTH_EDGE | WEST_EDGE | EAST_EDGE);
        let bulge_scale = if is_straight { 2.2 } else { 1.0 };
        let bulge = [0.07, -0.07, 0.0][self.variant as usize % 3] * bulge_scale;
        // The wobble fades to nothing at the tile's edges, so that neighbours join.
        let wobble = (bulge + 0.11 * smooth(x, y, 9.0, 64, self.seed())) * hump(u) * hump(v);
        32.0 * (plain + wobble * hump(plain))
    }

    /// The distance with no wobble. It, `u` across the tile and `v` down it all run from 0 to 1.
    fn plain_distance(self, u: f32, v: f32) -> f32 {
        let to_corner = |bit: u32| {
            let dx = (u - (bit % 2) as f32).abs();
            let dy = (v - (bit / 2) as f32).abs();
            // Between a circle and a diamond: corners are round, yet stairs of cells read as a slope.
            (0.66 * length(dx, dy) + 0.34 * (dx + dy)).min(1.0)
        };
        match self.mask {
            0 => 1.0,
            FULL => 0.0,
            NORTH_EDGE => v,
            SOUTH_EDGE => 1.0 - v,
            WEST_EDGE => u,
            EAST_EDGE => 1.0 - u,
            RISING_DIAGONAL => to_corner(1).min(to_corner(2)),
            FALLING_DIAGONAL => to_corner(0).min(to_corner(3)),
            NORTH_WEST | NORTH_EAST | SOUTH_WEST | SOUTH_EAST => {
                to_corner(self.mask.trailing_zeros())
            }
            // Three corners are in the terrain, so measure from the one that is not.
            _ => 1.0 - to_corner(self.mask.trailing_ones()),
        }
    }
}

/// 0 at both ends of 0..1, and 1 in the middle.
fn hump(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}
