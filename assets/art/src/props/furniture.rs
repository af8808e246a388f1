//! Small things that people built: a campfire, a bench, a boat, a fence and the like.

use super::stones::stone;
use crate::canvas::{Canvas, Color, INK, Point, Ramp, SHADOW, fade};
use crate::palette::WOOD;

const IRON: [Color; 2] = [0x4a4c66, 0x7c849c];

const FLAME: &str = "
    .......r......
    ..y...rr......
    ......rrr...y.
    .....rrorr....
    .....roorr....
    ..r.rrooor....
    ..rrrooyor.r..
    .rrooooyoorr..
    .rroooyyyoorr.
    .rooyyyyyoorr.
    rrooyywwyyoorr
    rrooywwwwyoorr
    .rooywwwwyoor.
    .rrooywwyoorr.
    ..rrooyyoorr..";

/// A piece of timber lit from the top left.
pub fn timber(canvas: &mut Canvas, at: Point, size: Point) {
    let (x, y) = at;
    let (width, height) = size;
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
    timber(&mut fire, (8, 21), (16, 4));
    fire.stamp(
        (9, 7),
        FLAME,
        "royw",
        &[0xe04a34, 0xf88a30, 0xffcf4a, 0xfff6c4],
    );
    for at in [(6, 24), (20, 24), (13, 25)] {
        stone(&mut fire, at, (6, 5), rock);
    }
    fire.with_underlay((16, 21), (16, 11), fade(0xffd666, 110))
}

pub fn bench() -> Canvas {
    let mut bench = Canvas::new(32, 32);
    for x in [5, 24] {
        bench.rect(x, 6, 3, 21, WOOD[1]);
    }
    for (y, height) in [(7, 4), (12, 3), (17, 6)] {
        timber(&mut bench, (2, y), (28, height));
    }
    bench
        .outlined(WOOD[0])
        .with_underlay((17, 26), (15, 4), SHADOW)
}

pub fn rowboat() -> Canvas {
    let mut boat = Canvas::new(96, 32);
    let hull = |y: i32, inset: i32| {
        let top = y - 9 + inset;
        let bottom = y + 9 - inset;
        [
            (12 + inset, top + 3),
            (26, top),
            (56, top),
            (72 - inset, top + 3),
            (86 - inset * 3, y),
            (72 - inset, bottom - 3),
            (56, bottom),
            (26, bottom),
            (12 + inset, bottom - 3),
        ]
    };
    for (y, inset, color) in [
        (19, 1, 0x27566a),
        (16, 0, 0x3a8c94),
        (12, 0, 0xfff4e0),
        (12, 2, WOOD[1]),
        (14, 4, WOOD[2]),
    ] {
        boat.polygon(&hull(y, inset), color);
    }
    for x in [28, 54] {
        timber(&mut boat, (x, 5), (7, 14));
    }
    // The oar.
    boat.line((20, 14), (60, 9), WOOD[0]);
    boat.line((20, 13), (60, 8), WOOD[4]);
    boat.oval((63, 8), (6, 2), WOOD[4]);
    boat.outlined(WOOD[0])
        .with_underlay((49, 25), (40, 6), SHADOW)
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
    barrel
        .outlined(WOOD[0])
        .with_underlay((18, 26), (13, 5), SHADOW)
}

pub fn lamp() -> Canvas {
    let mut lamp = Canvas::new(32, 64);
    timber(&mut lamp, (14, 28), (4, 29));
    timber(&mut lamp, (12, 53), (8, 5));
    let lantern = "....ii.... ..iijjii.. iijjjjiiii .iooooooi. .iyywwyyi. .iywwwwyi. .iywwwwyi. .iyywwyyi. .ioyyyyoi. ..iiiiii..";
    lamp.stamp(
        (11, 18),
        lantern,
        "ijoyw",
        &[IRON[0], IRON[1], 0xf5a83c, 0xffd666, 0xfff6c4],
    );
    lamp.outlined(INK)
        .with_underlay((18, 57), (9, 4), SHADOW)
        .with_underlay((16, 24), (13, 12), fade(0xfff0a0, 90))
}

pub fn signpost() -> Canvas {
    let mut sign = Canvas::new(32, 32);
    timber(&mut sign, (14, 3), (4, 25));
    timber(&mut sign, (4, 6), (24, 12));
    sign.stamp(
        (9, 9),
        "..........a... ..........aa.. aaaaaaaaaaaaa. aaaaaaaaaaaaa. ..........aa.. ..........a...",
        "a",
        &[WOOD[1]],
    );
    sign.outlined(WOOD[0])
        .with_underlay((18, 27), (10, 4), SHADOW)
}
