//! The cottage, the lighthouse and ruins.

use super::stones::stone;
use super::trees::foliage;
use crate::canvas::{CLEAR, Canvas, Color, INK, Point, Ramp, SHADOW, fade};
use crate::noise::pick;
use crate::palette::{PropPalette, WOOD};

const RED: Ramp = [0x5e2a3c, 0x9c3c44, 0xc9544a, 0xe4764f, 0xf5a068];
const PLASTER: Ramp = [0x77708c, 0xb0a6b4, 0xdcd0c6, 0xf5ead4, 0xfffaec];
const TEAL: Ramp = [0x1e3048, 0x27566a, 0x347e88, 0x4fa6a2, 0x8ad0bc];
pub const LAMPLIGHT: [Color; 3] = [0xf5a83c, 0xffd666, 0xfff6c4];
const DARK_GLASS: [Color; 3] = [0x232840, 0x333c5c, 0x566484];

/// The middle of the lamp in the picture of the lighthouse.
pub const LIGHTHOUSE_LAMP: Point = (48, 35);

/// Courses of blocks, each lit along its top.
fn masonry(canvas: &mut Canvas, at: Point, size: Point, block: Point, ramp: Ramp) {
    let wall = Canvas::from_fn(size.0, size.1, |x, y| {
        let row = y / block.1;
        let along = x + row % 2 * block.0 / 2;
        let pale = usize::from(pick(along / block.0, row, 9, 3) != 0);
        match (along % block.0, y % block.1) {
            (across, down) if across == block.0 - 1 || down == block.1 - 1 => ramp[1],
            _ if x >= size.0 - 4 => ramp[2],
            (_, 0) => ramp[3 + pale],
            _ => ramp[2 + pale],
        }
    });
    canvas.blit(&wall, at);
}

fn window(canvas: &mut Canvas, at: Point, size: Point, glass: [Color; 3]) {
    let (x, y) = at;
    let (width, height) = size;
    canvas.rect(x - 1, y - 1, width + 2, height + 2, WOOD[0]);
    canvas.rect(x, y, width, height, glass[0]);
    canvas.rect(x, y + 2, width, height - 2, glass[1]);
    canvas.rect(x + 1, y + 3, 2, 2, glass[2]);
    canvas.rect(x + width / 2, y, 1, height, WOOD[1]);
    canvas.rect(x, y + height / 2, width, 1, WOOD[1]);
}

fn door(canvas: &mut Canvas, x: i32, sill: i32, height: i32) {
    for (half, color) in [(11, WOOD[0]), (10, WOOD[2]), (8, TEAL[2])] {
        canvas.oval((x, sill - height + 10), (half, half), color);
        canvas.rect(x - half, sill - height + 10, half * 2, height - 10, color);
    }
    for dx in [-4, 0, 4] {
        canvas.rect(x + dx - 1, sill - height + 4, 1, height - 4, TEAL[1]);
        canvas.rect(x + dx, sill - height + 6, 1, height - 6, TEAL[3]);
    }
    canvas.rect(x + 4, sill - height / 2 + 2, 2, 2, LAMPLIGHT[1]);
}

