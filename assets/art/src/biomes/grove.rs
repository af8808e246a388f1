//! Autumn woods in the shape of a clover leaf, around a clearing.

use super::{Biome, EAST, NORTH, SOUTH, WEST, ellipse};
use crate::props::Prop::*;
use crate::themes;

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
        &[(-11, 0), (-3, 0), (-2, 2), (3, 2), (4, 0), (11, 0)],
        &[(-3, 0), (-2, -2), (3, -2), (4, 0)],
        &[(0, 2), (1, 6), (0, 10)],
        &[(0, -2), (0, -7)],
    ],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 14), (SOUTH, 12)],
    landmarks: &[
        (Oak, (0, 0)),
        (Oak, (-4, 7)),
        (Oak, (4, 4)),
        (Oak, (-9, -5)),
        (Oak, (-5, -8)),
        (Oak, (9, -7)),
        (Birch, (4, 8)),
        (Oak, (-5, 3)),
        (Birch, (-6, -4)),
        (Birch, (9, -4)),
        (Birch, (6, -8)),
        (Log, (-8, -8)),
        (Log, (6, 1)),
        (Birch, (-2, 4)),
        (Birch, (-3, -5)),
        (Birch, (3, -7)),
        (Pumpkins, (4, -4)),
        (Pumpkins, (5, -4)),
        (Pumpkins, (6, -4)),
        (Signpost, (2, -4)),
        (Mushrooms, (2, 7)),
    ],
    vault: None,
    objects: &[],
    random_props: &[(Mushrooms, 4), (Bush, 6), (Stump, 3), (Rock, 3)],
    decal_percent: 28,
};
