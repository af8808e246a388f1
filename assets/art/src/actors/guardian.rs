//! The guardian of a vault: a stone golem with a burning core.

use super::effects::RAYS;
use super::icons::FIRE;
use crate::canvas::{Canvas, Color, INK, Point, Ramp, SHADOW, fade};
use crate::props::stones::stone;

const GRANITE: Ramp = [INK, 0x544c68, 0x80788c, 0xaca4ac, 0xdcd4cc];
const DUST: [Color; 3] = [0xb8bcdc, 0xe4e6f5, 0xffffff];
const MOSS: [Color; 3] = [0x38744c, 0x5c9c50, 0xa8d068];

const FACE: &str = "
    kkkk......kkkk
    k34kkkkkkkk43k
    k2443k..k3442k
    .kkkk....kkkk.
    ..............
    ....kkkkkk....";
const CRACKS: &str = "
    1..................
    .11..............11
    ...2...........21..
    ...................
    ...................
    ...................
    ...................
    ...................
    ...................
    ...2...........2...
    ..1.............11.
    ..1...............1
    ........2..........
    ........1..........
    .........1.........";

/// Four frames of a heavy walk towards the viewer.
pub fn walk(frame: usize) -> Canvas {
    let stride: i32 = [0, 1, 0, -1][frame];
    let top = 5 - stride.abs() * 2;
    let mut golem = Canvas::new(64, 64);
    for (x, lift) in [(18, stride.max(0) * 4), (34, (-stride).max(0) * 4)] {
        stone(&mut golem, (x + 1, 42 - lift), (11, 13), GRANITE);
        stone(&mut golem, (x - 1, 51 - lift), (14, 9), GRANITE);
    }
    stone(&mut golem, (21, top + 32), (22, 11), GRANITE);
    stone(&mut golem, (14, top + 9), (36, 29), GRANITE);
    for (x, swing) in [(3, stride * 2), (47, -stride * 2)] {
        stone(&mut golem, (x + 2, top + 19), (10, 14), GRANITE);
        stone(&mut golem, (x, top + 29 + swing), (14, 16), GRANITE);
    }
    for x in [4, 43] {
        stone(&mut golem, (x, top + 8), (17, 14), GRANITE);
    }
    stone(&mut golem, (22 + stride, top), (20, 17), GRANITE);
    golem.stamp(
        (25 + stride, top + 7),
        FACE,
        "k234",
        &[INK, FIRE[2], FIRE[3], FIRE[4]],
    );
    for at in [(7, top + 8), (47, top + 8), (27 + stride, top)] {
        golem.stamp(at, "..22221.. 22111110. 1110.10.. .0...0...", "012", &MOSS);
    }

    let core = (32, top + 26);
    golem.stamp((23, top + 21), CRACKS, "01234", &FIRE);
    golem.oval(core, (10, 9), fade(FIRE[2], 70));
    golem.oval(core, (7, 7), INK);
    let pulse = stride.abs();
    for (radius, shade) in [(6, 1), (5, 2), (3 + pulse, 3), (2 + pulse, 4)] {
        golem.oval(core, (radius, radius), FIRE[shade]);
    }
    golem.with_underlay((32, 57), (25, 6), SHADOW)
}

/// The golem cracks, bursts into rubble and dust, and is gone.
pub fn poof(frame: usize) -> Canvas {
    if frame == 0 {
        let mut golem = walk(0);
        flash(&mut golem, 26);
        return golem;
    }
    let (reach, dust, rubble, flash_reach) =
        [(16, 9, 11, 29), (20, 6, 7, 10), (26, 2, 0, 0)][frame - 1];
    let mut burst = Canvas::new(64, 64);
    for (i, ray) in (0..).zip(RAYS) {
        let size = dust - i32::from(i % 3 == 0);
        burst.ball(along(turned(ray), reach - 4), (size - 2, size - 2), &DUST);
        burst.ball(along(ray, reach + i % 2 * 2), (size, size), &DUST);
    }
    if rubble == 0 {
        return burst;
    }
    let mut burst = burst.outlined(0x8488b4);
    flash(&mut burst, flash_reach);
    for (i, ray) in (0..).zip(RAYS) {
        let size = rubble - i % 3;
        let (x, y) = along(turned(ray), reach + 5 - i % 2 * 2);
        stone(
            &mut burst,
            (x - size / 2, y - size / 2),
            (size, size),
            GRANITE,
        );
    }
    burst
}

/// The point `reach` pixels along a ray from the middle of the frame.
fn along(ray: Point, reach: i32) -> Point {
    (32 + ray.0 * reach / 10, 32 + ray.1 * reach / 10)
}

/// A ray that points halfway to the next one.
fn turned((x, y): Point) -> Point {
    (x - y * 4 / 10, y + x * 4 / 10)
}

/// A star of fire in the middle of the frame.
fn flash(canvas: &mut Canvas, reach: i32) {
    for (shade, reach) in [(2, reach), (3, reach * 4 / 5), (4, reach * 3 / 5)] {
        let mut star = Vec::new();
        for ray in RAYS {
            star.extend([along(ray, reach), along(turned(ray), reach * 2 / 5)]);
        }
        canvas.polygon(&star, FIRE[shade]);
    }
}
