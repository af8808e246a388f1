//! A desert with an oasis and ruins.

use super::{Biome, EAST, NORTH, SOUTH, Vault, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;

pub const DUNES: Biome = Biome {
    id: "dunes",
    theme: &themes::DUNES,
    seed: 4,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 11.0, 8.5),
        ellipse(6.0, 5.5, 6.4, 5.0),
        ellipse(-6.0, -4.5, 6.4, 5.6),
        ellipse(-8.0, 6.5, 3.0, 4.0),
        ellipse(7.0, -7.5, 4.6, 2.9),
    ],
    coves: &[ellipse(-3.5, 8.6, 2.0, 2.5), ellipse(11.0, -4.0, 3.6, 1.6)],
    beach_width: 1.9,
    patches: &[ellipse(-4.8, -3.4, 4.3, 3.4)],
    ponds: &[ellipse(-5.5, -3.0, 1.7, 1.1), ellipse(-4.5, -4.0, 1.7, 1.1)],
    paths: &[
        &[(10, 0), (7, 0), (5, 2), (5, 6), (6, 6), (6, 2)],
        &[(5, 2), (2, 1), (1, -2), (1, -7)],
    ],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 12), (SOUTH, 12)],
    landmarks: &[
        (Arch, (5, 6)),
        (Column, (3, 4)),
        (BrokenColumn, (7, 4)),
        (Column, (8, 6)),
        (BrokenColumn, (2, 6)),
        (Column, (8, 2)),
        (Palm, (-7, -1)),
        (LeaningPalm, (-3, -1)),
        (Palm, (-1, -6)),
        (LeaningPalm, (-9, -6)),
        (Reeds, (-5, -1)),
        (Reeds, (-7, -6)),
        (Bush, (-5, -7)),
        (Palm, (-8, 7)),
        (LeaningPalm, (8, -8)),
    ],
    vault: Some(Vault {
        gate: (-1, 3),
        lair: (-4, 2),
    }),
    objects: &[solid_object("cache", "chest", (6, -4))],
    random_props: &[(Boulder, 2), (Cactus, 6), (BarrelCactus, 5), (Rock, 4)],
    decal_percent: 9,
};
