//! The shapes of corner sets: sixteen tiles, numbered by which corners lie in a terrain.

use crate::noise::{length, smooth};

/// The bits of a mask are north-west 1, north-east 2, south-west 4 and south-east 8.
pub const FULL: u16 = 15;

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

    pub fn distance(self, x: f32, y: f32) -> f32 {
        let (u, v) = ((x / 32.0).clamp(0.0, 1.0), (y / 32.0).clamp(0.0, 1.0));
        // Between a circle and a diamond: corners are round, yet stairs of cells read as a slope.
        let to = |corner: u32| {
            let (dx, dy) = (
                (u - (corner % 2) as f32).abs(),
                (v - (corner / 2) as f32).abs(),
            );
            (0.66 * length(dx, dy) + 0.34 * (dx + dy)).min(1.0)
        };
        let plain = match self.mask {
            0 => 1.0,
            FULL => 0.0,
            3 => v,
            12 => 1.0 - v,
            5 => u,
            10 => 1.0 - u,
            6 => to(1).min(to(2)),
            9 => to(0).min(to(3)),
            1 | 2 | 4 | 8 => to(self.mask.trailing_zeros()),
            _ => 1.0 - to(self.mask.trailing_ones()),
        };
        let hump = |t: f32| 4.0 * t * (1.0 - t);
        let straight = matches!(self.mask, 3 | 5 | 10 | 12);
        let bulge =
            [0.07, -0.07, 0.0][self.variant as usize % 3] * if straight { 2.2 } else { 1.0 };
        let wobble = (bulge + 0.11 * smooth(x, y, 9.0, 64, self.seed())) * hump(u) * hump(v);
        32.0 * (plain + wobble * hump(plain))
    }
}
