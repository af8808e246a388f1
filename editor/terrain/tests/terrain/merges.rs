//! Two people's strokes on one island.

use crate::{
    island::{Island, MEADOW},
    seams::find_seam,
};
use driftlands_terrain::{Brush, Cell, GROUND, Meaning, Seam, Tiles, grid::Area};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

fn cells() -> impl Iterator<Item = Cell> {
    Area::of(Cell::default()).grown(20).cells()
}

fn merge(base: &Island, ours: &Island, theirs: &Island) -> (Island, Seam) {
    let mut merged = ours.clone();
    for layer in &base.terrains.layers {
        for cell in cells() {
            if ours.tiles.get(layer, cell) == base.tiles.get(layer, cell) {
                merged.tiles.set(layer, cell, theirs.tiles.get(layer, cell));
            }
        }
    }
    let sides = [ours.tiles.clone(), theirs.tiles.clone()];
    let seam = merged.painter().mend_seam(base.tiles.clone(), sides);
    (merged, seam)
}

fn clicked(base: &Island, brush: Brush, cell: [i32; 2]) -> Island {
    let mut island = base.clone();
    island.stroke(brush, cell, cell);
    island
}

#[test]
fn two_bays_side_by_side_share_a_coast() {
    let base = Island::square(MEADOW, 8);
    let ours = clicked(&base, Brush::Water, [8, 2]);
    let theirs = clicked(&base, Brush::Water, [8, -3]);
    let (merged, seam) = merge(&base, &ours, &theirs);
    assert_eq!(seam.contested, []);
    assert_eq!(find_seam(&merged), None);
    let is_land = |island: &Island, cell| island.tiles.get(GROUND, cell).is_some();
    for cell in cells() {
        let is_left = is_land(&ours, cell) && is_land(&theirs, cell);
        assert_eq!(is_land(&merged, cell), is_left, "{cell:?}");
    }
}

#[test]
fn a_path_in_the_other_sides_bay_is_contested() {
    let base = Island::square(MEADOW, 8);
    let path = clicked(&base, Brush::Terrain(base.terrain_index("Path")), [5, 0]);
    let bay = clicked(&base, Brush::Water, [5, 0]);
    assert_ne!(merge(&base, &path, &bay).1.contested, []);
}

#[test]
fn no_stamp_is_left_in_the_sea() {
    let base = Island::square(MEADOW, 8);
    let bay = clicked(&base, Brush::Water, [5, 0]);
    let mut tree = base.clone();
    assert!(tree.stamp(0, Cell::new(5, 0)));
    let (merged, seam) = merge(&base, &bay, &tree);
    assert_ne!(seam.contested, []);
    assert_eq!(merged.count(Meaning::Stamp), 0);

    let (merged, _) = merge(&base, &tree, &bay);
    assert_eq!(merged.count(Meaning::Stamp), tree.count(Meaning::Stamp));
    assert!(merged.tiles.get(GROUND, Cell::new(5, 0)).is_some());
    assert_eq!(find_seam(&merged), None);
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn merged_strokes_leave_no_seam(strokes in [(0..7_usize, 2..11, -5..5), (0..7_usize, 2..11, -5..5)]) {
        let base = Island::square(MEADOW, 8);
        let [ours, theirs] = strokes.map(|(tool, x, y)| {
            let terrain = Brush::Terrain(tool % base.terrains.terrains.len());
            let plain = [Brush::Land, Brush::Water, Brush::Bare];
            clicked(&base, plain.get(tool).copied().unwrap_or(terrain), [x, y])
        });
        prop_assert_eq!(find_seam(&merge(&base, &ours, &theirs).0), None);
    }
}
