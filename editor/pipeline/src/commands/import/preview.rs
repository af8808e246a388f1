//! `lands import --preview`: a picture of what an import would make.

use crate::{
    Error,
    canvas::{self, Canvas},
};
use driftlands::rules::Mask;
use driftlands_import::ImportedIsland;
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
}

impl ImportPreview {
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
