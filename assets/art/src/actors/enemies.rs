//! The creatures of the lands, four frames of movement each.

use crate::canvas::{Canvas, Color, INK, SHADOW, fade};

const WHITE: Color = 0xfffaf0;

pub fn crab(frame: usize) -> Canvas {
    const SHELL: [Color; 4] = [0xa82c44, 0xdc4840, 0xf5744c, 0xffb080];
    let bob = (frame % 2) as i32;
    let left_half = |phase: usize| {
        let mut side = Canvas::new(32, 32);
        let step: i32 = [0, 1, 0, -1][phase % 4];
        for (knee, toe) in [
            ((5, 22), (3, 25 + step)),
            ((8, 25), (7, 27 - step.abs())),
            ((11, 25), (11 + step, 28)),
        ] {
            side.line((12, 22), knee, SHELL[0]);
            side.line(knee, toe, SHELL[1]);
        }
        let claws = [
            "
            .32..2. 332..21 322..21 3222221 2222211 .22111. ..110.. ...10.. ...110.",
            "
            ..322.. .33221. 3322.21 3222221 2222211 .22111. ..110.. ...10.. ...110.",
        ];
        side.stamp((2, 10 + step), claws[phase / 2 % 2], "0123", &SHELL);
        side.rect(6, 18, 3, 3, SHELL[0]);
        side
    };
    let mut crab = left_half(frame);
    crab.blit(&left_half(frame + 2).mirrored(), (0, 0));
    crab.ball((16, 20 + bob), (9, 6), &SHELL);
    for x in [11, 17] {
        let eye = ".ww. wwww wkkw wkkw .ss. .ss.";
        crab.stamp((x, 11 + bob), eye, "wks", &[WHITE, INK, SHELL[1]]);
    }
    crab.stamp((14, 21 + bob), ".kk. k..k", "k", &[INK]);
    crab.outlined(INK).with_underlay((16, 27), (13, 4), SHADOW)
}

pub fn slime(frame: usize) -> Canvas {
    const JELLY: [Color; 4] = [0x4a48b8, 0x5c74e8, 0x7ca4fa, 0xaed4ff];
    let (half_width, half_height, hop) = [(11, 8, 0), (13, 6, 0), (9, 10, 3), (10, 9, 5)][frame];
    let y = 28 - half_height - hop;
    let mut slime = Canvas::new(32, 32);
    slime.oval(
        (16, y + half_height / 2),
        (half_width, half_height - half_height / 2),
        JELLY[0],
    );
    slime.ball((16, y), (half_width - 1, half_height), &JELLY);
    slime.stamp(
        (19 - half_width, y - half_height + 3),
        "..ww .ww. .... w...",
        "w",
        &[WHITE],
    );
    let face = "kk......kk .kk....kk. .wk....wk. .kk....kk. ....kk....";
    slime.stamp((11, y - 1), face, "kw", &[INK, WHITE]);
    slime
        .outlined(INK)
        .with_underlay((16, 28), (half_width + 1 - hop / 2, 3), SHADOW)
}

pub fn wisp(frame: usize) -> Canvas {
    const FLAME: [Color; 4] = [0x24a894, 0x50e0a8, 0xacf8c4, 0xf4ffe8];
    let (y, flick) = [(17, -3), (16, 0), (15, 3), (16, 0)][frame];
    let mut wisp = Canvas::new(32, 32);
    for (size, color) in [8, 7, 6, 4].into_iter().zip(FLAME) {
        wisp.oval((16, y), (size, size - 1), color);
        let left = 16 - size;
        let right = 16 + size;
        let tongues = [
            (left, y),
            (left + 1 - flick / 3, y - size - 1),
            (13, y - size + 2),
            (16 + flick, y - size * 2 + 3),
            (20, y - size + 3),
            (right - 1 - flick / 3, y - size),
            (right, y),
        ];
        wisp.polygon(&tongues, color);
    }
    wisp.stamp(
        (12, y - 2),
        "k......k kk....kk kk....kk ........ ...kk...",
        "k",
        &[0x1c4058],
    );
    let mut wisp = wisp.outlined(0x1c4058);
    let drift = frame as i32 * 3;
    wisp.rect(4, 18 - drift, 2, 2, FLAME[2]);
    wisp.rect(27, 19 - (drift + 6) % 12, 1, 2, FLAME[3]);
    wisp.with_underlay((16, y - 1), (13, 12), fade(FLAME[1], 70))
        .with_underlay((16, 29), (7, 2), SHADOW)
}
