//! Today's `executor` and `lands` on the files of the first release.

use crate::compare::{assert_keeps, assert_same_run};
use driftlands_tests::{Fixture, run};
use serde_json::Value;
use std::{fs, path::Path};

/// A copy of the project, with its packs, saves and identity, that a test may change.
pub fn project() -> Fixture {
    let copy = Fixture::empty();
    for (file, bytes) in Fixture::files_in(Path::new("released/v1/project")) {
        copy.write(file.to_str().unwrap(), bytes);
    }
    copy
}

pub fn expected(file: &str) -> Value {
    let bytes = fs::read(Path::new("released/v1/expected").join(file));
    serde_json::from_slice(&bytes.unwrap()).unwrap()
}

/// As [`project`], without the files that the pack holds, so that only the pack can supply them.
fn packed_project() -> Fixture {
    let copy = project();
    for entry in fs::read_dir(copy.path("data/lands/starter")).unwrap() {
        let file = entry.unwrap().path();
        if file.extension().unwrap() != "json" {
            fs::remove_file(file).unwrap();
        }
    }
    fs::remove_dir_all(copy.path("data/markers")).unwrap();
    copy
}

#[test]
fn the_executor_resumes_its_save_from_the_packs_with_the_same_layouts_and_loot() {
    let project = packed_project();
    let line = "executor --headless --packs packs --save sample.save --identity identity.json \
                --speed 10 --cycles 2 --report report.json";
    run(project.root(), line).ends_with(0);
    let report = fs::read(project.root().join("report.json")).unwrap();
    let today: Value = serde_json::from_slice(&report).unwrap();
    assert_same_run(&today, &expected("report.json"));
}

#[test]
fn lands_gives_the_same_timetable_and_layout() {
    let project = project();
    for (line, file) in [
        (
            "lands timetable --seed 7 --cycles 3 --json",
            "timetable.json",
        ),
        (
            "lands layout starter --seed 7 --socket 0 --cycle 1 --json",
            "layout.json",
        ),
    ] {
        let today = run(project.root(), line).ends_with(0).json();
        assert_keeps(&today, &expected(file), file);
    }
}

#[test]
fn lands_accepts_the_project_and_its_build() {
    let project = project();
    run(project.root(), "lands budget --from packs").ends_with(0);
    run(project.root(), "lands check").ends_with(0);
}
