//! Snowy rock with pines and crystals. It has no jetty to the south.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const CRAG: Biome = Biome {
    id: "crag",
    theme: &themes::CRAG,
    seed: 5,
    drifts: true,
    land: &[
        ellipse(0.0, 1.0, 10.5, 8.0),
        ellipse(-6.5, 6.5, 5.0, 4.8),
        ellipse(7.0, 6.0, 5.2, 3.8),
        ellipse(-3.0, -7.0, 4.6, 5.4),
        ellipse(7.0, -5.0, 3.4, 4.8),
        ellipse(-8.5, -3.5, 3.5, 2.6),
    ],
    coves: &[ellipse(2.5, -8.5, 1.8, 3.8)],
    beach_width: 0.9,
    patches: &[
        ellipse(-6.0, 6.0, 4.0, 3.4),
        ellipse(6.0, 5.5, 4.0, 2.4),
        ellipse(-3.0, -7.0, 2.6, 3.0),
        ellipse(6.5, -3.5, 2.4, 3.0),
        ellipse(-6.0, -2.5, 2.6, 1.4),
    ],
    ponds: &[],
    paths: &[
        &[
            at(-10, 0),
            at(-7, 0),
            at(-4, -1),
            at(-1, -2),
            at(3, -1),
            at(6, 0),
            at(10, 0),
        ],
        &[at(0, 8), at(1, 6), at(3, 3), at(3, -1)],
    ],
    jetties: &[(East, 14), (West, 14), (North, 13)],
    landmarks: &[
        (Geode, at(-1, 1)),
        (Shards, at(1, 0)),
        (Shards, at(-3, 2)),
        (Geode, at(-3, -8)),
        (Pine, at(-7, 6)),
        (Pine, at(-4, 6)),
        (Pine, at(7, 5)),
        (Menhir, at(7, -7)),
    ],
    vault: Some(Vault {
        gate: at(-6, 2),
        lair: at(-4, 0),
    }),
    objects: &[solid_object("cache", "chest", at(6, -5))],
    random_props: &[
        (Pine, 4),
        (Boulder, 2),
        (SmallPine, 8),
        (Shards, 4),
        (Rock, 5),
        (Stump, 1),
    ],
    decal_percent: 10,
};
