//! Entities that go between home and the lands.

use crate::{
    pet_and_crab,
    things_util::{Scripted, in_tick, on_land, restart, start},
    util::{HOST, HOST_PLAYER},
};
use driftlands_rules::{Host, Mask, Pose, harness::Harness, prelude::*};

type Play = Harness<Scripted>;

const DEPOSIT: Point = Point::new(3.5, 0.5);
const FAR_CORNER: Cell = Cell::new(4, 4);

fn pose(play: &Play, id: EntityId) -> Pose {
    play.machine(HOST).world().entity(id).unwrap().pose
}

fn land(play: &Play) -> DockingId {
    play.machine(HOST).world().lands()[0].id()
}

/// A pet that has walked from home to the far corner of the open land.
fn visiting() -> (Play, EntityId) {
    let mut play = start(Scripted::default());
    play.run_until(7000);
    let target = on_land(&play, FAR_CORNER);
    let pet = in_tick(&mut play, move |turn| {
        let pet = Spawn::new("pet", None, DEPOSIT).roaming().saved();
        let pet = turn.spawn(pet).unwrap();
        assert_eq!(turn.walk_toward(pet, target, 50.0), Walk::Arrived);
        pet
    });
    (play, pet)
}

#[test]
fn only_a_roamer_passes_a_gate() {
    let (mut play, pet) = visiting();
    assert_eq!(pose(&play, pet).on, Some(land(&play)));
    let target = on_land(&play, FAR_CORNER);
    let walk = in_tick(&mut play, move |turn| {
        let hen = turn.spawn(Spawn::new("hen", None, DEPOSIT)).unwrap();
        turn.walk_toward(hen, target, 50.0)
    });
    assert_eq!(walk, Walk::NoWay);
}

#[test]
fn a_roamer_is_moved_through_a_gate() {
    let (mut play, _) = visiting();
    let pet = in_tick(&mut play, |turn| {
        let pet = Spawn::new("pet", None, Point::new(12.9, 0.5)).roaming();
        let pet = turn.spawn(pet).unwrap();
        assert!(turn.move_entity(pet, Point::new(13.1, 0.5)));
        pet
    });
    assert_eq!(pose(&play, pet).on, Some(land(&play)));
}

#[test]
fn the_close_sets_a_raider_down() {
    let (mut play, _) = visiting();
    let start = on_land(&play, FAR_CORNER);
    let raider = Spawn::new("raider", Some(land(&play)), start).roaming();
    let raider = in_tick(&mut play, |turn| turn.spawn(raider).unwrap());
    play.run_until(16_100);
    let there = pose(&play, raider);
    assert_eq!((there.at, there.on, there.snaps), (DEPOSIT, None, 1));
    let walk = in_tick(&mut play, move |turn| turn.walk_toward(raider, start, 50.0));
    assert_eq!(walk, Walk::NoWay, "the gate is shut");
    play.run_until(19_000);
    assert_eq!(pose(&play, raider), there, "it outlasts its land");
}

#[test]
fn a_late_joiner_sees_it_on_its_island() {
    let (mut play, pet) = visiting();
    let client = play.join(PlayerId(7));
    play.run_for(2000);
    assert_eq!(play.engine(client).placed(pet), Some(pose(&play, pet)));
    play.run_until(17_000);
    assert_eq!(play.machine(client).drawn_pose(pet), Some(pose(&play, pet)));
}

#[test]
fn it_resumes_on_the_land() {
    let (play, pet) = visiting();
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let save = play.host().try_save().unwrap();
    let definitions = play.definitions().clone();
    let (host, _) = Host::resume(definitions, Scripted::default(), &options, &save).unwrap();
    assert!(
        host.machine().world().entity(pet).is_some(),
        "for `started`"
    );
    // This one is saved before its lands have docked again.
    let (resumed, warnings) = restart(&Harness::around(host), Scripted::default(), |_| {});
    assert_eq!(warnings, []);
    assert_eq!(pose(&resumed, pet), pose(&play, pet));
}

#[test]
fn it_resumes_at_home_without_its_land() {
    let (play, pet) = visiting();
    let (resumed, _) = restart(&play, Scripted::default(), |sources| {
        sources.lands.remove("crag");
        sources.config.as_mut().unwrap().pool[0].template = "dunes".into();
    });
    assert_eq!(
        (pose(&resumed, pet).at, pose(&resumed, pet).on),
        (DEPOSIT, None)
    );
}

#[test]
fn it_resumes_at_home_without_its_ground() {
    let (play, pet) = visiting();
    let (resumed, _) = restart(&play, Scripted::default(), |sources| {
        let crag = crate::things_util::crag(sources);
        let rest = crag.walkable.cells().filter(|&cell| cell != FAR_CORNER);
        crag.walkable = Mask::from_cells(rest).unwrap();
    });
    assert_eq!(
        (pose(&resumed, pet).at, pose(&resumed, pet).on),
        (DEPOSIT, None)
    );
}

/// The manual's example, where a command adopts a pet.
struct Manual;

impl Game for Manual {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, (): ()) -> Result<(), Refusal> {
        pet_and_crab::adopt(turn, by).map(drop)
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        pet_and_crab::walk(turn, dt_ms);
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn the_manuals_example_plays() {
    let mut play = start(Manual);
    play.run_until(6100);
    play.command(HOST, None, &());
    play.step(20);
    play.engine_mut(HOST).body = on_land(&play, Cell::new(1, -2));
    play.run_for(5000);
    let world = play.machine(HOST).world();
    assert!(world.entities_of_kind("pet")[0].pose.on.is_some());
    assert!(play.engine(HOST).snaps().iter().any(|snap| snap.is_push));
}
