//! Flat shapes in the island's grid, where a cell is one unit wide, as quads.

use driftlands::rules::{Cell, Point};
use fyrox::core::color::Color;
use std::f32::consts::TAU;

const DISC_QUADS: u8 = 12;

/// From back to front.
#[derive(Debug, Default)]
pub struct Shapes {
    pub quads: Vec<([Point; 4], Color)>,
}

impl Shapes {
    pub fn quad(&mut self, corners: [Point; 4], colour: Color) {
        self.quads.push((corners, colour));
    }

    /// Covers `cells`. Each run of neighbours in a row becomes one quad.
    pub fn cells(&mut self, cells: impl IntoIterator<Item = Cell>, colour: Color) {
        let mut cells = cells.into_iter().peekable();
        while let Some(first) = cells.next() {
            let mut end = first + Cell::new(1, 0);
            while cells.next_if_eq(&end).is_some() {
                end = end + Cell::new(1, 0);
            }
            let up = Cell::new(0, 1);
            let corners = [first, end, end + up, first + up].map(Point::from);
            self.quad(corners, colour);
        }
    }

    /// A line `width` cells wide, with square ends.
    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        let along = (to - from).unit() * (width / 2.0);
        let across = Point::new(-along.y, along.x);
        let corners = [
            from - along - across,
            to + along - across,
            to + along + across,
            from - along + across,
        ];
        self.quad(corners, colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Color) {
        let on_rim = |steps: u8| {
            let angle = TAU * f32::from(steps) / f32::from(2 * DISC_QUADS);
            centre + Point::new(angle.cos(), angle.sin()) * radius
        };
        for quad in 0..DISC_QUADS {
            let first = 2 * quad;
            let corners = [centre, on_rim(first), on_rim(first + 1), on_rim(first + 2)];
            self.quad(corners, colour);
        }
    }

    /// Two lines at right angles, of which one reaches `arm` from `centre`.
    pub fn cross(&mut self, centre: Point, arm: Point, width: f32, colour: Color) {
        let other_arm = Point::new(-arm.y, arm.x);
        self.line(centre - arm, centre + arm, width, colour);
        self.line(centre - other_arm, centre + other_arm, width, colour);
    }

    /// An arrowhead whose tip is `tip` from `centre`.
    pub fn arrowhead(&mut self, centre: Point, tip: Point, colour: Color) {
        let across = Point::new(-tip.y, tip.x) * 1.6;
        let back = centre - tip;
        let corners = [
            centre + tip,
            back + across,
            centre - tip * 0.5,
            back - across,
        ];
        self.quad(corners, colour);
    }

    /// A square outline, from `inner` to `outer` cells away from the centre of `cell`. With
    /// an `inner` of zero, the square is solid.
    pub fn square_ring(&mut self, cell: Cell, inner: f32, outer: f32, colour: Color) {
        let diagonals = [
            Point::new(1.0, 1.0),
            Point::new(-1.0, 1.0),
            Point::new(-1.0, -1.0),
            Point::new(1.0, -1.0),
        ];
        let centre = cell.centre();
        for side in 0..4 {
            let from = diagonals[side];
            let to = diagonals[(side + 1) % 4];
            let corners = [
                centre + from * inner,
                centre + from * outer,
                centre + to * outer,
                centre + to * inner,
            ];
            self.quad(corners, colour);
        }
    }

    pub fn diamond(&mut self, cell: Cell, radius: f32, colour: Color) {
        let centre = cell.centre();
        let corners = [
            centre + Point::new(radius, 0.0),
            centre + Point::new(0.0, radius),
            centre + Point::new(-radius, 0.0),
            centre + Point::new(0.0, -radius),
        ];
        self.quad(corners, colour);
    }
}
