//! `Driftlands::start`, and the one line for closing the window. `game/server` tests the rest.

use driftlands::prelude::*;
use driftlands_tests::{Fixture, Rig};
use fyrox::event::Event as OsEvent;

fn start(rig: &mut Rig, user: &Fixture) {
    let mut flags = Flags::default();
    flags.user_folder = Some(user.path("driftlands"));
    flags.save = Some(user.path("world.save"));
    let mode = Mode::Solo(WorldName::default());
    rig.lands.start(NoGame, &mode, &flags).unwrap();
    assert!(rig.lands.local_player().is_some());
    rig.wait_for(|rig| rig.lands.machine().is_some());
}

fn playing(user: &Fixture) -> (Fixture, Rig) {
    let project = Fixture::new(|config| config.sockets.truncate(1));
    let mut rig = Rig::new(Project::open(project.root()).unwrap());
    start(&mut rig, user);
    rig.step(100);
    (project, rig)
}

#[test]
fn a_running_world_can_be_started_again() {
    let user = Fixture::empty();
    let (_project, mut rig) = playing(&user);
    let before = rig.lands.save().unwrap();
    start(&mut rig, &user);
    let after = rig.lands.save().unwrap();
    assert!(after.seed() == before.seed() && after.time_ms() >= before.time_ms());
    rig.leave_clean();
}

#[test]
fn the_last_event_saves_with_no_frame() {
    let user = Fixture::empty();
    let (_project, mut rig) = playing(&user);
    let time_ms = rig.lands.save().unwrap().time_ms();
    rig.lands.on_os_event(&OsEvent::LoopExiting);
    let file = SaveFile::open(user.path("world.save")).unwrap();
    assert_eq!(file.save().unwrap().time_ms(), time_ms);
}
