//! What stands, or has fallen, in autumn woods.

use super::trees::foliage;
use crate::canvas::{Canvas, Ramp, SHADOW};
use crate::noise::pick;
use crate::palette::WOOD;

const GOLD: Ramp = [0x5c3428, 0xb87428, 0xe0a42c, 0xf8cc40, 0xfff08c];
const BARK: Ramp = [0x3c3040, 0x6c6068, 0xb8b0ac, 0xe4dcd0, 0xfffaec];
const MOSS: Ramp = [0x30482c, 0x486834, 0x64883c, 0x84a448, 0xacc060];

pub fn birch() -> Canvas {
    let mut trunk = Canvas::new(96, 96);
    trunk.polygon(
        &[(44, 50), (52, 50), (52, 85), (56, 90), (40, 90), (44, 85)],
        BARK[2],
    );
    trunk.polygon(&[(44, 50), (49, 50), (49, 90), (41, 90), (44, 85)], BARK[4]);
    for (i, y) in (0..).zip((64..88).step_by(5)) {
        trunk.rect(44 + i % 2 * 4, y, 4, 1, BARK[0]);
        trunk.rect(44 + i % 2 * 6, y + 1, 2, 1, BARK[1]);
    }
    let mut crown = Canvas::new(96, 96);
    let lobes = [
        ((48, 38), (17, 20), 0.55),
        ((60, 50), (11, 9), 0.7),
        ((36, 51), (11, 9), 0.9),
        ((57, 31), (10, 10), 0.85),
        ((40, 34), (11, 10), 1.05),
        ((48, 17), (11, 11), 1.1),
    ];
    for (salt, (at, radii, light)) in (200..).step_by(3).zip(lobes) {
        foliage(&mut crown, at, radii, GOLD, light, salt);
    }
    let mut tree = trunk.outlined(BARK[0]);
    tree.blit(&crown.outlined(GOLD[0]), (0, 0));
    for at in [(30, 84), (60, 88), (66, 72), (36, 91)] {
        tree.stamp(at, ".43 432 .1.", "01234", &GOLD);
    }
    tree.with_underlay((51, 86), (24, 8), SHADOW)
}

/// A hollow trunk, overgrown with moss.
pub fn log() -> Canvas {
    let mut log = Canvas::new(96, 32);
    log.polygon(&[(54, 10), (58, 1), (64, 2), (62, 10)], WOOD[2]);
    log.oval((84, 17), (6, 10), WOOD[1]);
    for (y, height, shade) in [(7, 20, 1), (7, 13, 2), (8, 4, 3)] {
        log.rect(14, y, 70, height, WOOD[shade]);
    }
    for streak in 0..14 {
        let x = 22 + pick(streak, 0, 3, 52);
        let y = 11 + streak;
        let length = 5 + pick(streak, 1, 3, 7);
        log.rect(x, y, length, 1, WOOD[usize::from(y < 20)]);
    }
    for (at, radii) in [((36, 9), (11, 4)), ((42, 12), (6, 4)), ((74, 9), (7, 3))] {
        log.ball(at, radii, &MOSS[1..]);
    }
    log.oval((14, 17), (8, 10), WOOD[4]);
    log.oval((14, 17), (6, 8), WOOD[3]);
    log.oval((14, 17), (4, 6), WOOD[0]);
    for at in [(56, 19), (64, 22)] {
        log.stamp(at, ".4444. 433332 .1111.", "01234", &GOLD);
    }
    log.outlined(WOOD[0])
        .with_underlay((49, 26), (44, 5), SHADOW)
}
