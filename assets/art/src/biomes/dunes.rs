//! A desert with an oasis and ruins.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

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
        &[at(10, 0), at(7, 0), at(5, 2), at(5, 6), at(6, 6), at(6, 2)],
        &[at(5, 2), at(2, 1), at(1, -2), at(1, -7)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 12), (South, 12)],
    landmarks: &[
        (Arch, at(5, 6)),
        (Column, at(3, 4)),
        (BrokenColumn, at(7, 4)),
        (Column, at(8, 6)),
        (BrokenColumn, at(2, 6)),
        (Column, at(8, 2)),
        (Palm, at(-7, -1)),
        (LeaningPalm, at(-3, -1)),
        (Palm, at(-1, -6)),
        (LeaningPalm, at(-9, -6)),
        (Reeds, at(-5, -1)),
        (Reeds, at(-7, -6)),
        (Bush, at(-5, -7)),
        (Palm, at(-8, 7)),
        (LeaningPalm, at(8, -8)),
    ],
    vault: Some(Vault {
        gate: at(-1, 3),
        lair: at(-4, 2),
    }),
    objects: &[solid_object("cache", "chest", at(6, -4))],
    random_props: &[(Boulder, 2), (Cactus, 6), (BarrelCactus, 5), (Rock, 4)],
    decal_percent: 9,
};
