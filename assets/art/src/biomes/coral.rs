//! An atoll: a ring of pink sand around a lagoon, which opens to the south-east.

use super::{Biome, Vault, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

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
    jetties: &[(East, 14), (West, 14), (North, 14), (South, 14)],
    landmarks: &[
        (Clam, at(0, 6)),
        (Palm, at(-7, 4)),
        (LeaningPalm, at(-4, 7)),
        (Palm, at(8, 6)),
        (LeaningPalm, at(8, 3)),
        (LeaningPalm, at(-7, -5)),
        (Palm, at(-4, -8)),
        (Rowboat, at(3, -9)),
        (Coral, at(-6, 1)),
        (Coral, at(-3, -5)),
        (Coral, at(7, -2)),
        (Coral, at(9, -5)),
        (Coral, at(2, -6)),
        (Coral, at(5, 3)),
        (Coral, at(-10, 5)),
        (Coral, at(-8, -8)),
        (Coral, at(4, 10)),
    ],
    vault: Some(Vault {
        gate: at(5, 6),
        lair: at(3, 5),
    }),
    objects: &[solid_object("cache", "chest", at(-8, 0))],
    random_props: &[(Bush, 5), (Coral, 1), (Rock, 4)],
    decal_percent: 22,
};
