//! The project that `lands init` makes. `examples/own_game` is its game with no window, and
//! `examples/own_server` its server.
// Only there does a variable choose the user's data folder.
#![cfg(target_os = "linux")]

// Here it plays the sample's content. `its_own_test_passes` runs it on a new project's.
#[path = "../../../editor/pipeline/templates/rules/play.rs"]
mod own_test;

use driftlands_tests::{Fixture, Running, command, run};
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
