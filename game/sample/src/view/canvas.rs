//! Collects the sprites that the game draws itself in one frame. The rest are kinds' prefabs.

use super::{PIXELS_PER_CELL, batch::Quad, sheet::SpriteSheet};
use driftlands::rules::Point;
use fyrox::core::color::Color;

/// From the position of a thing to the bottom of its sprite.
pub const FOOT_OFFSET: Point = Point::new(0.0, -0.3);

/// One frame of a sprite, at a place in the world.
pub struct Sprite<'a> {
    /// The first part of its key in the sprite sheet, such as `item`.
    pub kind: &'a str,
    /// The rest of its key, such as `crystal`.
    pub name: &'a str,
    pub frame: u32,
    /// Where the middle of its bottom edge goes.
    pub foot: Point,
    pub colour: Color,
}

/// The sprites that have been drawn so far, from back to front.
pub struct Canvas<'a> {
    sheet: &'a SpriteSheet,
    pub quads: Vec<Quad>,
}

impl<'a> Canvas<'a> {
    pub fn new(sheet: &'a SpriteSheet) -> Self {
        Self {
            sheet,
            quads: Vec::new(),
        }
    }

    /// Adds a sprite. One that the sheet has no art for is left out.
    pub fn draw(&mut self, sprite: Sprite) {
        if let Some(source) = self
            .sheet
            .frame_rect(sprite.kind, sprite.name, sprite.frame)
        {
            let half_width = source.width as f32 / 2.0 / PIXELS_PER_CELL;
            self.quads.push(Quad {
                corner: sprite.foot - Point::new(half_width, 0.0),
                source,
                colour: sprite.colour,
            });
        }
    }
}
