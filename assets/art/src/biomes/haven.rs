//! A twilight garden in the shape of a flower. A glowing pool curves around its great tree.

use super::{Biome, EAST, NORTH, SOUTH, Vault, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;

pub const HAVEN: Biome = Biome {
    id: "haven",
    theme: &themes::HAVEN,
    seed: 11,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 10.6, 10.6),
        ellipse(-6.5, 6.5, 5.6, 5.4),
        ellipse(6.5, 6.5, 5.6, 5.4),
        ellipse(-6.5, -6.5, 5.6, 5.4),
        ellipse(6.5, -6.5, 5.6, 5.4),
    ],
    coves: &[],
    beach_width: 0.6,
    patches: &[
        ellipse(0.0, 3.0, 6.6, 4.8),
        ellipse(-7.0, -7.0, 3.2, 2.8),
        ellipse(7.0, -7.0, 3.2, 2.8),
    ],
    ponds: &[
        ellipse(-4.0, 3.0, 1.0, 1.8),
        ellipse(4.0, 3.0, 1.0, 1.8),
        ellipse(-3.0, 5.0, 1.2, 1.2),
        ellipse(3.0, 5.0, 1.2, 1.2),
        ellipse(0.0, 6.0, 3.2, 1.2),
    ],
    paths: &[
        &[(-10, 0), (-7, 0), (-5, -2), (-2, -3)],
        &[(11, 0), (8, 0), (6, -2), (3, -3)],
        &[(-2, -3), (3, -3), (3, -5), (-2, -5), (-2, -3)],
        &[(-2, -4), (3, -4)],
        &[(-1, -6), (2, -6)],
        &[(0, 0), (0, -10)],
        &[(1, 0), (1, -10)],
    ],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 13), (SOUTH, 13)],
    landmarks: &[
        (StarTree, (0, 1)),
        (Fountain, (0, -5)),
        (StoneLantern, (-2, -2)),
        (StoneLantern, (2, -2)),
        (StoneLantern, (-2, -8)),
        (StoneLantern, (2, -8)),
        (StoneLantern, (-8, 1)),
        (StoneLantern, (8, 1)),
        (Wisteria, (-8, 5)),
        (Blossom, (-5, 8)),
        (Wisteria, (9, -6)),
        (Blossom, (6, -9)),
        (Wisteria, (-6, -9)),
        (Blossom, (-9, -6)),
        (Glowcaps, (-6, 2)),
        (Glowcaps, (4, 8)),
        (Glowcaps, (-5, -5)),
        (Glowcaps, (5, -5)),
        (Glowcaps, (-9, 9)),
        (Glowcaps, (9, -9)),
    ],
    vault: Some(Vault {
        gate: (8, 6),
        lair: (7, 3),
    }),
    objects: &[solid_object("cache", "chest", (-9, -8))],
    random_props: &[(Moonflowers, 8), (Glowcaps, 1)],
    decal_percent: 60,
};
