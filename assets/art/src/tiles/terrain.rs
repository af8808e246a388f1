//! Ground textures and the transitions between them.

use super::corners::Shape;
use crate::canvas::{CLEAR, Canvas, Color, SHADOW, fade};
use crate::noise::{pick, smooth};
use crate::themes::{Grain, Terrain, Theme};

/// Small marks in a terrain's own shades, numbered from its darkest.
fn marks(grain: Grain) -> &'static [&'static str] {
    match grain {
        Grain::Grass => &[
            "3...3 1.3.1 .111.",
            "..3.. 3.3.3 1.1.1",
            "3.3 1.1",
            ".3 31 1.",
            "33.. ..33",
            "1.1 .1.",
        ],
        Grain::Sand => &["33 11", "1", "3..3", "1... ...1", ".333. 3...3"],
        Grain::Drift => &[
            "...3333.... .331111333. 311.....113",
            "..333.. 3311133 11...11",
            "33",
            "4",
        ],
        Grain::Stone => &[
            "11..... 3311... ..3111. ...1.31 ...3...",
            ".33. 3331 .11.",
            "33333. .11111",
            "33 11",
            "..1 113 33.",
        ],
    }
}

/// Sprinkles marks wherever they would lie wholly on the terrain's plain colour.
fn texture(tile: &mut Canvas, terrain: &Terrain, seed: u32, count: i32) {
    let marks = marks(terrain.grain);
    for i in 0..count {
        let mark = marks[pick(i, 0, seed, marks.len() as i32) as usize];
        let width = mark.find(' ').unwrap_or(mark.len()) as i32;
        let height = mark.split(' ').count() as i32;
        let (x, y) = (pick(i, 1, seed, 32 - width), pick(i, 2, seed, 32 - height));
        let plain = |dx, dy| tile.get(x + dx, y + dy) == terrain.ramp[2];
        if (0..=height).all(|dy| (0..=width).all(|dx| plain(dx, dy))) {
            tile.grid((x, y), mark, "01234", &terrain.ramp);
        }
    }
}

/// A whole tile of one terrain. Later variants are busier.
pub fn fill(terrain: &Terrain, variant: u32) -> Canvas {
    let mut tile = Canvas::from_fn(32, 32, |_, _| terrain.ramp[2]);
    texture(&mut tile, terrain, 40 + variant, 1 + variant as i32 / 3);
    tile
}

/// `upper` lying on `lower`. A raised terrain has a lit rim and casts a shadow.
pub fn blend(lower: &Terrain, upper: &Terrain, shape: Shape) -> Canvas {
    const BLADES: [i32; 16] = [0, 2, 1, -1, 0, 3, 1, 0, -1, 1, 2, 0, -1, 2, 1, -1];
    let inside = |x: i32, y: i32| {
        let rough = match upper.grain {
            Grain::Grass => {
                BLADES[x.rem_euclid(16) as usize] as f32 * 0.8
                    + 1.8 * smooth(x as f32, y as f32, 4.0, 8, 21)
            }
            Grain::Stone => 2.5 * smooth((x / 2 * 2) as f32, (y / 2 * 2) as f32, 8.0, 4, 22),
            Grain::Sand | Grain::Drift => 1.2 * smooth(x as f32, y as f32, 8.0, 4, 23),
        };
        shape.at(x, y) + rough < 16.0
    };
    let mut tile = Canvas::from_fn(32, 32, |x, y| match (inside(x, y), upper.raised) {
        (true, true) if !inside(x, y + 1) => upper.ramp[0],
        (true, true) if !inside(x, y + 3) || !inside(x + 1, y) => upper.ramp[1],
        (true, true) if !inside(x, y - 2) || !inside(x - 1, y) => upper.ramp[3],
        (true, _) => upper.ramp[2],
        (false, true) if inside(x, y - 2) || inside(x - 1, y - 1) => lower.ramp[1],
        (false, _) => lower.ramp[2],
    });
    texture(&mut tile, upper, shape.seed(), 4);
    texture(&mut tile, lower, shape.seed() + 99, 3);
    tile
}

/// A trodden path with stones set in it, to lay over any ground.
pub fn path(theme: &Theme, shape: Shape) -> Canvas {
    let ramp = theme.path;
    let edge = |x: i32, y: i32| shape.at(x, y) + 2.2 * smooth(x as f32, y as f32, 4.0, 8, 31);
    let mut tile = Canvas::from_fn(32, 32, |x, y| match edge(x, y) {
        d if d < 14.0 && edge(x, y - 2) >= 14.0 => ramp[1],
        d if d < 14.0 => ramp[2],
        d if d < 16.5 => fade(ramp[2], 90),
        _ => CLEAR,
    });
    for i in 0..9 {
        let roll = |salt, n| pick(i, salt, shape.seed(), n);
        let (x, y) = (5 + i % 3 * 10 + roll(0, 3), 4 + i / 3 * 10 + roll(1, 4));
        if edge(x, y) > 10.0 {
            continue;
        } else if roll(2, 10) < theme.paving {
            let radii = (3 + roll(3, 3), 2 + roll(4, 2));
            tile.oval((x, y + 1), radii, ramp[0]);
            tile.ball((x, y), radii, &[ramp[3], ramp[3], ramp[4]]);
        } else if roll(5, 2) == 0 {
            tile.grid((x, y), "33 11", "01234", &ramp);
        }
    }
    tile
}

/// Still water sunk into any ground.
pub fn pond(theme: &Theme, shape: Shape) -> Canvas {
    const WATER: [Color; 4] = [0x2c86ad, 0x3aa5c4, 0x55c2d2, 0xc4f3ee];
    let edge = |x: i32, y: i32| shape.at(x, y) + smooth(x as f32, y as f32, 8.0, 4, 33);
    let mut tile = Canvas::from_fn(32, 32, |x, y| match edge(x, y) {
        d if d > 27.5 => CLEAR,
        d if d > 25.5 => SHADOW,
        d if d > 23.5 => theme.bank[4],
        d if d > 22.0 || edge(x, y - 4) > 23.5 => theme.bank[1],
        _ if edge(x, y - 8) > 23.5 => WATER[0],
        d if d > 20.5 => WATER[3],
        d if d > 11.0 => WATER[2],
        _ => WATER[1],
    });
    let (x, y) = (
        6 + pick(0, 0, shape.seed(), 18),
        6 + pick(1, 0, shape.seed(), 18),
    );
    if edge(x, y) < 12.0 {
        if theme.lilies && shape.seed() % 3 != 1 {
            let pad = "...ww.... ..wppw1.. .21ww111. 2211.1111 .111..11. ..000.0..";
            tile.grid(
                (x - 4, y - 3),
                pad,
                "012wp",
                &[WATER[0], 0x4c9e4a, 0x8fd05e, 0xffe3ef, 0xf57fae],
            );
        } else {
            tile.grid((x - 3, y), "1111.1. ....... ..111..", "1", &[0x8fdfe2]);
        }
    }
    tile
}
