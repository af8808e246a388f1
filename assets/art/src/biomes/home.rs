//! The island that never leaves, with a cottage, a lighthouse and four piers.

use super::{Biome, at, ellipse, solid_object};
use crate::Object;
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::{Cell, Side::*};

const LIGHTHOUSE_FOOT: Cell = at(6, 4);

pub const HOME: Biome = Biome {
    id: "home",
    theme: &themes::HOME,
    seed: 1,
    drifts: false,
    land: &[
        ellipse(0.0, 0.0, 9.5, 9.4),
        ellipse(5.5, 5.0, 3.4, 3.6),
        ellipse(-5.0, 4.0, 3.6, 4.0),
        ellipse(-5.0, -4.5, 3.8, 3.6),
        ellipse(5.0, -5.5, 3.6, 3.4),
    ],
    coves: &[],
    beach_width: 0.9,
    patches: &[
        ellipse(-5.0, 4.0, 2.6, 2.4),
        ellipse(5.0, 4.0, 2.0, 2.0),
        ellipse(-4.0, -4.0, 2.6, 2.0),
    ],
    ponds: &[],
    paths: &[
        &[at(-8, 0), at(9, 0)],
        &[at(-8, 1), at(9, 1)],
        &[at(0, -8), at(0, 9)],
        &[at(1, -8), at(1, 9)],
        &[at(-1, 2), at(2, 2), at(2, -1), at(-1, -1)],
        &[at(-4, 1), at(-4, 3), at(-3, 3), at(-3, 1)],
    ],
    jetties: &[(East, 16), (West, 16), (North, 16), (South, 16)],
    landmarks: &[
        (Cottage, at(-4, 3)),
        (Lighthouse, LIGHTHOUSE_FOOT),
        (Campfire, at(4, -4)),
        (Bench, at(3, -3)),
        (Bench, at(5, -3)),
        (Rowboat, at(5, -8)),
        (LeaningPalm, at(8, -5)),
        (Barrel, at(6, -4)),
        (Barrel, at(-7, 3)),
        (Blossom, at(3, 5)),
        (Oak, at(-7, -5)),
        (Cabbages, at(-5, -4)),
        (Cabbages, at(-4, -4)),
        (Cabbages, at(-3, -4)),
        (Pumpkins, at(-5, -5)),
        (Pumpkins, at(-4, -5)),
        (Pumpkins, at(-3, -5)),
        (Fence, at(-5, -6)),
        (Fence, at(-4, -6)),
        (Fence, at(-3, -6)),
        (Lamp, at(2, 2)),
        (Lamp, at(-2, -3)),
        (Signpost, at(7, -2)),
        (Bush, at(-2, 7)),
        (Bush, at(4, 3)),
        (Bush, at(2, -6)),
        (Rock, at(8, 3)),
        (Rock, at(-7, 6)),
        (Bush, at(-3, -7)),
    ],
    vault: None,
    objects: &[
        solid_object("workbench", "workbench", at(5, 2)),
        solid_object("herb_bed", "herb_bed", at(-4, -2)),
        Object {
            id: "lighthouse",
            kind: "lighthouse",
            cell: LIGHTHOUSE_FOOT,
            solid: false,
            lair: None,
        },
    ],
    random_props: &[],
    decal_percent: 55,
};
