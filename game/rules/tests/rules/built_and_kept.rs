//! Where building meets restarts, enemies and what a land keeps.

use crate::{
    memory::{TWIN, add_twin_pier, docked, docked_with_twin, keep, skip_to, solid, world},
    things_util::{Scripted, in_tick, on_land, restart, start},
    util::{DOCK_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, PERIOD_MS},
};
use driftlands_rules::{Host, defs::PoolEntry, harness::Harness, limits, prelude::*};

#[test]
fn a_guest_whose_bridge_is_not_in_the_save_is_set_on_the_ground() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.set_reconnect_ms(guest, 30_000);
    play.run_for(200);
    let save = play.host().try_save().unwrap();
    let water = Cell::new(-5, 3).centre();
    let plank = Spawn::new("plank", None, water).fixed(Footing::Floor);
    in_tick(&mut play, |turn| turn.spawn(plank)).unwrap();
    play.engine_mut(guest).body = water;
    play.run_for(200);

    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let definitions = play.definitions().clone();
    let (host, _) = Host::resume(definitions, Scripted::default(), &options, &save).unwrap();
    play.restart_host(host);
    play.run_for(limits::PEER_TIMEOUT_MS + 3_000);
    assert!(world(&play).player(GUEST_PLAYER).is_some());
    assert!(world(&play).is_passable(play.engine(guest).body.cell()));
}

#[test]
fn no_enemy_starts_inside_a_kept_building() {
    let mut play = docked();
    in_tick(&mut play, |turn| {
        for entity in turn.world().entities().to_vec() {
            if matches!(entity.kind, EntityKind::Enemy { .. }) {
                let aside = turn.world().land(FIRST).unwrap().offset() + Cell::new(3, 3);
                assert!(turn.move_entity(entity.id, aside.centre()));
            }
        }
    });
    // These are on spawn points, and clear of the lair's objects and of the nodes.
    for x in -1..=1 {
        keep(&mut play, FIRST, Cell::new(x, 0), |it| solid(it).size(1, 3));
    }
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    let entities = world(&play).entities();
    assert_eq!(entities.len(), 4);
    for entity in entities {
        assert!(world(&play).is_passable(entity.pose.at.cell()));
    }
}

/// A land is at the first pier with a kept floor. The hut on that floor waits, because a twin
/// visit's fence has half of its place. It gives the hut.
fn hut_that_waits() -> (Harness<Scripted>, EntityId) {
    let mut play = docked_with_twin(DOCK_MS + 1_000);
    skip_to(&mut play, DOCK_MS + 1_000);
    let (shore, water) = (Cell::new(5, 5), Cell::new(6, 5));
    keep(&mut play, FIRST, shore, solid);
    keep(&mut play, TWIN, water, |it| it.fixed(Footing::Floor));
    let hut = keep(&mut play, TWIN, shore, |it| solid(it).size(2, 1));
    skip_to(&mut play, DOCK_MS + 40_000);
    assert_eq!(world(&play).built_things().count(), 2);
    (play, hut)
}

#[test]
fn a_thing_whose_floor_is_at_another_pier_waits_for_it() {
    let (mut play, hut) = hut_that_waits();
    skip_to(&mut play, DOCK_MS + 80_000);
    assert!(world(&play).entity(hut).is_some());
}

#[test]
fn a_thing_whose_floor_is_at_a_pier_is_no_loss_to_a_restart() {
    let (play, _) = hut_that_waits();
    let (_, warnings) = restart(&play, Scripted::default(), |it| {
        add_twin_pier(it, DOCK_MS + 1_000);
    });
    assert_eq!(warnings, []);
}

#[test]
fn building_at_the_end_of_the_grid_is_refused() {
    let play = docked();
    for far in [f32::MAX, f32::MIN, f32::NAN] {
        for footing in [Footing::Floor, Footing::Solid] {
            let spawn = Spawn::new("wall", Some(FIRST), Point::new(far, far));
            let found = world(&play).can_build(&spawn.fixed(footing).size(16, 16));
            assert_eq!(found, Err(Refusal::Blocked));
        }
    }
}

/// It sets the pool whenever a land leaves.
struct Restless;

impl Game for Restless {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, _: Start) {
        if land == FIRST {
            let cell = turn.world().land(land).unwrap().offset() + Cell::new(3, 3);
            let boss = Spawn::new("boss", Some(land), cell.centre());
            turn.spawn(boss.roaming().kept()).unwrap();
        }
    }

    fn evicted(&mut self, turn: &mut Turn<Self>, _: DockingId) {
        let pool = vec![PoolEntry::new("crag".into(), 7)];
        turn.set_pool(pool).unwrap();
    }

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn a_kept_roamer_keeps_its_place_when_the_pool_changes_as_its_land_leaves() {
    let mut play = start(Restless);
    play.run_until(DOCK_MS + PERIOD_MS + 100);
    let boss = play.machine(HOST).world().entities_of_kind("boss")[0];
    assert_eq!(boss.pose.at, on_land(&play, Cell::new(3, 3)));
}
