//! A small, plain island, from which a designer's new land starts.

use super::{Biome, at, ellipse, solid_object};
use crate::props::Prop::*;
use crate::themes;
use driftlands_rules::Side::*;

pub const STARTER: Biome = Biome {
    id: "starter",
    theme: &themes::MEADOW,
    seed: 2,
    drifts: true,
    land: &[ellipse(0.0, 0.0, 7.4, 6.4)],
    coves: &[],
    beach_width: 1.0,
    patches: &[ellipse(-1.5, 1.5, 2.2, 1.6), ellipse(0.5, 0.0, 2.2, 1.6)],
    ponds: &[],
    paths: &[],
    jetties: &[(East, 9), (West, 9), (North, 8), (South, 8)],
    landmarks: &[(Bush, at(4, 3)), (Rock, at(-4, -3))],
    vault: None,
    objects: &[solid_object("chest", "chest", at(-3, 3))],
    random_props: &[],
    decal_percent: 16,
};
