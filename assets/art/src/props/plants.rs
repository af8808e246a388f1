//! Plants one cell wide.

use super::trees::foliage;
use crate::canvas::{Canvas, Ramp, SHADOW};
use crate::palette::WOOD;

const CACTUS: Ramp = [0x214440, 0x2f6e54, 0x48925c, 0x74b468, 0xc8e09a];

pub fn bush(leaves: Ramp) -> Canvas {
    let mut bush = Canvas::new(32, 32);
    foliage(&mut bush, (16, 16), (11, 9), leaves, 1.0, 5);
    bush.outlined(leaves[0])
        .with_underlay((17, 26), (14, 5), SHADOW)
}

pub fn reeds(leaves: Ramp) -> Canvas {
    let mut reeds = Canvas::new(32, 32);
    let tips = [
        (4, 15),
        (9, 6),
        (13, 12),
        (17, 3),
        (20, 13),
        (24, 8),
        (28, 17),
    ];
    for (i, tip) in (0..).zip(tips) {
        reeds.line((10 + i * 2, 27), tip, leaves[2]);
        reeds.line(
            (9 + i * 2, 27),
            (tip.0 - 1, tip.1),
            leaves[3 + i as usize % 2],
        );
        if i % 2 == 1 {
            reeds.stamp(
                (tip.0 - 1, tip.1),
                "32. 321 321 221 221 .1.",
                "01234",
                &WOOD,
            );
        }
    }
    reeds
        .outlined(leaves[0])
        .with_underlay((17, 27), (11, 4), SHADOW)
}

pub fn stump() -> Canvas {
    let mut stump = Canvas::new(32, 32);
    stump.polygon(
        &[
            (8, 13),
            (24, 13),
            (24, 22),
            (28, 26),
            (21, 25),
            (17, 28),
            (11, 25),
            (4, 26),
            (8, 21),
        ],
        WOOD[1],
    );
    stump.polygon(
        &[(8, 13), (18, 13), (17, 27), (12, 23), (5, 25), (8, 21)],
        WOOD[2],
    );
    stump.line((12, 18), (12, 22), WOOD[1]);
    for (radii, shade) in [((8, 5), 4), ((6, 3), 3), ((4, 2), 4), ((1, 1), 2)] {
        stump.oval((16, 13), radii, WOOD[shade]);
    }
    stump
        .outlined(WOOD[0])
        .with_underlay((17, 25), (14, 5), SHADOW)
}

pub fn mushrooms() -> Canvas {
    let mut clump = Canvas::new(32, 32);
    for (x, y, size) in [(13, 12, 9), (24, 20, 5)] {
        let mut plant = Canvas::new(32, 32);
        plant.rect(x - size / 3, y, size / 3 * 2 + 1, size + 3, 0xcdb49c);
        plant.rect(
            x - size / 3,
            y + size / 2 + 2,
            size / 3 + 1,
            size / 2 + 2,
            0xf8ecd2,
        );
        plant.ball(
            (x, y),
            (size, size * 2 / 3),
            &[0x9a4a3c, 0xc8683e, 0xe8904c],
        );
        for (dx, dy) in [(-4, -2), (1, -4), (4, 1), (-2, 2)] {
            plant.rect(
                x + dx * size / 8,
                y + dy * size / 9,
                size / 4,
                size / 4,
                0xfff4dc,
            );
        }
        clump.blit(&plant.outlined(WOOD[0]), (0, 0));
    }
    clump.with_underlay((17, 26), (13, 4), SHADOW)
}

pub fn cactus() -> Canvas {
    let mut cactus = Canvas::new(32, 64);
    cactus.oval((11, 42), (8, 4), CACTUS[2]);
    cactus.oval((22, 36), (7, 4), CACTUS[1]);
    for (x, top, bottom, half) in [(6, 30, 42, 3), (26, 25, 36, 3), (16, 18, 58, 5)] {
        cactus.ball((x, top), (half, half), &CACTUS[2..4]);
        for dx in -half..half {
            let rib = [3, 3, 2, 3, 2, 2, 1, 2, 1, 1][((dx + half) * 5 / half) as usize];
            cactus.rect(x + dx, top, 1, bottom - top, CACTUS[rib]);
        }
        for y in (top..bottom - 3).step_by(6) {
            cactus.put(x - half + 1, y, CACTUS[4]);
            cactus.put(x + half / 2, y + 3, CACTUS[4]);
        }
    }
    cactus
        .outlined(CACTUS[0])
        .with_underlay((18, 57), (13, 5), SHADOW)
}

pub fn barrel_cactus() -> Canvas {
    let mut clump = Canvas::new(32, 32);
    for (x, y, size) in [(13, 18, 9), (24, 23, 5)] {
        let mut plant = Canvas::new(32, 32);
        for half in [size, size * 2 / 3, size / 4] {
            plant.oval((x + 1, y), (half, size), CACTUS[1]);
            plant.ball((x, y), (half, size), &CACTUS[1..4]);
            plant.put(x - half + 1, y - 2, CACTUS[4]);
            plant.put(x + half - 2, y + 1, CACTUS[4]);
        }
        plant.stamp(
            (x - 2, y - size - 2),
            "p.p.p ppypp .ppp.",
            "py",
            &[0xffc04a, 0xfff0b0],
        );
        clump.blit(&plant.outlined(CACTUS[0]), (0, 0));
    }
    clump.with_underlay((17, 26), (14, 5), SHADOW)
}

/// A strip of tilled soil that joins its neighbours to either side.
pub fn crop(fruit: Ramp) -> Canvas {
    let mut bed = Canvas::new(32, 32);
    bed.rect(0, 9, 32, 19, 0x80553e);
    for y in [9, 17, 25] {
        bed.rect(0, y, 32, 2, 0x9a6a48);
        bed.rect(0, y + 2, 32, 1, 0x664236);
    }
    let mut plants = Canvas::new(32, 32);
    for (x, y) in [(8, 14), (24, 18)] {
        for half in [7, 3] {
            plants.oval((x, y), (half, 6), fruit[1]);
            plants.ball((x, y), (half - 1, 6), &fruit[1..]);
        }
        plants.stamp((x - 1, y - 8), ".ggg gg.. gg..", "g", &[0x4c9e4a]);
    }
    bed.blit(&plants.outlined(fruit[0]), (0, 0));
    bed
}
