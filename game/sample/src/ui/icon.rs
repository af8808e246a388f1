//! A sprite as a widget.

use super::widgets::{Widget, brush};
use fyrox::{
    core::{color::Color, math::Rect},
    gui::{BuildContext, image::ImageBuilder, widget::WidgetBuilder},
    resource::texture::TextureResource,
};

/// The side of an icon.
pub const ICON_PIXELS: f32 = 32.0;

/// The part `uv_rect` of `texture`.
pub fn build(ctx: &mut BuildContext, texture: &TextureResource, uv_rect: Rect<f32>) -> Widget {
    let widget = WidgetBuilder::new()
        .with_width(ICON_PIXELS)
        .with_height(ICON_PIXELS)
        .with_background(brush(Color::WHITE));
    ImageBuilder::new(widget)
        .with_texture(texture.clone())
        .with_uv_rect(uv_rect)
        .with_keep_aspect_ratio(false)
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}
