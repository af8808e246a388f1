//! The real `server`, which has no engine.
// Only there does a variable choose the user's data folder.
#![cfg(target_os = "linux")]

use crate::{
    WHOLE,
    coop::long_docking,
    executor::{is_zero, story},
};
use driftlands::{SaveFile, rules::defs::paths};
use driftlands_tests::{Fixture, Running, command};
use std::{fs, path::Path, process::Command, time::Instant};

/// Starts `line`, a program and its flags, with a data folder of the project's own.
fn start(project: &Fixture, line: &str) -> Running {
    let mut words = line.split(' ');
    let mut program = command(words.next().unwrap(), project.root());
    program
        .args(words)
        .env("XDG_DATA_HOME", project.path("user"));
    Running::spawn(&mut program)
}

/// A copy of only the JSON of `project`.
fn json_of(project: &Fixture) -> Fixture {
    let copy = Fixture::empty();
    for (file, bytes) in project.files("data") {
        if file.extension().is_some_and(|ending| ending == "json") {
            let path = copy.path("data").join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
    assert!(!copy.path(&paths::prefab("meadow")).exists());
    copy
}

/// Waits until the console of `host` lists a player called `name`.
fn wait_for_player(host: &mut Running, name: &str) {
    let started = Instant::now();
    loop {
        host.type_line("players");
        if host.line_with("Players here: ") == "1" && host.line_with("  player ").contains(name) {
            return;
        }
        assert!(started.elapsed().as_secs() < 60, "{name} never came");
    }
}

#[test]
fn a_player_outlasts_a_restart() {
    let project = long_docking();
    let mut server = start(&project, "server --host 127.0.0.1:0");
    let address = server.line_with("listening on ");
    let invitation = server.line_with("invitation ");
    let join = format!("executor --headless --name Ann --reconnect 60 --join {invitation}");
    let mut player = start(&project, &join);
    wait_for_player(&mut server, "Ann");

    server.type_line("stop");
    let said = server.wait().ends_with(0).stdout;
    assert!(said.contains("The world is saved."), "{said}");
    player.line_with("The host is restarting.");
    let mut server = start(&project, &format!("server --host {address}"));
    assert_eq!(server.line_with("invitation "), invitation);
    player.line_with("Reconnected.");
    wait_for_player(&mut server, "Ann");
}

#[test]
fn it_takes_over_from_the_headless_executor() {
    let project = long_docking();
    let mut executor = start(&project, "executor --headless --host 127.0.0.1:0 --seed 5");
    let address = executor.line_with("listening on ");
    let invitation = executor.line_with("invitation ");
    let save = executor.line_with("world kept in ");
    let join = format!("executor --headless --reconnect 60 --join {invitation}");
    let mut player = start(&project, &join);
    player.line_with("LandActivated");
    executor.signal("TERM");
    executor.wait().ends_with(0);
    player.line_with("The host is restarting.");

    let mut server = start(&project, &format!("server --host {address}"));
    assert_eq!(server.line_with("world kept in "), save);
    player.line_with("Reconnected.");
    server.stop().ends_with(0);
    assert_eq!(SaveFile::read(save).unwrap().seed(), 5);
}

#[test]
fn the_json_is_enough_for_a_whole_tide() {
    let project = json_of(&Fixture::meadow());
    let flags = "--throwaway --speed 50 --cycles 2 --report report.json";
    let mut server = start(&project, &format!("server --host 127.0.0.1:0 {flags}"));
    let said = server.wait().ends_with(0).stdout;
    assert!(said.ends_with("The ledger is at zero.\n"), "{said}");
    let report = project.json("report.json");
    assert_eq!([story(&report, 0, 0), story(&report, 0, 1)], [WHOLE; 2]);
    assert!(report["role"] == "host" && is_zero(&report["ledger"]));
}

#[test]
fn projects_with_no_id_share_no_world() {
    let user = Fixture::empty();
    let world_of = |project: &Fixture| {
        let mut config = project.json(paths::CONFIG);
        config.as_object_mut().unwrap().remove("projectId");
        fs::write(project.path(paths::CONFIG), config.to_string()).unwrap();
        let mut server = command("server", project.root());
        server.args(["--host", "127.0.0.1:0"]);
        Running::spawn(server.env("XDG_DATA_HOME", user.root())).line_with("world kept in ")
    };
    let first = json_of(&Fixture::meadow());
    let second = json_of(&first);
    assert_ne!(world_of(&first), world_of(&second));
    assert_eq!(world_of(&first), world_of(&first));
}

#[test]
fn a_shipped_one_finds_the_json_beside_it() {
    let shipment = json_of(&long_docking());
    let elsewhere = Fixture::empty();
    // A copy could still be open for writing in another test's child, and then cannot be run.
    let built = command("server", elsewhere.root());
    let mut copy = Command::new("cp");
    copy.arg(built.get_program()).arg(shipment.root());
    assert!(copy.status().unwrap().success());
    let mut server = Command::new(shipment.path("server"));
    server
        .args(["--host", "127.0.0.1:0", "--throwaway"])
        .current_dir(elsewhere.root());
    Running::spawn(&mut server).line_with("LandActivated");
}

#[test]
fn an_empty_one_sleeps() {
    let project = long_docking();
    let flags = "--throwaway --report report.json";
    let mut server = start(&project, &format!("server --host 127.0.0.1:0 {flags}"));
    server.line_with("LandActivated");
    // The time itself is what is tested. At full rate it would hold 30 ticks.
    let started = Instant::now();
    std::thread::sleep(std::time::Duration::from_millis(500));
    server.stop().ends_with(0);
    let frames = project.json("report.json")["frames"].as_u64().unwrap();
    assert!(
        frames <= 6 + started.elapsed().as_millis() as u64 / 250,
        "{frames}"
    );
}

#[test]
fn a_missing_project_is_fatal() {
    let nothing = Fixture::empty();
    let ran = start(&nothing, "server --host 127.0.0.1:0 --report report.json").wait();
    assert!(ran.ends_with(1).stderr.contains("--project"));
    assert!(nothing.json("report.json")["fatal"].is_string());
    start(&nothing, "server --solo").wait().ends_with(2);
}

#[test]
fn it_depends_on_no_engine() {
    let lock = fs::read_to_string(Path::new("..").join("Cargo.lock")).unwrap();
    let mut needed = vec!["server"];
    let mut next = 0;
    while let Some(&name) = needed.get(next) {
        next += 1;
        let heading = format!("\nname = \"{name}\"\n");
        let packages = lock.split("[[package]]");
        let entries = packages.filter(|entry| entry.starts_with(&heading));
        // The lock has the dependencies of every system, feature and test, so it can only say too much.
        for line in entries.flat_map(str::lines) {
            if let Some(listed) = line.strip_prefix(" \"")
                && let Some(dependency) = listed.split(['"', ' ']).next()
                && !needed.contains(&dependency)
            {
                needed.push(dependency);
            }
        }
    }
    assert!(needed.contains(&"driftlands-net"));
    for engine in ["fyrox", "winit", "alsa", "glutin"] {
        assert!(!needed.iter().any(|name| name.contains(engine)), "{engine}");
    }
}
