//! The Lands panel, by real clicks in the real editor.

mod art;
mod coop;
mod declared_kinds;
mod disk;
mod fyrox_editor;
mod import;
mod lands;
mod new_kind;
mod objects;
mod paint;
mod panel;
mod scene;
mod select;
mod sheets;
mod untouched;
mod user;
mod viewport;
mod world;

use driftlands::rules::Cell;
use driftlands_pipeline::scaffold::{Ids, LayerPlan};
use driftlands_tests::{Fixture, atlas, run};
use fyrox::{core::uuid::Uuid, gui::message::KeyCode};
use fyroxed_base::Message;
use serde_json::{Value, json};
use user::{User, in_editor, on_screen, texts};

fn read(file: &str) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

#[track_caller]
fn assert_passes(fixture: &Fixture) {
    let checked = run(fixture.root(), "lands check --json");
    assert_eq!(checked.json(), json!({"findings": []}));
}

fn paints(user: &mut User, layer: &'static str, like: [i32; 2]) {
    user.clicks(layer)
        .clicks_tool("Edit Tile Map")
        .clicks_tool("Pick tiles")
        .clicks_cell(like[0], like[1])
        .clicks_tool("Draw with");
}

#[test]
fn a_new_land_is_painted_mended_and_exported() {
    let script = |user: &mut User| {
        user.sees("No scene is open")
            .clicks("New land")
            .types("Reef")
            .clicks("Make it")
            .sees("cannot be an id");
        user.clicks("Back")
            .clicks("New land")
            .types("reef")
            .presses(KeyCode::Enter)
            .has_open("reef")
            .clicks("Findings")
            .sees("Nothing is wrong");
        user.then(|editor| {
            assert!(
                !editor.scenes.current_scene_entry_ref().has_unsaved_changes,
                "the overlay dirtied the scene"
            );
            std::fs::copy("data/lands/reef/cells.json", "as made.json").unwrap();
        });
        paints(user, "Candidates_shore", [-6, 2]);
        user.clicks_cell(-6, 0)
            .clicks_cell(-8, 6)
            .sees("cells.walkable at [-8, 6]")
            .sees("1 warning, unsaved");
        user.clicks("cells.walkable").then(|editor| {
            let middle = editor
                .scene_viewer
                .frame_bounds(editor.engine.user_interfaces.first())
                .center();
            assert!((on_screen(editor, Cell::new(-8, 6)).unwrap() - middle).norm() < 2.0);
        });
        user.clicks("Erase invalid markers")
            .sees("Nothing is wrong")
            .presses_ctrl(KeyCode::KeyZ)
            .sees("cells.walkable");
        user.presses_ctrl(KeyCode::KeyZ)
            .sees("Nothing is wrong")
            .clicks("Export cells")
            .sees("its cells exported");
    };
    let Some(fixture) = in_editor(Fixture::sample, script) else {
        return;
    };
    let shore = |file| {
        serde_json::from_value::<Vec<Cell>>(fixture.json(file)["candidates"]["shore"].clone())
            .unwrap()
    };
    let mut expected = [shore("as made.json"), vec![Cell::new(-6, 0)]].concat();
    expected.sort_by_key(|cell| (cell.y, cell.x));
    assert_eq!(shore("data/lands/reef/cells.json"), expected);
    assert!(
        !String::from_utf8(fixture.read("data/lands/reef/land.rgs"))
            .unwrap()
            .contains("Overlay")
    );
    assert_eq!(
        run(fixture.root(), "lands check --json")
            .ends_with(0)
            .json(),
        json!({"findings": []})
    );
}

#[test]
fn an_export_waits_for_a_locked_project_while_the_editor_goes_on() {
    in_editor(Fixture::sample, |user| {
        let (keep, held) = std::sync::mpsc::channel();
        user.clicks("New land")
            .types("reef")
            .presses(KeyCode::Enter)
            .has_open("reef")
            .then(move |_| {
                let lock = std::fs::File::create("target/lands/.edit.lock").unwrap();
                lock.lock().unwrap();
                keep.send(lock).unwrap();
            });
        user.clicks("Export cells")
            .sees("waiting for another command")
            .clicks("Cancel")
            .sees("Cancelled.");
        user.clicks("Export cells")
            .sees("waiting for another command")
            .then(move |_| drop(held))
            .sees("its cells exported");
    });
}

