//! Tiles the view with animated water.

use super::{
    PIXELS_PER_CELL,
    batch::{Quad, TextureRect},
    camera::PixelCamera,
};
use driftlands::rules::Point;
use fyrox::core::color::Color;

/// The side of one square frame. The frames run to the right in the texture.
const TILE_PIXELS: u32 = 128;
const FRAMES: u32 = 8;
const FRAMES_PER_SECOND: f32 = 5.0;

/// The tiles of water that cover what `camera` sees, `seconds` after the game began.
pub fn quads(camera: &PixelCamera, seconds: f32) -> Vec<Quad> {
    let frame = (seconds * FRAMES_PER_SECOND) as u32 % FRAMES;
    let source = TextureRect {
        left: frame * TILE_PIXELS,
        top: 0,
        width: TILE_PIXELS,
        height: TILE_PIXELS,
    };
    let tile_cells = TILE_PIXELS as f32 / PIXELS_PER_CELL;
    let first_tile = (camera.south_west() * tile_cells.recip()).cell();
    let last_tile = (camera.north_east() * tile_cells.recip()).cell();

    let mut quads = Vec::new();
    for y in first_tile.y..=last_tile.y {
        for x in first_tile.x..=last_tile.x {
            quads.push(Quad {
                corner: Point::new(x as f32, y as f32) * tile_cells,
                source,
                colour: Color::WHITE,
            });
        }
    }
    quads
}
