//! What a click in the viewport selects, what a stroke does to markers, and a panel that holds still.

use crate::{
    assert_passes, paints,
    scene::{game_scene, layer, tile_at},
    user::{User, in_editor, near_centre},
};
use driftlands::rules::{
    Cell, Side,
    defs::{Cells, paths},
};
use driftlands_tests::Fixture;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{
        message::{ButtonState, KeyCode, MouseButton, OsEvent},
        test::UserInterfaceTestingExtension,
        text::Text,
    },
};
use fyroxed_base::Editor;
use serde_json::json;
use std::{cell::RefCell, rc::Rc};

/// The sample with only its meadow, which has chests at [7, 4] and [-5, -6], a gate at [-5, -7], a lair at
/// [-8, -8], and spawn points at [4, -3] and [6, 6].
pub fn sample() -> Fixture {
    with_first_lands(1)
}

fn with_first_lands(count: usize) -> Fixture {
    let fixture = Fixture::sample();
    let mut config = fixture.json(paths::CONFIG);
    config["pool"].as_array_mut().unwrap().truncate(count);
    fixture.write(paths::CONFIG, config.to_string());
    fixture.without_spare_lands()
}

pub fn opens_meadow(user: &mut User) -> &mut User {
    user.clicks("meadow").has_open("meadow")
}

fn selected(editor: &Editor) -> Vec<String> {
    let graph = &editor.engine.scenes[game_scene(editor).scene].graph;
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let nodes = selection.iter().flat_map(|selection| selection.nodes());
    let mut names: Vec<String> = nodes.map(|&node| graph[node].name_owned()).collect();
    names.sort();
    names
}

fn count(editor: &Editor, name: &str) -> usize {
    layer(editor, name)
        .tiles()
        .unwrap()
        .data_ref()
        .iter()
        .count()
}

fn saved_cells(fixture: &Fixture) -> Cells {
    serde_json::from_value(fixture.json(&paths::cells("meadow"))).unwrap()
}

/// Where the Lands panel shows just `words`.
fn place_of(editor: &Editor, words: &str) -> Option<Vector2<f32>> {
    let ui = editor.engine.user_interfaces.first();
    let (panel, _) = ui.find_by_name_from_root("DriftlandsLands")?;
    let (_, node) = ui.traverse_iter(panel).find(|(_, node)| {
        node.is_globally_visible() && node.cast::<Text>().is_some_and(|text| text.text() == words)
    })?;
    Some(near_centre(node))
}

#[test]
fn the_viewport_selects_objects_and_no_layer() {
    in_editor(sample, |user| {
        opens_meadow(user)
            .clicks_cell(7, 4)
            .then(|editor| assert_eq!(selected(editor), ["cache"]))
            .presses_ctrl(KeyCode::KeyZ)
            .then(|editor| assert_eq!(selected(editor), ["Ground"]))
            .clicks_tool("Select Object")
            .drags_cells([-10, -10], [2, 2])
            .then(|editor| {
                assert_eq!(selected(editor), ["gate", "hoard", "lair"]);
                assert!(!editor.scenes.current_scene_entry_ref().has_unsaved_changes);
            })
            .presses(KeyCode::Delete)
            .then(|editor| assert!(tile_at(editor, "Ground", 0, 0).is_some()))
            .clicks("Ground")
            .then(|editor| assert_eq!(selected(editor), ["Ground"]));
    });
}

#[test]
fn a_stroke_takes_its_markers_in_one_undo() {
    let script = |user: &mut User| {
        opens_meadow(user)
            .clicks_exactly("Paint")
            .clicks_exactly("Water")
            .clicks_cell(4, -3)
            .then(|editor| assert_eq!(tile_at(editor, "Spawns", 4, -3), None))
            .presses_ctrl(KeyCode::KeyZ)
            .then(|editor| {
                assert!(tile_at(editor, "Ground", 4, -3).is_some());
                assert_eq!(count(editor, "Spawns"), 8);
                assert_eq!(count(editor, "Candidates_deep"), 48);
            })
            .presses_ctrl(KeyCode::KeyY)
            .clicks_exactly("Pond")
            .drags_cells([-5, 3], [-3, 3])
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported");
    };
    let Some(fixture) = in_editor(sample, script) else {
        return;
    };
    assert!(!saved_cells(&fixture).walkable.contains(Cell::new(4, -3)));
    assert_passes(&fixture);
}

