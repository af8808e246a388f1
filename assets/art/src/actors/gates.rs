//! The barriers at the ends of the piers. Frame 0 is shut and frame 1 is open.

use crate::canvas::{Canvas, Color, INK, SHADOW, fade};
use crate::palette::WOOD;

const SHUT: usize = 0;
const OPEN: usize = 1;

/// The lit and shaded sides of the two stripes of a bar.
const STRIPES: [[Color; 2]; 2] = [[0xe85850, 0xa83448], [0xfff4e0, 0xcdb8b0]];

/// The colour of a pixel of a bar, whose stripes run diagonally.
fn stripe(x: i32, y: i32, is_shaded: bool) -> Color {
    let [lit, shaded] = STRIPES[((x + y) / 8 % 2) as usize];
    if is_shaded { shaded } else { lit }
}

/// A post with a lantern on top, 16 by 32.
fn post(lit: bool) -> Canvas {
    let glass = if lit {
        [0xffc84a, 0xfff8d0]
    } else {
        [0x566484, 0x8496b0]
    };
    let mut post = Canvas::new(16, 32);
    post.rect(5, 13, 6, 15, WOOD[1]);
    post.rect(5, 14, 4, 14, WOOD[2]);
    post.rect(5, 14, 1, 14, WOOD[3]);
    post.rect(5, 18, 6, 2, 0xe0cc9c);
    let lantern =
        "...ii... .iiiiii. iiiiiiii .yywwyy. .ywwwwy. .ywwwwy. .yywwyy. .yyyyyy. iiiiiiii";
    post.stamp((4, 4), lantern, "iyw", &[0x4a4c66, glass[0], glass[1]]);
    let post = post.outlined(INK).with_underlay((8, 28), (7, 3), SHADOW);
    if lit {
        post.with_underlay((8, 9), (7, 8), fade(0xffe488, 130))
    } else {
        post
    }
}

/// The gate of a pier that runs north and south.
pub fn across_y(frame: usize) -> Canvas {
    let mut gate = Canvas::new(112, 32);
    if frame == SHUT {
        for x in [31, 54, 77] {
            gate.rect(x, 11, 4, 17, WOOD[2]);
            gate.rect(x, 11, 4, 2, WOOD[4]);
        }
        gate.rect(10, 23, 92, 2, WOOD[3]);
        for x in 10..102 {
            for y in 15..20 {
                gate.put(x, y, stripe(x, y, y == 19));
            }
        }
        gate = gate.outlined(INK);
        gate.rect(12, 29, 88, 2, SHADOW);
    }
    for x in [0, 96] {
        gate.blit(&post(frame == OPEN), (x, 0));
    }
    gate
}

/// The gate of a pier that runs east and west.
pub fn across_x(frame: usize) -> Canvas {
    let mut gate = Canvas::new(16, 112);
    gate.blit(&post(frame == OPEN), (0, 0));
    if frame == SHUT {
        let mut bar = Canvas::new(16, 112);
        for y in [36, 62] {
            bar.rect(4, y, 8, 10, WOOD[1]);
            bar.rect(4, y, 8, 3, WOOD[4]);
        }
        for x in 6..10 {
            for y in 18..96 {
                bar.put(x, y, stripe(x, y, x == 9));
            }
        }
        gate.rect(11, 30, 3, 74, SHADOW);
        gate.blit(&bar.outlined(INK), (0, 0));
    }
    gate.blit(&post(frame == OPEN), (0, 80));
    gate
}
