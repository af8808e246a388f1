//! Collects the sprites of one frame, and sorts them from back to front.

use super::{PIXELS_PER_CELL, batch::Quad, sheet::SpriteSheet};
use driftlands::{LandView, rules::Point};
use fyrox::core::color::Color;

/// From the position of a thing to the bottom of its sprite.
pub const FOOT_OFFSET: Point = Point::new(0.0, -0.3);
const CLOSED_LAND_TINT: Color = Color::opaque(165, 120, 255);

/// One frame of a sprite, at a place in the world.
pub struct Sprite<'a> {
    /// The first part of its key in the sprite sheet, such as `enemy`.
    pub kind: &'a str,
    /// The rest of its key, such as `crab`.
    pub name: &'a str,
    pub frame: u32,
    /// Where the middle of its bottom edge goes.
    pub foot: Point,
    pub colour: Color,
}

/// How a sprite is sorted against the others.
#[derive(Clone, Copy)]
pub enum Layer {
    /// Flat on the ground, behind the rest.
    Ground,
    /// Upright, and in front of whatever stands farther north.
    Standing,
    /// In front of the rest.
    Overlay,
}

/// The sprites that have been drawn so far in this frame.
pub struct Canvas<'a> {
    /// The time since the game began, for animations.
    pub seconds: f32,
    sheet: &'a SpriteSheet,
    drawn: Vec<DrawnQuad>,
}

struct DrawnQuad {
    /// Greater is farther back.
    depth: f32,
    quad: Quad,
}

impl<'a> Canvas<'a> {
    /// An empty canvas, for the frame at `seconds` since the game began.
    pub fn new(sheet: &'a SpriteSheet, seconds: f32) -> Self {
        Self {
            seconds,
            sheet,
            drawn: Vec::new(),
        }
    }

    /// Adds a sprite. One that the sheet has no art for is left out.
    pub fn draw(&mut self, layer: Layer, sprite: Sprite) {
        let Some(source) = self
            .sheet
            .frame_rect(sprite.kind, sprite.name, sprite.frame)
        else {
            return;
        };
        let half_width = source.width as f32 / 2.0 / PIXELS_PER_CELL;
        let quad = Quad {
            corner: sprite.foot - Point::new(half_width, 0.0),
            source,
            colour: sprite.colour,
        };
        let depth = match layer {
            Layer::Ground => f32::MAX,
            Layer::Standing => sprite.foot.y,
            Layer::Overlay => f32::MIN,
        };
        self.drawn.push(DrawnQuad { depth, quad });
    }

    /// Adds a frame of an effect such as `spark`, untinted and in front of the rest.
    pub fn draw_effect(&mut self, kind: &str, frame: u32, foot: Point) {
        let sprite = Sprite {
            kind,
            name: "",
            frame,
            foot,
            colour: Color::WHITE,
        };
        self.draw(Layer::Overlay, sprite);
    }

    /// The sprites from back to front. Those of equal depth keep the order that they were drawn in.
    pub fn into_quads(mut self) -> Vec<Quad> {
        self.drawn.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        self.drawn.into_iter().map(|drawn| drawn.quad).collect()
    }
}

/// The colour for a sprite on a land, so that it turns violet and fades as the land does.
pub fn land_tint(land: LandView, opacity: f32) -> Color {
    let alpha = 255.0 * land.presence * opacity * (1.0 - 0.5 * land.closed);
    Color::WHITE
        .lerp(CLOSED_LAND_TINT, land.closed)
        .with_new_alpha(alpha as u8)
}
