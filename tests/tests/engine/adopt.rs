//! `lands init`, `lands ship`, and the programs away from any checkout. Nothing here builds the engine again.

use crate::executor::is_zero;
use driftlands_tests::{Fixture, Running, command, run};
use std::process::Command;

fn text(fixture: &Fixture, file: &str) -> String {
    String::from_utf8(fixture.read(file)).unwrap()
}

#[test]
fn a_new_project_passes_check_and_its_game_docks_a_land() {
    let fixture = Fixture::empty();
    fixture.write("Mon-Île/.git/HEAD", "ref: refs/heads/main");
    run(
        fixture.root(),
        "lands init Mon-Île --driftlands https://example.invalid/driftlands.git",
    )
    .ends_with(0);
    assert_eq!(
        run(&fixture.path("Mon-Île"), "lands check --json")
            .ends_with(0)
            .json()["findings"],
        serde_json::json!([])
    );
    for (file, words) in [
        (
            "Cargo.toml",
            r#"driftlands = { git = "https://example.invalid/driftlands.git" }"#,
        ),
        ("game/Cargo.toml", r#"rules = { path = "../rules" }"#),
        ("executor/src/main.rs", "--headless"),
        ("game/Cargo.toml", "driftlands = { workspace = true }"),
        (
            "editor/Cargo.toml",
            "driftlands-editor = { workspace = true }",
        ),
        (
            "editor/src/main.rs",
            "let lands = driftlands_editor::LandsPlugin::new();",
        ),
        ("editor/src/main.rs", "editor.add_editor_plugin(lands);"),
        ("editor/src/main.rs", "data/lands/starter/land.rgs"),
        ("executor/src/main.rs", "driftlands::mount("),
        ("lands/src/main.rs", "lands_main()"),
        (".cargo/config.toml", "--package lands"),
    ] {
        assert!(
            text(&fixture, &format!("Mon-Île/{file}")).contains(words),
            "{file}"
        );
    }
    // The example is that game, built with this workspace.
    assert_eq!(
        text(&fixture, "Mon-Île/game/src/lib.rs"),
        include_str!("../../../editor/pipeline/templates/game/lib.rs")
    );
    let start = |arguments: &str| {
        let mut game = command("examples/own_game", &fixture.path("Mon-Île"));
        game.args(arguments.split_whitespace())
            .env("XDG_DATA_HOME", fixture.path("user"));
        Running::spawn(&mut game)
    };
    let mut host = start("--host 127.0.0.1:0 --speed 10");
    let invitation = host.line_with("invitation ");
    start(&format!("--join {invitation}")).line_with("starter LandActivated");
    host.line_with("starter LandActivated");
    assert!(
        fixture
            .files("user")
            .iter()
            .any(|(file, _)| file.ends_with("world.save"))
    );
}

#[test]
fn a_project_beside_a_checkout_gets_a_repository_of_its_own() {
    let fixture = Fixture::empty();
    fixture.write("checkout/.git/HEAD", "ref: refs/heads/main");
    let checkout = fixture.path("checkout");
    run(&checkout, "lands init ../game --driftlands file:///x").ends_with(0);
    assert!(text(&fixture, "game/.git/config").contains(r#"[merge "lands"]"#));
}

#[test]
fn init_refuses_a_folder_with_files_and_a_source_that_is_none() {
    let fixture = Fixture::empty();
    fixture.write("mine/notes.txt", "precious");
    assert!(
        run(fixture.root(), "lands init mine --driftlands file:///x")
            .ends_with(1)
            .stderr
            .contains("not empty")
    );
    assert!(
        run(fixture.root(), "lands init other")
            .ends_with(1)
            .stderr
            .contains("--driftlands")
    );
    assert_eq!(fixture.files("").len(), 1);
}

#[test]
fn a_shipped_folder_has_no_loose_land_and_plays_from_anywhere() {
    let project = Fixture::meadow();
    let out = Fixture::empty();
    let elsewhere = Fixture::empty();
    let ship = || {
        let mut lands = command("lands", project.root());
        lands
            .args(["ship", "--out"])
            .arg(out.root())
            .arg("--executor")
            .arg(command("executor", out.root()).get_program())
            .output()
            .unwrap()
    };
    assert!(ship().status.success() && ship().status.success());
    let listing = || [out.files("data"), out.files("packs")].concat();
    let before = listing();
    assert!(
        out.files("data/lands")
            .iter()
            .all(|(file, _)| file.extension().unwrap() == "json")
            && !out.path("data/markers").exists()
    );

    let mut game = Command::new(out.path("executor"));
    let ran = game
        .args("--headless --speed 10 --cycles 1 --report report.json".split(' '))
        .current_dir(elsewhere.root())
        .output()
        .unwrap();
    let report = elsewhere.json("report.json");
    assert!(
        ran.status.success()
            && is_zero(&report["ledger"])
            && report["knownTemplates"] == serde_json::json!(["meadow"]),
        "{report}"
    );
    assert!(report["ledgerPeak"]["landColliders"] == 1 && elsewhere.files("").len() == 1);

    project.paint("meadow", |land| land.tag = "");
    assert!(String::from_utf8_lossy(&ship().stderr).contains("prefab.tag") && listing() == before);
    assert!(
        run(project.root(), "lands ship --out .")
            .ends_with(1)
            .stderr
            .contains("not empty")
    );
    assert!(
        run(project.root(), "lands ship --out data/out")
            .ends_with(1)
            .stderr
            .contains("inside the project's data/")
    );
}

#[test]
fn with_no_project_the_game_plays_the_world_that_is_built_in() {
    let nowhere = Fixture::empty();
    let ran = run(nowhere.root(), "executor --headless --speed 40 --cycles 1").ends_with(0);
    assert!(
        ran.stderr.contains("sample world")
            && ran.stdout.contains("LandActivated")
            && nowhere.files("").is_empty()
    );
    assert!(
        run(nowhere.root(), "executor --headless --project .")
            .ends_with(1)
            .stderr
            .contains("config.missing")
    );
}
