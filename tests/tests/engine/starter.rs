//! The project that `lands init` makes. `examples/own_game` is its game with no window, and
//! `examples/own_server` its server.
// Only there does a variable choose the user's data folder.
#![cfg(target_os = "linux")]

// Here it plays the sample's content. `its_own_test_passes` runs it on a new project's.
#[path = "../../../editor/pipeline/templates/rules/play.rs"]
mod own_test;

use driftlands_project::ForProject;
use driftlands_rules::{
    harness::{Harness, MachineId},
    prelude::*,
};
use driftlands_tests::{Fixture, Running, command, run};
use rules::{LOOT, Rules, WOUNDS};
use std::{env, ffi::OsStr, path::PathBuf, process::Command, sync::LazyLock};

/// `lands init` draws its art for seconds, so it runs once.
static FILES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let fixture = Fixture::empty();
    run(fixture.root(), "lands init . --driftlands file:///x").ends_with(0);
    fixture.files("")
});

fn new_project() -> Fixture {
    let fixture = Fixture::empty();
    for (path, bytes) in &*FILES {
        fixture.write(path.to_str().unwrap(), bytes);
    }
    fixture
}

fn start(project: &Fixture, user: &Fixture, arguments: &str) -> Running {
    let mut game = command("examples/own_game", project.root());
    game.args(arguments.split(' '))
        .env("XDG_DATA_HOME", user.root());
    Running::spawn(&mut game)
}

const HOST: MachineId = MachineId::HOST;
const PLAYER: PlayerId = PlayerId(1);

/// The starter's rules on the harness, just after its land has docked.
fn docked(project: &Fixture) -> Harness<Rules> {
    let options = HostOptions::new(1, Some(PLAYER));
    let mut play = Harness::for_project(project.root(), Rules, &options);
    play.run_until(5_100);
    play
}

fn world(play: &Harness<Rules>) -> &World {
    play.machine(HOST).world()
}

/// Swings from `at`, and gives the player's loot.
fn swing(play: &mut Harness<Rules>, at: Point) -> u32 {
    play.engine_mut(HOST).body = at;
    play.step(1);
    play.command(HOST, Some(DockingId::default()), &rules::Command::Swing);
    play.step(1);
    world(play).value(PLAYER, LOOT).unwrap_or(0)
}

#[test]
fn its_kinds_are_all_declared() {
    for project in [new_project(), Fixture::sample()] {
        let (sources, _) = driftlands_project::read_sources(project.root());
        let findings = sources.findings();
        assert!(findings.is_empty(), "{findings:?}");
    }
}

#[test]
fn its_lever_opens_the_way_to_its_chest() {
    let mut play = docked(&new_project());
    let [sign, lever, door, chest] = ["sign", "lever", "door", "chest"].map(|id| {
        let id = ObjectId::new(Some(DockingId::default()), id);
        world(&play).object(id).unwrap().centre()
    });
    let text = rules::sign_near(world(&play), sign).unwrap();
    assert!(text.contains("lever"), "{text}");
    assert!(!world(&play).is_passable(door.cell()));
    assert_eq!(swing(&mut play, lever), 0);
    assert!(world(&play).is_passable(door.cell()));
    assert_eq!(swing(&mut play, chest), 10);
}

#[test]
fn its_enemies_fight_by_their_kind() {
    let project = new_project();
    let slime = r#"{"version": 1, "is": "enemy", "properties": {
        "health": {"type": "number", "default": 4},
        "damage": {"type": "number", "default": 2},
        "loot": {"type": "number", "default": 50}}}"#;
    project.write("data/kinds/slime.json", slime);
    let mut play = docked(&project);
    let at = world(&play).entities_of_kind("slime")[0].pose.at;
    let loot = [(); 4].map(|()| swing(&mut play, at));
    assert_eq!(loot, [0, 0, 0, 50]);
    assert_eq!(world(&play).value(PLAYER, WOUNDS), Some(2));
}

#[test]
fn its_nodes_show_their_icon_for_a_moment() {
    let mut play = docked(&new_project());
    let land = world(&play).land(DockingId::default()).unwrap();
    let at = land.node_position(0).unwrap();
    assert_eq!(swing(&mut play, at), 1);
    assert_eq!(world(&play).entities_of_kind("driftwood_icon").len(), 1);
    play.run_for(500);
    assert_eq!(world(&play).entities_of_kind("driftwood_icon"), []);
}

#[test]
fn its_own_test_passes() {
    let project = new_project();
    let mut test = Command::new(env::current_exe().unwrap());
    test.arg("starter::own_test::")
        .current_dir(project.path("rules"));
    let ran = Running::spawn(&mut test).wait().ends_with(0);
    assert!(ran.stdout.contains("1 passed"), "{ran:?}");
}

#[test]
fn cargo_finds_its_packages() {
    let project = new_project();
    let mut cargo = Command::new("cargo");
    cargo
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(project.root());
    let metadata = Running::spawn(&mut cargo).wait().ends_with(0).json();
    let dependencies_of = |name: &str| {
        let packages = metadata["packages"].as_array().unwrap();
        let package = packages.iter().find(|it| it["name"] == name).unwrap();
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        Vec::from_iter(dependencies.map(|it| it["name"].as_str().unwrap()))
    };
    assert_eq!(dependencies_of("server"), ["driftlands-server", "rules"]);
    assert_eq!(
        dependencies_of("rules"),
        ["driftlands-rules", "serde", "driftlands-project"]
    );
}

#[test]
fn its_shipped_game_joins_its_shipped_server() {
    let project = new_project();
    project.edit_config(|config| config.sockets[0].offset_seconds.0 = 0.0);
    let out = Fixture::empty();
    // The game is too large to copy in a test, so it is pointed at its shipment.
    out.write("stand-in", "a program");
    let server = command("examples/own_server", out.root());
    for (flags, program) in [
        ("--out game", OsStr::new("stand-in")),
        ("--out server --server", server.get_program()),
    ] {
        let mut lands = command("lands", out.root());
        lands.arg("ship").args(flags.split(' '));
        lands.arg("--project").arg(project.root());
        Running::spawn(lands.arg("--executor").arg(program))
            .wait()
            .ends_with(0);
    }
    drop(project);

    let user = Fixture::empty();
    let mut server = Command::new(out.path("server/own_server"));
    server
        .args(["--host", "127.0.0.1:0"])
        .current_dir(user.root());
    let mut server = Running::spawn(server.env("XDG_DATA_HOME", user.root()));
    let invitation = server.line_with("invitation ");
    let flags = format!("--project game --packs game/packs --join {invitation}");
    start(&out, &user, &flags).line_with("starter LandActivated");
    server.stop().ends_with(0);
}

#[test]
fn a_flag_is_no_address() {
    let project = Fixture::empty();
    let user = Fixture::empty();
    let refused = start(&project, &user, "--host --foo").wait().ends_with(2);
    assert!(refused.stderr.contains("--foo"), "{refused:?}");
    assert!(user.files("").is_empty());
}

#[test]
fn a_hosted_trial_of_a_land_opens_no_save() {
    let project = new_project();
    let user = Fixture::empty();
    let flags = "--host=127.0.0.1:0 --override-scene data/lands/starter/land.rgs";
    start(&project, &user, flags).line_with("starter LandActivated");
    for (file, _) in user.files("") {
        assert!(!file.to_string_lossy().contains(".save"), "{file:?}");
    }
}
