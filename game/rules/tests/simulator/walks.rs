//! Pets that walk between the islands, while fences come and go, commands fail, players
//! join and the host restarts. It is a small world of its own.

use crate::dice::Dice;
use driftlands_rules::{
    Host, Pose,
    harness::{Harness, MachineId, sample_definitions},
    limits,
    prelude::*,
};
use serde::{Deserialize, Serialize};

const TARGET: Key<Point> = Key::new("target");
const CELLS_PER_MS: f32 = 0.008;

#[derive(Serialize, Deserialize)]
struct Command {
    /// A fence is built here, or taken down.
    cell: Cell,
    target: Point,
    /// Whether it fails once it has done all that.
    fails: bool,
}

struct Pets;

fn walk_pets(turn: &mut Turn<Pets>, distance: f32) {
    let target = turn.world().value(Owner::World, TARGET).unwrap_or_default();
    for pet in turn.world().entities_of_kind("pet") {
        let walk = turn.walk_toward(pet.id, target, distance);
        let has_way = || turn.world().path(pet.pose.at, target).is_some();
        assert!(
            walk != Walk::NoWay || !has_way(),
            "walks: {pet:?} has a way"
        );
        let to = turn.world().entity(pet.id).unwrap().pose.at;
        assert!(
            to.distance(pet.pose.at) <= distance + 0.001,
            "walks: too fast"
        );
    }
}

impl Game for Pets {
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        for _ in turn.world().entities_of_kind("pet").len()..3 {
            let pet = Spawn::new("pet", None, Point::new(0.5, 0.5));
            turn.spawn(pet.roaming().saved()).unwrap();
        }
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, does: Command) -> Result<(), Refusal> {
        let at = does.cell.centre();
        let land = turn.world().land_under(at).map(Land::id);
        let fence = turn.world().built_on(does.cell).next();
        match fence {
            Some(fence) => _ = turn.despawn(fence),
            None => _ = turn.spawn(Spawn::new("fence", land, at).fixed(Footing::Solid)),
        }
        turn.set(Owner::World, TARGET, &does.target)?;
        walk_pets(turn, 1.0);
        let from = turn.world().player(by.player).unwrap().pose.at;
        let end = turn.push(by.player, does.target - from).unwrap();
        let has_way = end == from || turn.world().path(from, end).is_some();
        assert!(has_way, "pushes: from {from:?} to {end:?}");
        if does.fails {
            Err(Refusal::Spent)
        } else {
            Ok(())
        }
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        walk_pets(turn, dt_ms as f32 * CELLS_PER_MS);
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn pets(world: &World) -> Vec<(Point, Option<DockingId>)> {
    let poses = world
        .entities_of_kind("pet")
        .into_iter()
        .map(|pet| pet.pose);
    poses.map(|Pose { at, on, .. }| (at, on)).collect()
}

fn resumed(play: &Harness<Pets>, options: &HostOptions) -> Host<Pets> {
    let save = play.host().try_save().unwrap();
    let (host, _) = Host::resume(play.definitions().clone(), Pets, options, &save).unwrap();
    host
}

/// A host that has worked nothing out yet must agree with one that has.
fn check_against_fresh_host(play: &Harness<Pets>, options: &HostOptions) {
    let mut fresh = resumed(play, options);
    fresh.tick(0);
    let [old, fresh] = [play.host(), &fresh].map(|host| host.machine().world());
    assert_eq!(pets(fresh), pets(old), "roaming: after a restart");
    let target = old.value(Owner::World, TARGET).unwrap_or_default();
    for (at, _) in pets(old) {
        assert_eq!(fresh.path(at, target), old.path(at, target), "paths: stale");
    }
}

/// Gives how often a pet was seen on a land.
fn run(seed: u64) -> usize {
    let mut dice = Dice::new(seed);
    let options = HostOptions::new(seed, Some(PlayerId(1)));
    let definitions = sample_definitions(|config| config.sockets.truncate(1));
    let mut play = Harness::new(definitions, Pets, &options);
    let mut visits = 0;
    for frame in 0..150 {
        if frame % 70 == 35 {
            let client = play.join(PlayerId(frame));
            play.set_reconnect_ms(client, 60_000);
        }
        if dice.one_in(6) {
            let mut cell = |x, y| {
                Cell::new(
                    dice.roll(0..x) as i32,
                    dice.roll(0..y) as i32 - y as i32 / 2,
                )
            };
            let command = Command {
                cell: cell(20, 5),
                target: cell(24, 3).centre(),
                fails: dice.one_in(3),
            };
            play.command(MachineId::HOST, None, &command);
        }
        play.step([20, 250, 250][dice.roll(0..3) as usize]);

        let world = play.host().machine().world();
        for (at, on) in pets(world) {
            assert!(world.is_passable(at.cell()), "walks: into {at:?}");
            let land = world.land_under(at);
            assert_eq!(land.map(Land::id), on, "roaming: its island");
            assert!(!land.is_some_and(Land::is_closed), "roaming: left behind");
            visits += usize::from(on.is_some());
        }
        if dice.one_in(20) {
            check_against_fresh_host(&play, &options);
        }
        if dice.one_in(100) {
            let host = resumed(&play, &options);
            play.restart_host(host);
        }
    }

    play.host_mut().set_paused(true);
    // A client takes this long to give up on a host that was killed.
    for _ in 0..(limits::PEER_TIMEOUT_MS + 5000) / 250 {
        play.step(250);
    }
    // One whose host was killed before it was welcomed has given up.
    let is_playing = |&id: &MachineId| play.machine(id).ending().is_none();
    for machine in play.machines().filter(is_playing) {
        let [seen, real] = [machine, MachineId::HOST].map(|id| pets(play.machine(id).world()));
        assert_eq!(seen, real, "agreement: the pets");
    }
    visits
}

#[test]
fn pets_keep_to_the_ground() {
    let mut visits = 0;
    // One seed in 100 is enough, and a single seed is run as it is.
    for seed in crate::seeds().step_by(100) {
        println!("seed {seed}");
        visits += run(seed);
    }
    assert!(visits > 0 || crate::seeds().count() < 500);
}
