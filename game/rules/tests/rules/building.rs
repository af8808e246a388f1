//! Things that are fixed to cells: fences, floors and crops.

use crate::{
    farm::{Command, Farm},
    things_util::{Scripted, definitions, in_tick, on_land, restart, start},
    util::{DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{
    Cause, Host, Mask, Save, Sources,
    harness::{Harness, MachineId, items_read},
    limits,
    prelude::*,
};

type Play = Harness<Scripted>;

const COST: Key<u32> = Key::new("cost");
/// Of home, whose square ends at 4.
const LAWN: Cell = Cell::new(3, 3);
const SHORE: Cell = Cell::new(-4, 3);
const WATER: Cell = Cell::new(-5, 3);

fn thing(kind: &str, cell: Cell) -> Spawn {
    let footing = match kind {
        "fence" => Footing::Solid,
        "plank" => Footing::Floor,
        _ => Footing::Open,
    };
    Spawn::new(kind, None, cell.centre()).fixed(footing)
}

fn build(play: &mut Play, kind: &str, cell: Cell) -> EntityId {
    let spawn = thing(kind, cell);
    in_tick(play, |turn| turn.spawn(spawn)).unwrap()
}

fn world(play: &Play, id: MachineId) -> &World {
    play.machine(id).world()
}

fn pair() -> (Play, MachineId) {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_for(200);
    (play, guest)
}

#[test]
fn every_machine_obeys_what_is_built() {
    let (mut play, guest) = pair();
    let fence = build(&mut play, "fence", LAWN);
    build(&mut play, "plank", WATER);
    build(&mut play, "crop", SHORE);
    let late = play.join(PlayerId(3));
    play.run_for(200);
    for id in [HOST, guest, late] {
        let passable = [LAWN, WATER, SHORE].map(|cell| world(&play, id).is_passable(cell));
        assert_eq!(passable, [false, true, true]);
        assert!(world(&play, id).is_free(WATER) && !world(&play, id).is_free(SHORE));
        assert_eq!(
            world(&play, id).nearest("fence", LAWN.centre(), 1.0),
            Some(fence)
        );
    }
    assert!(in_tick(&mut play, move |turn| turn.despawn(fence)));
    play.run_for(100);
    assert!(world(&play, guest).is_passable(LAWN));
}

#[test]
fn the_guides_farm_builds_grows_and_clears() {
    let mut play = start(Farm);
    play.run_for(200);
    play.engine_mut(HOST).body = (SHORE + Cell::new(1, 0)).centre();
    play.run_for(200);
    for command in [
        Command::Fence(SHORE),
        Command::Clear(SHORE),
        Command::Sow(SHORE),
        Command::Plank(WATER),
    ] {
        play.command(HOST, None, &command);
    }
    play.run_for(21_000);
    let world = play.machine(HOST).world();
    assert!(play.engine(HOST).refusals().is_empty());
    assert!(world.is_passable(WATER));
    assert_eq!(world.entities_of_kind("crop")[0].pose.look, 1);
}

#[test]
fn an_entity_takes_a_bridge_but_no_fence() {
    let mut play = start(Scripted::default());
    let fence = build(&mut play, "fence", LAWN);
    build(&mut play, "plank", WATER);
    let moves = in_tick(&mut play, move |turn| {
        let pet = turn.spawn(Spawn::new("pet", None, SHORE.centre())).unwrap();
        let steps = [(pet, WATER), (pet, LAWN), (fence, SHORE)];
        steps.map(|(id, cell)| turn.move_entity(id, cell.centre()))
    });
    assert_eq!(moves, [true, false, false]);
}

#[test]
fn building_is_refused_where_it_would_do_harm() {
    let mut play = start(Scripted::default());
    build(&mut play, "crop", LAWN);
    play.engine_mut(HOST).body = SHORE.centre();
    play.step(20);
    let cases = [
        ("plank", [15, 0], false, "where a land docks"),
        ("plank", [12, 3], false, "against a land"),
        ("plank", [11, 3], true, "a cell away from a land"),
        ("crop", [12, 1], false, "on a gate"),
        ("crop", [3, 0], false, "on a deposit point"),
        ("crop", [-2, -2], false, "on a solid object"),
        ("fence", SHORE.into(), false, "on someone"),
        ("crop", SHORE.into(), true, "under someone"),
        ("fence", WATER.into(), false, "in the sea"),
        ("fence", LAWN.into(), false, "on a crop"),
        ("plank", LAWN.into(), true, "under a crop"),
        ("plank", [-70, 3], true, "outside all islands"),
        ("plank", [-90, 3], false, "far out"),
    ];
    for (kind, cell, fits, place) in cases {
        let expected = fits.then_some(()).ok_or(Refusal::Blocked);
        let found = world(&play, HOST).can_build(&thing(kind, cell.into()));
        assert_eq!(found, expected, "a {kind} {place}");
    }
    for odd in [
        thing("crop", SHORE).size(0, 1),
        thing("crop", SHORE).flying(),
    ] {
        let found = world(&play, HOST).can_build(&odd);
        assert!(matches!(found, Err(Refusal::Invalid(_))));
    }
}

#[test]
fn a_large_thing_keeps_its_cells_across_a_restart() {
    let mut play = start(Scripted::default());
    let barn = thing("fence", Cell::new(-3, 2)).size(2, 3);
    let barn = in_tick(&mut play, |turn| turn.spawn(barn)).unwrap();
    let (again, warnings) = restart(&play, Scripted::default(), |_| {});
    assert_eq!(warnings, []);
    for play in [play, again] {
        let built = world(&play, HOST).built(barn).unwrap();
        assert_eq!(
            [built.low, built.high],
            [Cell::new(-3, 1), Cell::new(-2, 3)]
        );
        assert!(
            built
                .cells()
                .all(|cell| !world(&play, HOST).is_passable(cell))
        );
    }
}

#[test]
fn a_floor_stays_while_a_crop_needs_it() {
    let mut play = start(Scripted::default());
    let [plank, crop] = ["plank", "crop"].map(|kind| build(&mut play, kind, WATER));
    assert!(world(&play, HOST).built_on(WATER).eq([crop, plank]));
    let gone = in_tick(&mut play, move |turn| {
        [plank, crop, plank].map(|id| turn.despawn(id))
    });
    assert_eq!(gone, [false, true, true]);
}

#[test]
fn those_on_a_removed_floor_are_set_on_the_ground() {
    let (mut play, guest) = pair();
    let plank = build(&mut play, "plank", WATER);
    play.engine_mut(guest).body = WATER.centre();
    play.run_for(300);
    let pet = in_tick(&mut play, move |turn| {
        let pet = turn.spawn(Spawn::new("pet", None, WATER.centre()));
        turn.despawn(plank);
        pet.unwrap()
    });
    play.run_for(100);
    assert_eq!(play.engine(guest).body, SHORE.centre());
    assert_eq!(
        world(&play, HOST).entity(pet).unwrap().pose.at,
        SHORE.centre()
    );
}

#[test]
fn one_who_steps_onto_a_floor_as_it_goes_is_set_on_the_ground() {
    let (mut play, guest) = pair();
    let plank = build(&mut play, "plank", WATER);
    play.set_latency(guest, 100);
    play.engine_mut(guest).body = WATER.centre();
    in_tick(&mut play, move |turn| turn.despawn(plank));
    play.run_for(600);
    assert_eq!(play.engine(guest).body, SHORE.centre());
}

#[test]
fn a_snap_needs_ground() {
    let mut play = start(Scripted::default());
    let snap = |play: &mut Play, cell: Cell| {
        in_tick(play, move |turn| turn.snap(HOST_PLAYER, cell.centre()))
    };
    build(&mut play, "fence", LAWN);
    assert!(!snap(&mut play, WATER) && !snap(&mut play, LAWN));
    build(&mut play, "plank", WATER);
    assert!(snap(&mut play, WATER));
}

#[test]
fn a_look_is_sent_as_a_change() {
    let (mut play, guest) = pair();
    let crop = build(&mut play, "crop", LAWN);
    play.run_for(100);
    let poll = |play: &mut Play| play.client_mut(guest).machine_mut().driver().poll_built();
    assert_eq!([poll(&mut play), poll(&mut play)], [Some(crop), None]);
    in_tick(&mut play, move |turn| turn.set_look(crop, 3));
    play.run_for(100);
    assert_eq!(poll(&mut play), Some(crop));
    assert_eq!(play.machine(guest).drawn_pose(crop).unwrap().look, 3);
    assert_eq!(play.engine(guest).placed(crop), None);
}

#[test]
fn what_is_built_on_a_land_goes_with_it() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + 200);
    let jetty = on_land(&play, Cell::new(0, 6));
    let plank = Spawn::new("plank", Some(FIRST), jetty).fixed(Footing::Floor);
    in_tick(&mut play, |turn| turn.spawn(plank)).unwrap();
    play.engine_mut(guest).body = jetty;
    play.run_for(300);
    let pose = world(&play, HOST).player(GUEST_PLAYER).unwrap().pose;
    assert_eq!((pose.at, pose.on), (jetty, Some(FIRST)));
    play.run_until(EVICT_MS + 200);
    assert_ne!(play.engine(guest).body, jetty);
    for id in [HOST, guest] {
        assert_eq!(world(&play, id).built_things().count(), 0);
    }
}

