//! The vault: a ruined ring of low walls, three cells square, and the floor beneath it.
//!
//! The walls keep out of the middle cell and the one south of it, where the chest and the gate go.

use super::stones::stone;
use crate::canvas::{CLEAR, Canvas, Point, Ramp, SHADOW, fade, over};
use crate::noise::pick;
use crate::palette::PropPalette;

/// The height of one course of masonry, in pixels.
const COURSE: i32 = 5;

/// Each stretch of wall, from back to front: the left end of its foot, the size of its top, and how
/// many courses still stand.
const STRETCHES: [(Point, Point, i32); 18] = [
    ((20, 29), (15, 9), 3),
    ((35, 29), (15, 9), 3),
    ((50, 29), (13, 9), 2),
    ((63, 29), (13, 9), 1),
    ((4, 31), (18, 10), 4),
    ((74, 31), (18, 10), 3),
    ((6, 45), (14, 13), 2),
    ((6, 57), (14, 12), 2),
    ((6, 68), (14, 11), 1),
    ((6, 80), (14, 12), 2),
    ((76, 44), (14, 12), 1),
    ((76, 56), (14, 12), 2),
    ((76, 68), (14, 12), 2),
    ((76, 80), (14, 12), 2),
    ((5, 91), (15, 11), 2),
    ((76, 91), (15, 11), 2),
    ((18, 93), (13, 9), 4),
    ((65, 93), (13, 9), 4),
];

const IVY: &str = "
    ..443....
    .43332.43
    4332214332
    .221.43221
    43.4332.1.
    321.221...
    .1.43.....
    ...321.43.
    ....1..21.
    ...43.....
    ...21.....";

/// A stack of masonry with a slab on top, seen from the south.
fn stretch(top: Point, courses: i32, rock: Ramp, seed: u32) -> Canvas {
    let (width, depth) = top;
    let mut wall = Canvas::new(width + 2, depth + courses * COURSE + 2);
    let face = Canvas::from_fn(width, courses * COURSE, |x, y| {
        let along = x + (y / COURSE + seed as i32) % 2 * 4;
        match (along % 8, y % COURSE) {
            (7, _) | (_, 4) => rock[1],
            _ if x == width - 1 => rock[1],
            (0..=2, 0) if y > 0 => rock[3],
            _ => rock[2],
        }
    });
    wall.blit(&face, (1, 1 + depth));
    wall.rect(1, 1, width, depth, rock[4]);
    wall.rect(2, 2, width - 1, depth - 2, rock[3]);
    let crack =
        ["2... .22. ...2", "..22 22..", "44. ..2", "2. 2. .2"][pick(0, 0, seed, 4) as usize];
    let at = (
        3 + pick(1, 0, seed, width - 7),
        3 + pick(2, 0, seed, depth - 6),
    );
    wall.stamp(at, crack, "01234", &rock);
    wall.outlined(rock[0])
}

pub fn walls(palette: &PropPalette) -> Canvas {
    let rock = palette.rock;
    let mut walls = Canvas::new(96, 96);
    for (seed, (foot, top, courses)) in (0..).zip(STRETCHES) {
        let wall = stretch(top, courses, rock, seed);
        walls.blit(&wall, (foot.0 - 1, foot.1 + 1 - wall.height));
    }
    // A gold stud on each gatepost.
    for x in [22, 69] {
        let stud = "..k.. .kwk. kwyok .kok. ..k..";
        walls.stamp(
            (x, 76),
            stud,
            "kwyo",
            &[rock[0], 0xfff6c4, 0xffd666, 0xf5a83c],
        );
    }
    for (at, size) in [((64, 11), (8, 6)), ((85, 87), (9, 7)), ((2, 56), (7, 6))] {
        stone(&mut walls, at, size, rock);
    }
    for at in [(4, 76), (82, 9), (27, 5), (81, 55)] {
        walls.stamp((at.0, at.1 + 1), IVY, "1234", &[palette.leaves[0]; 4]);
        walls.stamp(at, IVY, "01234", &palette.leaves);
    }
    walls
}

/// Flagstones, and the shadows of the walls.
pub fn floor(rock: Ramp) -> Canvas {
    let mut floor = Canvas::from_fn(96, 96, |x, y| {
        let is_inside = (12..84).contains(&x) && (24..88).contains(&y);
        let is_threshold = (30..66).contains(&x) && (88..96).contains(&y);
        // Diamonds, so that the floor is not taken for more wall.
        let is_dark = ((x + y * 2) / 24 + (x + 192 - y * 2) / 24) % 2 == 0;
        if !is_inside && !is_threshold {
            CLEAR
        } else if is_dark {
            over(fade(rock[1], 150), rock[2])
        } else {
            rock[2]
        }
    });
    for (x, y, width, height) in [
        (20, 29, 56, 6),
        (20, 35, 5, 32),
        (90, 18, 5, 74),
        (8, 92, 22, 4),
        (66, 92, 27, 4),
    ] {
        floor.rect(x, y, width, height, SHADOW);
    }
    floor
}
