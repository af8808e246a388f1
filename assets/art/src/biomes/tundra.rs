//! A snowfield on a shelf of ice that slants from north-west to south-east.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const TUNDRA: Biome = Biome {
    id: "tundra",
    theme: &themes::TUNDRA,
    seed: 7,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 9.6, 8.6),
        ellipse(-5.5, 5.5, 6.9, 6.0),
        ellipse(5.5, -5.5, 6.9, 6.0),
    ],
    coves: &[ellipse(-6.5, 12.0, 1.6, 2.2), ellipse(12.5, -6.5, 2.4, 1.4)],
    beach_width: 1.4,
    patches: &[
        ellipse(-6.5, 5.0, 3.2, 2.2),
        ellipse(-4.0, 6.5, 2.2, 1.8),
        ellipse(7.0, -6.0, 2.4, 1.8),
        ellipse(5.0, -7.5, 2.4, 1.4),
        ellipse(-5.0, -2.5, 2.0, 1.2),
        ellipse(-3.5, -4.0, 1.8, 1.6),
    ],
    ponds: &[ellipse(3.0, -3.0, 1.7, 1.2), ellipse(4.0, -4.0, 1.2, 1.2)],
    paths: &[
        &[
            at(-9, 0),
            at(-5, 0),
            at(-2, 1),
            at(3, 1),
            at(6, 0),
            at(9, 0),
        ],
        &[at(-1, 1), at(-1, -3), at(0, -5), at(0, -8)],
        &[at(-1, 1), at(0, 5), at(0, 8)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 13), (South, 13)],
    landmarks: &[
        (Igloo, at(3, 3)),
        (Igloo, at(-4, 2)),
        (Campfire, at(1, 2)),
        (Barrel, at(5, 3)),
        (Ribs, at(6, -8)),
        (Boulder, at(-7, 6)),
        (Boulder, at(3, 6)),
        (Menhir, at(-4, 7)),
        (Menhir, at(8, -4)),
    ],
    vault: Some(Vault {
        gate: at(-4, -4),
        lair: at(-2, -6),
    }),
    objects: &[solid_object("cache", "chest", at(-9, 4))],
    random_props: &[(Bush, 7), (Rock, 7)],
    decal_percent: 7,
};
