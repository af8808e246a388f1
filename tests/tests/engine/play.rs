//! `lands play`, with the real game, or with a script in its place.
#![cfg(target_os = "linux")]

use driftlands_tests::{Fixture, Running, command, run};
use std::{fs, os::unix::fs::PermissionsExt, path::Path};

/// A game that says how it was started, and then waits.
const WAITS: &str = r#"echo "invitation here"; echo "process $$"; exec sleep 100"#;

/// Starts `lands play` with its temporary and its user's folders in `outside`.
fn play(project: &Fixture, outside: &Fixture, program: &Path, flags: &str) -> Running {
    let mut lands = command("lands", project.root());
    lands.args(["play", "--executor"]).arg(program);
    lands.args(flags.split_whitespace());
    for variable in ["TMPDIR", "XDG_DATA_HOME", "HOME"] {
        lands.env(variable, outside.root());
    }
    Running::spawn(&mut lands)
}

fn play_script(project: &Fixture, outside: &Fixture, script: &str) -> Running {
    // A file that this process had written could be busy, in a child that another test has forked.
    project.write("script", format!("#!/bin/sh\n{script}\n"));
    let mut copy = std::process::Command::new("cp");
    copy.args(["script", "game"]).current_dir(project.root());
    assert!(copy.status().unwrap().success());
    fs::set_permissions(project.path("game"), fs::Permissions::from_mode(0o755)).unwrap();
    play(project, outside, Path::new("game"), "")
}

fn is_running(process: &str) -> bool {
    Path::new("/proc").join(process).exists()
}

#[test]
fn three_players_try_a_draft() {
    let project = Fixture::meadow().without_spare_lands();
    run(project.root(), "lands new reef --draft").ends_with(0);
    let before = project.files("");
    let outside = Fixture::empty();
    let executor = command("executor", project.root());
    let flags = "--players 3 --lag 150 --loss 10 --land reef -- --headless --bot";
    let mut playing = play(&project, &outside, executor.get_program().as_ref(), flags);

    let mut waiting = vec!["1] ", "2] ", "3] "];
    while !waiting.is_empty() {
        let line = playing.line_with("[");
        if line.contains("LandActivated") && line.contains("reef") {
            waiting.retain(|player| !line.starts_with(player));
        }
    }
    playing.stop().ends_with(0);
    assert_eq!(fs::read_dir(outside.root()).unwrap().count(), 0);
    assert!(project.files("") == before);
}

#[test]
fn ctrl_c_ends_every_game() {
    let project = Fixture::meadow();
    let outside = Fixture::empty();
    let mut playing = play_script(&project, &outside, WAITS);
    let processes = [(); 2].map(|()| playing.line_with("process "));
    playing.stop().ends_with(0);
    assert!(!processes.iter().any(|process| is_running(process)));
}

#[test]
fn the_end_of_the_host_ends_the_guests() {
    let project = Fixture::meadow();
    let outside = Fixture::empty();
    let host = r#"echo "invitation here"; until [ -e closed ]; do sleep 0.02; done"#;
    let script = format!("if [ $1 = --host ]; then {host}; else {WAITS}; fi");
    let mut playing = play_script(&project, &outside, &script);
    let guest = playing.line_with("[2] process ");
    project.write("closed", "");
    playing.wait().ends_with(0);
    assert!(!is_running(&guest));
}

#[test]
fn a_host_that_fails_says_why() {
    let project = Fixture::meadow();
    let outside = Fixture::empty();
    let mut playing = play_script(&project, &outside, "echo 'no display' >&2; exit 3");
    let ran = playing.wait().ends_with(1);
    assert!(ran.stderr.contains("[1] no display") && !ran.stderr.contains("[2]"));
}

#[test]
fn a_mistake_is_named_before_any_build() {
    let project = Fixture::meadow();
    for (flags, code, words) in [
        ("--land medow", 1, "Did you mean `meadow`?"),
        ("--players 0", 2, "--players"),
        ("--players 1 --lag 100", 1, "two players or more"),
        ("--players 2", 1, "no Cargo.toml"),
    ] {
        let ran = run(project.root(), &format!("lands play {flags}")).ends_with(code);
        assert!(ran.stderr.contains(words), "{ran:?}");
    }
}
