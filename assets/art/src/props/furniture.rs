//! Small made things.

use super::stones::stone;
use crate::canvas::{Canvas, INK, Point, Ramp, SHADOW, fade};
use crate::themes::WOOD;

const IRON: [u32; 2] = [0x4a4c66, 0x7c849c];

/// A piece of timber lit from the top left.
fn timber(canvas: &mut Canvas, (x, y): Point, (width, height): Point) {
    canvas.rect(x, y, width, height, WOOD[1]);
    canvas.rect(x, y, width - 1, height - 1, WOOD[3]);
    canvas.rect(x, y, width - 1, 1, WOOD[4]);
}

pub fn campfire(rock: Ramp) -> Canvas {
    let mut fire = Canvas::new(32, 32);
    fire.oval((16, 22), (12, 6), 0x4a2c30);
    for at in [(5, 15), (21, 15), (1, 20), (25, 20)] {
        stone(&mut fire, at, (6, 5), rock);
    }
    let flame = ".......r...... ..y...rr...... ......rrr...y. .....rrorr.... .....roorr.... ..r.rrooor.... ..rrrooyor.r.. .rrooooyoorr.. .rroooyyyoorr. .rooyyyyyoorr. rrooyywwyyoorr rrooywwwwyoorr .rooywwwwyoor. .rrooywwyoorr. ..rrooyyoorr..";
    timber(&mut fire, (8, 21), (16, 4));
    fire.grid(
        (9, 7),
        flame,
        "royw",
        &[0xe04a34, 0xf88a30, 0xffcf4a, 0xfff6c4],
    );
    for at in [(6, 24), (20, 24), (13, 25)] {
        stone(&mut fire, at, (6, 5), rock);
    }
    fire.above((16, 21), (16, 11), fade(0xffd666, 110))
}

pub fn bench() -> Canvas {
    let mut log = Canvas::new(32, 32);
    log.rect(4, 13, 23, 11, WOOD[1]);
    log.oval((5, 18), (3, 5), WOOD[2]);
    log.rect(4, 13, 23, 7, WOOD[2]);
    log.rect(5, 14, 20, 2, WOOD[3]);
    log.rect(9, 18, 8, 1, WOOD[1]);
    log.oval((26, 18), (4, 6), WOOD[4]);
    log.oval((26, 18), (2, 3), WOOD[3]);
    log.outlined(WOOD[0]).above((17, 24), (15, 4), SHADOW)
}

pub fn fence() -> Canvas {
    let mut fence = Canvas::new(32, 32);
    for y in [12, 19] {
        timber(&mut fence, (-1, y), (34, 3));
    }
    for x in [6, 22] {
        timber(&mut fence, (x, 7), (4, 20));
    }
    let mut whole = Canvas::new(32, 32);
    whole.rect(0, 26, 32, 4, SHADOW);
    whole.blit(&fence.outlined(WOOD[0]), (0, 0));
    whole
}

pub fn barrel() -> Canvas {
    let mut barrel = Canvas::new(32, 32);
    for x in 7..25 {
        let sag = 3 - (2 * x - 31) * (2 * x - 31) / 90;
        let stave = if x % 4 == 2 {
            1
        } else {
            3 - usize::from(x > 15)
        };
        barrel.rect(x, 8, 1, 17 + sag, WOOD[stave]);
        for y in [12, 20] {
            barrel.rect(x, y + sag, 1, 2, IRON[usize::from(x < 16)]);
        }
    }
    barrel.oval((16, 8), (9, 4), WOOD[4]);
    barrel.oval((16, 8), (7, 3), WOOD[2]);
    barrel.outlined(WOOD[0]).above((18, 26), (13, 5), SHADOW)
}

pub fn lamp() -> Canvas {
    let mut lamp = Canvas::new(32, 64);
    timber(&mut lamp, (14, 28), (4, 29));
    timber(&mut lamp, (12, 53), (8, 5));
    let lantern = "....ii.... ..iijjii.. iijjjjiiii .iooooooi. .iyywwyyi. .iywwwwyi. .iywwwwyi. .iyywwyyi. .ioyyyyoi. ..iiiiii..";
    lamp.grid(
        (11, 18),
        lantern,
        "ijoyw",
        &[IRON[0], IRON[1], 0xf5a83c, 0xffd666, 0xfff6c4],
    );
    lamp.outlined(INK)
        .above((18, 57), (9, 4), SHADOW)
        .above((16, 24), (13, 12), fade(0xfff0a0, 90))
}

pub fn signpost() -> Canvas {
    let mut sign = Canvas::new(32, 32);
    timber(&mut sign, (14, 3), (4, 25));
    timber(&mut sign, (4, 6), (24, 12));
    sign.grid(
        (9, 9),
        "..........a... ..........aa.. aaaaaaaaaaaaa. aaaaaaaaaaaaa. ..........aa.. ..........a...",
        "a",
        &[WOOD[1]],
    );
    sign.outlined(WOOD[0]).above((18, 27), (10, 4), SHADOW)
}
