//! An atoll: a ring of pink sand around a lagoon, which opens to the south-east.

use super::{Biome, EAST, NORTH, SOUTH, Vault, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;

pub const CORAL: Biome = Biome {
    id: "coral",
    theme: &themes::CORAL,
    seed: 10,
    drifts: true,
    land: &[ellipse(0.0, 0.0, 12.4, 12.4)],
    coves: &[
        ellipse(0.0, 0.0, 4.7, 4.5),
        ellipse(4.0, -4.0, 2.4, 2.4),
        ellipse(6.5, -6.5, 2.0, 2.0),
        ellipse(8.8, -8.8, 2.8, 2.8),
    ],
    beach_width: 1.0,
    patches: &[
        ellipse(-6.0, 5.5, 3.6, 3.6),
        ellipse(5.5, 6.0, 3.6, 3.0),
        ellipse(-6.5, -5.5, 3.0, 3.4),
    ],
    ponds: &[],
    paths: &[],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 14), (SOUTH, 14)],
    landmarks: &[
        (Clam, (0, 6)),
        (Palm, (-7, 4)),
        (LeaningPalm, (-4, 7)),
        (Palm, (8, 6)),
        (LeaningPalm, (8, 3)),
        (LeaningPalm, (-7, -5)),
        (Palm, (-4, -8)),
        (Rowboat, (3, -9)),
        (Coral, (-6, 1)),
        (Coral, (-3, -5)),
        (Coral, (7, -2)),
        (Coral, (9, -5)),
        (Coral, (2, -6)),
        (Coral, (5, 3)),
        (Coral, (-10, 5)),
        (Coral, (-8, -8)),
        (Coral, (4, 10)),
    ],
    vault: Some(Vault {
        gate: (5, 6),
        lair: (3, 5),
    }),
    objects: &[solid_object("cache", "chest", (-8, 0))],
    random_props: &[(Bush, 5), (Coral, 1), (Rock, 4)],
    decal_percent: 22,
};
