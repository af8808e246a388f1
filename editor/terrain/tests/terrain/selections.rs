//! Moving, copying and deleting a part of an island, and flood fill.

use crate::island::{Island, MEADOW, VOLCANO};
use driftlands_terrain::{
    Brush, BrushSize, Cell, GROUND, Meaning, Selection, Tiles,
    grid::{Area, FULL},
};

const HOME: &str = include_str!("../../../../data/home/terrain.json");
const GARDEN: Area = Area {
    low: Cell::new(-11, -4),
    high: Cell::new(-2, 4),
};
const EAST: Cell = Cell::new(12, 0);

fn area(low: [i32; 2], high: [i32; 2]) -> Area {
    Area::around([low.into(), high.into()]).unwrap()
}

fn stamp(island: &mut Island, name: &str, foot: [i32; 2]) {
    let mut stamps = island.terrains.stamps.iter();
    let index = stamps.position(|stamp| stamp.name == name).unwrap();
    assert!(island.stamp(index, foot.into()));
}

fn paint(island: &mut Island, name: &str, from: [i32; 2], to: [i32; 2]) {
    island.stroke(Brush::Terrain(island.terrain_index(name)), from, to);
}

fn fill(island: &mut Island, brush: Brush, cell: Cell) {
    let at = cell.centre();
    island.painter().stroke(brush, BrushSize::Fill, at, at);
}

fn is_all(island: &Island, name: &str, layer: &str, cell: [i32; 2]) -> bool {
    let index = island.terrain_index(name);
    island.meaning(layer, cell) == Some(Meaning::Terrain { index, mask: FULL })
}

fn stamps_in(island: &mut Island, area: Area) -> Vec<String> {
    let stamps = island.painter().select_area(area).stamps;
    stamps.into_iter().map(|stamp| stamp.name).collect()
}

fn with_garden() -> Island {
    let mut island = Island::square(HOME, 16);
    paint(&mut island, "Path", [-8, -2], [-5, -2]);
    stamp(&mut island, "Cottage", [-7, 1]);
    stamp(&mut island, "Bush", [-3, -3]);
    island
}

/// Every tile agrees with its neighbours about their corners, and the coast is whole.
fn assert_healed(island: &mut Island) {
    let all = Area::of(Cell::default()).grown(45);
    let selection = island.painter().select_area(all);
    let piece = island.painter().copy(&selection);
    let mut redrawn = Island::square(HOME, 0);
    redrawn.tiles = Default::default();
    redrawn.terrains = island.terrains.clone();
    redrawn.painter().paste(&piece, Cell::default()).unwrap();
    for layer in &island.terrains.layers {
        for cell in all.cells() {
            let at = |it: &Island| it.meaning(layer, cell).filter(|&it| it != Meaning::Decal);
            assert_eq!(at(island), at(&redrawn), "{layer} {cell:?}");
        }
    }
}

#[test]
fn a_garden_moves_tile_for_tile_and_leaves_grass() {
    let mut island = with_garden();
    let before = island.clone();
    let selection = island.painter().select_area(GARDEN);
    island.painter().move_selection(&selection, EAST).unwrap();
    for cell in GARDEN.cells() {
        for layer in &island.terrains.layers {
            let moved = island.tiles.get(layer, cell + EAST);
            assert_eq!(moved, before.tiles.get(layer, cell), "{layer} {cell:?}");
            let left = island.meaning(layer, cell);
            assert!(layer == GROUND || matches!(left, None | Some(Meaning::Decal)));
        }
        let ground = island.meaning(GROUND, cell);
        assert!(matches!(ground, Some(Meaning::Terrain { .. })));
    }
    assert_healed(&mut island);
}

#[test]
fn any_move_heals_and_keeps_its_stamps() {
    for (x, y) in [(1, 0), (-7, 3), (-14, -13), (0, 20), (25, 1), (9, 2)] {
        let mut island = with_garden();
        paint(&mut island, "Pond", [-2, -7], [12, -4]);
        paint(&mut island, "Path", [-14, 0], [14, 5]);
        let stamp_tiles = island.count(Meaning::Stamp);
        let selection = island.painter().select_area(GARDEN);
        let offset = Cell::new(x, y);
        island.painter().move_selection(&selection, offset).unwrap();
        assert_eq!(island.count(Meaning::Stamp), stamp_tiles);
        assert_healed(&mut island);
    }
}

