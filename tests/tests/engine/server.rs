//! What `executor --headless --host` keeps, and its console.
// Only there does a variable choose the user's data folder.
#![cfg(target_os = "linux")]

use crate::saves::long_docking;
use driftlands::SaveFile;
use driftlands_tests::{Fixture, Running, command};
use std::{fs, process::Command};

const HOST: &str = "--headless --host 127.0.0.1:0";

fn start(project: &Fixture, flags: &str) -> Running {
    let mut host = command("executor", project.root());
    host.args(format!("{HOST} {flags}").split_whitespace())
        .env("XDG_DATA_HOME", project.path("user"));
    Running::spawn(&mut host)
}

#[test]
fn it_keeps_its_world_code_and_identity() {
    let project = long_docking();
    let mut kept = Vec::new();
    for seed in [1, 2] {
        let mut host = start(&project, &format!("--seed {seed}"));
        let code = host.line_with("join code ");
        let save = host.line_with("world kept in ");
        let identity = fs::read(host.line_with("identity kept in ")).unwrap();
        host.type_line("players");
        host.line_with("Players here");
        host.stop().ends_with(0);
        assert!(save.contains("/user/driftlands/worlds/") && save.ends_with("/server.save"));
        assert_eq!(SaveFile::read(save).unwrap().seed(), 1);
        kept.push((code, identity));
    }
    assert_eq!(kept[0], kept[1]);
    assert!(!project.path("user/driftlands/identity.json").exists());
}

#[test]
fn a_named_save_has_the_rest_beside_it() {
    let project = long_docking();
    start(&project, "--save a.save").line_with("identity kept in ");
    assert!(project.path("a.save.code").exists());
    assert!(project.path("a.save.identity.json").exists());
    assert!(!project.path("user").exists());
}

#[test]
fn a_throwaway_world_leaves_no_file() {
    let project = long_docking();
    let before = project.files("");
    let mut host = start(&project, "--throwaway");
    host.line_with("This world is not saved.");
    host.stop().ends_with(0);
    assert!(project.files("") == before);
}

#[test]
fn the_console_outlasts_a_fifos_writer() {
    let project = long_docking();
    let fifo = project.path("console");
    assert!(
        Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec \"$0\" {HOST} --throwaway <console")])
        .arg(command("executor", project.root()).get_program())
        .current_dir(project.root());
    let mut host = Running::spawn(&mut shell);
    for _ in 0..2 {
        // With no line break, the host answers only once it has seen this writer close.
        fs::write(&fifo, "players").unwrap();
        host.line_with("Players here: 0");
    }
}

#[test]
fn the_console_shows_values() {
    let project = long_docking();
    let mut host = start(&project, "--throwaway --bot --name Ann");
    host.line_with("LandActivated");
    host.type_line("values");
    host.line_with("Values: ");
    let player = host.line_with("  player");
    let (id, count) = player.split_once(" has ").unwrap();
    host.type_line(&format!("values player{id}"));
    assert_eq!(host.line_with(&format!("Values of player{id}: ")), count);
    host.line_with("Ann");
}

#[test]
fn a_backup_opens_and_replaces_nothing() {
    let project = long_docking();
    project.write("notes", "precious");
    let mut host = start(&project, "--throwaway --seed 7");
    host.type_line("backup notes");
    host.line_with("No backup was written");
    assert_eq!(project.read("notes"), b"precious");
    host.type_line("backup my world");
    host.line_with("The world is backed up");
    assert_eq!(SaveFile::read(project.path("my world")).unwrap().seed(), 7);
}
