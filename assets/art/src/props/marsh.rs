//! What stands in a marsh.

use super::trees::foliage;
use crate::canvas::{CLEAR, Canvas, Ramp, SHADOW, shade};
use crate::noise::pick;
use crate::palette::WOOD;

const THATCH: Ramp = [0x453428, 0x7c6438, 0xa48848, 0xc8ac60, 0xe4d088];

pub fn willow(leaves: Ramp) -> Canvas {
    let mut trunk = Canvas::new(96, 96);
    trunk.polygon(
        &[
            (41, 40),
            (56, 40),
            (53, 72),
            (57, 84),
            (63, 90),
            (49, 91),
            (34, 90),
            (42, 82),
            (44, 68),
        ],
        WOOD[1],
    );
    trunk.polygon(
        &[(45, 64), (49, 62), (48, 80), (46, 89), (37, 89), (43, 82)],
        WOOD[2],
    );
    let mut tree = trunk.outlined(WOOD[0]);
    let boughs = [
        (48, 32, 28, 24, 0.45),
        (72, 36, 14, 36, 0.75),
        (24, 35, 15, 38, 1.0),
        (59, 22, 16, 26, 0.9),
        (39, 19, 17, 28, 1.1),
    ];
    for (seed, (x, y, half, fall, light)) in (0..).zip(boughs) {
        let mut bough = Canvas::new(96, 96);
        foliage(
            &mut bough,
            (x, y),
            (half - 2, 11),
            leaves,
            light,
            70 + seed * 3,
        );
        // Strands of leaves hang from the bough.
        for dx in (-half..half - 1).step_by(3) {
            let top = y - 2 + pick(dx, 0, seed, 6);
            let length = fall - pick(dx, 1, seed, 13);
            for down in 0..length {
                let lit = light - 0.3 - dx as f32 / 70.0 - down as f32 / 110.0;
                let leaf = (down + dx).rem_euclid(5) < 3;
                bough.rect(x + dx, top + down, 3, 1, shade(&leaves[1..], lit - 0.25));
                bough.rect(
                    x + dx,
                    top + down,
                    1 + i32::from(leaf),
                    1,
                    shade(&leaves[1..], lit),
                );
            }
        }
        tree.blit(&bough.outlined(leaves[usize::from(seed > 2)]), (0, 0));
    }
    tree.outlined(leaves[0])
        .with_underlay((51, 84), (35, 11), SHADOW)
}

pub fn stilt_hut() -> Canvas {
    let mut hut = Canvas::new(96, 128);
    // Stilts, then the wall with its door and windows.
    for x in [13, 31, 61, 79] {
        hut.rect(x, 98, 5, 22, WOOD[1]);
        hut.rect(x, 106, 2, 14, WOOD[2]);
    }
    for x in (16..80).step_by(8) {
        hut.rect(x, 60, 8, 36, WOOD[1]);
        hut.rect(x, 60, 7, 36, WOOD[2]);
        hut.rect(x, 74, 1, 22, WOOD[3]);
    }
    hut.rect(40, 72, 16, 24, WOOD[0]);
    for x in [27, 68] {
        hut.oval((x, 82), (6, 6), WOOD[0]);
        hut.ball((x, 82), (5, 5), &[0xf5a83c, 0xffd666, 0xfff6c4]);
        hut.rect(x - 1, 77, 1, 10, WOOD[1]);
    }
    hut.rect(16, 64, 64, 10, SHADOW);
    // The deck and its ladder.
    for (y, height, shade) in [(95, 1, 0), (96, 2, 4), (98, 3, 3), (101, 2, 1)] {
        hut.rect(8, y, 80, height, WOOD[shade]);
    }
    for x in [40, 54] {
        hut.rect(x, 100, 2, 23, WOOD[3]);
    }
    for y in [106, 112, 118] {
        hut.rect(42, y, 12, 2, WOOD[4]);
    }
    // Three courses of thatch.
    for (top, hem) in [(46, 68), (32, 54), (18, 39)] {
        let course = Canvas::from_fn(96, 128, |x, y| {
            let to_hem = hem + pick(x / 2, hem, 1, 4) - (x - 48) * (x - 48) / 400 - y;
            let straw = pick(x, (y + x * 3) / 7, 2, 5) as f32 / 14.0;
            if y < top || to_hem < 0 || (2 * x - 95).abs() > ((y - 14) * 9 / 5).min(88) {
                CLEAR
            } else if to_hem < 2 {
                THATCH[1]
            } else {
                shade(&THATCH[1..], 0.5 + straw - (x - 48) as f32 / 110.0)
            }
        });
        hut.blit(&course, (0, 0));
    }
    hut.outlined(WOOD[0])
        .with_underlay((49, 116), (45, 10), SHADOW)
}
