//! A low fen, frayed by creeks and pitted with pools.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const MARSH: Biome = Biome {
    id: "marsh",
    theme: &themes::MARSH,
    seed: 6,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 11.4, 7.5),
        ellipse(0.0, 6.0, 2.6, 3.6),
        ellipse(-5.0, 6.0, 6.5, 4.8),
        ellipse(7.5, 7.0, 3.6, 5.2),
        ellipse(4.5, -6.0, 7.0, 4.8),
        ellipse(-8.0, -7.0, 3.2, 5.2),
    ],
    coves: &[
        ellipse(3.5, 10.0, 1.3, 3.2),
        ellipse(-3.6, -9.5, 1.6, 3.8),
        ellipse(12.0, -3.5, 2.6, 1.2),
        ellipse(-12.0, 3.5, 2.6, 1.2),
    ],
    beach_width: 0.6,
    patches: &[
        ellipse(-5.5, 5.0, 4.6, 3.8),
        ellipse(5.0, -5.0, 4.8, 3.6),
        ellipse(6.5, 4.0, 3.0, 3.4),
        ellipse(-6.5, -3.5, 3.0, 2.6),
    ],
    ponds: &[
        ellipse(-6.0, 4.5, 2.2, 1.2),
        ellipse(-4.5, 5.5, 1.6, 1.2),
        ellipse(4.5, -5.0, 2.2, 1.2),
        ellipse(6.0, -6.0, 1.6, 1.2),
        ellipse(-6.5, -3.0, 1.7, 1.0),
        ellipse(7.0, 3.5, 1.2, 1.2),
    ],
    paths: &[
        &[
            at(-10, 0),
            at(-7, 1),
            at(-3, 0),
            at(0, -1),
            at(4, 0),
            at(7, -1),
            at(10, 0),
        ],
        &[at(0, -1), at(1, -4), at(0, -8)],
        &[at(-1, 0), at(-1, 4), at(0, 9)],
        &[at(2, 0), at(2, 2)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 14), (South, 14)],
    landmarks: &[
        (StiltHut, at(2, 2)),
        (Lamp, at(4, 1)),
        (Willow, at(-8, 7)),
        (Willow, at(-8, -8)),
        (Willow, at(9, -5)),
        (Willow, at(-3, -4)),
        (Rowboat, at(5, -9)),
        (Reeds, at(-3, 3)),
        (Reeds, at(-2, 6)),
        (Reeds, at(-9, 3)),
        (Reeds, at(2, -7)),
        (Reeds, at(3, -7)),
        (Reeds, at(5, -3)),
        (Reeds, at(9, 3)),
        (Reeds, at(-6, -5)),
    ],
    vault: Some(Vault {
        gate: at(7, 8),
        lair: at(5, 6),
    }),
    objects: &[solid_object("cache", "chest", at(-7, -10))],
    random_props: &[
        (Willow, 2),
        (Reeds, 9),
        (Stump, 3),
        (Mushrooms, 3),
        (Bush, 3),
        (Rock, 2),
    ],
    decal_percent: 24,
};
