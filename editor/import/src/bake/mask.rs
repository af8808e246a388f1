//! Takes away what hangs over the edge of a map whose editor hides that.

use super::BakedMap;
use driftlands_rules::Cell;
use nalgebra::Vector2;

impl BakedMap<'_> {
    /// Leaves the art, the floors and the walls only of the first `size` columns and rows.
    pub(super) fn mask(&mut self, size: Vector2<u32>) {
        let is_inside = |cell: &Cell| {
            (0..size.x as i32).contains(&cell.x) && (0..size.y as i32).contains(&cell.y)
        };
        for drawing in &mut self.drawings {
            for sheets in [&mut drawing.low, &mut drawing.overhead] {
                for sheet in sheets.iter_mut() {
                    sheet.retain(|cell, _| is_inside(cell));
                }
                sheets.retain(|sheet| !sheet.is_empty());
            }
        }
        for surface in &mut self.surfaces {
            surface.filled.retain(is_inside);
            surface.partial.retain(is_inside);
        }
        self.surfaces
            .retain(|surface| !surface.filled.is_empty() || !surface.partial.is_empty());
        self.walls.retain(|cell, _| is_inside(cell));
    }
}
