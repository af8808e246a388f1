//! Trees. Their bottom row of cells holds the trunk and shadow, and the rest is canopy.

use crate::canvas::{CLEAR, Canvas, Color, Point, Ramp, SHADOW, shade};
use crate::noise::{length, pick};
use crate::palette::{PropPalette, WOOD};

pub const BLOSSOM: Ramp = [0x5e3058, 0xb05888, 0xdc7ca0, 0xf5a6bb, 0xffd8de];

/// A rounded mass of leaf clumps, each shaded by where it is on the mass.
pub fn foliage(canvas: &mut Canvas, at: Point, radii: Point, leaves: Ramp, light: f32, seed: u32) {
    canvas.oval((at.0, at.1 + 2), radii, leaves[1]);
    for row in (-6..=6).rev() {
        for column in -6..=6 {
            let x = column * 5 + row % 2 * 2 + pick(column, row, seed, 3) - 1;
            let y = row * 4 + pick(row, column, seed + 1, 3) - 1;
            let u = x as f32 / radii.0 as f32;
            let v = y as f32 / radii.1 as f32;
            if length(u, v) < 0.95 {
                let jitter = pick(column, row, seed + 2, 16) as f32 / 100.0;
                let lit = light + jitter - length(u + 0.35, v + 0.6) * 0.6;
                canvas.oval((at.0 + x, at.1 + y), (4, 3), shade(&leaves[1..], lit));
            }
        }
    }
}

pub fn broadleaf(leaves: Ramp, seed: u32) -> Canvas {
    let mut trunk = Canvas::new(96, 96);
    trunk.polygon(
        &[
            (39, 56),
            (57, 56),
            (55, 76),
            (57, 84),
            (63, 89),
            (54, 88),
            (49, 92),
            (43, 88),
            (34, 89),
            (40, 83),
            (42, 74),
        ],
        WOOD[1],
    );
    trunk.polygon(
        &[
            (42, 75),
            (46, 72),
            (51, 76),
            (51, 84),
            (49, 91),
            (44, 85),
            (36, 88),
            (41, 82),
        ],
        WOOD[2],
    );
    trunk.line((43, 77), (42, 83), WOOD[3]);
    trunk.line((47, 78), (47, 83), WOOD[1]);
    trunk.line((48, 85), (48, 88), WOOD[3]);
    let mut crown = Canvas::new(96, 96);
    let lobes = [
        ((48, 40), (30, 24), 0.5),
        ((48, 20), (21, 14), 1.1),
        ((69, 32), (15, 13), 0.85),
        ((27, 31), (16, 13), 1.1),
        ((74, 49), (14, 11), 0.65),
        ((21, 49), (14, 11), 0.85),
        ((57, 56), (16, 10), 0.65),
        ((37, 56), (14, 10), 0.75),
        ((47, 38), (18, 12), 1.0),
    ];
    for (salt, (at, radii, light)) in (seed * 40..).step_by(3).zip(lobes) {
        foliage(&mut crown, at, radii, leaves, light, salt);
    }
    let mut tree = trunk.outlined(WOOD[0]);
    tree.blit(&crown.outlined(leaves[0]), (0, 0));
    tree.with_underlay((52, 83), (35, 12), SHADOW)
}

pub fn palm(leaves: Ramp, lean: i32) -> Canvas {
    let top = (48 + lean, 30);
    let mut trunk = Canvas::new(96, 96);
    for y in top.1..90 {
        let rise = 90 - y;
        let half = 5 - rise / 24;
        let x = 48 + lean * rise * rise / (63 * 63) - half;
        let ring = usize::from(y % 6 != 0);
        trunk.rect(x, y, half * 2, 1, WOOD[1 + ring]);
        trunk.rect(x, y, half, 1, WOOD[2 + ring]);
        trunk.put(x + 1, y, WOOD[3 + ring]);
    }
    let mut tree = trunk.outlined(WOOD[0]);
    let fronds = [
        (-17, -19, 9),
        (19, -18, 9),
        (2, -22, 3),
        (33, -3, 14),
        (-33, -5, 14),
        (27, 17, 15),
        (-27, 16, 15),
        (10, 24, 8),
        (-11, 22, 8),
    ];
    for (dx, dy, arch) in fronds {
        tree.blit(&frond(top, (dx, dy), arch, leaves), (0, 0));
    }
    // Coconuts.
    for (dx, dy) in [(-4, 2), (4, 3), (0, 6)] {
        tree.oval((top.0 + dx, top.1 + dy), (4, 4), WOOD[0]);
        tree.ball((top.0 + dx, top.1 + dy), (3, 3), &WOOD[1..4]);
    }
    tree.with_underlay((52 + lean / 2, 87), (23, 7), SHADOW)
}

