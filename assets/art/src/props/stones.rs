//! Rocks and crystals.

use crate::canvas::{Canvas, Point, Ramp, SHADOW, fade};

/// Scenery is cyan, so that it is never taken for the violet crystal that can be harvested.
const GLOW: Ramp = [0x1c3a68, 0x2a78b0, 0x3ab4d8, 0x7ce8ec, 0xe0fffa];

/// A faceted stone filling the box at `at`.
pub fn stone(canvas: &mut Canvas, at: Point, size: Point, rock: Ramp) {
    let (width, height) = size;
    // Each facet's outline in a box of 16 by 16, and its shade.
    let facets: [(&[Point], usize); 5] = [
        (
            &[
                (0, 10),
                (2, 3),
                (6, 0),
                (11, 1),
                (14, 4),
                (16, 11),
                (14, 15),
                (8, 16),
                (2, 15),
            ],
            1,
        ),
        (&[(0, 10), (2, 3), (12, 5), (10, 9), (9, 14), (2, 14)], 2),
        (
            &[(2, 3), (6, 0), (11, 1), (14, 4), (10, 7), (4, 7), (1, 9)],
            3,
        ),
        (&[(2, 3), (6, 0), (9, 1), (6, 2), (4, 5)], 4),
        (&[(5, 9), (6, 9), (7, 12), (6, 14), (6, 12)], 1),
    ];
    let mut stone = Canvas::new(width + 2, height + 2);
    for (points, shade) in facets {
        let scaled = |&(x, y): &Point| (1 + x * width / 16, 1 + y * height / 16);
        stone.polygon(&points.iter().map(scaled).collect::<Vec<_>>(), rock[shade]);
    }
    canvas.blit(&stone.outlined(rock[0]), (at.0 - 1, at.1 - 1));
}

/// A pointed prism from `foot` to `tip`, `half` wide on each side.
pub fn crystal(canvas: &mut Canvas, foot: Point, tip: Point, half: i32, ramp: Ramp) {
    let mut gem = Canvas::new(canvas.width, canvas.height);
    let neck = (tip.0 + (foot.0 - tip.0) / 4, tip.1 + half + 1);
    let left = (neck.0 - half, neck.1);
    let right = (neck.0 + half, neck.1);
    let ridge = (neck.0, neck.1 + half / 2);
    gem.polygon(
        &[
            tip,
            right,
            (foot.0 + half - 1, foot.1 - 1),
            foot,
            (foot.0 - half + 1, foot.1 - 1),
            left,
        ],
        ramp[1],
    );
    gem.polygon(
        &[
            left,
            ridge,
            (foot.0 + 1, foot.1),
            (foot.0 - half + 1, foot.1 - 1),
        ],
        ramp[3],
    );
    gem.polygon(
        &[
            ridge,
            (ridge.0 + half / 2, ridge.1),
            (foot.0 + half / 2, foot.1),
            foot,
        ],
        ramp[2],
    );
    gem.polygon(&[tip, right, ridge], ramp[2]);
    gem.polygon(&[tip, ridge, left], ramp[4]);
    gem.line(
        (ridge.0 - 1, ridge.1),
        ((ridge.0 + foot.0) / 2 - 1, (ridge.1 + foot.1) / 2),
        ramp[4],
    );
    canvas.blit(&gem.outlined(ramp[0]), (0, 0));
}

pub fn rock(ramp: Ramp) -> Canvas {
    let mut rock = Canvas::new(32, 32);
    stone(&mut rock, (3, 8), (22, 18), ramp);
    stone(&mut rock, (20, 21), (9, 7), ramp);
    rock.with_underlay((17, 25), (15, 5), SHADOW)
}

pub fn boulder(ramp: Ramp) -> Canvas {
    let mut pile = Canvas::new(96, 64);
    for (at, size) in [
        ((52, 24), (36, 31)),
        ((20, 8), (46, 49)),
        ((5, 37), (26, 21)),
        ((58, 47), (17, 13)),
    ] {
        stone(&mut pile, at, size, ramp);
    }
    pile.with_underlay((50, 54), (46, 9), SHADOW)
}

pub fn menhir(ramp: Ramp) -> Canvas {
    let mut menhir = Canvas::new(32, 64);
    stone(&mut menhir, (4, 14), (23, 44), ramp);
    let rune = ".aaaa. a....a a.aa.a a.a..a a..aa. .a.... ..aaa. ...a.. ..a.a.";
    menhir.stamp((9, 35), rune, "a", &[ramp[0]]);
    menhir.stamp((9, 34), rune, "a", &[GLOW[3]]);
    menhir.with_underlay((17, 56), (15, 6), SHADOW)
}

pub fn geode(ramp: Ramp) -> Canvas {
    let mut geode = Canvas::new(96, 96);
    stone(&mut geode, (18, 62), (60, 24), ramp);
    for (foot, tip, half) in [
        ((36, 76), (22, 30), 8),
        ((60, 76), (73, 36), 8),
        ((48, 80), (49, 8), 11),
        ((27, 83), (11, 56), 6),
        ((68, 84), (85, 60), 6),
        ((41, 86), (36, 58), 5),
    ] {
        crystal(&mut geode, foot, tip, half, GLOW);
    }
    for (at, size) in [
        ((8, 77), (22, 12)),
        ((48, 77), (20, 14)),
        ((72, 80), (14, 9)),
    ] {
        stone(&mut geode, at, size, ramp);
    }
    for at in [(30, 16), (70, 20), (8, 42)] {
        geode.stamp(at, "..a.. ..b.. abbba ..b.. ..a..", "ab", &GLOW[3..]);
    }
    geode.with_underlay((48, 82), (47, 14), fade(GLOW[3], 90))
}

pub fn shards(ramp: Ramp) -> Canvas {
    let mut shards = Canvas::new(32, 64);
    crystal(&mut shards, (19, 56), (27, 34), 4, GLOW);
    crystal(&mut shards, (13, 56), (11, 20), 6, GLOW);
    stone(&mut shards, (4, 51), (12, 8), ramp);
    stone(&mut shards, (16, 53), (11, 6), ramp);
    shards.with_underlay((16, 56), (16, 8), fade(GLOW[3], 90))
}