pub fn cottage(palette: &PropPalette) -> Canvas {
    let mut house = Canvas::new(160, 128);
    house.rect(33, 72, 94, 44, PLASTER[3]);
    masonry(&mut house, (33, 112), (94, 10), (10, 5), palette.rock);
    for x in [33, 63, 93, 123] {
        house.rect(x, 72, 4, 40, WOOD[1]);
        house.rect(x, 72, 2, 40, WOOD[2]);
    }
    door(&mut house, 80, 122, 34);
    house.rect(67, 121, 26, 4, palette.rock[3]);
    // Windows, with boxes of flowers.
    for x in [43, 103] {
        window(&mut house, (x, 91), (14, 13), LAMPLIGHT);
        house.rect(x - 3, 107, 20, 4, WOOD[1]);
        for i in 0..4 {
            let colors = [palette.petals[i as usize % 2 + 1].lit, palette.leaves[2]];
            house.stamp(
                (x - 3 + i * 5, 103),
                ".pp.. pppg. gpggg ggggg",
                "pg",
                &colors,
            );
        }
    }
    house.rect(33, 78, 94, 8, SHADOW);
    house.paint(shingles);
    // The gable.
    house.polygon(&[(80, 45), (103, 72), (57, 72)], RED[0]);
    house.polygon(&[(80, 46), (80, 54), (63, 71), (58, 71)], RED[4]);
    house.polygon(&[(80, 46), (102, 71), (97, 71), (80, 54)], RED[1]);
    house.polygon(&[(80, 54), (97, 71), (63, 71)], PLASTER[2]);
    window(&mut house, (76, 62), (8, 7), LAMPLIGHT);
    house.rect(111, 26, 5, 14, SHADOW);
    let mut chimney = Canvas::new(18, 28);
    masonry(&mut chimney, (2, 5), (14, 21), (7, 5), palette.rock);
    chimney.rect(1, 1, 16, 6, palette.rock[4]);
    chimney.rect(4, 2, 10, 3, INK);
    house.blit(&chimney.outlined(palette.rock[0]), (95, 14));
    foliage(&mut house, (30, 115), (7, 6), palette.leaves, 1.0, 3);
    let mut whole = Canvas::new(160, 128);
    whole.polygon(
        &[
            (36, 120),
            (126, 68),
            (144, 80),
            (144, 118),
            (134, 127),
            (42, 127),
        ],
        SHADOW,
    );
    whole.blit(&house.outlined(RED[0]), (0, 0));
    // Smoke.
    whole.oval((106, 11), (4, 3), fade(0xffffff, 190));
    whole.oval((114, 5), (6, 4), fade(0xffffff, 130));
    whole
}

/// The cottage's roof, of tiles with rounded ends.
fn shingles(x: i32, y: i32) -> Color {
    let inset = (80 - y) / 5;
    if !(24..80).contains(&y) || !(25 + inset..135 - inset).contains(&x) {
        return CLEAR;
    }
    let row = (y - 24) / 7;
    let along = x + row % 2 * 5;
    let down = (y - 24) % 7;
    let pale = usize::from(pick(along / 10, row, 4, 9) + x / 30 + row / 2 < 8);
    match (along % 10, down) {
        _ if y < 27 || x < 27 + inset => RED[4],
        _ if y > 77 || y == 27 || x > 131 - inset => RED[1],
        (_, 6) | (0, 2..) | (1 | 9, 5) => RED[1],
        (2..=5, 4) => RED[3 + pale],
        _ => RED[2 + pale],
    }
}

/// The shade of a round tower `dx` from its middle.
fn tower_shade(ramp: Ramp, dx: i32, half: i32) -> Color {
    let shades = [3, 4, 4, 3, 3, 3, 2, 2, 1, 1];
    let tenth = ((dx + half) * 5 / half).clamp(0, 9);
    ramp[shades[tenth as usize]]
}