#[test]
fn a_marker_that_a_count_needs_moves() {
    let with_no_spare_spawn = || {
        let fixture = sample();
        let mut template = fixture.json(&paths::template("meadow"));
        template["enemies"]["count"] = json!(8);
        fixture.write(&paths::template("meadow"), template.to_string());
        fixture
    };
    let script = |user: &mut User| {
        opens_meadow(user)
            .clicks_exactly("Paint")
            .clicks_exactly("Water")
            .clicks_cell(4, -3)
            .clicks_exactly("chest")
            .clicks_cell(6, 6)
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported");
    };
    if let Some(fixture) = in_editor(with_no_spare_spawn, script) {
        assert_passes(&fixture);
    }
}

#[test]
fn erasing_one_tile_takes_its_dock() {
    let script = |user: &mut User| {
        paints(opens_meadow(user), "Ground", [0, 0]);
        user.clicks_tool("Erase")
            .clicks_cell(0, 13)
            .sees("The north dock is gone")
            .then(|editor| assert_eq!(count(editor, "Docks"), 9))
            .presses_ctrl(KeyCode::KeyZ)
            .then(|editor| assert_eq!(count(editor, "Docks"), 12))
            .presses_ctrl(KeyCode::KeyY)
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported");
    };
    if let Some(fixture) = in_editor(sample, script) {
        let docks = saved_cells(&fixture).docks;
        assert!(docks.iter().all(|dock| dock.side != Side::North));
    }
}

#[test]
fn a_click_in_the_tick_of_a_rebuild_counts() {
    in_editor(sample, |user| {
        user.until("the end of the check", |editor| {
            let (Some(_), Some(meadow)) = (place_of(editor, "ok"), place_of(editor, "meadow"))
            else {
                return false;
            };
            editor.engine.user_interfaces.first_mut().click(meadow);
            true
        })
        .has_open("meadow");
    });
}

#[test]
fn a_press_outlasts_a_rebuild() {
    let left_button = |editor: &mut Editor, state| {
        let button = MouseButton::Left;
        let ui = editor.engine.user_interfaces.first_mut();
        ui.process_os_event(&OsEvent::MouseInput { button, state });
    };
    let with_dunes = || with_first_lands(2);
    in_editor(with_dunes, |user| {
        opens_meadow(user)
            .then(|editor| {
                let all_lands = place_of(editor, "All lands").unwrap();
                editor.engine.user_interfaces.first_mut().click(all_lands);
            })
            .then(move |editor| {
                let position = place_of(editor, "dunes").unwrap();
                let ui = editor.engine.user_interfaces.first_mut();
                ui.process_os_event(&OsEvent::CursorMoved { position });
                left_button(editor, ButtonState::Pressed);
            });
        // The list says which lands are unsaved.
        user.then(|editor| editor.scenes.current_scene_entry_mut().has_unsaved_changes = true)
            .presses_ctrl(KeyCode::KeyZ)
            .then(move |editor| left_button(editor, ButtonState::Released))
            .has_open("dunes");
    });
}

/// Gives a step that asserts that `words` are where they are now.
fn remembers_place(user: &mut User, words: &'static str) -> impl FnOnce(&mut Editor) + use<> {
    let place = Rc::new(RefCell::new(None));
    let to_fill = place.clone();
    user.then(move |editor| *to_fill.borrow_mut() = place_of(editor, words));
    move |editor| assert_eq!(place_of(editor, words), Some(place.borrow().unwrap()))
}

#[test]
fn the_status_moves_no_tool() {
    in_editor(sample, |user| {
        opens_meadow(user).clicks_exactly("Paint");
        let tool_is_still = remembers_place(user, "Water");
        let tab_is_still = remembers_place(user, "Settings");
        user.clicks("Propose markers")
            .sees("Proposed")
            .then(tool_is_still);
        user.clicks("Check budget").then(tab_is_still);
    });
}