/// An arching leaf, lit on its upper side and cut into leaflets.
fn frond(root: Point, reach: Point, arch: i32, leaves: Ramp) -> Canvas {
    let mut leaf = Canvas::new(96, 96);
    let dx = reach.0 as f32;
    let dy = reach.1 as f32;
    let arch = arch as f32;
    for step in 0..80 {
        let along = step as f32 / 80.0;
        let x = root.0 as f32 + dx * along;
        let y = root.1 as f32 + dy * along - arch * 2.6 * along * (1.0 - along);
        let slope = dy - arch * 2.6 * (1.0 - 2.0 * along);
        let notch = if step % 13 > 9 { 0.4 } else { 1.0 };
        let width = (1.0 + 19.0 * along * (1.0 - along)) * notch;
        let scale = width / length(dx, slope) * dx.signum();
        let normal_x = -slope * scale;
        let normal_y = dx * scale;
        let spine = (x as i32, y as i32);
        let lit = usize::from(dx < 0.0 || dy < 0.0);
        for thick in 0..2 {
            let from = (spine.0 + thick, spine.1);
            leaf.line(
                from,
                ((x + normal_x) as i32 + thick, (y + normal_y) as i32),
                leaves[1 + lit],
            );
            leaf.line(
                from,
                (
                    (x - normal_x * 0.6) as i32 + thick,
                    (y - normal_y * 0.6) as i32,
                ),
                leaves[2 + lit],
            );
        }
        leaf.rect(spine.0, spine.1, 2, 1, leaves[3 + lit]);
    }
    leaf.outlined(leaves[0])
}

/// The colour of snow on a bough, where `across` runs from -1 on the left to 1 on the right.
fn snow_shade(snow: Ramp, across: f32) -> Color {
    if across < -0.05 {
        snow[3]
    } else if across < 0.25 {
        snow[1]
    } else {
        snow[0]
    }
}

/// Tiers of boughs, capped with snow.
pub fn pine(palette: &PropPalette, size: Point, tiers: i32) -> Canvas {
    let (width, height) = size;
    let leaves = palette.leaves;
    let middle = width / 2;
    let widest = (middle - 2).min(31);
    let mut trunk = Canvas::new(width, height);
    trunk.rect(middle - 4, height - 22, 8, 16, WOOD[1]);
    trunk.rect(middle - 4, height - 11, 3, 5, WOOD[2]);
    let mut tree = trunk.outlined(WOOD[0]);
    for tier in (1..=tiers).rev() {
        let hem = height - 17 - (tiers - tier) * 13;
        let half = widest * (tier + 1) / (tiers + 1);
        let tall = 19 + tier * 2;
        let bough = Canvas::from_fn(width, height, |x, y| {
            let u = ((x - middle) as f32 + 0.5) / half as f32;
            let tooth = ((x + tier * 3) % 8 - 4).abs() as f32;
            let down = (y - hem + tall) as f32;
            let to_hem = tall as f32 - 4.0 * u * u + 2.0 - tooth - down;
            let slope = down / (tall - 5) as f32;
            if u.abs() > (slope * (0.6 + 0.4 * slope)).min(1.0) || to_hem < 0.0 || down < 0.0 {
                CLEAR
            } else if to_hem > 7.0 + u * 4.0 - tooth * 0.6 + (tier % 2 * 2) as f32 {
                snow_shade(palette.snow, u)
            } else {
                shade(&leaves[1..], 0.42 - u * 0.4 - (to_hem - 2.0) * 0.03)
            }
        });
        tree.blit(&bough.outlined(leaves[0]), (0, 0));
    }
    tree.with_underlay(
        (middle + widest / 8, height - 9),
        (widest, 5 + widest / 10),
        SHADOW,
    )
}
