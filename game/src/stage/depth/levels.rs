//! Gives sorted quads as few depths as will keep them in order.
//!
//! Quads of one material and depth are one draw call, in which they keep their order. So a quad
//! needs a new level only where it covers one of another material.

use fyrox::{core::algebra::Vector2, fxhash::FxHashMap};

/// Past this many levels, the tiers would run into each other.
const MOST_LEVELS: u8 = 100;
/// Neighbouring tiles share an edge, which is no overlap.
const MARGIN: f32 = 0.01;
/// A quad that is wider or taller than this many cells is taken to cover everything.
const LARGEST_SIDE: f32 = 64.0;

/// The last quad that was placed over some cell.
#[derive(Clone, Copy)]
struct Top {
    level: u8,
    material: u64,
}

#[derive(Default)]
pub struct Levels {
    by_cell: FxHashMap<[i32; 2], Top>,
    highest: u8,
    /// No quad goes below this, because a huge one is there.
    floor: u8,
}

impl Levels {
    /// The level of a quad that must be drawn over all that were placed before it.
    pub fn place(&mut self, corners: &[Vector2<f32>; 4], material: u64) -> u8 {
        let mut low = corners[0];
        let mut high = corners[0];
        for corner in corners {
            low = low.inf(corner);
            high = high.sup(corner);
        }
        if (high - low).max() > LARGEST_SIDE {
            let level = (self.highest + 1).min(MOST_LEVELS);
            self.floor = (level + 1).min(MOST_LEVELS);
            self.highest = self.floor;
            return level;
        }

        let columns = (low.x + MARGIN).floor() as i32..=(high.x - MARGIN).floor() as i32;
        let rows = (low.y + MARGIN).floor() as i32..=(high.y - MARGIN).floor() as i32;
        let cells = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        let mut level = self.floor;
        for cell in cells.clone() {
            if let Some(top) = self.by_cell.get(&cell) {
                level = level.max(top.level + u8::from(top.material != material));
            }
        }
        let level = level.min(MOST_LEVELS);
        for cell in cells {
            self.by_cell.insert(cell, Top { level, material });
        }
        self.highest = self.highest.max(level);
        level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(x: f32, y: f32, side: f32) -> [Vector2<f32>; 4] {
        [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)]
            .map(|(right, up)| Vector2::new(x + right, y + up))
    }

    #[test]
    fn only_a_quad_over_another_material_needs_a_new_level() {
        let mut levels = Levels::default();
        assert_eq!(levels.place(&square(0.0, 0.0, 1.0), 1), 0);
        assert_eq!(levels.place(&square(1.0, 0.0, 1.0), 2), 0);
        assert_eq!(levels.place(&square(-0.5, 0.0, 1.0), 1), 0);
        assert_eq!(levels.place(&square(0.5, 0.0, 1.0), 2), 1);
        assert_eq!(levels.place(&square(1.0, 0.0, 1.0), 1), 2);
        assert_eq!(levels.place(&square(9.0, 9.0, 1.0), 2), 0);
    }

    #[test]
    fn a_huge_quad_goes_between_all_that_came_before_and_after() {
        let mut levels = Levels::default();
        assert_eq!(levels.place(&square(0.0, 0.0, 1.0), 1), 0);
        assert_eq!(levels.place(&square(-1e9, -1e9, 2e9), 2), 1);
        assert_eq!(levels.place(&square(5.0, 5.0, 1.0), 1), 2);
    }
}
