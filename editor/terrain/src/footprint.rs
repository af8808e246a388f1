//! The cells or corners that a brush covers as it moves.

use crate::{
    grid::{Area, line},
    noise::smooth,
};
use driftlands_rules::{Cell, Point};

/// How far a ragged brush's edge strays from a circle, as a share of its radius.
const RAGGEDNESS: f32 = 0.4;
/// The most that it strays, in cells.
const MAX_STRAY: f32 = 1.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BrushSize {
    Small,
    #[default]
    Medium,
    Large,
    /// All that is like the spot that is clicked, and joined to it.
    Fill,
}

impl BrushSize {
    /// The radius of a brush that is `medium_width` cells wide at the medium size.
    pub(crate) fn radius(self, medium_width: u8) -> f32 {
        let scale = match self {
            Self::Small => 0.5,
            Self::Medium => 1.0,
            Self::Large => 2.0,
            Self::Fill => 0.0,
        };
        scale * f32::from(medium_width) / 2.0
    }
}

/// A straight move of a round brush.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub from: Point,
    pub to: Point,
    pub radius: f32,
    /// Decides where its edge is ragged. That depends on the place, and not on the move.
    pub seed: u32,
}

impl Sweep {
    pub fn cells(self) -> Vec<Cell> {
        // A cell's middle is half a cell from the corner that has its coordinates.
        let half = Point::new(0.5, 0.5);
        let shifted = Self {
            from: self.from - half,
            to: self.to - half,
            ..self
        };
        shifted.corners()
    }

    /// They include an unbroken line, however small the radius is.
    pub fn corners(self) -> Vec<Cell> {
        let nearest_corner = |point: Point| (point + Point::new(0.5, 0.5)).cell();
        let mut corners = line(nearest_corner(self.from), nearest_corner(self.to));
        let Some(area) = Area::around(corners.iter().copied()) else {
            return corners;
        };
        let reach = (self.radius + MAX_STRAY).ceil() as i32;
        let stray = (RAGGEDNESS * self.radius).min(MAX_STRAY);
        let line_length = corners.len();
        for corner in area.grown(reach).cells() {
            let point = Point::from(corner);
            let noise = smooth(point.x, point.y, 2.5, 64, self.seed.wrapping_add(7));
            let is_covered = self.distance_to(point) <= self.radius + stray * noise;
            if is_covered && !corners[..line_length].contains(&corner) {
                corners.push(corner);
            }
        }
        corners
    }

    fn distance_to(self, point: Point) -> f32 {
        let along = self.to - self.from;
        let offset = point - self.from;
        let length_squared = (along.x * along.x + along.y * along.y).max(f32::EPSILON);
        let share = (offset.x * along.x + offset.y * along.y) / length_squared;
        point.distance(self.from + along * share.clamp(0.0, 1.0))
    }
}
