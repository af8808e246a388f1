//! Ground textures and the transitions between them.

use super::corners::Shape;
use crate::canvas::{CLEAR, Canvas, SHADOW, fade};
use crate::noise::{length, pick, smooth};
use crate::themes::{Grain, Terrain, Theme};

/// The ragged edge of grass, column by column.
const BLADES: [i32; 16] = [0, 2, 1, -1, 0, 3, 1, 0, -1, 1, 2, 0, -1, 2, 1, -1];

/// Small marks in a terrain's own shades, numbered from its darkest.
fn marks(grain: Grain) -> &'static [&'static str] {
    match grain {
        Grain::Grass => &[
            "...3... 3..3..3 3.131.3 13.1.31 .11111.",
            "..3.. 3.3.3 3.1.3 1.1.1",
            "3..3 3..3 1.31 .11.",
            "1...1 1.1.1 .111.",
            ".33... 33..33 11.33. ...11.",
            "1..1 .11.",
        ],
        Grain::Sand => &["33. 111", "11", ".44 .11", "1... ...1", "..3333.. 33111133"],
        Grain::Drift => &[
            ".....333333........ ..3331111113333.... 33111......1111333. 11.............111.",
            "...3333.... .331111333. 311.....113",
            "..333.. 3311133 11...11",
            "33 11",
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
fn sprinkle_marks(tile: &mut Canvas, terrain: &Terrain, seed: u32, count: i32) {
    let marks = marks(terrain.grain);
    for i in 0..count {
        let mark = marks[pick(i, 0, seed, marks.len() as i32) as usize];
        let width = mark.find(' ').unwrap_or(mark.len()) as i32;
        let height = mark.split(' ').count() as i32;
        let x = pick(i, 1, seed, 32 - width);
        let y = pick(i, 2, seed, 32 - height);
        let plain = |dx, dy| tile.get(x + dx, y + dy) == terrain.ramp[2];
        if (0..=height).all(|dy| (0..=width).all(|dx| plain(dx, dy))) {
            tile.stamp((x, y), mark, "01234", &terrain.ramp);
        }
    }
}

/// A whole tile of one terrain. Some variants are nearly bare, and some have a faint blotch.
pub fn fill(terrain: &Terrain, variant: u32) -> Canvas {
    let ramp = terrain.ramp;
    let mut tile = Canvas::from_fn(32, 32, |_, _| ramp[2]);
    if variant >= 10 {
        let roll = |salt, count| pick(salt, 0, variant, count);
        let middle = (11 + roll(0, 10), 8 + roll(1, 16));
        let inside = |x: i32, y: i32| {
            let rough = match terrain.grain {
                Grain::Grass => BLADES[x.rem_euclid(16) as usize] as f32,
                Grain::Stone => 3.0 * smooth((x / 3) as f32, (y / 2) as f32, 1.5, 64, variant),
                Grain::Sand | Grain::Drift => {
                    4.0 * smooth(x as f32 / 4.0, y as f32, 2.0, 64, variant)
                }
            };
            length((x - middle.0) as f32, (y - middle.1) as f32 * 1.7) + rough < 9.5
        };
        let is_slab = matches!(terrain.grain, Grain::Stone);
        tile.paint(|x, y| {
            if inside(x, y) {
                if !is_slab {
                    fade(ramp[1 + variant as usize % 2 * 2], 90)
                } else if inside(x, y - 1) {
                    fade(ramp[3], 130)
                } else {
                    // The slab's lit top edge.
                    ramp[3]
                }
            } else if is_slab && inside(x, y - 2) {
                // The slab's shadow.
                ramp[1]
            } else {
                CLEAR
            }
        });
    }
    sprinkle_marks(&mut tile, terrain, 40 + variant, 1 + variant as i32 % 5);
    tile
}

/// `upper` lying on `lower`. A raised terrain has a lit rim and casts a shadow.
pub fn blend(lower: &Terrain, upper: &Terrain, shape: Shape) -> Canvas {
    let inside = |x: i32, y: i32| {
        let rough = match upper.grain {
            Grain::Grass => {
                // Blades stand upright, so they fray only the edges that run across.
                let across = (shape.at(x, y + 1) - shape.at(x, y - 1)).abs().min(1.0);
                BLADES[x.rem_euclid(16) as usize] as f32 * 0.7 * across * across
                    + 1.5 * smooth(x as f32, y as f32, 16.0, 2, 24)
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
    sprinkle_marks(&mut tile, upper, shape.seed(), 4);
    sprinkle_marks(&mut tile, lower, shape.seed() + 99, 3);
    tile
}

/// Where a path's stones may lie and their radii, staggered so that they never form rows.
const STONES: [(i32, i32, i32, i32); 7] = [
    (6, 5, 6, 4),
    (19, 3, 5, 3),
    (27, 10, 5, 4),
    (15, 14, 6, 4),
    (4, 18, 4, 3),
    (25, 23, 6, 4),
    (11, 26, 6, 4),
];

/// A trodden path with stones set in it, to lay over any ground.
pub fn path(theme: &Theme, shape: Shape) -> Canvas {
    let ramp = theme.path;
    let edge = |x: i32, y: i32| shape.at(x, y) + 2.2 * smooth(x as f32, y as f32, 4.0, 8, 31);
    let mut tile = Canvas::from_fn(32, 32, |x, y| match edge(x, y) {
        distance if distance < 14.0 && edge(x, y - 2) >= 14.0 => ramp[1],
        distance if distance < 14.0 => ramp[2],
        distance if distance < 16.5 => fade(ramp[2], 90),
        _ => CLEAR,
    });
    for (i, &(x, y, radius_x, radius_y)) in (0..).zip(&STONES) {
        let roll = |salt, count| pick(i, salt, shape.seed(), count);
        if edge(x, y) > 10.5 {
            continue;
        }
        if roll(2, 10) < theme.paving {
            let radius_x = radius_x - roll(3, 2);
            let face = if roll(4, 4) == 0 { 4 } else { 3 };
            tile.oval((x, y + 1), (radius_x, radius_y), ramp[1]);
            tile.oval((x, y), (radius_x, radius_y), ramp[4]);
            tile.oval((x + 1, y), (radius_x - 1, radius_y - 1), ramp[face]);
            tile.oval((x, y + 1), (radius_x - 1, radius_y - 1), ramp[face]);
        } else if roll(5, 2) == 0 {
            tile.stamp((x, y), "33 11", "01234", &ramp);
        }
    }
    tile
}

const LILY: &str = "
    ....w.w.....
    ...wwpww....
    .22wpppw11..
    2221www11111
    22111111....
    .11111111...
    ..01111110..
    ...000000...";

const LILY_PAD: &str = "..22211.. .2211111. 22111.... .11111... ..01110.. ...000...";

/// Still water, or lava, sunk into any ground.
pub fn pond(theme: &Theme, shape: Shape) -> Canvas {
    let colors = &theme.pond;
    let edge = |x: i32, y: i32| shape.at(x, y) + smooth(x as f32, y as f32, 8.0, 4, 33);
    let mut tile = Canvas::from_fn(32, 32, |x, y| match edge(x, y) {
        distance if distance > 27.5 => CLEAR,
        distance if distance > 25.5 => SHADOW,
        distance if distance > 23.5 => theme.bank[4],
        distance if distance > 22.0 || edge(x, y - 4) > 23.5 => theme.bank[1],
        _ if edge(x, y - 8) > 23.5 => colors.shaded,
        distance if distance > 20.5 => colors.rim,
        distance if distance > 11.0 => colors.shallow,
        _ => colors.deep,
    });
    // One lily pad or ripple, if the spot chosen for it is well away from the bank.
    let x = 6 + pick(0, 0, shape.seed(), 18);
    let y = 6 + pick(1, 0, shape.seed(), 18);
    if edge(x, y) < 13.0 {
        if theme.lilies && shape.seed() % 5 != 1 {
            let pad = [LILY, LILY_PAD][shape.seed() as usize % 2];
            tile.stamp(
                (x - 4, y - 3),
                pad,
                "012wp",
                &[colors.shaded, 0x4c9e4a, 0x8fd05e, 0xffe3ef, 0xf57fae],
            );
        } else {
            tile.stamp((x - 3, y), "1111.1. ....... ..111..", "1", &[colors.ripple]);
        }
    }
    tile
}
