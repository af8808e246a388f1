//! What each brush and stamp does, and how much work that takes.

use crate::island::{Island, MEADOW, VOLCANO};
use driftlands_terrain::{
    Brush, BrushSize, Cell, FOREIGN_TILE, GROUND, Meaning, MemoryTiles, Painter, Point, Tile,
    Tiles, grid::FULL,
};

#[test]
fn the_coast_takes_its_tiles_from_the_sheets_own_layout() {
    let island = Island::square(VOLCANO, 3);
    let surf = |x, y| island.tiles.get("Surf", Cell::new(x, y));
    // East of the land, the two western corners touch it: mask 1 + 4, which is the sheet's tile 10.
    assert_eq!(surf(4, 0), Some(10));
    assert_eq!(surf(0, -4), Some(12));
    assert_eq!(surf(-4, 4), Some(7));
    assert_eq!([surf(0, 0), surf(5, 0)], [None, None]);
}

#[test]
fn new_land_grows_grass_behind_a_beach_and_water_cuts_a_new_beach() {
    let mut island = Island::square(MEADOW, 6);
    let is_grassy = |island: &Island, x, y| {
        matches!(
            island.meaning(GROUND, [x, y]),
            Some(Meaning::Terrain { .. })
        )
    };
    island.stroke(Brush::Land, [6, 0], [14, 0]);
    assert!(island.meaning(GROUND, [14, 0]).is_some());
    assert!(is_grassy(&island, 0, 0));

    island.stroke(Brush::Water, [0, 8], [0, 0]);
    assert_eq!(island.meaning(GROUND, [0, 0]), None);
    let shore = (-6..0).rfind(|&y| island.meaning(GROUND, [0, y]).is_some());
    let full_grass = Meaning::Terrain {
        index: island.terrain_index("Grass"),
        mask: FULL,
    };
    assert_ne!(
        island.meaning(GROUND, [0, shore.unwrap()]),
        Some(full_grass)
    );
}

#[test]
fn a_terrain_stays_on_the_land_and_replaces_its_rival() {
    let mut island = Island::square(VOLCANO, 7);
    let index = island.terrain_index("Lava");
    island.stroke(Brush::Terrain(index), [0, 0], [12, 0]);
    let lava = Meaning::Terrain { index, mask: FULL };
    assert_eq!(island.meaning(GROUND, [3, 0]), Some(lava));
    assert_eq!(island.meaning(GROUND, [10, 0]), None);
    assert!(island.terrains.solid_tiles().contains(&47));
}

#[test]
fn a_stamp_puts_each_part_on_its_layer_and_goes_whole() {
    let mut island = Island::square(VOLCANO, 7);
    assert!(island.stamp(0, Cell::new(2, 2)));
    assert_eq!(island.tiles.layer("Things"), [(Cell::new(2, 2), 68)]);
    let crown = [([1, 3], 70), ([2, 3], 71), ([2, 4], 69), ([3, 3], 72)];
    let crown = crown.map(|(cell, tile)| (Cell::from(cell), tile));
    assert_eq!(island.tiles.layer("Tops"), crown);
    assert!(!island.stamp(0, Cell::new(3, 2)), "the crowns overlap");
    assert!(!island.stamp(0, Cell::new(9, 0)), "it is in the sea");

    let mut erased = island.clone();
    erased.stroke(Brush::Eraser, [2, 4], [2, 4]);
    assert_eq!(erased.count(Meaning::Stamp), 0);
    island.stroke(Brush::Water, [2, 1], [2, 1]);
    assert_eq!(island.count(Meaning::Stamp), 0);
}

#[test]
fn brushes_spare_what_was_painted_by_hand() {
    let mut island = Island::square(VOLCANO, 7);
    let cell = Cell::new(1, 0);
    for layer in [GROUND, "Roads"] {
        island.tiles.set(layer, cell, Some(FOREIGN_TILE));
    }
    for index in 0..island.terrains.terrains.len() {
        island.stroke(Brush::Terrain(index), [-4, 0], [4, 0]);
    }
    island.stroke(Brush::Eraser, [-4, 0], [4, 0]);
    for layer in [GROUND, "Roads"] {
        assert_eq!(island.tiles.get(layer, cell), Some(FOREIGN_TILE));
    }
}

#[test]
fn a_point_at_no_real_place_paints_nothing() {
    let mut island = Island::square(VOLCANO, 3);
    let before = island.tiles.clone();
    for x in [f32::NAN, f32::INFINITY, 1e9] {
        let far = Point::new(x, 0.0);
        let mut painter = island.painter();
        painter.stroke(Brush::Land, BrushSize::Large, Point::default(), far);
    }
    assert_eq!(island.tiles, before);
}

/// Counts the tiles that are read.
struct Counted {
    tiles: MemoryTiles,
    reads: std::cell::Cell<usize>,
}

impl Tiles for Counted {
    fn get(&self, layer: &str, cell: Cell) -> Option<Tile> {
        self.reads.set(self.reads.get() + 1);
        self.tiles.get(layer, cell)
    }

    fn set(&mut self, layer: &str, cell: Cell, tile: Option<Tile>) {
        self.tiles.set(layer, cell, tile);
    }

    fn docks(&self) -> Vec<Cell> {
        self.tiles.docks()
    }

    fn set_dock(&mut self, cell: Cell, is_dock: bool) {
        self.tiles.set_dock(cell, is_dock);
    }
}

#[test]
fn a_stroke_reads_no_more_tiles_on_a_large_land_than_on_a_small_one() {
    let reads = |radius| {
        let island = Island::square(MEADOW, radius);
        let mut tiles = Counted {
            tiles: island.tiles,
            reads: 0.into(),
        };
        let mut painter = Painter {
            terrains: &island.terrains,
            tiles: &mut tiles,
            seed: 5,
        };
        for brush in [Brush::Water, Brush::Land, Brush::Terrain(0), Brush::Eraser] {
            painter.stroke(
                brush,
                BrushSize::Large,
                Point::default(),
                Point::new(4.0, 1.0),
            );
        }
        tiles.reads.get()
    };
    assert_eq!(reads(128), reads(32));
}
