//! Cosmetic bits and pieces. They have no outline, so they never look like something to harvest.

use crate::canvas::{Canvas, Color, SHADOW};

const KEYS: &str = "wpPoOgGlrRvVy";
const COLORS: [Color; 13] = [
    0xfff8ec, 0xf5b8b0, 0xd08490, 0xf5946c, 0xd0644c, 0x5c9c50, 0x38744c, 0xa8d068, 0xb4b8c4,
    0x787c98, 0xc0acf0, 0x8874c8, 0xffd45c,
];

/// Draws a picture given as text, over its own shadow.
fn picture(rows: &str) -> Canvas {
    let mut picture = Canvas::new(16, 16);
    let top = 13 - rows.split_whitespace().count() as i32;
    picture.stamp((4, top + 1), rows, KEYS, &[SHADOW; KEYS.len()]);
    picture.stamp((3, top), rows, KEYS, &COLORS);
    picture
}

pub fn shore(variant: usize) -> Canvas {
    picture(
        [
            "..wwwp... .wpwpwpP. wwpwpwpPP wwpwpwpPP .wpwpwPP. ..ppPPP.. ..pPPPP..",
            "....o.... ....oO... ...ooO... ooooyoooO .OoooooO. ..ooOoO.. .ooO.OoO. .oO...OO.",
            "....www... ..wwpwwp.. wwpwpwwpP. .PpwpwPPP. ...PPpPP..",
            ".wrr..... wrrrR.... .RRR..wr. .....rrRR ..rR..RR.",
        ][variant],
    )
}

pub fn inland(variant: usize) -> Canvas {
    picture(
        [
            "....l.... .l..l..l. .l.lg.lg. .gllg.gG. l.glgggG. .gggGgG..",
            "..w...... .wyw...w. ..w...wyw ..g....w. l.g.l..g. .ggg..gG.",
            "..wrr.... .wrrrR... .rrrRR.wr ..RRR..RR",
            ".ll.ll... .lglgG... ..ggG.ll. .lgGgGlgG .gG.G..G.",
        ][variant],
    )
}

pub fn deep(variant: usize) -> Canvas {
    picture(
        [
            "..vvv.... .vwvvV... vvvvwVV.. .VVVVV.vV ...w..vVV ...w...w. ..wr...r.",
            "....l.... .l.lgl.l. .gl.g.lG. l.glglG.l gl.ggG.lG .ggGgGgG.",
            "...v..... ..vwV..v. ..vVV.vwV ...g...V. .l.g..g.. ..ggGgG..",
            "..llg.... .lggrrR.. .grrrrRR. .rrrRRRR. ..RRRRR..",
        ][variant],
    )
}
