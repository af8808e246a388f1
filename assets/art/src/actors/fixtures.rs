//! The sign, the lever, the door and the palisade that it stands in. Frame 1 is pulled, or open.

use super::treasure::IRON;
use crate::canvas::{Canvas, Color, INK, SHADOW, fade};
use crate::palette::{GOLD, WOOD};
use crate::props::furniture::timber;

const AT_REST: usize = 0;
const PAPER: [Color; 2] = [0xfff4d8, 0xe3cfa0];
const KNOB: [Color; 3] = [0xb01e50, 0xf23c58, 0xff7c84];

/// A board with a written sheet on it.
pub fn sign() -> Canvas {
    let mut sign = Canvas::new(32, 32);
    for x in [7, 22] {
        timber(&mut sign, (x, 3), (3, 25));
    }
    timber(&mut sign, (3, 5), (26, 16));
    sign.rect(6, 7, 20, 12, PAPER[1]);
    sign.rect(6, 7, 19, 11, PAPER[0]);
    for (y, words) in [(9, [5, 9]), (12, [9, 5]), (15, [4, 6])] {
        sign.rect(8, y, words[0], 1, WOOD[1]);
        sign.rect(9 + words[0], y, words[1], 1, WOOD[1]);
    }
    sign.outlined(INK).with_underlay((16, 27), (13, 3), SHADOW)
}

pub fn lever(frame: usize) -> Canvas {
    let mut lever = Canvas::new(32, 32);
    let tip = if frame == AT_REST { 9 } else { 22 };
    for (x, shade) in [(-1, 4), (0, 3), (1, 2)] {
        lever.line((16 + x, 21), (tip + x, 9), IRON[shade]);
    }
    lever.ball((tip, 8), (4, 4), &KNOB);
    lever.ball((16, 22), (6, 5), &IRON[1..]);
    lever.rect(15, 19, 2, 2, GOLD[3]);
    timber(&mut lever, (7, 23), (18, 5));
    let mut lever = lever.outlined(INK);
    if frame == AT_REST {
        // Like a chest, it has a halo while it can be used.
        lever = lever.outlined(fade(0xfffbe0, 215));
    }
    lever.with_underlay((16, 27), (12, 3), SHADOW)
}

/// Planks with iron bands, between two posts. When it is open, only its edge shows.
pub fn door(frame: usize) -> Canvas {
    let mut door = Canvas::new(32, 32);
    if frame == AT_REST {
        for x in [6, 11, 16, 21] {
            timber(&mut door, (x, 7), (5, 21));
        }
        for y in [11, 22] {
            door.rect(6, y, 20, 2, IRON[2]);
            door.rect(6, y, 20, 1, IRON[3]);
        }
        door.stamp((20, 16), ".43. 4..2 3..2 .22.", "01234", &GOLD);
    } else {
        timber(&mut door, (6, 4), (3, 21));
        for y in [9, 19] {
            door.rect(6, y, 3, 2, IRON[2]);
        }
    }
    for x in [2, 26] {
        timber(&mut door, (x, 4), (4, 25));
        door.stamp((x, 2), ".43. 4332", "01234", &GOLD);
    }
    door.outlined(INK)
}

/// A cell's width of pointed stakes.
pub fn palisade() -> Canvas {
    let mut wall = Canvas::new(32, 32);
    for (x, top) in [(2, 2), (9, 4), (16, 2), (23, 3)] {
        wall.stamp((x, top), "...4... ..443.. .44332.", "01234", &WOOD);
        for (column, shade) in (x..).zip([3, 4, 3, 3, 2, 2, 1]) {
            wall.rect(column, top + 3, 1, 26 - top, WOOD[shade]);
        }
    }
    wall.rect(2, 19, 28, 2, WOOD[1]);
    wall.rect(2, 21, 28, 1, WOOD[0]);
    wall.outlined(INK)
}
