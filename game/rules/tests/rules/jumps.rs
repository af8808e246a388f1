//! Ticks that span several edges.

use crate::util::*;
use driftlands_rules::{
    DockingId, HostOptions, Refusal, Speed,
    harness::{Harness, MachineId, sample_definitions},
};

/// At this speed one real millisecond is ten of the world's, so a tick can span two periods.
fn fast_pair(sockets: usize) -> (Play, MachineId) {
    let mut options = HostOptions::new(1, Some(HOST_PLAYER));
    options.speed = Speed::new(10.0).unwrap();
    let mut play = Harness::new(
        sample_definitions(only("crag", sockets)),
        Probe::default(),
        &options,
    );
    let guest = play.join(GUEST_PLAYER);
    (play, guest)
}

fn run_to(play: &mut Play, world_ms: u64) {
    play.run_until(world_ms / 10);
}

fn jump_to(play: &mut Play, world_ms: u64) {
    play.step(world_ms / 10 - play.now_ms());
}

#[test]
fn dock_and_close_in_one_tick() {
    let (mut play, guest) = fast_pair(1);
    run_to(&mut play, DOCK_MS - 1_000);
    jump_to(&mut play, CLOSE_MS + 500);
    for id in [HOST, guest] {
        assert_eq!(life(&play, id, FIRST)[..4], CLIENT_LIFE[..4]);
        assert!(!play.machine(id).is_gate_open(0));
    }
}

#[test]
fn close_evict_and_the_next_dock_in_one_tick() {
    let (mut play, guest) = fast_pair(1);
    run_to(&mut play, DOCK_MS + 1_000);
    walk_to_node(&mut play, guest, 0);
    run_to(&mut play, CLOSE_MS - 1_000);
    play.command(guest, Some(FIRST), &Command::Harvest(0));
    play.command(guest, Some(FIRST), &Command::Mark(1));
    let before = play.engine(HOST).events().len();
    jump_to(&mut play, DOCK_MS + PERIOD_MS);

    let events: Vec<_> = play.engine(HOST).events()[before..]
        .iter()
        .map(|e| (e.docking.cycle, e.kind.name()))
        .collect();
    let expected = [
        (0, "SoftClosed"),
        (0, "SoftCloseDeposit"),
        (0, "EvictionExpired"),
        (0, "LandNetDespawned"),
        (0, "LandTornDown"),
        (1, "PreloadStarted"),
        (1, "LandNetSpawned"),
    ];
    assert_eq!(events[..7], expected);
    assert_eq!(
        (
            play.host().game().marks.len(),
            play.engine(guest).refusals()
        ),
        (1, &[][..])
    );
    assert_eq!(play.engine(guest).body, deposit(&play, 0));
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
    assert_eq!(play.ledger(guest).enemies, 3);
}

#[test]
fn a_command_in_a_long_tick_of_dock_sees_the_new_land() {
    let (mut play, _) = fast_pair(1);
    run_to(&mut play, CLOSE_MS + 1_000);
    play.command(HOST, Some(FIRST), &Command::Mark(0));
    play.command(HOST, Some(SECOND), &Command::Mark(1));
    jump_to(&mut play, DOCK_MS + PERIOD_MS);
    assert_eq!(play.engine(HOST).refusals(), [Refusal::Closed]);
    assert_eq!(play.host().game().marks, [(HOST_PLAYER, 1)]);
}

#[test]
fn a_docking_skipped_whole_never_loads_spawns_or_becomes_known() {
    let (mut play, guest) = fast_pair(1);
    run_to(&mut play, PRELOAD_MS - 200);
    jump_to(&mut play, EVICT_MS);
    run_to(&mut play, PERIOD_MS);
    for id in [HOST, guest] {
        assert_eq!(
            (play.engine(id).events(), play.engine(id).loads()),
            (&[][..], &[][..])
        );
        assert_eq!(world(&play, id).known_templates(), ["meadow".into()]);
    }
    run_to(&mut play, EVICT_MS + PERIOD_MS);
    assert_eq!(life(&play, guest, SECOND), CLIENT_LIFE);
}

#[test]
fn a_preload_whose_docking_is_skipped_is_released() {
    let (mut play, guest) = fast_pair(1);
    run_to(&mut play, DOCK_MS - 1_000);
    jump_to(&mut play, EVICT_MS);
    for id in [HOST, guest] {
        assert_eq!(life(&play, id, FIRST), ["PreloadStarted", "Released"]);
        assert!(play.ledger(id).is_zero());
    }
}

#[test]
fn a_jump_from_one_land_over_another_to_a_third() {
    let (mut play, guest) = fast_pair(1);
    run_to(&mut play, DOCK_MS + 1_000);
    jump_to(&mut play, DOCK_MS + 2 * PERIOD_MS);
    run_to(&mut play, EVICT_MS + 2 * PERIOD_MS);
    assert_eq!(
        [FIRST, DockingId { cycle: 2, ..FIRST }].map(|id| life(&play, guest, id)),
        [CLIENT_LIFE; 2]
    );
    assert!(life(&play, HOST, SECOND).is_empty());
}

#[test]
fn a_long_tick_drains_every_land_before_it_tears_any_down() {
    let (mut play, _) = fast_pair(2);
    run_to(&mut play, DOCK_MS + 6_000);
    // It arrives after the first socket's close and before the second's, with no tick in between.
    let arrival_ms = HOST.real_ms((CLOSE_MS + 1_000) / 10);
    play.host_mut().command(
        Some(DockingId { socket: 1, ..FIRST }),
        &Command::Mark(1),
        arrival_ms,
    );
    jump_to(&mut play, DOCK_MS + PERIOD_MS);
    assert_eq!(play.host().game().marks, [(HOST_PLAYER, 1)]);
}

#[test]
fn a_land_spawns_on_time_while_both_slots_are_leaving() {
    let (mut play, guest) = fast_pair(1);
    play.engine_mut(guest).teardown_ms = 2_500;
    run_to(&mut play, PRELOAD_MS + PERIOD_MS + 1_000);
    jump_to(&mut play, DOCK_MS + 2 * PERIOD_MS);
    run_to(&mut play, DOCK_MS + 2 * PERIOD_MS + 3_000);
    let third = DockingId { cycle: 2, ..FIRST };
    assert_eq!(
        life(&play, guest, third),
        ["LandNetSpawned", "PreloadStarted", "LandActivated"]
    );
    assert_eq!(play.engine(guest).peak().slots, 2);
}
