//! A volcano, with pools of lava and spurs of rock that ran out into the sea.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const EMBER: Biome = Biome {
    id: "ember",
    theme: &themes::EMBER,
    seed: 9,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 9.5, 9.0),
        ellipse(-7.0, 6.5, 3.2, 3.0),
        ellipse(-9.5, 9.0, 2.6, 2.4),
        ellipse(6.5, 7.0, 3.2, 3.2),
        ellipse(8.5, 9.0, 2.6, 2.4),
        ellipse(7.5, -5.5, 3.4, 3.0),
        ellipse(10.0, -7.5, 2.4, 2.4),
        ellipse(-6.0, -7.0, 3.2, 3.2),
        ellipse(-8.0, -9.0, 2.6, 2.4),
    ],
    coves: &[],
    beach_width: 0.8,
    patches: &[
        ellipse(0.0, 2.5, 4.2, 3.2),
        ellipse(4.5, -4.0, 3.4, 2.8),
        ellipse(-4.0, -3.5, 2.8, 2.0),
        ellipse(-5.5, -6.0, 2.0, 2.4),
        ellipse(-5.0, 4.0, 2.8, 2.4),
        ellipse(4.0, 4.5, 2.2, 1.8),
    ],
    ponds: &[
        ellipse(4.0, -4.0, 1.4, 1.2),
        ellipse(5.5, -5.0, 1.7, 1.2),
        ellipse(-5.0, -4.0, 1.2, 1.2),
        ellipse(-5.0, 4.0, 1.2, 1.2),
        ellipse(-6.0, 5.0, 1.2, 1.2),
    ],
    paths: &[
        &[
            at(-9, 0),
            at(-5, 0),
            at(-2, -1),
            at(3, -1),
            at(6, 0),
            at(9, 0),
        ],
        &[at(0, -1), at(1, -4), at(0, -8)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 13), (South, 13)],
    landmarks: &[
        (Volcano, at(0, 1)),
        (Snag, at(-9, 8)),
        (Snag, at(8, 9)),
        (Snag, at(-8, -9)),
        (Snag, at(10, -7)),
        (Boulder, at(6, 7)),
    ],
    vault: Some(Vault {
        gate: at(6, 3),
        lair: at(4, 1),
    }),
    objects: &[solid_object("cache", "chest", at(-6, -7))],
    random_props: &[(Boulder, 2), (Snag, 5), (Rock, 6)],
    decal_percent: 12,
};
