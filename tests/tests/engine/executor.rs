//! The real game, headless.

use crate::WHOLE;
use driftlands_tests::{Fixture, Running, command, run};
use serde_json::{Value, json};

pub fn story(report: &Value, socket: u8, cycle: u64) -> Vec<&str> {
    let events = report["events"].as_array().unwrap().iter();
    events
        .filter(|event| event["socket"] == socket && event["cycle"] == cycle)
        .map(|event| event["event"].as_str().unwrap())
        .collect()
}

pub fn is_zero(ledger: &Value) -> bool {
    ledger
        .as_object()
        .is_some_and(|counts| counts.len() == 11 && counts.values().all(|count| count == 0))
}

#[test]
fn a_bot_plays_the_sample_world_and_changes_no_file() {
    let fixture = Fixture::sample();
    let elsewhere = Fixture::empty();
    let before = fixture.files("");
    let mut game = command("executor", elsewhere.root());
    game.args(
        "--headless --bot --seed 1 --speed 20 --cycles 2 --report report.json --project".split(' '),
    )
    .arg(fixture.root());
    assert!(game.output().unwrap().status.success());
    let report = elsewhere.json("report.json");
    for socket in 0..4 {
        assert_eq!(
            [story(&report, socket, 0), story(&report, socket, 1)],
            [WHOLE; 2]
        );
    }
    assert!(
        is_zero(&report["ledger"]) && report["ledgerPeak"]["landColliders"] != 0,
        "{report}"
    );
    assert_eq!(
        (&report["seed"], &report["fatal"]),
        (&json!("1"), &Value::Null)
    );
    assert!(fixture.files("") == before && elsewhere.files("").len() == 1);

    let activated = report["events"]
        .as_array()
        .unwrap()
        .iter()
        .find(|event| event["event"] == "LandActivated")
        .unwrap();
    let line = format!(
        "lands layout {} --seed 1 --socket {} --cycle 0 --json",
        activated["template"].as_str().unwrap(),
        activated["socket"]
    );
    assert_eq!(
        run(fixture.root(), &line).json()["layoutHash"],
        activated["layoutHash"]
    );
}

#[test]
fn a_fatal_condition_exits_with_1_and_is_in_the_report() {
    type Damage = fn(&Fixture);
    let cases: [(Damage, &str); 3] = [
        (
            |fixture| fixture.remove("data/lands/meadow/land.rgs"),
            "ldu.catalog",
        ),
        (
            |fixture| fixture.write("data/lands/meadow/atlas.png", "no picture"),
            "meadow/atlas.png",
        ),
        (
            |fixture| fixture.write("data/land-dock.json", "{\n  \"version\": 1,,"),
            "line 2 column 16",
        ),
    ];
    for (damage, named) in cases {
        let fixture = Fixture::meadow();
        damage(&fixture);
        let ran = run(fixture.root(), "executor --headless --report report.json").ends_with(1);
        let report = fixture.json("report.json");
        assert!(
            ran.stderr.contains(named) && report["fatal"].as_str().unwrap().contains(named),
            "{ran:?}"
        );
        assert!(is_zero(&report["ledger"]));
    }
}

#[test]
fn ctrl_c_ends_the_session_cleanly() {
    let fixture = Fixture::meadow();
    let mut game = Running::start(
        fixture.root(),
        "executor --headless --speed 4 --report report.json",
    );
    game.line_with("LandActivated");
    game.stop().ends_with(0);
    let report = fixture.json("report.json");
    assert!(
        is_zero(&report["ledger"]) && story(&report, 0, 0).ends_with(&["LandTornDown", "Released"]),
        "{report}"
    );
}

#[test]
fn wrong_usage_exits_with_2_and_no_display_is_named() {
    let fixture = Fixture::meadow();
    for line in [
        "executor --speed 0",
        "executor --cycles 0",
        "executor --seed -1",
        "executor --fly",
    ] {
        run(fixture.root(), line).ends_with(2);
    }
    assert!(
        run(fixture.root(), "executor --solo")
            .ends_with(1)
            .stderr
            .contains("--headless")
    );
}

#[test]
fn the_editors_play_button_docks_that_land_at_once() {
    let fixture = Fixture::new(|config| config.pool.truncate(1));
    fixture.write(
        "data/lands/dunes/template.json",
        "another land's mistakes do not matter",
    );
    let line = "executor --headless --speed 10 --cycles 1 --report report.json --override-scene data/lands/crag/land.rgs";
    run(fixture.root(), line).ends_with(0);
    let report = fixture.json("report.json");
    let spawned = &report["events"][1];
    assert_eq!(
        (&spawned["event"], &spawned["template"], &spawned["timeMs"]),
        (&json!("LandNetSpawned"), &json!("crag"), &json!(0))
    );
    assert_eq!(report["knownTemplates"], json!(["crag"]));
}
