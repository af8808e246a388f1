//! The island that never leaves, with a cottage, a lighthouse and four piers.

use super::{Biome, EAST, NORTH, SOUTH, WEST, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use crate::{Cell, Object};

const LIGHTHOUSE_FOOT: Cell = (6, 4);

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
        &[(-8, 0), (9, 0)],
        &[(-8, 1), (9, 1)],
        &[(0, -8), (0, 9)],
        &[(1, -8), (1, 9)],
        &[(-1, 2), (2, 2), (2, -1), (-1, -1)],
        &[(-4, 1), (-4, 3), (-3, 3), (-3, 1)],
    ],
    jetties: &[(EAST, 16), (WEST, 16), (NORTH, 16), (SOUTH, 16)],
    landmarks: &[
        (Cottage, (-4, 3)),
        (Lighthouse, LIGHTHOUSE_FOOT),
        (Campfire, (4, -4)),
        (Bench, (3, -3)),
        (Bench, (5, -3)),
        (Rowboat, (5, -8)),
        (LeaningPalm, (8, -5)),
        (Barrel, (6, -4)),
        (Barrel, (-7, 3)),
        (Blossom, (3, 5)),
        (Oak, (-7, -5)),
        (Cabbages, (-5, -4)),
        (Cabbages, (-4, -4)),
        (Cabbages, (-3, -4)),
        (Pumpkins, (-5, -5)),
        (Pumpkins, (-4, -5)),
        (Pumpkins, (-3, -5)),
        (Fence, (-5, -6)),
        (Fence, (-4, -6)),
        (Fence, (-3, -6)),
        (Lamp, (2, 2)),
        (Lamp, (-2, -3)),
        (Signpost, (7, -2)),
        (Bush, (-2, 7)),
        (Bush, (4, 3)),
        (Bush, (2, -6)),
        (Rock, (8, 3)),
        (Rock, (-7, 6)),
        (Bush, (-3, -7)),
    ],
    vault: None,
    objects: &[
        solid_object("workbench", "workbench", (5, 2)),
        solid_object("herb_bed", "herb_bed", (-4, -2)),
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
