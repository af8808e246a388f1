//! Grassland with oaks, a pond and standing stones.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const MEADOW: Biome = Biome {
    id: "meadow",
    theme: &themes::MEADOW,
    seed: 3,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 10.5, 9.5),
        ellipse(-6.0, 6.0, 6.3, 5.6),
        ellipse(6.5, -6.0, 5.8, 5.4),
        ellipse(4.0, 7.0, 5.5, 4.3),
        ellipse(-6.0, -6.0, 4.5, 4.3),
    ],
    coves: &[ellipse(11.0, 5.0, 3.2, 2.0), ellipse(-11.0, -3.8, 2.6, 1.5)],
    beach_width: 1.4,
    patches: &[
        ellipse(-6.0, 6.0, 4.4, 3.6),
        ellipse(6.5, -6.0, 3.6, 3.0),
        ellipse(-5.0, -5.0, 2.4, 2.4),
        ellipse(4.0, 8.0, 2.8, 1.6),
    ],
    ponds: &[ellipse(3.0, 4.0, 2.2, 1.5), ellipse(4.0, 2.5, 1.7, 1.2)],
    paths: &[
        &[
            at(-10, 0),
            at(-7, 0),
            at(-5, -1),
            at(-2, -1),
            at(1, -2),
            at(4, -1),
            at(7, 0),
            at(10, 0),
        ],
        &[at(0, 10), at(0, 8), at(-1, 6), at(-1, 3), at(-2, -1)],
        &[at(1, -2), at(0, -5), at(0, -9)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 13), (South, 13)],
    landmarks: &[
        (Blossom, at(5, 7)),
        (Reeds, at(0, 4)),
        (Reeds, at(6, 2)),
        (Reeds, at(3, 6)),
        (Oak, at(-5, 7)),
        (Oak, at(-8, 6)),
        (Oak, at(-6, 3)),
        (Menhir, at(5, -5)),
        (Menhir, at(7, -4)),
        (Menhir, at(9, -6)),
        (Mushrooms, at(7, -6)),
        (Signpost, at(-3, 0)),
        (Fence, at(-6, -3)),
        (Fence, at(-5, -3)),
        (Fence, at(-4, -3)),
    ],
    vault: Some(Vault {
        gate: at(-5, -7),
        lair: at(-8, -8),
    }),
    objects: &[solid_object("cache", "chest", at(7, 4))],
    random_props: &[
        (Oak, 6),
        (Blossom, 1),
        (Boulder, 1),
        (Bush, 12),
        (Rock, 4),
        (Stump, 2),
        (Mushrooms, 2),
    ],
    decal_percent: 34,
};
