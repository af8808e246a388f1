//! Builds and runs the programs and data that are frozen in `v1/`. `README.md` has the rule for them.
//!
//! This file may change. It keeps rustfmt and the lints away from the frozen code, and starts today's programs.

// The starter's editor and executor import the game by the name of its package.
extern crate self as my_game;
pub use starter_game::{Game, fyrox};

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen")]
#[path = "v1/program/mod.rs"]
mod program;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen")]
#[path = "v1/starter/game/src/lib.rs"]
mod starter_game;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v1/starter/editor/src/main.rs"]
mod starter_editor;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v1/starter/executor/src/main.rs"]
mod starter_executor;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v1/starter/lands/src/main.rs"]
mod starter_lands;

use driftlands_tests::{Fixture, Running, run};
use fyrox::engine::executor::Executor;
use program::files::{self, frozen, frozen_json};
use serde_json::Value;
use std::{env, fs, process::Command};

/// The hash of the path and the bytes of every file in `v1/`.
const V1_CHECKSUM: &str = "546e4f82422c72f4b866d840345c7ddc62543769ba4a04a4e3195f97cd857258";
/// Set in the child process that plays the starter game.
const IS_STARTER: &str = "DRIFTLANDS_TEST_STARTER";

#[test]
fn the_frozen_files_are_unchanged() {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in Fixture::files_in(&frozen("")) {
        let path = path.to_str().unwrap().replace('\\', "/");
        hasher.update(format!("{path} {}\n", bytes.len()).as_bytes());
        hasher.update(&bytes);
    }
    assert_eq!(
        hasher.finalize().to_string(),
        V1_CHECKSUM,
        "tests/released/v1 is never edited: restore it with git, and fix the library"
    );
}

/// The game plays the current folder and never returns, so this test runs itself again as a child process.
#[test]
fn the_starter_game_docks_a_land() {
    if env::var_os(IS_STARTER).is_some() {
        let mut executor = Executor::new(None);
        driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
        executor.add_plugin(Game::default());
        executor.run();
        return;
    }
    let project = files::project();
    let mut child = Command::new(env::current_exe().unwrap());
    child
        .args(["--exact", "the_starter_game_docks_a_land", "--nocapture"])
        .env(IS_STARTER, "1")
        .current_dir(project.path());
    Running::spawn(&mut child).line_with("starter LandActivated");
}

/// Requires all that `released` holds. A later release may add keys to an object.
#[track_caller]
fn assert_keeps(today: &Value, released: &Value, path: &str) {
    match released {
        Value::Object(fields) => {
            for (key, field) in fields {
                let path = format!("{path}.{key}");
                let Some(todays_field) = today.get(key) else {
                    panic!("{path} is gone");
                };
                assert_keeps(todays_field, field, &path);
            }
        }
        Value::Array(items) => {
            assert_eq!(today.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&today[index], item, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(today, released, "{path}"),
    }
}

/// The docking, the template and the layout of each land that a report saw activated.
fn activations(report: &Value) -> Vec<[&Value; 5]> {
    let mut activations = Vec::new();
    for event in report["events"].as_array().unwrap() {
        if event["event"] == "LandActivated" {
            let keys = ["socket", "cycle", "epoch", "template", "layoutHash"];
            activations.push(keys.map(|key| &event[key]));
        }
    }
    activations
}

#[test]
fn the_executor_resumes_its_save_from_the_packs_with_the_same_layouts_and_loot() {
    let project = files::packed_project();
    let line = "executor --headless --packs packs --save sample.save --identity identity.json \
                --speed 10 --cycles 2 --report report.json";
    run(project.path(), line).ends_with(0);
    let report = fs::read(project.path().join("report.json")).unwrap();
    let today: Value = serde_json::from_slice(&report).unwrap();

    let released = frozen_json("expected/report.json");
    assert_eq!(activations(&today), activations(&released));
    assert_eq!(today["inventory"], released["inventory"]);
    // The other values depend on how fast the machine is.
    for key in ["role", "seed", "knownTemplates", "ledger", "leaks", "fatal"] {
        assert_keeps(&today[key], &released[key], key);
    }
    for key in released.as_object().unwrap().keys() {
        assert!(today.get(key).is_some(), "{key} is gone");
    }
}

#[test]
fn lands_gives_the_same_timetable_and_layout() {
    let project = files::project();
    for (line, expected) in [
        (
            "lands timetable --seed 7 --cycles 3 --json",
            "expected/timetable.json",
        ),
        (
            "lands layout starter --seed 7 --socket 0 --cycle 1 --json",
            "expected/layout.json",
        ),
    ] {
        let today = run(project.path(), line).ends_with(0).json();
        assert_keeps(&today, &frozen_json(expected), expected);
    }
}

#[test]
fn lands_accepts_the_project_and_its_build() {
    let project = files::project();
    run(project.path(), "lands budget --from packs").ends_with(0);
    run(project.path(), "lands check").ends_with(0);
}
