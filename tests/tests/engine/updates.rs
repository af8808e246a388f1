//! A saved world under a game that changes, on the real engine: copies, outcomes and bans.

use driftlands::{
    Arrival, Project, SaveFile,
    prelude::*,
    rules::{Save, protocol::PeerId},
};
use driftlands_tests::{Fixture, Rig, bots::MemoryTransport};
use std::iter::from_fn;

const COUNT: Key<u32> = Key::new("count");
const PLAYER: PlayerId = PlayerId(1);

/// Each command counts one. After a `true`, its next tick panics.
#[derive(Default)]
struct Counting {
    is_broken: bool,
}

impl Game for Counting {
    type Command = bool;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, breaks: bool) -> Result<(), Refusal> {
        self.is_broken = breaks;
        let count = turn.world().value(by.player, COUNT).unwrap_or(0);
        turn.set(by.player, COUNT, &(count + 1))
    }

    fn tick(&mut self, _: &mut Turn<Self>, _: u64) {
        assert!(!self.is_broken, "a bug");
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn new_rig(fixture: &Fixture) -> Rig<Counting> {
    Rig::new(Project::open(fixture.root()).unwrap())
}

/// Hosts `world.save` as `build`, or as this program for `None`.
fn host_saved(fixture: &Fixture, build: Option<&str>) -> Rig<Counting> {
    let mut rig = new_rig(fixture);
    let mut options = HostOptions::new(1, Some(PLAYER));
    options.build = build.map(str::to_owned);
    let file = SaveFile::open(fixture.path("world.save")).unwrap();
    rig.lands
        .host_saved(Counting::default(), &options, file)
        .unwrap();
    rig
}

fn count(rig: &mut Rig<Counting>) -> Option<u32> {
    rig.wait_for(|rig| rig.lands.machine().is_some());
    rig.machine().world().value(PLAYER, COUNT)
}

#[test]
fn another_build_copies_the_save_once() {
    let fixture = Fixture::meadow();
    let mut copies = 0;
    for (build, is_copied) in [
        (None, false),
        (None, false),
        (Some("2"), true),
        (Some("2"), false),
        (None, true),
    ] {
        let before = std::fs::read(fixture.path("world.save")).ok();
        let mut rig = host_saved(&fixture, build);
        rig.lands.command(None, &false);
        count(&mut rig);
        rig.leave_clean();

        copies += usize::from(is_copied);
        let notices: Vec<_> = from_fn(|| rig.lands.poll_notice()).collect();
        assert_eq!(notices.len(), usize::from(is_copied), "{notices:?}");
        assert!(
            !fixture
                .path(&format!("world.save.old{}", copies + 1))
                .exists()
        );
        if is_copied {
            let copy = format!("world.save.old{copies}");
            assert!(notices[0].contains(&copy), "{notices:?}");
            assert_eq!(Some(fixture.read(&copy)), before);
        }
    }
}

#[test]
fn a_build_that_never_gets_to_save_makes_one_copy() {
    let fixture = Fixture::meadow();
    drop(host_saved(&fixture, None));
    for _ in 0..2 {
        let mut rig = new_rig(&fixture);
        let mut options = HostOptions::new(1, None);
        options.build = Some("broken".into());
        let file = SaveFile::open(fixture.path("world.save")).unwrap();
        let game = Counting { is_broken: true };
        rig.lands.host_saved(game, &options, file).unwrap();
        rig.wait_for(|rig| rig.lands.failure().is_some());
    }
    assert!(fixture.path("world.save.old1").exists());
    assert!(!fixture.path("world.save.old2").exists());
}

#[test]
fn a_command_just_after_hosting_is_carried_out() {
    let fixture = Fixture::meadow();
    let mut rig = host_saved(&fixture, None);
    let ticket = rig.lands.command(None, &false);
    assert_eq!(count(&mut rig), Some(1));
    let result = Ok(());
    assert_eq!(rig.lands.poll_outcome(), Some(Outcome { ticket, result }));
}

#[test]
fn tickets_go_on_from_one_session_to_the_next() {
    let fixture = Fixture::meadow();
    let mut rig = new_rig(&fixture);
    let options = HostOptions::new(1, Some(PLAYER));
    let mut tickets = vec![rig.lands.command(None, &false)];
    for _ in 0..2 {
        rig.lands.host(Counting::default(), &options);
        tickets.push(rig.lands.command(None, &false));
    }
    assert_eq!(count(&mut rig), Some(1));
    rig.leave_clean();
    tickets.push(rig.lands.command(None, &false));

    let outcomes = from_fn(|| rig.lands.poll_outcome());
    let (heard, done): (Vec<_>, Vec<_>) = outcomes.map(|it| (it.ticket, it.result.is_ok())).unzip();
    assert_eq!(heard, tickets);
    assert!(tickets.is_sorted_by(|one, next| one < next));
    assert_eq!(done, [false, false, true, false]);
}

#[test]
fn serving_before_hosting_serves_the_next_world() {
    let fixture = Fixture::meadow();
    let mut rig = new_rig(&fixture);
    let transport = MemoryTransport::default();
    rig.lands.serve(transport.clone());
    assert!(rig.lands.poll_notice().unwrap().contains("No world"));
    rig.host(Counting::default());
    transport.deliver(Arrival::Connected(PeerId(1), PlayerId(9)));
    transport.deliver(Arrival::Lost(PeerId(1), "it broke".into()));
    rig.step(20);
    assert!(rig.lands.poll_notice().unwrap().ends_with("it broke"));
}

#[test]
fn a_ban_is_on_the_disk_when_it_is_confirmed() {
    let fixture = Fixture::meadow();
    let mut rig = host_saved(&fixture, None);
    count(&mut rig);
    assert!(rig.lands.ban(PlayerId(9)));

    let save = Save::from_bytes(&fixture.read("world.save")).unwrap();
    let mut next = new_rig(&fixture);
    let options = HostOptions::new(1, None);
    next.lands
        .resume(Counting::default(), &options, &save)
        .unwrap();
    count(&mut next);
    assert!(next.lands.banned().eq([PlayerId(9)]));
}

#[test]
fn a_panic_in_a_hook_leaves_the_last_good_save() {
    let fixture = Fixture::meadow();
    let mut rig = host_saved(&fixture, None);
    rig.lands.command(None, &false);
    count(&mut rig);
    rig.lands.command(None, &true);
    rig.wait_for(|rig| rig.lands.failure().is_some());
    assert_eq!(rig.lands.failure().unwrap().rule, "game.panic");
    rig.leave_clean();
    assert_eq!(count(&mut host_saved(&fixture, None)), Some(1));
}
