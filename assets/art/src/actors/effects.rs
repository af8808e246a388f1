//! Bursts that play once, and the wisp's shot.

use crate::canvas::{Canvas, fade};

/// Eight directions, each ten long.
pub const RAYS: [(i32, i32); 8] = [
    (10, 0),
    (7, 7),
    (0, 10),
    (-7, 7),
    (-10, 0),
    (-7, -7),
    (0, -10),
    (7, -7),
];

pub fn spark(frame: usize) -> Canvas {
    let mut spark = Canvas::new(16, 16);
    let (inner, outer, core) = [(0, 3, 2), (0, 5, 3), (4, 6, 0), (6, 6, 0)][frame];
    let color = [0xffffff, 0xfff6c4, 0xffdc5a, 0xffa83c][frame];
    for (x, y) in RAYS {
        let at = |reach: i32| (8 + x * reach / 10, 8 + y * reach / 10);
        spark.line(at(inner), at(outer), color);
    }
    spark.oval((8, 8), (core, core), 0xffffff);
    if frame < 2 {
        spark.outlined(0xf5882c)
    } else {
        spark
    }
}

pub fn poof(frame: usize) -> Canvas {
    let mut cloud = Canvas::new(32, 32);
    let (reach, size) = [(3, 4), (7, 6), (10, 4), (12, 2)][frame];
    for (i, (x, y)) in (0..).zip(RAYS) {
        let size = size - i32::from(i % 3 == 0);
        let at = (16 + x * reach / 10, 16 + y * reach / 10);
        cloud.ball(at, (size, size), &[0xb8bcdc, 0xe4e6f5, 0xffffff]);
    }
    if frame < 2 {
        cloud.oval((15, 15), (size, size), 0xffffff);
    }
    if frame < 3 {
        cloud.outlined(0x8488b4)
    } else {
        cloud
    }
}

/// A pulsing ball. Its dark rim shows on pale ground, and its bright middle on dark ground.
pub fn bolt(frame: usize) -> Canvas {
    let mut bolt = Canvas::new(16, 16);
    let core = [2, 3, 3, 2][frame];
    bolt.oval((8, 8), (4, 4), 0x50e0a8);
    bolt.oval(
        (8, 8),
        (core + 1, core + 1),
        [0xacf8c4, 0x80f0b8][core as usize - 2],
    );
    bolt.oval((8, 8), (core, core), 0xf4ffe8);
    let mut bolt = bolt
        .outlined(0x1c4058)
        .with_underlay((8, 8), (7, 7), fade(0x50e0a8, 170));
    let (x, y) = [(2, 2), (12, 2), (12, 12), (2, 12)][frame];
    bolt.rect(x, y, 2, 2, 0xf4ffe8);
    bolt
}
