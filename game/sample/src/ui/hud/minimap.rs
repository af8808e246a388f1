//! Draws a small map of a land, in the colours `chartGround` and `chartCoast` of its `template.json`.
//!
//! It uses the land's definition, which is always in memory, and not its art, which is not.

use crate::ui::widgets::{self, Widget};
use driftlands::rules::{
    Cell, Side,
    defs::{Cells, Template},
};
use fyrox::{
    asset::Resource,
    core::color::Color,
    gui::{BuildContext, image::ImageBuilder, widget::WidgetBuilder},
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
};

/// The side of a map. Its texture has as many pixels, so that nothing is stretched.
pub const MAP_PIXELS: i32 = 96;

const USUAL_GROUND: Color = Color::opaque(111, 184, 80);
const USUAL_COAST: Color = Color::opaque(239, 217, 162);
const SHALLOWS: Color = Color::opaque(58, 140, 190);
const SEA: Color = Color::opaque(34, 84, 150);

/// Builds a square image of a land.
pub fn build(ctx: &mut BuildContext, template: &Template, cells: &Cells) -> Widget {
    let widget = WidgetBuilder::new()
        .with_width(MAP_PIXELS as f32)
        .with_height(MAP_PIXELS as f32)
        .with_background(widgets::brush(Color::WHITE));
    ImageBuilder::new(widget)
        .with_texture(Resource::new_embedded(texture(template, cells)))
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}

fn texture(template: &Template, cells: &Cells) -> Texture {
    let ground = colour_property(template, "chartGround").unwrap_or(USUAL_GROUND);
    let coast = colour_property(template, "chartCoast").unwrap_or(USUAL_COAST);
    let low = cells.walkable.low();
    let high = cells.walkable.high();
    // The square is centred on the land. If the land fits, each cell has a whole number of pixels.
    let mut side = (high.x - low.x).max(high.y - low.y) + 1;
    if side < MAP_PIXELS {
        side = MAP_PIXELS / (MAP_PIXELS / side).min(4);
    }
    let left = (low.x + high.x - side + 1).div_euclid(2);
    let top = (low.y + high.y + side - 1).div_euclid(2);

    let mut pixels = Vec::new();
    for row in 0..MAP_PIXELS {
        for column in 0..MAP_PIXELS {
            let cell = Cell::new(
                left + column * side / MAP_PIXELS,
                top - row * side / MAP_PIXELS,
            );
            let colour = cell_colour(cells, cell, ground, coast);
            pixels.extend([colour.r, colour.g, colour.b, 255]);
        }
    }
    let kind = TextureKind::Rectangle {
        width: MAP_PIXELS as u32,
        height: MAP_PIXELS as u32,
    };
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels)
        .expect("there are as many pixels as it has");
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    // Some drivers blend neighbouring pixels when this is on, whatever the filters are.
    texture.set_anisotropy_level(1.0);
    texture
}

/// A property such as `"#6fb850"`.
fn colour_property(template: &Template, name: &str) -> Option<Color> {
    let digits = template
        .properties
        .get(name)?
        .as_text()?
        .strip_prefix('#')?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::opaque(red, green, blue))
}

fn cell_colour(cells: &Cells, cell: Cell, ground: Color, coast: Color) -> Color {
    let is_by_the_sea = |distance: i32| {
        Side::ALL.into_iter().any(|side| {
            let beyond = (0..distance).fold(cell, |cell, _| cell.toward(side));
            !cells.drawn().contains(beyond)
        })
    };
    if !cells.drawn().contains(cell) {
        SEA
    } else if cells.walkable.contains(cell) {
        if is_by_the_sea(3) { coast } else { ground }
    } else if is_by_the_sea(3) {
        SHALLOWS
    } else {
        // A tree, a rock or a pond.
        ground.lerp(Color::BLACK, 0.4)
    }
}
