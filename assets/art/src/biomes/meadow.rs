//! Grassland with oaks, a pond and standing stones.

use super::{Biome, EAST, NORTH, SOUTH, Vault, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;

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
            (-10, 0),
            (-7, 0),
            (-5, -1),
            (-2, -1),
            (1, -2),
            (4, -1),
            (7, 0),
            (10, 0),
        ],
        &[(0, 10), (0, 8), (-1, 6), (-1, 3), (-2, -1)],
        &[(1, -2), (0, -5), (0, -9)],
    ],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 13), (SOUTH, 13)],
    landmarks: &[
        (Blossom, (5, 7)),
        (Reeds, (0, 4)),
        (Reeds, (6, 2)),
        (Reeds, (3, 6)),
        (Oak, (-5, 7)),
        (Oak, (-8, 6)),
        (Oak, (-6, 3)),
        (Menhir, (5, -5)),
        (Menhir, (7, -4)),
        (Menhir, (9, -6)),
        (Mushrooms, (7, -6)),
        (Signpost, (-3, 0)),
        (Fence, (-6, -3)),
        (Fence, (-5, -3)),
        (Fence, (-4, -3)),
    ],
    vault: Some(Vault {
        gate: (-5, -7),
        lair: (-8, -8),
    }),
    objects: &[solid_object("cache", "chest", (7, 4))],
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
