//! Loads that are slow, or fail.

use crate::util::*;
use driftlands_rules::{
    HostOptions, SlotState, Speed,
    defs::Seconds,
    harness::{Harness, sample_definitions},
    limits::LOAD_DEADLINE_MS,
};

#[test]
fn a_slow_host_spawns_on_time_and_activates_late() {
    let (mut play, guest) = pair();
    play.engine_mut(HOST).load_ms = 8_000;
    play.run_until(DOCK_MS + 1_000);
    assert_eq!(event(&play, HOST, FIRST, "LandNetSpawned").time_ms, DOCK_MS);
    assert_eq!(play.ledger(HOST).enemies, 3);
    assert_eq!(
        [HOST, guest].map(|id| play.machine(id).is_gate_open(0)),
        [false, true]
    );

    walk_to_node(&mut play, guest, 0);
    play.run_for(20);
    play.command(guest, Some(FIRST), &Command::Harvest(0));
    play.run_for(20);
    assert_eq!(world(&play, HOST).lands()[0].swings()[0], 2);
    play.run_until(9_000);
    assert_eq!(activation(&play, HOST, FIRST).1, 3_000);
    assert!(play.machine(HOST).is_gate_open(0));
}

#[test]
fn a_slow_client_refuses_positions_on_the_land_until_it_is_there() {
    let (mut play, guest) = pair();
    play.engine_mut(guest).load_ms = 8_000;
    play.run_until(DOCK_MS);
    let remote = play.machine(HOST).local_entity().unwrap();
    let node = walk_to_node(&mut play, HOST, 0);
    play.run_until(8_900);
    assert!(!play.machine(guest).is_gate_open(0));
    assert_eq!(
        play.engine(guest).placed(remote).unwrap().at,
        deposit(&play, 0)
    );
    assert!(play.machine(guest).placements().refused > 0);
    assert_eq!(play.ledger(guest).pending_placements, 3, "the enemies wait");

    play.run_until(9_200);
    assert_eq!(
        activation(&play, guest, FIRST),
        (activation(&play, HOST, FIRST).0, 3_000)
    );
    assert_eq!(play.engine(guest).placed(remote).unwrap().at, node);
    assert_eq!(play.ledger(guest).pending_placements, 0);
}

#[test]
fn a_load_that_ends_after_close_never_opens_the_gate() {
    let (mut play, guest) = pair();
    play.engine_mut(guest).load_ms = CLOSE_MS;
    while play.now_ms() < EVICT_MS - 500 {
        play.step(20);
        assert!(!play.machine(guest).is_gate_open(0));
    }
    assert_eq!(
        play.machine(guest).slots()[0].state(),
        SlotState::SoftClosed
    );
    assert_eq!(
        life(&play, guest, FIRST),
        [
            "PreloadStarted",
            "LandNetSpawned",
            "SoftClosed",
            "LandActivated"
        ]
    );
}

#[test]
fn a_despawn_during_a_load_instantiates_nothing() {
    let (mut play, guest) = pair();
    play.engine_mut(guest).load_ms = EVICT_MS;
    play.run_until(EVICT_MS);
    let expected = [
        "PreloadStarted",
        "LandNetSpawned",
        "SoftClosed",
        "LandNetDespawned",
        "Released",
    ];
    assert_eq!(life(&play, guest, FIRST), expected);
    assert_eq!(
        (play.ledger(guest).slots, play.ledger(guest).loads_in_flight),
        (0, 1)
    );
    play.run_until(PERIOD_MS);
    assert!(play.ledger(guest).is_zero());
    assert_eq!(play.engine(guest).peak().land_colliders, 0);
}

#[test]
fn the_deadline_is_in_real_time_and_names_the_template() {
    let definitions = sample_definitions(|config| {
        only("crag", 1)(config);
        config.tide = Default::default();
        config.sockets[0].offset_seconds = Seconds(0.0);
    });
    let mut options = HostOptions::new(1, None);
    options.speed = Speed::new(10.0).unwrap();
    let mut play = Harness::new(definitions, Probe::default(), &options);
    play.engine_mut(HOST).load_ms = u64::MAX;
    play.run_until(LOAD_DEADLINE_MS - 1);
    assert_eq!(play.machine(HOST).ending(), None);
    play.run_until(LOAD_DEADLINE_MS);
    assert_eq!(failure(&play, HOST).template.as_deref(), Some("crag"));
    assert!(failure(&play, HOST).message.contains("30 s"));
}

#[test]
fn offline_time_does_not_count_against_the_deadline() {
    let mut play = solo();
    play.run_until(PRELOAD_MS);
    play.stall(HOST, 2 * LOAD_DEADLINE_MS);
    play.run_for(2 * LOAD_DEADLINE_MS + 5_000);
    assert_eq!(life(&play, HOST, FIRST), CLIENT_LIFE[..3]);
}

#[test]
fn a_client_that_cannot_load_leaves_alone_and_can_rejoin() {
    let (mut play, guest) = pair_with(only("crag", 1));
    play.engine_mut(guest).failing.insert("crag".into());
    play.run_until(DOCK_MS);
    assert!(
        failure(&play, guest)
            .message
            .starts_with("your install is missing content for crag")
    );
    assert!(play.ledger(guest).is_zero());
    assert_eq!(
        (
            play.machine(HOST).ending(),
            world(&play, HOST).player(GUEST_PLAYER)
        ),
        (None, None)
    );
    let notices: Vec<_> = std::iter::from_fn(|| play.host_mut().poll_notice()).collect();
    assert!(
        notices[1].contains("missing content for crag"),
        "{notices:?}"
    );

    let repaired = play.join(GUEST_PLAYER);
    play.run_until(EVICT_MS);
    assert_eq!(life(&play, repaired, FIRST), CLIENT_LIFE);
}

#[test]
fn a_host_that_cannot_load_ends_the_session_for_all() {
    let (mut play, guest) = pair_with(only("crag", 1));
    play.engine_mut(HOST).failing.insert("crag".into());
    play.run_until(DOCK_MS + 1_000);
    let finding = failure(&play, HOST);
    assert_eq!(
        (&*finding.rule, finding.stage, finding.template.as_deref()),
        ("ldu.load", -1, Some("crag"))
    );
    assert!(
        finding.message.contains("crag") && finding.message.contains("its prefab cannot be read")
    );
    assert_eq!(failure(&play, guest).message, finding.message);
    assert_eq!(
        [HOST, guest].map(|id| life(&play, id, FIRST)),
        [["PreloadStarted", "Released"]; 2]
    );
    assert_all_zero(&play);
}
