//! The open sea.

use crate::Image;
use crate::canvas::{Canvas, Color};
use crate::noise::{pick, smooth};

const SIZE: i32 = 128;
const FRAMES: i32 = 8;
/// One slow swing from side to side over the loop.
const SWAY: [i32; 8] = [0, 1, 2, 2, 2, 1, 0, 0];
const TROUGH: Color = 0x2670b0;
const SEA: Color = 0x2875b4;
const SWELL: Color = 0x2b7ab8;
const CREST: [Color; 3] = [0x2269aa, 0x3c8ec6, 0x4c9dd0];

/// The life of a wave crest, which is gone for the rest of the loop.
const WAVE: [&str; 6] = [
    "............. ............. .....111.....",
    "............. .....111..... ...11.0.11...",
    ".....121..... ...11000111.. .110.....0.1.",
    ".....2221.... ..112000121.. 1100.....0011",
    "............. ...112.211... .11.00.00.11.",
    "............. ............. ..11.....11..",
];

/// Draws the animated sea: eight frames side by side. Each is 128 pixels square, and tiles.
pub fn water() -> Image {
    let mut strip = Canvas::new(SIZE * FRAMES, SIZE);
    for index in 0..FRAMES {
        strip.blit(&frame(index), (index * SIZE, 0));
    }
    strip.into_image()
}

fn frame(index: i32) -> Canvas {
    let mut sea = Canvas::from_fn(SIZE, SIZE, |x, y| {
        let x = (x + SWAY[((index + y / 4) % FRAMES) as usize]) as f32;
        let y = y as f32 * 4.0;
        match smooth(x, y, 16.0, 8, 3) + 0.4 * smooth(x, y, 8.0, 16, 4) {
            height if height > 0.5 => SWELL,
            height if height < -0.5 => TROUGH,
            _ => SEA,
        }
    });
    draw_crests(&mut sea, index);
    draw_glints(&mut sea, index);
    sea
}

/// Wave crests on a jittered grid, each at its own point in its life.
fn draw_crests(sea: &mut Canvas, frame: i32) {
    for row in 0..5 {
        for column in 0..3 {
            let age = (frame + column * 3 + row * 5) % FRAMES;
            let Some(wave) = WAVE.get(age as usize) else {
                continue;
            };
            let start_x = column * 43 + row * 17 + pick(column, row, 1, 24);
            let x = (start_x + age / 2) % SIZE;
            let y = row * 26 + pick(column, row, 2, 16);
            // A crest that runs off one edge comes back at the other, so that the frame tiles.
            for (dx, dy) in [(0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)] {
                sea.stamp((x - dx, y - dy), wave, "012", &CREST);
            }
        }
    }
}

/// Points of light, each of which flares for three frames.
fn draw_glints(sea: &mut Canvas, frame: i32) {
    for glint in 0..4 {
        let x = pick(glint, 0, 7, SIZE - 3);
        let y = pick(glint, 1, 7, SIZE - 3);
        match (frame + glint * 2) % FRAMES {
            0 | 2 => sea.put(x + 1, y + 1, CREST[2]),
            1 => sea.stamp((x, y), ".a. aba .a.", "ab", &[CREST[2], 0x9cd6ee]),
            _ => {}
        }
    }
}
