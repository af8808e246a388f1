//! What `lands ship` puts in a shipment, and what a shipment does when it has lost a part.

use driftlands::{
    Project,
    net::{Identity, JoinCode},
};
use driftlands_tests::{Fixture, Running, command, run};
use serde_json::json;
use std::{fs, process::Command};

const SHIP: &str = "lands ship --out out --executor game";

fn project() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write("game", "a program");
    fixture
}

/// Has the project's `executor` built by the real cargo, after the Rust of `build_script`.
fn ship_with_cargo(fixture: &Fixture, build_script: &str) {
    let manifest = "[package]\nname = 'executor'\nedition = '2024'\n[workspace]";
    fixture.write("Cargo.toml", manifest);
    fixture.write("src/main.rs", "fn main() {}");
    fixture.write("build.rs", format!("fn main() {{ {build_script} }}"));
    let mut lands = command("lands", fixture.root());
    lands.args(["ship", "--out", "out"]);
    lands.env_remove("CARGO").env_remove("CARGO_TARGET_DIR");
    Running::spawn(&mut lands).wait().ends_with(0);
}

#[test]
fn a_checkout_during_the_build_does_not_ship() {
    let fixture = project();
    let config = fixture.read("data/land-dock.json");
    let checkout = r#"
        std::fs::write("data/land-dock.json", "<<<<<<< HEAD").unwrap();
        std::fs::remove_dir_all("data/lands").unwrap();
        std::fs::remove_dir_all("data/home").unwrap();"#;
    ship_with_cargo(&fixture, checkout);
    assert!(!fixture.path("data/home").exists());
    assert_eq!(fixture.read("out/data/land-dock.json"), config);
    run(
        fixture.root(),
        "executor --headless --project out --packs out/packs --speed 100 --cycles 1",
    )
    .ends_with(0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_that_is_built_has_no_symbols() {
    let fixture = project();
    ship_with_cargo(&fixture, "");
    let program = fixture.read("out/executor");
    let has = |section: &[u8]| program.windows(section.len()).any(|it| it == section);
    assert!(has(b".text") && !has(b".symtab"));
}

#[test]
fn private_files_stay_behind() {
    let fixture = project();
    Identity::open(fixture.path("data/me.dat")).unwrap();
    JoinCode::open(fixture.path("data/friends.txt")).unwrap();
    let save = fs::read("fixtures/v1/world.save").unwrap();
    fixture.write("data/slot1.bin", save);
    fixture.write("data/art/hero.png", "8BPS\0\x01");
    let by_name = [
        "data/home/home.rgs.bak",
        "data/identity.json",
        "data/land-dock.json.1",
        "data/town.tmx",
    ];
    for file in by_name.iter().chain(&["data/art/hero.png.meta"]) {
        fixture.write(file, "text");
    }
    fixture.write("data/home/import.json", "/home/author/map.tmx");

    let said = run(fixture.root(), &format!("{SHIP} --json")).ends_with(0);
    let left_out = json!([
        "data/art/hero.png",
        "data/friends.txt",
        "data/home/home.rgs.bak",
        "data/identity.json",
        "data/land-dock.json.1",
        "data/me.dat",
        "data/slot1.bin",
        "data/town.tmx",
    ]);
    assert_eq!(said.json()["leftOut"], left_out);
    for (file, _) in fixture.files("out/data") {
        let file = file.to_str().unwrap();
        let is_world = ["home", "land"].iter().any(|it| file.starts_with(it));
        assert!(
            is_world && !file.ends_with("bak") && !file.ends_with("import.json"),
            "{file}"
        );
    }
}

#[test]
fn a_file_that_nothing_refers_to_is_listed() {
    let fixture = project();
    fixture.write_sprite_kind("chest");
    fixture.write("data/dialogue.json", r#"{"secret": "under the mat"}"#);
    let said = run(fixture.root(), &format!("{SHIP} --json")).ends_with(0);
    assert_eq!(said.json()["unreferenced"], json!(["data/dialogue.json"]));
    assert!(fixture.path("out/data/dialogue.json").exists());
    Project::open_packed(fixture.path("out"), fixture.path("out/packs")).unwrap();
}

#[test]
fn a_shipment_that_has_lost_a_part_names_it() {
    let fixture = project();
    run(fixture.root(), SHIP).ends_with(0);
    let executor = command("executor", fixture.root());
    let program = fixture.path("out/executor");
    // A link saves copying the program, where both are on one drive.
    if fs::hard_link(executor.get_program(), &program).is_err() {
        fs::copy(executor.get_program(), &program).unwrap();
    }
    let assert_misses = |part: &str| {
        let elsewhere = Fixture::empty();
        let mut game = Command::new(&program);
        game.args(["--headless", "--speed", "100", "--cycles", "1"]);
        game.current_dir(elsewhere.root());
        let said = Running::spawn(&mut game).wait().ends_with(1).stderr;
        assert!(
            said.contains(&format!("{part}: ")) && !said.contains("sample"),
            "{said}"
        );
    };
    let move_to = |from: &str, to: &str| fs::rename(fixture.path(from), fixture.path(to)).unwrap();

    move_to("out/data", "lost");
    assert_misses("land-dock.json");
    move_to("lost", "out/data");
    move_to("out/packs", "lost");
    assert_misses("packs");
    fixture.remove("out/lands-manifest.json");
    assert_misses("packs");
}

const SHIP_SERVER: &str = "lands ship --server --out out --executor game";

#[test]
fn a_server_gets_only_the_definitions() {
    let fixture = project();
    fixture.edit_config(|config| config.project_id = Some("an-id".into()));
    fixture.write("data/lands/unfinished/draft.txt", "");
    run(fixture.root(), SHIP_SERVER).ends_with(0);
    let manifest = fixture.json("out/lands-manifest.json");
    assert_eq!(
        Vec::from_iter(manifest["files"].as_object().unwrap().keys()),
        [
            "data/home/cells.json",
            "data/land-dock.json",
            "data/lands/meadow/cells.json",
            "data/lands/meadow/template.json",
            "game",
        ]
    );
    assert!(!fixture.path("out/packs").exists());
}

#[test]
fn a_server_is_of_the_same_project_with_no_id_in_its_config() {
    let fixture = project();
    fixture.edit_config(|config| config.project_id = None);
    run(fixture.root(), SHIP_SERVER).ends_with(0);
    let shipped = Project::open_definitions(fixture.path("out")).unwrap();
    let source = Project::open(fixture.root()).unwrap();
    assert_eq!(shipped.stamp().id, source.stamp().id);
}

#[test]
fn a_server_and_a_game_never_replace_each_other() {
    for (first, second) in [(SHIP, SHIP_SERVER), (SHIP_SERVER, SHIP)] {
        let fixture = project();
        run(fixture.root(), first).ends_with(0);
        let before = fixture.files("out");
        let refused = run(fixture.root(), second).ends_with(1);
        assert!(refused.stderr.contains("a folder of its own"));
        assert!(fixture.files("out") == before);
        run(fixture.root(), first).ends_with(0);
    }
}

#[test]
fn a_project_with_no_server_is_told_what_to_add() {
    let fixture = project();
    let manifest = "[package]\nname = 'executor'\nedition = '2024'\n[workspace]";
    fixture.write("Cargo.toml", manifest);
    fixture.write("src/main.rs", "fn main() {}");
    let mut lands = command("lands", fixture.root());
    lands.args(["ship", "--server", "--out", "out"]);
    let refused = Running::spawn(lands.env_remove("CARGO")).wait();
    let said = refused.ends_with(1).stderr;
    assert!(said.contains("driftlands_server::run") && !fixture.path("out").exists());
}
