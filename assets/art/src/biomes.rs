//! The plan of each island: its outline, its paths and what stands on it.

mod coral;
mod ember;
mod grove;
mod marsh;
mod tundra;

use crate::Cell;
use crate::props::Prop::{self, *};
use crate::themes::{self, Theme};

/// An ellipse in cells: its centre, then its radii.
pub type Blob = (f32, f32, f32, f32);

pub const EAST: Cell = (1, 0);
pub const WEST: Cell = (-1, 0);
pub const NORTH: Cell = (0, 1);
pub const SOUTH: Cell = (0, -1);

pub struct Biome {
    pub id: &'static str,
    pub theme: &'static Theme,
    pub seed: u32,
    /// Whether it drifts, and so has docks, spawns and candidates.
    pub drifts: bool,
    /// The land is all of `land` less all of `coves`. Keep it within 13 cells of both axes.
    pub land: &'static [Blob],
    pub coves: &'static [Blob],
    /// The usual width, in cells, of the base terrain along the coast.
    pub beach: f32,
    pub patches: &'static [Blob],
    pub ponds: &'static [Blob],
    /// Lines of cells, each of which stands for its south-west corner.
    pub paths: &'static [&'static [Cell]],
    /// The side of each jetty and how far along that axis it ends: two cells or more past all land.
    pub jetties: &'static [(Cell, i32)],
    /// Props placed by hand, by the middle of their bottom row.
    pub landmarks: &'static [(Prop, Cell)],
    /// Props strewn wherever they fit, and how many at most.
    pub strewn: &'static [(Prop, usize)],
    /// How many inland cells in a hundred have a decal.
    pub decals: i32,
}

