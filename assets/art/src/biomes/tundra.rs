//! A snowfield on a shelf of ice that slants from north-west to south-east.

use super::{Biome, EAST, NORTH, SOUTH, Vault, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;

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
        &[(-9, 0), (-5, 0), (-2, 1), (3, 1), (6, 0), (9, 0)],
        &[(-1, 1), (-1, -3), (0, -5), (0, -8)],
        &[(-1, 1), (0, 5), (0, 8)],
    ],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 13), (SOUTH, 13)],
    landmarks: &[
        (Igloo, (3, 3)),
        (Igloo, (-4, 2)),
        (Campfire, (1, 2)),
        (Barrel, (5, 3)),
        (Ribs, (6, -8)),
        (Boulder, (-7, 6)),
        (Boulder, (3, 6)),
        (Menhir, (-4, 7)),
        (Menhir, (8, -4)),
    ],
    vault: Some(Vault {
        gate: (-4, -4),
        lair: (-2, -6),
    }),
    objects: &[solid_object("cache", "chest", (-9, 4))],
    random_props: &[(Bush, 7), (Rock, 7)],
    decal_percent: 7,
};
