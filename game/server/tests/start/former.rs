//! What a released sample or starter stored is found, and only read.

use crate::{RELEASED, User, notices, released_project, seed};
use driftlands_project::Identity;
use driftlands_server::{
    Mode, SaveFile, Session, WorldName,
    rules::{Key, NoGame, PlayerId},
};
use std::fs;

fn released_player() -> Option<PlayerId> {
    Some(
        Identity::open(format!("{RELEASED}/identity.json"))
            .unwrap()
            .player(),
    )
}

fn released(file: &str) -> Vec<u8> {
    fs::read(format!("{RELEASED}/{file}")).unwrap()
}

/// A user who has hosted a starter whose package is `package`.
fn starters_user(package: &str) -> User {
    let user = User::new();
    user.give("starter.save", &format!("{package}/world.save"));
    user.give("identity.json", &format!("{package}/identity.json"));
    user.give("world.code", &format!("{package}/world.code"));
    user
}

#[test]
fn a_starters_world_goes_on_under_any_package_name() {
    let (user, project) = (starters_user("renamed-since"), released_project());
    assert_eq!(user.worlds(&project).list().len(), 1);
    let mut host = user.start(&project, "--host 127.0.0.1:0 --relay none");

    let former = user.path("renamed-since/world.save");
    assert_eq!(seed(&host), SaveFile::read(&former).unwrap().seed());
    assert_eq!(host.local_player(), released_player());
    let world = host.machine().world();
    let loot: Option<u32> = world.value(released_player().unwrap(), Key::new("loot"));
    assert_eq!(loot, Some(14), "that starter's host was player 0");
    let code = String::from_utf8(released("world.code")).unwrap();
    assert!(host.invitation().unwrap().ends_with(code.trim()));
    assert!(notices(&mut host).contains("continues in"));
    drop(host);
    assert!(fs::read(former).unwrap() == released("starter.save"));
}

#[test]
fn a_starters_guest_is_the_same_player() {
    let user = User::new();
    user.give("identity.json", "red_farm/identity.json");
    let session = user.start(&user.project("Red Farm", 1), "");
    assert_eq!(session.local_player(), released_player());
}

#[test]
fn a_starters_files_are_not_its_namesakes() {
    let user = starters_user("farm");
    let namesake = user.project("farm", 1);
    assert_eq!(user.worlds(&namesake).list(), []);
    assert_ne!(user.start(&namesake, "").local_player(), released_player());
}

#[test]
fn a_guests_identity_goes_to_one_of_two_namesakes() {
    let user = User::new();
    user.give("identity.json", "farm/identity.json");
    let first = user.start(&user.project("farm", 1), "");
    let mut second = user.start(&user.project("farm", 2), "");
    assert_eq!(first.local_player(), released_player());
    assert_ne!(second.local_player(), released_player());
    assert!(notices(&mut second).contains("copy it over"));
}

#[test]
fn another_programs_identity_file_is_passed_over() {
    let user = User::new();
    user.give("world.code", "farm/identity.json");
    assert!(user.try_start(&user.project("farm", 1), "").is_ok());
}

#[test]
fn the_samples_files_are_the_samples_alone() {
    let (user, project) = (User::new(), released_project());
    let save = format!("driftlands/worlds/{}/world.save", project.stamp().id);
    user.give("sample.save", &save);
    user.give("identity.json", "driftlands/identity.json");
    assert_eq!(user.worlds(&project).list(), []);
    assert_ne!(user.start(&project, "").local_player(), released_player());

    let mut flags = user.flags("");
    flags.is_sample = true;
    let worlds = driftlands_server::Worlds::new(&project, &flags);
    assert_eq!(
        worlds.save_path(&WorldName::default()),
        Some(user.path(&save))
    );
    let session = Session::start(&project, NoGame, &Mode::Play, &flags).unwrap();
    assert_eq!(session.local_player(), released_player());
}
