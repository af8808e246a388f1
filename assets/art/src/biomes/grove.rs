//! Autumn woods in the shape of a clover leaf, around a clearing.

use super::{Biome, at, ellipse};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const GROVE: Biome = Biome {
    id: "grove",
    theme: &themes::GROVE,
    seed: 8,
    drifts: true,
    land: &[
        ellipse(0.0, 0.0, 8.5, 8.0),
        ellipse(0.0, 5.5, 7.6, 5.9),
        ellipse(-6.8, -4.0, 5.6, 6.4),
        ellipse(6.8, -4.0, 5.6, 6.4),
    ],
    coves: &[ellipse(0.0, -10.0, 2.4, 2.4)],
    beach_width: 0.7,
    patches: &[
        ellipse(-3.5, 6.0, 3.2, 3.2),
        ellipse(3.8, 6.0, 3.0, 3.2),
        ellipse(-7.0, -5.0, 3.8, 3.4),
        ellipse(7.0, -5.0, 3.6, 3.4),
    ],
    ponds: &[],
    paths: &[
        &[
            at(-11, 0),
            at(-3, 0),
            at(-2, 2),
            at(3, 2),
            at(4, 0),
            at(11, 0),
        ],
        &[at(-3, 0), at(-2, -2), at(3, -2), at(4, 0)],
        &[at(0, 2), at(1, 6), at(0, 10)],
        &[at(0, -2), at(0, -7)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 14), (South, 12)],
    landmarks: &[
        (Oak, at(0, 0)),
        (Oak, at(-4, 7)),
        (Oak, at(4, 4)),
        (Oak, at(-9, -5)),
        (Oak, at(-5, -8)),
        (Oak, at(9, -7)),
        (Birch, at(4, 8)),
        (Oak, at(-5, 3)),
        (Birch, at(-6, -4)),
        (Birch, at(9, -4)),
        (Birch, at(6, -8)),
        (Log, at(-8, -8)),
        (Log, at(6, 1)),
        (Birch, at(-2, 4)),
        (Birch, at(-3, -5)),
        (Birch, at(3, -7)),
        (Pumpkins, at(4, -4)),
        (Pumpkins, at(5, -4)),
        (Pumpkins, at(6, -4)),
        (Signpost, at(2, -4)),
        (Mushrooms, at(2, 7)),
    ],
    vault: None,
    objects: &[],
    random_props: &[(Mushrooms, 4), (Bush, 6), (Stump, 3), (Rock, 3)],
    decal_percent: 28,
};
