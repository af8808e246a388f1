//! The Paint tab: strokes, their undo, stamps, jetties, objects and markers.

use crate::{
    assert_passes,
    scene::{layer, tile_at},
    user::{User, in_editor},
};
use driftlands::rules::{
    Cell, Side,
    defs::{Cells, paths},
};
use driftlands_pipeline::scaffold;
use driftlands_terrain::Tile;
use driftlands_tests::{Fixture, run};
use fyrox::{gui::message::KeyCode, scene::tilemap::TileDefinitionHandle};
use fyroxed_base::Editor;
use serde_json::json;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

// Of the sheet of `Fixture::write_own_sheet`.
const COLUMNS: u32 = 16;
const LAYERS: [&str; 6] = ["Surf", "Ground", "Roads", "Things", "Tops", "Docks"];
const COAST_WITH_LAND_TO_THE_WEST: Tile = 10;
pub const LAVA: Tile = 47;
const PINE_TRUNK: Tile = 68;
const PINE_TIP: Tile = 69;

/// Its land `volcano` is a draft that reaches seven cells east and west, and six north and south.
pub fn with_own_sheet() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    let line = format!("lands new volcano --draft --atlas {sheet}");
    run(fixture.root(), &line).ends_with(0);
    fixture
}

fn opens_paint_tab(user: &mut User) {
    user.clicks("volcano")
        .has_open("volcano")
        .clicks_exactly("Paint");
}

pub fn sheet_tile(tile: Tile) -> Option<TileDefinitionHandle> {
    Some(scaffold::tile_handle(tile, COLUMNS))
}

type AllTiles = BTreeMap<(&'static str, i32, i32), TileDefinitionHandle>;

fn all_tiles(editor: &Editor) -> AllTiles {
    let mut all = AllTiles::new();
    for name in LAYERS {
        for (at, tile) in layer(editor, name).tiles().unwrap().data_ref().iter() {
            all.insert((name, at.x, at.y), tile);
        }
    }
    all
}

/// Gives a step that asserts that the tiles are as they are now.
pub fn remembers_tiles(user: &mut User) -> impl FnOnce(&mut Editor) + use<> {
    let remembered = Rc::new(RefCell::new(AllTiles::new()));
    let to_fill = remembered.clone();
    user.then(move |editor| *to_fill.borrow_mut() = all_tiles(editor));
    move |editor| assert!(all_tiles(editor) == *remembered.borrow())
}

fn saved_cells(fixture: &Fixture) -> Cells {
    serde_json::from_value(fixture.json(&paths::cells("volcano"))).unwrap()
}

#[test]
fn a_stroke_draws_its_coast_and_is_one_undo() {
    let script = |user: &mut User| {
        opens_paint_tab(user);
        let is_as_before = remembers_tiles(user);
        user.clicks_exactly("Land")
            .drags_cells([6, 0], [12, 0])
            .then(|editor| {
                let has_ground = |&x: &i32| tile_at(editor, "Ground", x, 0).is_some();
                let tip = (0..20).rfind(has_ground).unwrap();
                assert!(tip >= 12 && (0..tip).all(|x| has_ground(&x)));
                assert!(tile_at(editor, "Surf", tip + 1, 0).is_some());
                assert_eq!(tile_at(editor, "Surf", 8, 0), None);
            });
        let is_as_painted = remembers_tiles(user);
        user.presses_ctrl(KeyCode::KeyZ).then(is_as_before);
        user.then(|editor| {
            let coast = sheet_tile(COAST_WITH_LAND_TO_THE_WEST);
            assert_eq!(tile_at(editor, "Surf", 8, 0), coast);
        });
        user.presses_ctrl(KeyCode::KeyY).then(is_as_painted);
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
    };
    let Some(fixture) = in_editor(with_own_sheet, script) else {
        return;
    };
    assert!(saved_cells(&fixture).walkable.contains(Cell::new(12, 0)));
}

#[test]
fn a_land_is_painted_stamped_marked_and_published_with_the_mouse() {
    let script = |user: &mut User| {
        opens_paint_tab(user);
        user.clicks_exactly("Lava")
            .drags_cells([1, -2], [3, -2])
            .clicks_exactly("Pine")
            .clicks_cell(-2, 2)
            .clicks_cell(12, 0)
            .then(|editor| {
                assert_eq!(tile_at(editor, "Ground", 2, -2), sheet_tile(LAVA));
                assert_eq!(tile_at(editor, "Things", -2, 2), sheet_tile(PINE_TRUNK));
                assert_eq!(tile_at(editor, "Tops", -2, 4), sheet_tile(PINE_TIP));
                assert_eq!(tile_at(editor, "Things", 12, 0), None);
            });
        user.clicks_exactly("Jetty").clicks_cell(-10, -2);
        user.clicks("Another kind")
            .types("chest")
            .presses(KeyCode::Enter)
            .clicks_cell(3, 3)
            .clicks_cell(-3, -3);
        user.clicks_exactly("Eraser").clicks_cell(-3, -3);

        // The lava has covered markers that the land came with.
        user.clicks_exactly("Findings").sees("Nothing is wrong");
        user.clicks_exactly("Paint")
            .clicks("Propose markers")
            .sees("Proposed");
        user.clicks("Publish").sees("Published volcano");
    };
    let Some(fixture) = in_editor(with_own_sheet, script) else {
        return;
    };
    let cells = saved_cells(&fixture);
    for (cell, is_walkable) in [([2, -2], false), ([-2, 2], false), ([-2, 4], true)] {
        assert_eq!(cells.walkable.contains(cell.into()), is_walkable);
    }
    let west_dock = cells.docks.iter().find(|dock| dock.side == Side::West);
    assert_eq!(west_dock.unwrap().cell, Cell::new(-10, -2));
    assert_eq!(
        fixture.json(&paths::cells("volcano"))["objects"],
        json!([{"id": "chest", "kind": "chest", "cell": [3, 3], "solid": true}])
    );
    assert_passes(&fixture);
}
