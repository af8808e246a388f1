//! Draws a small map of a land, with one pixel for each cell.
//!
//! It uses the land's definition, which is always in memory, and not its art, which is not.

use crate::ui::widgets::{self, Widget};
use driftlands::rules::{Cell, Side, defs::Cells};
use fyrox::{
    asset::Resource,
    core::color::Color,
    gui::{BuildContext, image::ImageBuilder, widget::WidgetBuilder},
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
};

type Rgba = [u8; 4];

const COAST: Rgba = [222, 192, 130, 255];
const INLAND: Rgba = [250, 232, 184, 255];
/// A cell that the land draws, but that no one can walk on.
const BLOCKED: Rgba = [66, 150, 190, 255];
const SEA: Rgba = [34, 84, 150, 255];

/// Builds a square image of the land that has these `cells`, `size` screen pixels wide.
pub fn build(ctx: &mut BuildContext, cells: &Cells, size: f32) -> Widget {
    let widget = WidgetBuilder::new()
        .with_width(size)
        .with_height(size)
        .with_background(widgets::brush(Color::WHITE));
    ImageBuilder::new(widget)
        .with_texture(Resource::new_embedded(texture(cells)))
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}

fn texture(cells: &Cells) -> Texture {
    // A square that is centred on the land, with a cell of sea around it.
    let low = cells.drawn().low();
    let high = cells.drawn().high();
    let side = (high.x - low.x).max(high.y - low.y) + 3;
    let left = (low.x + high.x - side + 1) / 2;
    let top = (low.y + high.y + side - 1) / 2;

    let mut pixels = Vec::new();
    for row in 0..side {
        for column in 0..side {
            let cell = Cell::new(left + column, top - row);
            pixels.extend(cell_colour(cells, cell));
        }
    }
    let kind = TextureKind::Rectangle {
        width: side as u32,
        height: side as u32,
    };
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels)
        .expect("there is a pixel for each cell");
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    texture
}

fn cell_colour(cells: &Cells, cell: Cell) -> Rgba {
    if cells.walkable.contains(cell) {
        let is_inland = Side::ALL
            .into_iter()
            .all(|side| cells.walkable.contains(cell.toward(side)));
        if is_inland { INLAND } else { COAST }
    } else if cells.drawn().contains(cell) {
        BLOCKED
    } else {
        SEA
    }
}
