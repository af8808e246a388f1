//! A docking from preload to release, on a host and a client together.

use crate::util::*;
use driftlands_rules::{DockingId, SlotState, defs::Seconds};

#[test]
fn edges_come_in_order_and_on_time() {
    let (mut play, guest) = pair();
    play.run_until(EVICT_MS + 1_000);
    let timeline: Vec<_> = play
        .engine(HOST)
        .events()
        .iter()
        .map(|event| (event.kind.name(), event.time_ms))
        .collect();
    let expected = [
        ("PreloadStarted", PRELOAD_MS),
        ("LandNetSpawned", DOCK_MS),
        ("LandActivated", DOCK_MS),
        ("SoftClosed", CLOSE_MS),
        ("SoftCloseDeposit", CLOSE_MS),
        ("EvictionExpired", EVICT_MS),
        ("LandNetDespawned", EVICT_MS),
        ("LandTornDown", EVICT_MS),
        ("Released", EVICT_MS),
    ];
    assert_eq!(timeline, expected);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
    assert_eq!(
        activation(&play, guest, FIRST),
        (activation(&play, HOST, FIRST).0, 0)
    );
}

#[test]
fn land_net_exists_exactly_from_dock_to_evict() {
    let (mut play, guest) = pair();
    while play.now_ms() < 2 * PERIOD_MS {
        play.step(7);
        let phase_ms = play.now_ms() % PERIOD_MS;
        for id in [HOST, guest] {
            let expected = usize::from((DOCK_MS..EVICT_MS).contains(&phase_ms));
            assert_eq!(
                (play.ledger(id).land_nets, world(&play, id).lands().len()),
                (expected, expected)
            );
            assert_eq!(
                play.machine(id).is_gate_open(0),
                (DOCK_MS..CLOSE_MS).contains(&phase_ms)
            );
        }
    }
}

#[test]
fn a_slot_goes_through_every_state() {
    use SlotState::*;
    let (mut play, guest) = pair();
    let mut seen = [vec![], vec![]];
    for id in [HOST, guest] {
        play.engine_mut(id).teardown_ms = 100;
    }
    while play.now_ms() < PERIOD_MS {
        play.step(20);
        for (id, seen) in [HOST, guest].into_iter().zip(&mut seen) {
            seen.push(
                play.machine(id)
                    .slots()
                    .first()
                    .map(|slot| (slot.state(), slot.is_published())),
            );
            seen.dedup();
        }
    }
    let states = [
        (Preloading, false),
        (Arriving, false),
        (Active, false),
        (Active, true),
        (SoftClosed, true),
    ];
    let expected = [
        &[None],
        &states.map(Some)[..],
        &[Some((TearingDown, false)), None],
    ]
    .concat();
    assert_eq!(seen, [expected.clone(), expected]);
}

#[test]
fn a_client_waits_for_the_host_at_every_edge() {
    let (mut play, guest) = pair();
    for (edge_ms, events) in [(DOCK_MS, 1), (CLOSE_MS, 3), (EVICT_MS, 4)] {
        play.run_until(edge_ms - 200);
        play.stall(HOST, 900);
        play.run_until(edge_ms + 500);
        assert!(world(&play, guest).now_ms() > edge_ms);
        assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..events]);
    }
    play.run_for(500);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
}

#[test]
fn a_teardown_overlaps_the_next_preload_in_two_slots() {
    let (mut play, guest) = pair_with(|config| {
        config.sockets.truncate(1);
        config.tide.preload_lead_seconds = Seconds(9.0);
    });
    for id in [HOST, guest] {
        play.engine_mut(id).teardown_ms = 1_000;
    }
    play.run_until(EVICT_MS + 500);
    for id in [HOST, guest] {
        let slots: Vec<_> = play
            .machine(id)
            .slots()
            .iter()
            .map(|slot| (slot.docking().id, slot.state()))
            .collect();
        assert_eq!(
            slots,
            [
                (FIRST, SlotState::TearingDown),
                (SECOND, SlotState::Arriving)
            ]
        );
    }
    play.run_until(EVICT_MS + PERIOD_MS + 1_000);
    assert_eq!(life(&play, guest, SECOND), CLIENT_LIFE);
}

#[test]
fn a_third_slot_waits_for_the_teardown() {
    let (mut play, guest) = pair_with(|config| {
        config.sockets.truncate(1);
        config.tide.preload_lead_seconds = config.tide.period_seconds;
    });
    for id in [HOST, guest] {
        play.engine_mut(id).teardown_ms = 12_000;
    }
    play.run_until(5 * PERIOD_MS);
    let third = DockingId { cycle: 2, ..FIRST };
    for id in [HOST, guest] {
        assert_eq!(
            (play.engine(id).peak().slots, play.engine(id).peak().holds),
            (2, 2)
        );
        assert!(event(&play, id, third, "PreloadStarted").time_ms >= EVICT_MS + 12_000);
        assert_eq!(activation(&play, id, third).1, 0);
    }
}

#[test]
fn one_template_on_two_sockets_is_unloaded_by_the_last() {
    let (mut play, guest) = pair_with(|config| {
        only("crag", 2)(config);
        config.tide.preload_lead_seconds = Seconds(1.0);
    });
    let other = DockingId { socket: 1, ..FIRST };
    for (until_ms, holds, resident) in [(12_000, 2, 1), (EVICT_MS, 1, 1), (EVICT_MS + 5_000, 0, 0)]
    {
        play.run_until(until_ms);
        for id in [HOST, guest] {
            assert_eq!(
                (play.ledger(id).holds, play.ledger(id).resident_resources),
                (holds, resident)
            );
            assert_eq!(play.engine(id).loads().len(), 1);
        }
    }
    assert_eq!(
        [FIRST, other].map(|docking| life(&play, guest, docking)),
        [CLIENT_LIFE; 2]
    );
    assert_ne!(
        activation(&play, HOST, FIRST).0,
        activation(&play, HOST, other).0
    );
}
