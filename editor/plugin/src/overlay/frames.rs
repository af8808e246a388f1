//! The frames around what the Select tool holds.

use super::{Drawing, ENEMY_COLOUR};
use driftlands::rules::{Cell, Point};
use driftlands_terrain::grid::Area;
use fyrox::core::color::Color;

const COLOUR: Color = Color::opaque(255, 225, 90);

impl Drawing {
    /// They are red if what they hold has no room.
    pub fn of_frames(frames: &[Area], has_room: bool) -> Self {
        let colour = if has_room { COLOUR } else { ENEMY_COLOUR };
        let mut drawing = Self::default();
        for frame in frames {
            let (low, high) = (frame.low, frame.high + Cell::new(1, 1));
            let corners = [
                low,
                Cell::new(high.x, low.y),
                high,
                Cell::new(low.x, high.y),
            ];
            let corners = corners.map(Point::from);
            // The dark edge makes it show on sand.
            for (width, colour) in [(0.22, Color::BLACK), (0.1, colour)] {
                for index in 0..4 {
                    let next = corners[(index + 1) % 4];
                    drawing.shapes.line(corners[index], next, width, colour);
                }
            }
        }
        drawing
    }
}