pub const HOME: Biome = Biome {
    id: "home",
    theme: &themes::HOME,
    seed: 1,
    drifts: false,
    land: &[
        (0.0, 0.0, 9.5, 9.4),
        (5.5, 5.0, 3.4, 3.6),
        (-5.0, 4.0, 3.6, 4.0),
        (-5.0, -4.5, 3.8, 3.6),
        (5.0, -5.5, 3.6, 3.4),
    ],
    coves: &[],
    beach: 0.9,
    patches: &[
        (-5.0, 4.0, 2.6, 2.4),
        (5.0, 4.0, 2.0, 2.0),
        (-4.0, -4.0, 2.6, 2.0),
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
        (Lighthouse, (6, 4)),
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
    strewn: &[],
    decals: 55,
};

pub const STARTER: Biome = Biome {
    id: "starter",
    theme: &themes::MEADOW,
    seed: 2,
    drifts: true,
    land: &[(0.0, 0.0, 7.4, 6.4)],
    coves: &[],
    beach: 1.0,
    patches: &[(-1.5, 1.5, 2.2, 1.6), (0.5, 0.0, 2.2, 1.6)],
    ponds: &[],
    paths: &[],
    jetties: &[(EAST, 9), (WEST, 9), (NORTH, 8), (SOUTH, 8)],
    landmarks: &[(Bush, (4, 3)), (Rock, (-4, -3))],
    strewn: &[],
    decals: 16,
};

pub const LANDS: &[Biome] = &[
    Biome {
        id: "meadow",
        theme: &themes::MEADOW,
        seed: 3,
        drifts: true,
        land: &[
            (0.0, 0.0, 10.5, 9.5),
            (-6.0, 6.0, 6.3, 5.6),
            (6.5, -6.0, 5.8, 5.4),
            (4.0, 7.0, 5.5, 4.3),
            (-6.0, -6.0, 4.5, 4.3),
        ],
        coves: &[(11.0, 5.0, 3.2, 2.0), (-11.0, -3.8, 2.6, 1.5)],
        beach: 1.4,
        patches: &[
            (-6.0, 6.0, 4.4, 3.6),
            (6.5, -6.0, 3.6, 3.0),
            (-5.0, -5.0, 2.4, 2.4),
            (4.0, 8.0, 2.8, 1.6),
        ],
        ponds: &[(3.0, 4.0, 2.2, 1.5), (4.0, 2.5, 1.7, 1.2)],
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
        strewn: &[
            (Oak, 6),
            (Blossom, 1),
            (Boulder, 1),
            (Bush, 12),
            (Rock, 4),
            (Stump, 2),
            (Mushrooms, 2),
        ],
        decals: 34,
    },
    Biome {
        id: "dunes",
        theme: &themes::DUNES,
        seed: 4,
        drifts: true,
        land: &[
            (0.0, 0.0, 11.0, 8.5),
            (6.0, 5.5, 6.4, 5.0),
            (-6.0, -4.5, 6.4, 5.6),
            (-8.0, 6.5, 3.0, 4.0),
            (7.0, -7.5, 4.6, 2.9),
        ],
        coves: &[(-3.5, 8.6, 2.0, 2.5), (11.0, -4.0, 3.6, 1.6)],
        beach: 1.9,
        patches: &[(-4.8, -3.4, 4.3, 3.4)],
        ponds: &[(-5.5, -3.0, 1.7, 1.1), (-4.5, -4.0, 1.7, 1.1)],
        paths: &[
            &[(10, 0), (7, 0), (5, 2), (5, 6), (6, 6), (6, 2)],
            &[(5, 2), (2, 1), (1, -2), (1, -7)],
        ],
        jetties: &[(EAST, 14), (WEST, 14), (NORTH, 12), (SOUTH, 12)],
        landmarks: &[
            (Arch, (5, 6)),
            (Column, (3, 4)),
            (BrokenColumn, (7, 4)),
            (Column, (8, 6)),
            (BrokenColumn, (2, 6)),
            (Column, (8, 2)),
            (Palm, (-7, -1)),
            (LeaningPalm, (-3, -1)),
            (Palm, (-1, -6)),
            (LeaningPalm, (-9, -6)),
            (Reeds, (-5, -1)),
            (Reeds, (-7, -6)),
            (Bush, (-5, -7)),
            (Palm, (-8, 7)),
            (LeaningPalm, (8, -8)),
        ],
        strewn: &[(Boulder, 2), (Cactus, 6), (BarrelCactus, 5), (Rock, 4)],
        decals: 9,
    },
    Biome {
        id: "crag",
        theme: &themes::CRAG,
        seed: 5,
        drifts: true,
        land: &[
            (0.0, 1.0, 10.5, 8.0),
            (-6.5, 6.5, 5.0, 4.8),
            (7.0, 6.0, 5.2, 3.8),
            (-3.0, -7.0, 4.6, 5.4),
            (7.0, -5.0, 3.4, 4.8),
            (-8.5, -3.5, 3.5, 2.6),
        ],
        coves: &[(2.5, -8.5, 1.8, 3.8)],
        beach: 0.9,
        patches: &[
            (-6.0, 6.0, 4.0, 3.4),
            (6.0, 5.5, 4.0, 2.4),
            (-3.0, -7.0, 2.6, 3.0),
            (6.5, -3.5, 2.4, 3.0),
            (-6.0, -2.5, 2.6, 1.4),
        ],
        ponds: &[],
        paths: &[
            &[
                (-10, 0),
                (-7, 0),
                (-4, -1),
                (-1, -2),
                (3, -1),
                (6, 0),
                (10, 0),
            ],
            &[(0, 8), (1, 6), (3, 3), (3, -1)],
        ],
        jetties: &[(EAST, 14), (WEST, 14), (NORTH, 13)],
        landmarks: &[
            (Geode, (-1, 1)),
            (Shards, (1, 0)),
            (Shards, (-3, 2)),
            (Geode, (-3, -8)),
            (Pine, (-7, 6)),
            (Pine, (-4, 6)),
            (Pine, (7, 5)),
            (Menhir, (7, -7)),
        ],
        strewn: &[
            (Pine, 4),
            (Boulder, 2),
            (SmallPine, 8),
            (Shards, 4),
            (Rock, 5),
            (Stump, 1),
        ],
        decals: 10,
    },
    marsh::MARSH,
    tundra::TUNDRA,
    grove::GROVE,
    ember::EMBER,
    coral::CORAL,
];