#[test]
fn the_budget_button_passes_and_fails() {
    let project = || {
        let fixture = Fixture::new(|_| {});
        fixture.paint("dunes", |land| land.atlas = atlas("noise", 2048, 1536));
        fixture
    };
    in_editor(project, |user| {
        user.clicks("Check budget")
            .sees("within the budget of 64.00 MB")
            .sees("dunes: 36.");
        user.then(|_| {
            let mut config = read("data/land-dock.json");
            config["landTemplateBudgetMB"] = 32.into();
            std::fs::write("data/land-dock.json", config.to_string()).unwrap();
        });
        user.clicks("Check budget")
            .sees("Over the budget of 32.00 MB: dunes.")
            .sees(", over budget")
            .sees("atlas.png 36.");
        user.then(|_| std::fs::remove_dir_all("target/lands").unwrap())
            .clicks("Check budget")
            .clicks("Cancel")
            .sees("Cancelled.");
    });
}

#[test]
fn shared_layers_are_unshared_with_undo_and_a_save_exports() {
    let project = || {
        let fixture = Fixture::meadow().without_spare_lands();
        let ids = Ids(Ids(Uuid::nil()).of("meadow"));
        fixture.paint("meadow", |land| {
            land.layers.push(LayerPlan {
                name: "Props".into(),
                ..land.layers[0].clone()
            });
            land.layer("Spawns").tiles.truncate(4);
        });
        fixture.replace(
            "data/lands/meadow/land.rgs",
            &ids.of("tiles Props").to_string(),
            &ids.of("tiles Ground").to_string(),
        );
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("meadow")
            .has_open("meadow")
            .sees("cells.stale")
            .sees("prefab.shared");
        let fixed = |user: &mut User| {
            _ = user.until("the fix", |editor| {
                !texts(editor)
                    .iter()
                    .any(|text| text.contains("prefab.shared"))
            });
        };
        fixed(user.clicks("Unshare layers"));
        fixed(
            user.presses_ctrl(KeyCode::KeyZ)
                .sees("prefab.shared")
                .presses_ctrl(KeyCode::KeyY),
        );
        user.clicks("Check budget")
            .sees("Unsaved edits are not counted: meadow");
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
    };
    let Some(fixture) = in_editor(project, script) else {
        return;
    };
    assert_passes(&fixture);
}

#[test]
fn settings_are_written_and_previewed_and_a_land_is_duplicated() {
    let script = |user: &mut User| {
        user.clicks("meadow").has_open("meadow").clicks("Settings");
        user.clicks_beside("Add a kind", 150.0)
            .types("eel")
            .presses(KeyCode::Enter);
        user.clicks_beside("Enemies", 150.0)
            .presses(KeyCode::End)
            .types("0")
            .presses(KeyCode::Enter);
        user.clicks("Findings")
            .sees("wants 30 enemies but has 8 spawn points");
        user.clicks("Preview")
            .sees("shore: 4 driftwood, 5 scatter")
            .clicks("Next cycle")
            .sees("enemies: 8");
        user.clicks("Duplicate")
            .types("twin")
            .clicks("Make it")
            .has_open("twin");
    };
    let Some(fixture) = in_editor(|| Fixture::meadow().without_spare_lands(), script) else {
        return;
    };
    let enemies = &fixture.json("data/lands/twin/template.json")["enemies"];
    assert_eq!(
        (&enemies["count"], &enemies["kinds"][2]),
        (&json!(30), &json!({"kind": "eel", "weight": 1}))
    );
    let findings = fixture.pipeline().check().unwrap();
    assert!(
        findings
            .iter()
            .all(|finding| finding.rule == "template.count" || !finding.is_error()),
        "{findings:#?}"
    );
}

#[test]
fn another_scene_and_a_broken_config_get_plain_messages() {
    in_editor(Fixture::meadow, |user| {
        user.then(|editor| editor.message_sender.send(Message::NewScene))
            .sees("This scene is not a land");
        user.then(|_| std::fs::write("data/land-dock.json", "{\"version\": 1,").unwrap());
        user.clicks("meadow")
            .sees("land-dock.json cannot be used")
            .sees("line 1");
    });
}
