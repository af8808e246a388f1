//! The Art tab: following a sheet, and another biome with its way back.

use crate::{
    paint::{sheet_tile, with_own_sheet},
    scene::{layer, tile_at},
    user::{User, in_editor},
};
use driftlands::rules::{
    Cell,
    defs::{Cells, paths},
};
use driftlands_tests::run;
use fyrox::{graph::SceneGraph, gui::message::KeyCode};
use fyroxed_base::{Editor, scene::GameScene};
use serde_json::{Value, json};
use std::fs;

fn add_post_to_the_sheet() {
    let file = "art/terrain.json";
    let mut terrains: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let part = json!({"layer": "Things", "at": [0, 0], "rows": [[79]], "solid": [79]});
    let stamps = terrains["stamps"].as_array_mut().unwrap();
    stamps.push(json!({"name": "Post", "parts": [part]}));
    fs::write(file, terrains.to_string()).unwrap();
}

#[test]
fn a_stamp_added_to_the_sheet_paints_and_blocks() {
    let script = |user: &mut User| {
        user.clicks("volcano").has_open("volcano");
        user.clicks_exactly("Art")
            .sees("It follows art/volcano.png");
        user.then(|_| add_post_to_the_sheet())
            .sees("Updated the art of volcano");
        user.clicks_exactly("Paint")
            .clicks_exactly("Post")
            .until("the tile set to be read again", |editor| {
                let set = layer(editor, "Things").tile_set().unwrap();
                let state = set.state();
                let tile = state
                    .data_ref()
                    .and_then(|set| set.get_tile_data(sheet_tile(79).unwrap().into()));
                tile.is_some_and(|tile| !tile.colliders.is_empty())
            })
            .clicks_cell(2, 2)
            .then(|editor| assert_eq!(tile_at(editor, "Things", 2, 2), sheet_tile(79)));
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
    };
    let Some(fixture) = in_editor(with_own_sheet, script) else {
        return;
    };
    let cells: Cells = serde_json::from_value(fixture.json(&paths::cells("volcano"))).unwrap();
    assert!(!cells.walkable.contains(Cell::new(2, 2)));
}

#[test]
fn another_biome_is_listed_first_and_can_be_taken_back() {
    let fixture = || {
        let fixture = with_own_sheet();
        run(fixture.root(), "lands new reef --draft").ends_with(0);
        fixture
    };
    let has_layer = |name: &'static str| {
        move |editor: &mut Editor| {
            let scene = editor
                .scenes
                .current_scene_controller_ref()
                .downcast_ref::<GameScene>();
            let graph = scene.map(|scene| &editor.engine.scenes[scene.scene].graph);
            graph.is_some_and(|graph| graph.find_by_name_from_root(name).is_some())
        }
    };
    let script = move |user: &mut User| {
        user.clicks("reef").has_open("reef").clicks_exactly("Art");
        user.clicks("As volcano")
            .sees("Grass becomes Moss")
            .sees("No match for")
            .until("the old layers", has_layer("Shore"));
        user.clicks("Repaint it")
            .until("the new layers", has_layer("Surf"));
        user.clicks("Go back")
            .until("the old layers", has_layer("Shore"));
    };
    in_editor(fixture, script);
}

#[test]
fn proposed_markers_keep_off_paths() {
    let script = |user: &mut User| {
        user.clicks("volcano").has_open("volcano");
        user.clicks_exactly("Paint").clicks_exactly("Road");
        user.drags_cells([-5, 0], [5, 0]);
        user.clicks("Propose markers").sees("Proposed");
        user.then(|editor| {
            for x in -4..=4 {
                assert!(tile_at(editor, "Roads", x, 0).is_some());
                for markers in ["Spawns", "Candidates_shore", "Candidates_inland"] {
                    assert_eq!(tile_at(editor, markers, x, 0), None);
                }
            }
        });
    };
    in_editor(with_own_sheet, script);
}
