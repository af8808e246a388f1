//! Turns an island's cells and findings into the overlay's shapes.

use super::part::{ENEMY_COLOUR, Part, SHADE_COLOUR};
use crate::quads::Shapes;
use driftlands::rules::{
    Cell, LandInstance, Point, Side,
    defs::{Band, Object, Property},
};
use driftlands_pipeline::Verdict;
use fyrox::core::color::Color;

/// In a view with more cells than this, a dot is too small to see, and there are too many to draw.
const MAX_CELLS_WITH_DOTS: i64 = 100 * 100;

/// The shapes of one overlay.
#[derive(Debug, Default)]
pub struct Drawing {
    pub(super) shapes: Shapes,
    /// The cells and colour of each band. How they are drawn depends on the view.
    candidates: Vec<(Vec<Cell>, Color)>,
}

impl Drawing {
    /// Draws every part that is not `hidden`.
    pub fn of_parts(verdict: &Verdict, bands: &[Band], hidden: &[Part]) -> Self {
        let mut drawing = Self::default();
        for part in Part::all(bands.len()) {
            if !hidden.contains(&part) {
                drawing.add_part(part, verdict, bands);
            }
        }
        drawing
    }

    /// Draws the objects, and leaves the rest of the art clear.
    pub fn of_objects(verdict: &Verdict) -> Self {
        let mut drawing = Self::default();
        drawing.add_part(Part::Objects, verdict, &[]);
        drawing
    }

    /// Draws where the nodes, scatter and enemies of one docking fall.
    pub fn of_preview(verdict: &Verdict, instance: &LandInstance) -> Self {
        let mut drawing = Self::default();
        // Dim the land, so that these shapes stand out from its art.
        if let Some(cells) = &verdict.cells {
            drawing
                .shapes
                .cells(cells.drawn().cells(), SHADE_COLOUR.with_new_alpha(130));
            drawing.add_objects(&cells.objects);
        }
        for pick in &instance.scatter {
            let colour = Part::Band(pick.band as usize).colour();
            drawing.shapes.square_ring(pick.cell, 0.0, 0.2, colour);
        }
        for pick in &instance.nodes {
            let colour = Part::Band(pick.band as usize).colour();
            drawing.shapes.square_ring(pick.cell, 0.0, 0.5, colour);
        }
        for enemy in &instance.enemies {
            drawing.shapes.diamond(enemy.cell, 0.7, ENEMY_COLOUR);
        }
        drawing
    }

    /// Draws a brush's unit `squares`, given by their south-west corners, with a line around them all.
    pub fn of_cursor(squares: &[Point], can_paint: bool) -> Self {
        let colour = if can_paint {
            Color::WHITE
        } else {
            ENEMY_COLOUR
        };
        let mut drawing = Self::default();
        for &low in squares {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| low + Point::new(x, y));
            drawing.shapes.quad(corners, colour.with_new_alpha(45));
            let sides = [Side::South, Side::East, Side::North, Side::West];
            for (index, side) in sides.into_iter().enumerate() {
                if !squares.contains(&(low + side.step().into())) {
                    drawing
                        .shapes
                        .line(corners[index], corners[(index + 1) % 4], 0.08, colour);
                }
            }
        }
        drawing
    }

    /// The candidates, for a view of the cells from `low` to `high`: a dot in each, or from afar a
    /// tint. They go behind `shapes`.
    pub(super) fn candidate_shapes(&self, low: Cell, high: Cell) -> Shapes {
        let span = |low: i32, high: i32| i64::from(high) - i64::from(low);
        let cells_in_view = span(low.x, high.x).saturating_mul(span(low.y, high.y));
        let mut shapes = Shapes::default();
        for (cells, colour) in &self.candidates {
            if cells_in_view > MAX_CELLS_WITH_DOTS {
                shapes.cells(cells.iter().copied(), colour.with_new_alpha(40));
                continue;
            }
            for &cell in cells {
                if cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y {
                    shapes.diamond(cell, 0.14, *colour);
                }
            }
        }
        shapes
    }

    fn add_part(&mut self, part: Part, verdict: &Verdict, bands: &[Band]) {
        let Some(cells) = &verdict.cells else {
            return;
        };
        let colour = part.colour();
        match part {
            Part::Walkable => self
                .shapes
                .cells(cells.walkable.cells(), colour.with_new_alpha(40)),
            Part::Unreachable => {
                let unreachable = verdict.unreachable.iter().copied();
                self.shapes.cells(unreachable, colour.with_new_alpha(90));
            }
            Part::Band(index) => {
                let candidates = cells.candidates_of(&bands[index].id);
                self.candidates.push((candidates.to_vec(), colour));
            }
            Part::Spawns => {
                for &cell in &cells.spawn_points {
                    self.shapes.diamond(cell, 0.26, SHADE_COLOUR);
                    self.shapes.diamond(cell, 0.19, colour);
                }
            }
            Part::Docks => {
                for dock in &cells.docks {
                    self.shapes
                        .cells(dock.cell.abreast(dock.side), colour.with_new_alpha(100));
                }
            }
            Part::Objects => self.add_objects(&cells.objects),
            Part::Offending => {
                for finding in &verdict.findings {
                    if let Some(cell) = finding.cell {
                        self.shapes.square_ring(cell, 0.44, 0.68, Color::WHITE);
                        self.shapes.square_ring(cell, 0.48, 0.64, colour);
                    }
                }
            }
        }
    }

    /// Frames each solid object, marks the corners of the others, and draws a line to each object that it refers to.
    fn add_objects(&mut self, objects: &[Object]) {
        let colour = Part::Objects.colour();
        for object in objects {
            for id in object.properties.values().filter_map(Property::as_object) {
                if let Some(target) = objects.iter().find(|other| other.id == id) {
                    self.shapes
                        .line(object.middle(), target.middle(), 0.12, SHADE_COLOUR);
                    self.shapes
                        .line(object.middle(), target.middle(), 0.06, colour);
                }
            }
        }
        for object in objects {
            let low = Point::from(object.cell);
            let high = Point::from(object.high() + Cell::new(1, 1));
            let corners = [
                low,
                Point::new(high.x, low.y),
                high,
                Point::new(low.x, high.y),
            ];
            for (width, colour) in [(0.08, SHADE_COLOUR), (0.04, colour)] {
                for side in 0..4 {
                    let (from, to) = (corners[side], corners[(side + 1) % 4]);
                    if object.solid {
                        self.shapes.line(from, to, width, colour);
                        continue;
                    }
                    let arm = (to - from).unit() * 0.22;
                    self.shapes.line(from, from + arm, width, colour);
                    self.shapes.line(to - arm, to, width, colour);
                }
            }
        }
    }
}
