//! Today's `executor` and `lands` on the files of the first release.

use crate::{
    compare::{assert_keeps, assert_same_run},
    v1_program::files::{self, frozen_json},
};
use driftlands_tests::run;
use serde_json::Value;
use std::fs;

#[test]
fn the_executor_resumes_its_save_from_the_packs_with_the_same_layouts_and_loot() {
    let project = files::packed_project();
    let line = "executor --headless --packs packs --save sample.save --identity identity.json \
                --speed 10 --cycles 2 --report report.json";
    run(project.path(), line).ends_with(0);
    let report = fs::read(project.path().join("report.json")).unwrap();
    let today: Value = serde_json::from_slice(&report).unwrap();
    assert_same_run(&today, &frozen_json("expected/report.json"));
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
