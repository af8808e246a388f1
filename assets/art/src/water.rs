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

/// Eight frames side by side, each of which tiles.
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
    for (i, j) in (0..15).map(|n| (n % 3, n / 3)) {
        let x = i * 43 + j * 17 + pick(i, j, 1, 24);
        let y = j * 26 + pick(i, j, 2, 16);
        let age = (index + i * 3 + j * 5) % FRAMES;
        for (dx, dy) in [(0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)] {
            if let Some(wave) = WAVE.get(age as usize) {
                sea.grid(((x + age / 2) % SIZE - dx, y - dy), wave, "012", &CREST);
            }
        }
    }
    for i in 0..4 {
        let at = (pick(i, 0, 7, SIZE - 3), pick(i, 1, 7, SIZE - 3));
        match (index + i * 2) % FRAMES {
            0 | 2 => sea.put(at.0 + 1, at.1 + 1, CREST[2]),
            1 => sea.grid(at, ".a. aba .a.", "ab", &[CREST[2], 0x9cd6ee]),
            _ => {}
        }
    }
    sea
}
