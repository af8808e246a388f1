//! Making, publishing, renaming, removing and recovering lands; the fix buttons; the list's statuses.

use crate::{
    assert_passes,
    user::{User, in_editor, listed, texts},
};
use driftlands::rules::{Cell, defs::paths};
use driftlands_tests::Fixture;
use fyrox::gui::message::KeyCode;
use serde_json::json;
use std::{fs, path::Path};

fn two_lands() -> Fixture {
    Fixture::new(|config| config.pool.truncate(2)).without_spare_lands()
}

/// As [`two_lands`], and the root of `dunes` has the wrong tag. Its fix is the tests' unsaved edit.
fn with_wrong_tag() -> Fixture {
    let fixture = two_lands();
    fixture.paint("dunes", |land| land.tag = "isle");
    fixture
}

/// Waits until the list's statuses are `expected`, in any order.
fn sees_statuses(user: &mut User, expected: [&'static str; 3]) {
    user.until(&format!("{expected:?}"), move |editor| {
        let texts = listed(editor);
        let shown = |status| texts.iter().filter(|text| *text == status).count();
        let wanted = |status| expected.iter().filter(|text| **text == status).count();
        expected
            .iter()
            .all(|status| shown(*status) == wanted(*status))
    });
}

fn edit_config(from: &str, to: &str) {
    let config = fs::read_to_string(paths::CONFIG).unwrap();
    assert!(config.contains(from), "{config}");
    fs::write(paths::CONFIG, config.replace(from, to)).unwrap();
}

#[test]
fn an_open_land_is_renamed_with_its_unsaved_edits_and_the_project_passes() {
    let script = |user: &mut User| {
        user.clicks("dunes")
            .has_open("dunes")
            .clicks("Set the tag")
            .sees("ok, unsaved");
        user.clicks("Rename")
            .types("meadow")
            .clicks("Rename it")
            .sees("already");
        user.clicks("Back")
            .clicks("Rename")
            .types("sands")
            .presses(KeyCode::Enter);
        user.has_open("sands")
            .sees("Renamed dunes to sands")
            .sees("ok, unsaved");
        user.presses_ctrl(KeyCode::KeyZ).sees("prefab.tag");
        user.presses_ctrl(KeyCode::KeyY).sees("Nothing is wrong");
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
        sees_statuses(user, ["ok"; 3]);
    };
    let Some(fixture) = in_editor(with_wrong_tag, script) else {
        return;
    };
    assert!(!fixture.path("data/lands/dunes").exists());
    assert_eq!(
        fixture.json(paths::CONFIG)["pool"][1],
        json!({"template": "sands", "weight": 3})
    );
    assert_passes(&fixture);
}

#[test]
fn a_land_is_removed_after_a_question_and_recovered_with_its_unsaved_edits() {
    let is_there = || Path::new("data/lands/dunes").exists();
    let script = |user: &mut User| {
        user.clicks("dunes")
            .has_open("dunes")
            .clicks("Set the tag")
            .sees("ok, unsaved");
        user.clicks("Remove")
            .sees("Take dunes out")
            .clicks("Back")
            .then(move |_| assert!(is_there()));
        user.clicks("Remove")
            .clicks("Remove it")
            .sees("Removed dunes")
            .sees("No scene is open");
        user.then(move |_| assert!(!is_there()));
        user.clicks("Bring it back")
            .has_open("dunes")
            .sees("Nothing is wrong");

        user.clicks("Remove")
            .clicks("Remove it")
            .sees("Removed dunes");
        user.clicks("meadow").has_open("meadow");
        user.clicks("Remove")
            .clicks("Remove it")
            .sees("The pool is empty")
            .clicks("Back");
        user.clicks("Recover").clicks("dunes").has_open("dunes");
    };
    let Some(fixture) = in_editor(with_wrong_tag, script) else {
        return;
    };
    assert_eq!(
        fixture.json(paths::CONFIG)["pool"][1],
        json!({"template": "dunes", "weight": 3})
    );
    assert_passes(&fixture);
}

#[test]
fn two_clicks_make_a_draft_which_is_published_once_it_is_sound() {
    let script = |user: &mut User| {
        user.clicks("New land")
            .clicks("Starter art")
            .has_open("land_1")
            .sees("Propose markers")
            .clicks("Findings")
            .sees("This is a draft");
        user.then(|_| {
            assert!(
                !fs::read_to_string(paths::CONFIG)
                    .unwrap()
                    .contains("land_1")
            );
            let file = paths::template("land_1");
            let template = fs::read_to_string(&file).unwrap();
            fs::write(file, template.replace("land/land_1", "land/other")).unwrap();
        });
        user.clicks("Publish")
            .sees("Not published")
            .sees("1 warning");
        user.clicks("Set the key").sees("Nothing is wrong");
        user.clicks("Publish").sees("Published land_1");
    };
    let Some(fixture) = in_editor(two_lands, script) else {
        return;
    };
    assert_eq!(fixture.json(paths::CONFIG)["pool"][2]["template"], "land_1");
    assert!(!fixture.path(&paths::draft("land_1")).exists());
    assert_passes(&fixture);
}

#[test]
fn a_land_that_cannot_be_opened_can_be_removed() {
    let project = || {
        let fixture = two_lands();
        fixture.write("data/lands/dunes/land.rgs", "garbage");
        fixture
    };
    let script = |user: &mut User| {
        user.sees("1 error")
            .clicks("dunes")
            .clicks("Remove dunes")
            .clicks("Remove it")
            .sees("Removed dunes");
    };
    if let Some(fixture) = in_editor(project, script) {
        assert_passes(&fixture);
    }
}

#[test]
fn each_fix_button_mends_its_finding() {
    let project = || {
        let fixture = two_lands();
        fixture.edit_template("dunes", |template| template.enemies.count = 0);
        fixture.paint("dunes", |land| {
            land.layer("Docks").name = "Dokcs".into();
            land.layers.retain(|layer| layer.name != "Spawns");
        });
        fixture.replace(
            "data/lands/dunes/land.rgs",
            "vec3f32:0; 0; -1.11",
            "vec3f32:0.5; 0; -1.11",
        );
        fixture.paint("meadow", |land| land.paint("Spawns", 0, [Cell::new(0, 0)]));
        fixture.replace(
            "data/lands/meadow/atlas.png.options",
            "magnification_filter: Nearest",
            "magnification_filter: Linear",
        );
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("dunes").has_open("dunes");
        for (button, rule) in [
            ("Call it Docks", "prefab.misspelt"),
            ("Add the layer", "prefab.layer"),
            ("Reset the layer", "prefab.transform"),
        ] {
            mends(user, button, rule);
        }
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
        user.clicks("meadow").has_open("meadow");
        mends(user, "Set to Nearest", "atlas.filter");
        mends(user, "Export it", "cells.stale");
    };
    if let Some(fixture) = in_editor(project, script) {
        assert_passes(&fixture);
    }
}

fn mends(user: &mut User, button: &'static str, rule: &'static str) {
    user.sees(rule).clicks(button).until(rule, move |editor| {
        !texts(editor).iter().any(|text| text.starts_with(rule))
    });
}

#[test]
fn the_list_agrees_with_the_check_as_the_config_changes() {
    in_editor(two_lands, |user| {
        sees_statuses(user, ["ok"; 3]);
        user.then(|_| edit_config("[0, -12]", "[0, -11]"));
        sees_statuses(user, ["1 error", "ok", "ok"]);
        user.clicks("home")
            .sees("world.anchor at")
            .sees("of the south pier");
        sees_statuses(user, ["1 error", "ok", "ok"]);

        // The lands are closed, and their layers are now for a band that is gone.
        user.then(|_| {
            edit_config("[0, -11]", "[0, -12]");
            edit_config("\"inland\"", "\"upland_meadows\"");
        });
        sees_statuses(user, ["ok", "3 errors", "3 errors"]);
    });
}

#[test]
fn opening_a_project_pins_its_id() {
    let with_no_id = || {
        let fixture = Fixture::sample();
        fixture.edit_config(|config| config.project_id = None);
        fixture
    };
    let Some(fixture) = in_editor(with_no_id, |user| {
        user.sees("No scene is open");
    }) else {
        return;
    };
    assert_eq!(
        fixture.json(paths::CONFIG)["projectId"],
        "432aca10-b34c-4476-9148-6bd0e0c1ac0c"
    );
}

#[test]
fn the_settings_tab_refuses_to_pool_a_land_that_fits_no_pier() {
    let project = || {
        let fixture = two_lands();
        fixture.edit_config(|config| config.pool.truncate(1));
        fixture.paint("dunes", |land| land.layer("Docks").tiles.clear());
        fixture.export();
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("dunes").has_open("dunes").clicks("Settings");
        user.clicks("In the pool")
            .sees("Not changed.")
            .sees("Pool weight");
    };
    if let Some(fixture) = in_editor(project, script) {
        let config = fixture.json(paths::CONFIG);
        assert_eq!(config["pool"].as_array().unwrap().len(), 1);
    }
}
