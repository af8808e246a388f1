//! What the sea has left on a reef.

use crate::canvas::{Canvas, Point, Ramp, SHADOW};

const STAGHORN: Ramp = [0x68244c, 0xc43c60, 0xf06470, 0xff9488, 0xffd4b8];
const SPONGE: Ramp = [0x6c3838, 0xd07c30, 0xf4ac3c, 0xffd460, 0xfff0a8];
const SHELL: Ramp = [0x28406c, 0x3c78a4, 0x5cacc4, 0x94d8dc, 0xdcf8f0];
const NACRE: Ramp = [0x84487c, 0xb86c9c, 0xe09cbc, 0xf8ccdc, 0xfff4f8];

pub fn coral() -> Canvas {
    let branches: [(Point, Point); 9] = [
        ((15, 56), (15, 40)),
        ((15, 49), (5, 40)),
        ((5, 40), (4, 30)),
        ((15, 46), (26, 37)),
        ((26, 37), (27, 27)),
        ((15, 40), (11, 29)),
        ((11, 29), (10, 19)),
        ((15, 39), (20, 28)),
        ((20, 28), (19, 15)),
    ];
    let mut horns = Canvas::new(32, 64);
    for (dx, width, shade) in [(-2, 4, 1), (-2, 3, 2), (-2, 1, 3)] {
        for (from, to) in branches {
            for x in dx..dx + width {
                for y in 0..2 {
                    horns.line(
                        (from.0 + x, from.1 + y),
                        (to.0 + x, to.1 + y),
                        STAGHORN[shade],
                    );
                }
            }
        }
    }
    for tip in [(4, 30), (27, 27), (10, 19), (19, 15)] {
        horns.ball(tip, (3, 3), &STAGHORN[2..]);
    }
    let mut coral = horns.outlined(STAGHORN[0]);
    for (x, top) in [(26, 48), (21, 52), (8, 54)] {
        let mut tube = Canvas::new(32, 64);
        tube.rect(x - 2, top, 5, 59 - top, SPONGE[1]);
        tube.rect(x - 2, top, 3, 59 - top, SPONGE[2]);
        tube.stamp((x - 2, top - 1), ".444. 40004 .333.", "01234", &SPONGE);
        coral.blit(&tube.outlined(SPONGE[0]), (0, 0));
    }
    coral.with_underlay((17, 57), (14, 5), SHADOW)
}

/// A giant clam, open on its pearl.
pub fn clam() -> Canvas {
    let flutes = [(19, 32), (76, 32), (26, 20), (69, 20), (40, 13), (56, 13)];
    let mut lid = Canvas::new(96, 64);
    for (grow, color) in [(10, SHELL[2]), (9, SHELL[3]), (7, NACRE[3])] {
        for at in flutes {
            lid.oval(at, (grow, grow), color);
        }
    }
    lid.oval((48, 33), (30, 19), NACRE[3]);
    lid.oval((48, 38), (25, 16), NACRE[2]);
    for to in [(22, 26), (33, 15), (48, 11), (62, 15), (73, 26)] {
        lid.line((48, 44), to, NACRE[1]);
    }
    let mut bowl = Canvas::new(96, 64);
    bowl.oval((48, 48), (37, 11), SHELL[1]);
    bowl.oval((48, 44), (38, 7), SHELL[4]);
    bowl.oval((48, 44), (34, 5), NACRE[1]);
    for (x, y) in [(17, 48), (79, 48), (28, 52), (68, 52), (41, 54), (55, 54)] {
        bowl.ball((x, y), (7, 5), &SHELL[1..]);
    }
    let mut pearl = Canvas::new(96, 64);
    pearl.ball((48, 39), (8, 8), &[0xb8b4d8, 0xe4e0f0, 0xfff8ec, 0xffffff]);
    let mut clam = lid.outlined(SHELL[0]);
    clam.blit(&bowl.outlined(SHELL[0]), (0, 0));
    clam.blit(&pearl.outlined(NACRE[0]), (0, 0));
    clam.with_underlay((50, 55), (43, 8), SHADOW)
}
