//! The tiles that mark bands, spawns and docks in the editor.

use crate::Image;
use crate::canvas::{Canvas, Color, INK, fade};

/// Each has its own glyph, so that colour is never the only difference.
const MARKERS: [(Color, &str); 8] = [
    (
        0xffd23f,
        "..###.. .#####. ####### ####### ####### .#####. ..###..",
    ),
    (
        0x5ee06a,
        "...#... ...#... ..###.. ..###.. .#####. .#####. #######",
    ),
    (
        0xb679ff,
        "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    ),
    (
        0xff9140,
        "####### ####### ##...## ##...## ##...## ####### #######",
    ),
    (
        0xff7fc8,
        "..###.. ..###.. ####### ####### ####### ..###.. ..###..",
    ),
    (
        0x6c8cff,
        "####### ####### ....... ....... ....... ####### #######",
    ),
    (
        0xff4252,
        ".#####. ####### #..#..# #..#..# ####### .#####. .#.#.#.",
    ),
    (
        0x3fe8e8,
        "..###.. ...#... .#####. ...#... #..#..# ##.#.## .#####.",
    ),
];

/// Draws the tiles that a designer paints a land's marker layers with. They are in one row: six for
/// bands of candidates, then one for spawns and one for docks.
pub fn markers() -> Image {
    let mut row = Canvas::new(32 * MARKERS.len() as i32, 32);
    for (x, (color, rows)) in (0..).step_by(32).zip(MARKERS) {
        let frame = Canvas::from_fn(30, 30, |x, y| {
            let pixels_from_edge = x.min(y).min(29 - x).min(29 - y);
            match pixels_from_edge {
                0 => INK,
                1 | 2 => color,
                _ => fade(color, 96),
            }
        });
        let mut glyph = Canvas::new(9, 9);
        glyph.stamp((1, 1), rows, "#", &[0xffffff]);
        let large = Canvas::from_fn(18, 18, |x, y| glyph.get(x / 2, y / 2));
        row.blit(&frame, (x + 1, 1));
        row.blit(&large.outlined(INK), (x + 7, 7));
    }
    row.into_image()
}
