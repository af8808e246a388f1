//! Today's `executor` and `lands` on the files of release 0.1.0.

use crate::{
    compare::{assert_keeps, assert_same_run},
    v2_files::{self, expected, player},
};
use driftlands::Project;
use driftlands_tests::run;
use serde_json::{Value, json};

/// Plays the sample game's save from the packs, and gives the report.
fn resume_sample(identity: &str, cycles: u32) -> Value {
    let project = v2_files::packed_project();
    let line = format!(
        "executor --headless --packs packs --save sample.save --identity {identity} \
         --speed 20 --cycles {cycles} --report report.json"
    );
    run(project.root(), &line).ends_with(0);
    project.json("report.json")
}

#[test]
fn the_executor_resumes_its_save() {
    assert_same_run(&resume_sample("identity.json", 2), &expected("report.json"));
}

#[test]
fn the_executor_gives_an_absent_player_their_inventory() {
    let players = &expected("sample.json")["world"]["players"];
    let inventory = &players[player("guest.json").0.to_string()]["inventory"];
    assert_eq!(&resume_sample("guest.json", 1)["inventory"], inventory);
}

#[test]
fn lands_gives_the_same_timetable_and_layout() {
    let project = v2_files::project();
    for (line, file) in [
        (
            "lands timetable --seed 7 --cycles 6 --json",
            "timetable.json",
        ),
        (
            "lands layout keep --seed 7 --socket 0 --cycle 1 --json",
            "layout.json",
        ),
    ] {
        let today = run(project.root(), line).ends_with(0).json();
        assert_keeps(&today, &expected(file), file);
    }
}

#[test]
fn lands_accepts_the_project_and_its_build() {
    let project = v2_files::project();
    run(project.root(), "lands budget --from packs").ends_with(0);
    run(project.root(), "lands check").ends_with(0);
}

#[test]
fn lands_undoes_a_publish_that_was_killed() {
    let project = v2_files::project();
    v2_files::copy("killed-publish", &project, ".lands-undo");
    run(project.root(), "lands check").ends_with(0);
    assert!(!project.path(".lands-undo").exists());
    assert!(project.path("data/lands/keep/draft.txt").exists());
    let pool = &project.json("data/land-dock.json")["pool"];
    assert_eq!(pool, &json!([{ "template": "starter", "weight": 1 }]));
}

#[test]
fn the_optional_keys_of_the_definitions_are_read() {
    let project = v2_files::project();
    v2_files::copy("optional-keys", &project, "data");
    let opened = Project::open(project.root()).unwrap();
    let config = opened.definitions().config();
    assert_eq!(config.relay.as_deref(), Some("https://relay.example.org"));
    assert_eq!(config.tile_pixels, 16);
    let template = &opened.definitions().land("keep").unwrap().template;
    assert_eq!(template.properties["music"].as_text(), Some("calm"));
    assert_eq!(template.properties["level"].as_number(), Some(3.0));
}
