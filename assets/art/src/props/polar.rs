//! What stands on the snow.

use crate::canvas::{CLEAR, Canvas, Ramp, SHADOW, shade};
use crate::noise::length;

const SNOW: Ramp = [0x3c5484, 0x84a4d0, 0xb4cce8, 0xdeecf8, 0xffffff];
const BONE: Ramp = [0x4c3c48, 0x9c8878, 0xc8b698, 0xe8dcbc, 0xfff8e4];

pub fn igloo() -> Canvas {
    let dome = Canvas::from_fn(96, 64, |x, y| {
        let u = (x as f32 - 47.5) / 41.0;
        let v = (y as f32 - 48.0) / 43.0;
        // The courses sag in the middle, as rings do when seen from above.
        let ring = y + (u * u * 8.0) as i32;
        if ring > 57 || length(u, v.min(0.0)) > 1.0 {
            return CLEAR;
        }
        // Blocks are counted across the dome's width at this height, and every other course is
        // shifted by half a block. A seam is where the next pixel is in another block.
        let span = (1.0 - v * v).sqrt().max(0.2);
        let block = |u: f32| (u / span * 2.6 + 8.0 + ((ring + 2) / 10 % 2) as f32 * 0.5) as i32;
        let seam = ring % 10 == 7 || (ring > 17 && block(u) != block(u + 1.0 / 41.0));
        let light = 1.2 - length(u + 0.35, v + 0.6) * 0.62;
        if seam {
            shade(&SNOW[1..3], light - 0.3)
        } else {
            shade(&SNOW[1..], light)
        }
    });
    let mut porch = Canvas::new(96, 60);
    for (half, color) in [(16, SNOW[4]), (13, SNOW[3]), (10, SNOW[1]), (9, 0x28284c)] {
        porch.oval((48, 48), (half, half), color);
        porch.rect(48 - half, 48, half * 2, 11, color);
    }
    for (from, to) in [
        ((32, 50), (37, 50)),
        ((58, 50), (63, 50)),
        ((38, 36), (41, 40)),
        ((57, 36), (54, 40)),
    ] {
        porch.line(from, to, SNOW[1]);
    }
    porch.oval((48, 58), (7, 5), 0xd8743c);
    porch.oval((48, 59), (4, 3), 0xffd666);
    let mut igloo = dome.outlined(SNOW[0]);
    igloo.blit(&porch.outlined(SNOW[0]), (0, 1));
    igloo.with_underlay((50, 53), (45, 10), SHADOW)
}

/// The skeleton of a whale.
pub fn ribs() -> Canvas {
    let mut whale = Canvas::new(96, 64);
    for x in (6..72).step_by(6) {
        let mut joint = Canvas::new(96, 64);
        joint.ball((x, 54), (3, 2 + x / 24), &BONE[1..]);
        whale.blit(&joint.outlined(BONE[0]), (0, 0));
    }
    for (x, height) in [(18, 20), (29, 31), (41, 41), (53, 45), (65, 37)] {
        let mut rib = Canvas::new(96, 64);
        for rise in 0..height {
            let along = rise as f32 / height as f32;
            let left = x + (height as f32 * along * (0.8 * along - 0.62)) as i32;
            let width = 5 - rise * 4 / height;
            rib.rect(left, 53 - rise, width, 1, BONE[2]);
            rib.rect(left, 53 - rise, width - 1, 1, BONE[3]);
            rib.put(left, 53 - rise, BONE[4]);
        }
        whale.blit(&rib.outlined(BONE[0]), (0, 0));
    }
    let mut skull = Canvas::new(96, 64);
    skull.ball((84, 53), (10, 5), &BONE[1..]);
    skull.ball((77, 49), (9, 9), &BONE[1..]);
    skull.oval((79, 48), (3, 3), BONE[0]);
    skull.line((80, 55), (93, 54), BONE[0]);
    whale.blit(&skull.outlined(BONE[0]), (0, 0));
    whale.with_underlay((49, 56), (46, 7), SHADOW)
}