#[test]
fn a_rectangle_never_cuts_a_stamp() {
    let mut island = Island::square(MEADOW, 12);
    stamp(&mut island, "Oak", [0, 0]);
    let tiles = island.count(Meaning::Stamp);
    let crown = island.painter().select_area(area([-3, 1], [3, 4]));
    island.painter().delete(&crown);
    assert_eq!(island.count(Meaning::Stamp), tiles);
    let root = island.painter().select_area(area([0, -2], [3, 0]));
    island.painter().delete(&root);
    assert_eq!(island.count(Meaning::Stamp), 0);
}

#[test]
fn a_stamp_alone_needs_room() {
    let mut island = Island::square(VOLCANO, 7);
    stamp(&mut island, "Pine", [0, 0]);
    let pine = Selection {
        ground: None,
        stamps: Vec::from_iter(island.painter().select_stamp(Cell::new(0, 2))),
    };
    assert!(
        island
            .clone()
            .painter()
            .move_selection(&pine, EAST)
            .is_none()
    );
    let moved = island.painter().move_selection(&pine, Cell::new(1, 0));
    assert_eq!(moved.unwrap().selection.stamps[0].foot, Cell::new(1, 0));
    assert_eq!(island.count(Meaning::Stamp), 5);
}

#[test]
fn a_headland_goes_with_its_land() {
    let mut island = Island::square(MEADOW, 6);
    island.stroke(Brush::Land, [6, 0], [16, 0]);
    let headland = island.painter().select_area(area([10, -6], [22, 6]));
    let north = Cell::new(0, 15);
    island.painter().move_selection(&headland, north).unwrap();
    assert_eq!(island.meaning(GROUND, [14, 0]), None);
    assert!(island.meaning(GROUND, [14, 15]).is_some());
    assert_healed(&mut island);
}

#[test]
fn a_whole_island_moves_with_its_jetty() {
    let mut island = Island::square(MEADOW, 6);
    assert!(island.add_jetty(Cell::new(-10, 0)));
    let offset = Cell::new(2, 3);
    let docks = Vec::from_iter(island.tiles.docks().into_iter().map(|at| at + offset));
    let all = island.painter().select_area(area([-14, -10], [10, 10]));
    island.painter().move_selection(&all, offset).unwrap();
    assert_eq!(island.tiles.docks(), docks);
}

#[test]
fn other_art_is_matched_by_name() {
    let mut home = with_garden();
    let selection = home.painter().select_area(GARDEN);
    let piece = home.painter().copy(&selection);

    let mut meadow = Island::square(MEADOW, 16);
    stamp(&mut meadow, "Oak", [5, 0]);
    let pasted = meadow.painter().paste(&piece, EAST).unwrap();
    assert_eq!(pasted.unmatched, ["Cottage"]);
    assert_eq!(pasted.replaced, 1);
    assert_eq!(stamps_in(&mut meadow, GARDEN.moved(EAST)), ["Bush"]);
    let path = meadow.meaning("Detail", [5, -2]);
    assert!(matches!(path, Some(Meaning::Terrain { .. })));
    assert_healed(&mut meadow);

    let mut volcano = Island::square(VOLCANO, 16);
    let pasted = volcano.painter().paste(&piece, EAST).unwrap();
    assert!(pasted.unmatched.contains(&"Path".to_owned()));
}

#[test]
fn a_fill_stops_at_a_fence() {
    let mut island = Island::square(VOLCANO, 12);
    let fence = area([-4, -4], [4, 4]);
    fill(&mut island, Brush::Terrain(0), Cell::new(11, 0));
    for cell in fence.cells().filter(|&at| !fence.grown(-1).contains(at)) {
        island.tiles.set("Things", cell, Some(68));
    }
    let lava = Brush::Terrain(island.terrain_index("Lava"));
    fill(&mut island, lava, Cell::default());
    assert!(is_all(&island, "Lava", GROUND, [2, -2]));
    assert!(is_all(&island, "Moss", GROUND, [7, 0]));
}

#[test]
fn a_lake_is_filled_but_not_the_sea() {
    let mut island = Island::square(MEADOW, 12);
    island.stroke(Brush::Water, [-3, 0], [3, 0]);
    let before = island.tiles.clone();
    fill(&mut island, Brush::Land, Cell::new(20, 0));
    assert_eq!(island.tiles, before);
    fill(&mut island, Brush::Land, Cell::default());
    let mut cells = area([-12, -12], [12, 12]).cells();
    assert!(cells.all(|cell| island.meaning(GROUND, cell).is_some()));
}
