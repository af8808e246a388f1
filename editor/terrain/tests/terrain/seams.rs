//! No sequence of strokes leaves a seam: a corner that two of the tiles around it draw differently.

use crate::island::{Island, MEADOW, VOLCANO};
use driftlands_terrain::{
    Brush, BrushSize, Cell, GROUND, Meaning, Point, Tiles,
    grid::{Area, corners_of},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use std::collections::HashMap;

/// How far from the origin a stroke starts and ends, in cells.
const REACH: f32 = 12.0;

/// What one tile draws at its four corners. It is `None` if a deck hides the cell.
type Corners = Option<[Option<usize>; 4]>;

/// The first seam of `island`, in words.
pub fn find_seam(island: &Island) -> Option<String> {
    let mut seam = find_disagreement("the coast", |cell| coast_corners(island, cell));
    for terrain in &island.terrains.terrains {
        let layer = &terrain.layer;
        let corners = |cell| terrain_corners(island, layer, cell);
        seam = seam.or_else(|| find_disagreement(layer, corners));
    }
    seam
}

fn find_disagreement(what: &str, corners_at: impl Fn(Cell) -> Corners) -> Option<String> {
    let mut seen = HashMap::new();
    for cell in Area::of(Cell::default()).grown(REACH as i32 + 12).cells() {
        let Some(drawn) = corners_at(cell) else {
            continue;
        };
        for (corner, drawn) in corners_of(cell).into_iter().zip(drawn) {
            let first = *seen.entry(corner).or_insert(drawn);
            if first != drawn {
                return Some(format!("{what} at {corner:?}: {first:?} meets {drawn:?}"));
            }
        }
    }
    None
}

/// The tile of the land or the coast that is seen at `cell`, or would be without its deck.
fn surface(island: &Island, cell: Cell) -> Option<Meaning> {
    match island.meaning(GROUND, cell) {
        None | Some(Meaning::Deck) => island.meaning(&island.terrains.coast.layer, cell),
        ground => ground,
    }
}

fn by_mask(mask: u8, inside: Option<usize>, outside: Option<usize>) -> Corners {
    Some([1, 2, 4, 8].map(|bit| if mask & bit != 0 { inside } else { outside }))
}

/// Each corner's distance from the land, up to that of the open sea.
fn coast_corners(island: &Island, cell: Cell) -> Corners {
    match surface(island, cell) {
        None => Some([Some(island.terrains.coast.rings.len()); 4]),
        Some(Meaning::Coast { ring, mask }) => by_mask(mask, Some(ring), Some(ring + 1)),
        Some(_) => Some([Some(0); 4]),
    }
}

/// The index of the terrain that `layer` has at each corner.
fn terrain_corners(island: &Island, layer: &str, cell: Cell) -> Corners {
    let meaning = if layer == GROUND {
        surface(island, cell)
    } else if island.meaning(GROUND, cell) == Some(Meaning::Deck) {
        return None;
    } else {
        island.meaning(layer, cell)
    };
    match meaning {
        Some(Meaning::Terrain { index, mask }) => {
            by_mask(mask, Some(index), island.terrains.parent(index))
        }
        _ => Some([None; 4]),
    }
}

/// One use of a tool. `tool` is taken modulo the number of the sheet's tools.
#[derive(Clone, Debug)]
struct Step {
    tool: usize,
    size: BrushSize,
    from: Point,
    to: Point,
}

fn any_step() -> impl Strategy<Value = Step> {
    let point = || (-REACH..REACH, -REACH..REACH).prop_map(|(x, y)| Point::new(x, y));
    let sizes = vec![BrushSize::Small, BrushSize::Medium, BrushSize::Large];
    let parts = (0..1000_usize, prop::sample::select(sizes), point(), point());
    (parts, any::<bool>()).prop_map(|((tool, size, from, to), is_click)| Step {
        tool,
        size,
        from,
        to: if is_click { from } else { to },
    })
}

fn apply(island: &mut Island, step: &Step) {
    let mut brushes = vec![Brush::Land, Brush::Land, Brush::Water];
    brushes.extend([Brush::Bare, Brush::Eraser]);
    brushes.extend((0..island.terrains.terrains.len()).map(Brush::Terrain));
    let tool = step.tool % (brushes.len() + 3);
    if let Some(&brush) = brushes.get(tool) {
        let mut painter = island.painter();
        painter.stroke(brush, step.size, step.from, step.to);
    } else if tool == brushes.len() {
        island.add_jetty(step.from.cell());
    } else {
        island.stamp(step.tool % island.terrains.stamps.len(), step.from.cell());
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_sequence_of_strokes_leaves_a_seam(
        is_meadow: bool,
        steps in prop::collection::vec(any_step(), 1..25),
    ) {
        let mut island = Island::square(if is_meadow { MEADOW } else { VOLCANO }, 7);
        for step in &steps {
            apply(&mut island, step);
            prop_assert_eq!(find_seam(&island), None);
            for dock in island.tiles.docks() {
                prop_assert_eq!(island.meaning(GROUND, dock), Some(Meaning::Deck));
            }
        }
    }
}

#[test]
fn one_wrong_tile_is_found_as_a_seam() {
    let mut sound = Island::square(VOLCANO, 7);
    sound.stroke(Brush::Terrain(sound.terrain_index("Road")), [-4, 0], [4, 0]);
    assert_eq!(find_seam(&sound), None);
    for (layer, cell, tile) in [
        ("Surf", [8, 0], None),
        ("Surf", [8, 0], Some(1)),
        (GROUND, [7, 7], Some(31)),
        ("Roads", [0, 0], None),
    ] {
        let mut broken = sound.clone();
        broken.tiles.set(layer, cell.into(), tile);
        assert!(find_seam(&broken).is_some(), "{layer} {cell:?}");
    }
}
