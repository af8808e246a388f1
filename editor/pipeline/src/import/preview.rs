//! `lands import --preview`: a picture of what an import would make.

use super::{art::Art, convert::Converted, plan::Plan, sampler::draw_over};
use crate::{
    Error,
    canvas::{self, Canvas},
    scaffold,
};
use driftlands::rules::Mask;
use image::{Rgba, RgbaImage, imageops};
use std::{collections::HashMap, path::Path};

const MAX_SIDE_PIXELS: u32 = 2048;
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

pub fn draw(converted: Converted) -> Result<ImportPreview, String> {
    let Converted {
        plan, art, notes, ..
    } = converted;
    let cells = art.layers.iter().flat_map(|layer| &layer.tiles);
    let drawn = Mask::from_cells(cells.map(|&(cell, _)| cell))?;
    let mut canvas = Canvas::new(&draw_layers(art, &drawn), &drawn);
    mark_plan(&mut canvas, &plan, &drawn);
    Ok(ImportPreview {
        png: scaffold::png(&canvas.picture),
        notes: notes.into_lines(),
    })
}

fn draw_layers(mut art: Art, drawn: &Mask) -> RgbaImage {
    let low = drawn.low();
    let high = drawn.high();
    let columns = high.x.abs_diff(low.x) + 1;
    let rows = high.y.abs_diff(low.y) + 1;
    let full_side = art.atlas.picture.width() / art.atlas.columns;
    let side = (MAX_SIDE_PIXELS / columns.max(rows)).clamp(1, full_side);
    let mut picture = RgbaImage::new(columns * side, rows * side);
    let mut tiles = HashMap::new();
    art.layers.sort_by(|a, b| b.z.total_cmp(&a.z));
    for &(cell, index) in art.layers.iter().flat_map(|layer| &layer.tiles) {
        let tile = tiles.entry(index).or_insert_with(|| {
            let tile = art.atlas.tile_picture(index);
            if side == full_side {
                return tile;
            }
            imageops::resize(&tile, side, side, imageops::Nearest)
        });
        draw_over(
            &mut picture,
            tile,
            cell.x.abs_diff(low.x) * side,
            high.y.abs_diff(cell.y) * side,
        );
    }
    picture
}

fn mark_plan(canvas: &mut Canvas, plan: &Plan, drawn: &Mask) {
    for cell in drawn.cells().filter(|&cell| !plan.walkable.contains(cell)) {
        let is_open = plan.ground.open.contains(cell);
        canvas.tint(cell, if is_open { CUT_OFF_TINT } else { WALL_TINT });
    }
    for &cell in &plan.docks {
        canvas.tint(cell, DOCK_TINT);
    }
    for object in &plan.objects.list {
        canvas.mark_object(object);
    }
}