pub fn lighthouse(rock: Ramp, lit: bool) -> Canvas {
    let glass = if lit { LAMPLIGHT } else { DARK_GLASS };
    let mut tower = Canvas::from_fn(96, 160, |x, y| {
        let dx = x - 48;
        let half = 14 + (y - 48) / 9;
        // Bands sag towards the viewer, which is what makes the tower look round.
        let level = y + dx * dx / 110;
        match level {
            _ if y < 48 || dx < -half || dx >= half => CLEAR,
            155.. => CLEAR,
            142.. => tower_shade(rock, dx, half),
            ..60 => PLASTER[1],
            _ => tower_shade([PLASTER, RED][((level - 54) / 22 % 2) as usize], dx, half),
        }
    });
    door(&mut tower, 48, 154, 28);
    window(&mut tower, (44, 103), (7, 10), glass);
    window(&mut tower, (44, 63), (7, 9), glass);
    // The gallery, the lamp and its roof.
    tower.oval((48, 50), (22, 6), TEAL[0]);
    tower.oval((48, 47), (22, 6), TEAL[2]);
    tower.rect(36, 24, 24, 22, glass[0]);
    tower.oval(LIGHTHOUSE_LAMP, (11, 10), glass[1]);
    tower.oval(LIGHTHOUSE_LAMP, (5, 6), glass[2]);
    for x in [36, 42, 53, 59] {
        tower.rect(x, 24, 1, 22, TEAL[1]);
    }
    tower.paint(|x, y| {
        let dx = x - 48;
        let half = 2 + (y - 8).max(0);
        let roof = y >= 8 && y + dx * dx / 90 < 27 && (-half..half).contains(&dx);
        if roof {
            tower_shade(RED, dx, half)
        } else {
            CLEAR
        }
    });
    tower.ball((48, 6), (3, 3), &LAMPLIGHT);
    let mut tower = tower.outlined(RED[0]);
    // The gallery's railing.
    for dx in -21..=21 {
        let y = 44 - dx * dx / 100;
        let is_post = dx % 6 == 3 || dx % 6 == -3;
        let height = if is_post { 8 } else { 1 };
        tower.rect(48 + dx, y, 1, height, TEAL[0]);
    }
    for (at, size) in [
        ((5, 134), (24, 20)),
        ((66, 136), (24, 18)),
        ((22, 147), (12, 10)),
    ] {
        stone(&mut tower, at, size, rock);
    }
    tower.with_underlay((52, 149), (44, 10), SHADOW)
}

pub fn arch(ramp: Ramp) -> Canvas {
    let mut wall = Canvas::new(96, 96);
    masonry(&mut wall, (6, 16), (84, 72), (14, 9), ramp);
    wall.oval((48, 52), (30, 29), ramp[1]);
    wall.oval((48, 52), (29, 28), ramp[4]);
    for to in [(22, 40), (31, 29), (43, 24), (53, 24), (65, 29), (74, 40)] {
        wall.line((48, 52), to, ramp[2]);
    }
    masonry(&mut wall, (6, 52), (24, 36), (14, 9), ramp);
    masonry(&mut wall, (66, 52), (24, 36), (14, 9), ramp);
    let mut arch = Canvas::from_fn(96, 96, |x, y| {
        let dx = x - 48;
        let dy = (52 - y).max(0);
        let fallen = (x > 61 && y < 25) || (x > 75 && y < 34) || (x < 13 && y < 25);
        if dx * dx + dy * dy < 19 * 19 || fallen {
            CLEAR
        } else {
            wall.get(x, y)
        }
    });
    arch.rect(13, 11, 49, 5, ramp[4]);
    arch.ball((48, 26), (4, 4), &TEAL[1..]);
    for x in [3, 64] {
        masonry(&mut arch, (x, 82), (29, 8), (29, 8), ramp);
    }
    arch.outlined(ramp[0])
        .with_underlay((50, 88), (46, 7), SHADOW)
}

pub fn column(ramp: Ramp, whole: bool) -> Canvas {
    let mut column = Canvas::new(32, 64);
    masonry(&mut column, (4, 50), (23, 8), (23, 8), ramp);
    column.rect(4, 47, 23, 3, ramp[4]);
    for (x, flute) in (8..).zip([3, 4, 4, 3, 4, 3, 2, 3, 3, 2, 2, 1, 2, 1, 1]) {
        let top = if whole { 14 } else { 28 + (x - 8) / 4 * 2 };
        column.rect(x, top, 1, 50 - top, ramp[flute]);
        column.rect(x, top, 1, 3, ramp[if whole { 1 } else { 4 }]);
    }
    column.line((8, 40), (14, 42), ramp[1]);
    if whole {
        masonry(&mut column, (5, 9), (21, 6), (21, 6), ramp);
        column.rect(5, 4, 21, 5, ramp[4]);
        column.rect(8, 20, 15, 2, TEAL[3]);
    }
    column
        .outlined(ramp[0])
        .with_underlay((17, 57), (15, 5), SHADOW)
}
