//! A volcano and what it has burnt.

use super::stones::stone;
use crate::canvas::{CLEAR, Canvas, Color, Point, Ramp, SHADOW, fade, shade};
use crate::noise::smooth;

const LAVA: Ramp = [0x7c2028, 0xc83828, 0xf0642a, 0xffa030, 0xffec8c];
const SMOKE: [Color; 3] = [0x857c8c, 0xaaa2ac, 0xcfc8cc];

pub fn volcano(rock: Ramp) -> Canvas {
    let mut cone = Canvas::from_fn(160, 160, |x, y| {
        let down = (y - 52) as f32 / 88.0;
        let half =
            22.0 + 34.0 * down + 22.0 * down * down + 2.0 * smooth(0.0, y as f32, 6.0, 64, 80);
        let u = (x as f32 - 79.5) / half.min(76.0);
        let gully = smooth(u * 40.0, y as f32 / 7.0, 5.0, 64, 81);
        if down < 0.0 || u.abs() > 1.0 || y as f32 > 153.0 - 14.0 * u * u + 3.0 * gully {
            return CLEAR;
        }
        shade(&rock[1..], 0.44 - u * 0.33 + gully * 0.27)
    });
    // The crater.
    cone.oval((80, 53), (23, 9), rock[4]);
    cone.oval((80, 53), (20, 7), LAVA[0]);
    let flows: [&[Point]; 3] = [
        &[
            (73, 58),
            (70, 74),
            (74, 88),
            (65, 106),
            (67, 122),
            (58, 142),
        ],
        &[(90, 58), (94, 72), (92, 84), (103, 102), (105, 116)],
        &[(74, 88), (82, 106), (81, 120), (86, 132)],
    ];
    for (half, color) in [(4, LAVA[0]), (3, LAVA[1]), (2, LAVA[2]), (1, LAVA[3])] {
        for flow in flows {
            stroke(&mut cone, flow, half * 2, color);
            cone.oval(flow[flow.len() - 1], (half + 2, half + 1), color);
        }
    }
    for (radii, shade) in [((18, 5), 2), ((14, 4), 3), ((8, 2), 4)] {
        cone.oval((80, 55), radii, LAVA[shade]);
    }
    let mut volcano = cone.outlined(rock[0]);
    for (at, size) in [
        ((6, 136), (20, 14)),
        ((108, 140), (22, 15)),
        ((134, 138), (14, 10)),
        ((34, 146), (12, 8)),
    ] {
        stone(&mut volcano, at, size, rock);
    }
    let mut smoke = Canvas::new(160, 160);
    for (at, radii) in [
        ((104, 12), (15, 10)),
        ((88, 17), (12, 10)),
        ((92, 28), (9, 7)),
        ((82, 35), (8, 6)),
        ((80, 44), (5, 4)),
    ] {
        smoke.ball(at, radii, &SMOKE);
    }
    volcano.paint(|x, y| {
        if smoke.is_opaque(x, y) {
            fade(smoke.get(x, y), 220)
        } else {
            CLEAR
        }
    });
    // Sparks.
    for (x, y) in [(64, 38), (70, 27), (98, 41), (58, 46)] {
        volcano.rect(x, y, 2, 2, LAVA[3]);
    }
    volcano.with_underlay((81, 144), (78, 15), SHADOW)
}

/// A charred tree that still smoulders.
pub fn snag(rock: Ramp) -> Canvas {
    let limbs: [(&[Point], i32); 5] = [
        (&[(16, 57), (15, 44), (17, 32)], 7),
        (&[(17, 32), (14, 20), (16, 9)], 3),
        (&[(14, 42), (6, 34), (4, 22)], 3),
        (&[(18, 35), (26, 28), (27, 16)], 3),
        (&[(8, 58), (15, 52), (24, 58)], 4),
    ];
    let mut wood = Canvas::new(32, 64);
    for (limb, width) in limbs {
        stroke(&mut wood, limb, width, rock[1]);
    }
    let mut snag = wood.clone();
    snag.paint(|x, y| {
        if wood.is_opaque(x, y) && !wood.is_opaque(x - 1, y) {
            rock[4]
        } else {
            CLEAR
        }
    });
    snag.stamp(
        (14, 41),
        "..1. .12. .23. .32. 132. 242. 2431 1342 .232 .12.",
        "01234",
        &LAVA,
    );
    for at in [(15, 9), (3, 22), (26, 16)] {
        snag.stamp(at, "343 232 .1.", "01234", &LAVA);
    }
    snag.outlined(rock[0])
        .with_underlay((16, 57), (15, 6), fade(LAVA[2], 80))
}

/// A line through `points` that is `width` pixels across.
fn stroke(canvas: &mut Canvas, points: &[Point], width: i32, color: Color) {
    for ends in points.windows(2) {
        for dx in -width / 2..width - width / 2 {
            canvas.line(
                (ends[0].0 + dx, ends[0].1),
                (ends[1].0 + dx, ends[1].1),
                color,
            );
        }
    }
}
