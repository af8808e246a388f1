//! The light of the lighthouse, to draw over its tiles.

use crate::canvas::{CLEAR, Canvas, Color, fade};
use crate::noise::length;
use crate::props::buildings::{LIGHTHOUSE_LAMP, lighthouse};
use crate::themes::HOME;

/// The beams have amber edges, so that they show against sand.
const AMBER: Color = 0xffc038;
const WHITE: Color = 0xfffdf0;

/// Frame 0 is blank. In frames 1 to 4, two opposite beams make half a turn.
pub fn light(frame: usize) -> Canvas {
    let dark = lighthouse(HOME.rock, false);
    let lit = lighthouse(HOME.rock, true);
    let mut light = Canvas::new(dark.width, dark.height);
    if frame == 0 {
        return light;
    }
    // Only what lighting changes is drawn, so it lines up with the tiles.
    light.paint(|x, y| {
        if lit.get(x, y) == dark.get(x, y) {
            CLEAR
        } else {
            lit.get(x, y)
        }
    });

    let (reach, halo) = [(46.0, 21.0), (38.0, 24.0), (26.0, 28.0), (38.0, 24.0)][frame - 1];
    light.paint(|x, y| {
        let across = ((x - LIGHTHOUSE_LAMP.0) as f32 + 0.5).abs();
        let down = ((y - LIGHTHOUSE_LAMP.1) as f32 + 0.5).abs();
        let distance = length(across, down);
        let is_in_beam = across > 12.0 && down < 2.0 + across * 11.0 / reach;
        let beam = if is_in_beam {
            bands(1.0 - distance / reach, 6.0) * 52
        } else {
            0
        };
        let glow = bands(1.0 - distance / halo, 4.0) * 26;
        let color = if down < 3.0 + across * 3.0 / reach && is_in_beam {
            WHITE
        } else {
            AMBER
        };
        fade(color, (beam + glow).min(235))
    });
    light.oval(LIGHTHOUSE_LAMP, (4, 4), WHITE);
    light
}

/// Cuts a brightness between 0 and 1 into `count` flat steps, as pixel art has no smooth fades.
fn bands(brightness: f32, count: f32) -> u32 {
    (brightness.max(0.0) * count).ceil() as u32
}
