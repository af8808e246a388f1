//! The window in which a sheet is set up.

use crate::{
    assert_passes,
    scene::tile_at,
    user::{User, in_editor},
};
use driftlands_pipeline::scaffold;
use driftlands_tests::Fixture;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::message::{ButtonState, KeyCode, MouseButton, OsEvent},
};
use image::{Rgba, RgbaImage};
use serde_json::json;

const COLUMNS: u32 = 6;

/// A sheet of 16 px tiles, in `data/` where it cannot stay: a block of RPG Maker, a tree and sand.
fn with_small_sheet() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = RgbaImage::from_fn(COLUMNS * 16, 48, |x, _| match x / 16 {
        0 | 1 => Rgba([40, 160, 60, 255]),
        2 | 3 => Rgba([90, 60, 30, 255]),
        _ => Rgba([220, 200, 120, 255]),
    });
    fixture.write("data/isle.png", scaffold::png(&sheet));
    fixture
}

fn drags_tiles(user: &mut User, from: [u8; 2], to: [u8; 2]) {
    for (tile, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
        user.until("the sheet's picture", move |editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            let Some((_, picture)) = ui.find_by_name_from_root("DriftlandsSheet") else {
                return false;
            };
            let bounds = picture.screen_bounds();
            let tiles = Vector2::from(tile).cast::<f32>() + Vector2::new(0.4, 0.5);
            let position = bounds.position + tiles * bounds.w() / COLUMNS as f32;
            let button = MouseButton::Left;
            ui.process_os_event(&OsEvent::CursorMoved { position });
            ui.process_os_event(&OsEvent::MouseInput { button, state });
            true
        });
    }
}

#[test]
fn a_sheet_is_set_up_with_the_mouse() {
    let fixture = in_editor(with_small_sheet, |user| {
        user.clicks("New land")
            .types("isle")
            .clicks_beside("Or your own sheet", 160.0)
            .types("data/isle.png")
            .clicks("Make it")
            .clicks_exactly("16 px");
        drags_tiles(user, [5, 0], [5, 0]);
        user.clicks_exactly("A terrain").clicks_exactly("RPG Maker");
        drags_tiles(user, [0, 0], [0, 0]);
        user.clicks_beside("Its name", 160.0)
            .types("Moss")
            .clicks_exactly("A stamp");
        drags_tiles(user, [2, 0], [3, 1]);
        drags_tiles(user, [2, 1], [2, 1]);
        drags_tiles(user, [3, 1], [3, 1]);
        user.presses_ctrl(KeyCode::KeyZ)
            .clicks_exactly("Make the land")
            .has_open("isle")
            .clicks_exactly("Art")
            .clicks_exactly("Edit sheet")
            .sees("Save the sheet");
        drags_tiles(user, [2, 2], [3, 2]);
        drags_tiles(user, [4, 2], [4, 2]);
        user.clicks_exactly("Undo")
            .clicks_exactly("Save the sheet")
            .clicks_exactly("Paint")
            .clicks_exactly("Stamp 2")
            .clicks_cell(0, 0)
            .until("the new stamp", |editor| {
                tile_at(editor, "Props", 0, 0).is_some()
            });
    });
    let Some(fixture) = fixture else { return };
    let setup = fixture.json("art/isle/terrain.json");
    assert_eq!(setup["stamps"][0]["solid"], json!([[2, 1]]));
    let terrains = fixture.json("data/lands/isle/terrain.json");
    assert_eq!(terrains["terrains"][0]["name"], "Moss");
    assert_eq!(terrains["stamps"].as_array().unwrap().len(), 2);
    assert_passes(&fixture);
}
