//! `lands import --preview`: a picture of what an import would make.

use crate::{
    Error,
    canvas::{self, Canvas},
};
use driftlands::rules::{Cell, Mask};
use driftlands_import::{ImportedIsland, LayerRole, flip_y};
use image::Rgba;
use std::path::Path;

const WALL_TINT: Rgba<u8> = Rgba([255, 40, 40, 105]);
const CUT_OFF_TINT: Rgba<u8> = Rgba([10, 10, 40, 150]);
const DOCK_TINT: Rgba<u8> = Rgba([0, 255, 255, 200]);

/// What [`Pipeline::preview_import`](crate::Pipeline::preview_import) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportPreview {
    /// The map as a PNG. What cannot be walked on is red, open ground that is cut off is dark,
    /// docks are cyan, and each object has a white frame.
    pub png: Vec<u8>,
    /// What the import would say.
    pub notes: Vec<String>,
    /// The map's layers, from back to front.
    pub layers: Vec<LayerRole>,
    open: Mask,
    drawn: Mask,
}

impl ImportPreview {
    /// The [`ground_at`](crate::ImportOptions::ground_at) that picks the ground at a point of the picture,
    /// which is given in shares of its width and height. `None` on a wall or the sea.
    pub fn ground_at(&self, across: f32, down: f32) -> Option<String> {
        // The picture has a border of one cell.
        let low = self.drawn.low() - Cell::new(1, 1);
        let high = self.drawn.high() + Cell::new(1, 1);
        let column = (across.clamp(0.0, 1.0) * (high.x - low.x + 1) as f32) as i32;
        let row = (down.clamp(0.0, 1.0) * (high.y - low.y + 1) as f32) as i32;
        let cell = Cell::new(low.x + column, high.y - row);
        let Cell { x, y } = flip_y(cell);
        self.open.contains(cell).then(|| format!("{x},{y}"))
    }

    /// Writes the picture to `path`.
    ///
    /// # Errors
    /// If it cannot be written, or holds something other than an earlier preview or layout.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        canvas::check_replaceable(path)?;
        crate::files::write_output(path, &self.png)
    }
}

pub fn draw(island: ImportedIsland) -> Result<ImportPreview, String> {
    let (picture, drawn) = island.picture()?;
    let mut canvas = Canvas::new(&picture, &drawn);
    mark_cells(&mut canvas, &island, &drawn);
    Ok(ImportPreview {
        png: canvas.png(),
        notes: island.notes.into_lines(),
        layers: island.roles,
        open: island.open,
        drawn,
    })
}

fn mark_cells(canvas: &mut Canvas, island: &ImportedIsland, drawn: &Mask) {
    for cell in drawn
        .cells()
        .filter(|&cell| !island.walkable.contains(cell))
    {
        let is_open = island.open.contains(cell);
        canvas.tint(cell, if is_open { CUT_OFF_TINT } else { WALL_TINT });
    }
    for &cell in &island.docks {
        canvas.tint(cell, DOCK_TINT);
    }
    for object in &island.objects {
        canvas.mark_object(object);
    }
}