#[test]
fn a_pet_on_a_bridge_outlasts_a_restart() {
    let mut play = start(Scripted::default());
    let pet = in_tick(&mut play, |turn| {
        let pet = turn
            .spawn(Spawn::new("pet", None, SHORE.centre()).saved())
            .unwrap();
        turn.spawn(thing("plank", WATER)).unwrap();
        assert!(turn.move_entity(pet, WATER.centre()));
        pet
    });
    let (play, warnings) = restart(&play, Scripted::default(), |_| {});
    assert_eq!(warnings, []);
    assert_eq!(
        world(&play, HOST).entity(pet).unwrap().pose.at,
        WATER.centre()
    );
}

/// Notes the kind and the cost of each thing that is displaced.
#[derive(Default)]
struct Refunds(Vec<(String, Option<u32>)>);

impl Game for Refunds {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn displaced(&mut self, _: &mut Turn<Self>, things: &[Displaced]) {
        for thing in things {
            self.0.push((thing.kind().into(), thing.value(COST)));
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn the_game_hears_what_an_update_has_displaced() {
    let mut play = start(Scripted::default());
    let north = Cell::new(0, 16);
    let plank = build(&mut play, "plank", north);
    in_tick(&mut play, move |turn| turn.set(plank, COST, &7)).unwrap();
    build(&mut play, "crop", north);
    build(&mut play, "fence", Cell::new(4, 4));
    let kept = build(&mut play, "fence", LAWN);

    // A second pier, and a corner of home washed away.
    let update = |sources: &mut Sources| {
        let all = driftlands_rules::harness::sample_sources().config.unwrap();
        sources.config.as_mut().unwrap().sockets = all.sockets[..2].to_vec();
        let ground = &mut sources.home.as_mut().unwrap().walkable;
        let left = ground.cells().filter(|&cell| cell != Cell::new(4, 4));
        *ground = Mask::from_cells(left).unwrap();
    };
    let resume = |save: &Save| {
        let options = HostOptions::new(1, Some(HOST_PLAYER));
        Host::resume(definitions(update), Refunds::default(), &options, save).unwrap()
    };
    let (host, warnings) = resume(&play.host().try_save().unwrap());
    let losses = warnings
        .iter()
        .filter(|it| it.cause == Some(Cause::DropsState));
    assert_eq!(losses.count(), 3, "{warnings:#?}");

    // A save from before the first tick still has them.
    let mut play = Harness::around(resume(&host.try_save().unwrap()).0);
    play.step(20);
    let expected = [("plank", Some(7)), ("crop", None), ("fence", None)];
    assert_eq!(
        play.host().game().0,
        expected.map(|(kind, cost)| (kind.to_owned(), cost))
    );
    let left = play.machine(HOST).world().built_things();
    assert!(left.map(|thing| thing.id).eq([kept]));
    assert_eq!(resume(&play.host().try_save().unwrap()).1, []);
}

/// What it takes to build `count` things, play a second, join, restart and remove them all.
fn work_of(count: usize) -> [u64; 5] {
    let measured = |work: &mut dyn FnMut()| {
        let before = items_read();
        work();
        items_read() - before
    };
    let (mut play, _) = pair();
    let built = measured(&mut || {
        in_tick(&mut play, move |turn| {
            let sea = (-76..=76).flat_map(|y| (-76..=6).map(move |x| Cell::new(x, y)));
            let things = sea.flat_map(|cell| [thing("plank", cell), thing("crop", cell)]);
            let made = things.filter_map(|spawn| turn.spawn(spawn).ok());
            assert_eq!(made.take(count).count(), count);
            turn.spawn(Spawn::new("pet", None, LAWN.centre())).unwrap();
        });
        play.run_for(400);
    });
    let played = measured(&mut || play.run_for(1_000));
    let joined = measured(&mut || {
        let late = play.join(PlayerId(3));
        play.run_for(400);
        assert_eq!(world(&play, late).built_things().count(), count);
    });
    let restarted = measured(&mut || {
        let (again, _) = restart(&play, Scripted::default(), |_| {});
        assert_eq!(world(&again, HOST).built_things().count(), count);
    });
    let removed = measured(&mut || {
        in_tick(&mut play, |turn| {
            for kind in ["crop", "plank"] {
                for thing in turn.world().entities_of_kind(kind) {
                    assert!(turn.despawn(thing.id));
                }
            }
        });
    });
    [played, built, joined, restarted, removed]
}

#[test]
fn work_grows_no_faster_than_what_is_built() {
    const { assert!(20_000 > limits::GAME_ENTITIES) };
    let [few, many] = [2_000, 20_000].map(work_of);
    assert_eq!(few[0], many[0], "a tick goes through fixed things");
    for (few, many) in few.into_iter().zip(many) {
        assert!(many <= few * 11, "{few} grew to {many}");
    }
}
