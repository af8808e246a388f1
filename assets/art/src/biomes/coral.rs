//! An atoll: a ring of pink sand around a lagoon, which opens to the south-east.

use super::{Biome, EAST, NORTH, SOUTH, WEST};
use crate::props::Prop::*;
use crate::themes;

pub const CORAL: Biome = Biome {
    id: "coral",
    theme: &themes::CORAL,
    seed: 10,
    drifts: true,
    land: &[(0.0, 0.0, 12.4, 12.4)],
    coves: &[
        (0.0, 0.0, 4.7, 4.5),
        (4.0, -4.0, 2.4, 2.4),
        (6.5, -6.5, 2.0, 2.0),
        (8.8, -8.8, 2.8, 2.8),
    ],
    beach: 1.0,
    patches: &[
        (-6.0, 5.5, 3.6, 3.6),
        (5.5, 6.0, 3.6, 3.0),
        (-6.5, -5.5, 3.0, 3.4),
    ],
    ponds: &[],
    paths: &[],
    jetties: &[(EAST, 14), (WEST, 14), (NORTH, 14), (SOUTH, 14)],
    landmarks: &[
        (Clam, (0, 6)),
        (Palm, (-7, 4)),
        (LeaningPalm, (-4, 7)),
        (Palm, (5, 6)),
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
    strewn: &[(Bush, 5), (Coral, 1), (Rock, 4)],
    decals: 22,
};
