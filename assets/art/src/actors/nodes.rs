//! Harvest nodes, from whole to spent, and the items they give.
//!
//! A pale halo outside the dark outline sets them apart from scenery on any ground.

use crate::canvas::{Canvas, Color, INK, Point, Ramp, SHADOW, fade};
use crate::palette::WOOD;
use crate::props::stones;

const SPENT: usize = 3;
const BERRY: [Color; 3] = [0xb01e50, 0xf23c58, 0xffd0cc];
const LEAVES: Ramp = [INK, 0x23685a, 0x2e8c62, 0x4cb46c, 0x90dc80];
const AMETHYST: Ramp = [INK, 0x7a34c0, 0xb650e8, 0xe88cff, 0xffe8ff];
const SLATE: Ramp = [INK, 0x484468, 0x686488, 0x9490ac, 0xc0bcd0];

/// Adds the halo and the shadow, or fades a node that is spent.
fn finish(node: &Canvas, stage: usize) -> Canvas {
    if stage == SPENT {
        let faint = |x, y| fade(node.get(x, y), if node.is_opaque(x, y) { 150 } else { 0 });
        return Canvas::from_fn(32, 32, faint);
    }
    node.outlined(fade(0xfffbe0, 215))
        .with_underlay((16, 27), (14, 4), SHADOW)
}

/// A log with its sawn end at `to`.
fn log(canvas: &mut Canvas, from: Point, to: Point) {
    let mut log = Canvas::new(canvas.width, canvas.height);
    for (dy, shade) in (-3..).zip([4, 3, 3, 2, 2, 1]) {
        // The top and bottom rows start one pixel in, which rounds the far end.
        let inset = i32::from(shade == 4 || shade == 1);
        log.line(
            (from.0 + inset, from.1 + dy),
            (to.0, to.1 + dy),
            WOOD[shade],
        );
    }
    let middle = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
    log.rect(middle.0 - 3, middle.1, 4, 1, WOOD[1]);
    log.oval(to, (3, 3), 0xfae4b4);
    log.oval(to, (1, 1), WOOD[3]);
    canvas.blit(&log.outlined(INK), (0, 0));
}

pub fn driftwood(stage: usize) -> Canvas {
    let mut pile = Canvas::new(32, 32);
    if stage == SPENT {
        let chips =
            "........332.... 43......221.... 321............ ....4332....43. ....2221....21.";
        pile.stamp((8, 22), chips, "01234", &WOOD);
        return finish(&pile, stage);
    }
    if stage == 0 {
        let mut fork = Canvas::new(32, 32);
        fork.stamp(
            (7, 4),
            "43...... 43...43. 432..43. .432432. ..4332.. ...432.. ...4332. ....432.",
            "01234",
            &WOOD,
        );
        pile.blit(&fork.outlined(INK), (0, 0));
    }
    let logs = [
        ((7, 14), (22, 11)),
        ((4, 18), (25, 18)),
        ((5, 23), (23, 25)),
    ];
    for &(from, to) in &logs[stage..] {
        log(&mut pile, from, to);
    }
    finish(&pile, stage)
}

pub fn berries(stage: usize) -> Canvas {
    let mut bush = Canvas::new(32, 32);
    if stage == SPENT {
        let twigs = "l...w...l .w..w..w. ..w.w.w.. ...www... ...www...";
        bush.stamp((11, 23), twigs, "wl", &[WOOD[1], LEAVES[3]]);
        return finish(&bush, stage);
    }
    let shrink = stage as i32;
    for (x, y, size) in [
        (16, 13 + shrink * 2, 8),
        (10 + shrink, 20, 7),
        (22 - shrink, 20, 7),
        (16, 22, 6),
    ] {
        bush.ball((x, y), (size - shrink / 2, size - shrink / 2), &LEAVES[1..]);
    }
    let mut bush = bush.outlined(INK);
    let spots = [(10, 19), (18, 15), (11, 12), (20, 21), (16, 7), (5, 16)];
    let berry_count = [6, 4, 2][stage];
    for &at in &spots[..berry_count] {
        berry(&mut bush, at);
    }
    finish(&bush, stage)
}

fn berry(canvas: &mut Canvas, at: Point) {
    let rows = ".kkkk. k1211k k1111k k1110k k0100k .kkkk.";
    canvas.stamp(at, rows, "012k", &[BERRY[0], BERRY[1], BERRY[2], 0x4a1838]);
}

pub fn crystal(stage: usize) -> Canvas {
    let mut cluster = Canvas::new(32, 32);
    // The foot, tip and half width of each gem, at each stage.
    let gems: [&[(Point, Point, i32)]; 4] = [
        &[
            ((11, 25), (6, 10), 4),
            ((21, 25), (26, 12), 4),
            ((16, 26), (16, 3), 5),
        ],
        &[((20, 25), (25, 14), 3), ((14, 26), (13, 7), 5)],
        &[((16, 26), (17, 13), 4)],
        &[],
    ];
    for &(foot, tip, half) in gems[stage] {
        stones::crystal(&mut cluster, foot, tip, half, AMETHYST);
    }
    stones::stone(&mut cluster, (7, 23), (9, 5), SLATE);
    stones::stone(&mut cluster, (17, 24), (8, 4), SLATE);
    finish(&cluster, stage)
}

pub fn driftwood_icon() -> Canvas {
    let mut icon = Canvas::new(16, 16);
    log(&mut icon, (2, 10), (11, 6));
    icon
}

pub fn berries_icon() -> Canvas {
    let mut leaf = Canvas::new(16, 16);
    leaf.stamp((7, 2), "..4443 .4432. 232...", "01234", &LEAVES);
    let mut icon = leaf.outlined(INK);
    for at in [(5, 4), (2, 8), (7, 8)] {
        berry(&mut icon, at);
    }
    icon
}

pub fn crystal_icon() -> Canvas {
    let mut icon = Canvas::new(16, 16);
    stones::crystal(&mut icon, (7, 14), (9, 2), 4, AMETHYST);
    icon
}
