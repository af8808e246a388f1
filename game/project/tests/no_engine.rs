//! A server or a test opens a project, plays it and saves it, with no engine.

use driftlands_project::{Identity, Project, SaveFile};
use driftlands_rules::{
    Host, HostOptions, NoGame,
    harness::{Harness, MachineId},
};
use std::thread;

#[test]
fn the_sample_is_played_saved_and_resumed() {
    let project = Project::open("../..").unwrap();
    let options = project.complete_options(&HostOptions::new(1, None));
    let mut play = Harness::new(project.definitions().clone(), NoGame, &options);
    play.run_for(12_000);
    let docked = play.machine(MachineId::HOST).world().lands().to_vec();
    assert!(!docked.is_empty());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.save");
    let save = play.host().try_save().unwrap();
    SaveFile::open(&path).unwrap().write(&save).unwrap();

    let save = SaveFile::read(&path).unwrap();
    assert!(project.owns(&save));
    let (mut host, _) =
        Host::resume(project.definitions().clone(), NoGame, &options, &save).unwrap();
    host.tick(0);
    assert_eq!(host.machine().world().lands(), docked);
}

#[test]
fn games_that_start_at_once_share_one_identity() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("identity.json");
    let open = || Identity::open(&path).unwrap().player();
    let players = thread::scope(|scope| {
        let games = [(); 8].map(|()| scope.spawn(open));
        games.map(|game| game.join().unwrap())
    });
    assert_eq!(players, [open(); 8]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
