//! All that a session holds comes back.

use crate::util::*;
use driftlands_rules::{
    EventKind, HostOptions, PlayerId, Speed,
    defs::Seconds,
    harness::{Harness, sample_definitions},
};
use proptest::prelude::*;

#[test]
fn it_counts_what_a_docked_land_holds() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + 500);
    let expected = serde_json::json!({
        "slots": 1, "holds": 1, "loadsInFlight": 0, "residentResources": 1, "landNets": 1, "landColliders": 1,
        "enemies": 3, "pendingPlacements": 0, "parkedEntities": 0,
        "gameEntities": 0, "dockingValues": 0,
    });
    for id in [HOST, guest] {
        assert_eq!(serde_json::to_value(play.ledger(id)).unwrap(), expected);
    }
    play.run_until(EVICT_MS);
    assert_all_zero(&play);
}

#[test]
fn a_session_ended_during_a_preload() {
    let (mut play, guest) = pair();
    play.run_until(PRELOAD_MS + 1_000);
    play.leave(HOST);
    play.run_until(PERIOD_MS);
    assert_eq!(
        [HOST, guest].map(|id| life(&play, id, FIRST)),
        [["PreloadStarted", "Released"]; 2]
    );
    assert_all_zero(&play);
}

#[test]
fn a_session_ended_during_a_load() {
    let (mut play, guest) = pair();
    for id in [HOST, guest] {
        play.engine_mut(id).load_ms = 3_000;
    }
    play.run_until(PRELOAD_MS + 1_000);
    play.leave(HOST);
    play.run_for(100);
    for ledger in [HOST, guest].map(|id| play.ledger(id)) {
        assert_eq!(
            (ledger.slots, ledger.holds, ledger.loads_in_flight),
            (0, 0, 1)
        );
    }
    play.run_for(2_000);
    assert_eq!(play.engine(guest).peak().land_colliders, 0);
    assert_all_zero(&play);
}

#[test]
fn a_session_ended_with_a_land_docked() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + 1_000);
    play.leave(HOST);
    play.run_for(100);
    let expected = [&CLIENT_LIFE[..3], &CLIENT_LIFE[4..]].concat();
    assert_eq!(
        [HOST, guest].map(|id| life(&play, id, FIRST)),
        [&expected[..]; 2]
    );
    assert_all_zero(&play);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_is_zero_after_any_session(
        (speed, lead_seconds) in (1..40_u32, 1..=20_u32),
        machines in prop::array::uniform3((0..1_500_u64, 0..800_u64, 0..400_u64)),
        steps in prop::collection::vec((0..3_usize, 0..8_u8, 1..1_500_u64), 1..40),
    ) {
        let mut options = HostOptions::new(1, Some(HOST_PLAYER));
        options.speed = Speed::new(speed.into()).unwrap();
        let definitions = sample_definitions(|config| config.tide.preload_lead_seconds = Seconds(lead_seconds.into()));
        let mut play = Harness::new(definitions, Probe::default(), &options);
        let ids = [HOST, play.join(GUEST_PLAYER), play.join(PlayerId(3))];
        for (id, (load_ms, teardown_ms, latency_ms)) in ids.into_iter().zip(machines) {
play.engine_mut(id).load_ms = load_ms;
play.engine_mut(id).teardown_ms = teardown_ms;
            play.set_latency(id, latency_ms);
        }
        for (machine, action, ms) in steps {
            let id = ids[machine];
            match action {
                0 => play.stall(id, ms),
                1 => play.step(ms),
                2 => _ = play.command(id, None, &pool_of(["meadow", "dunes", "crag"][machine])),
                3 if world(&play, HOST).land_at_socket(0).is_some() => _ = walk_to_node(&mut play, id, 0),
                _ => play.run_for(ms / 3),
            }
            for id in ids {
                prop_assert_eq!(play.machine(id).ending(), None);
                for socket in 0..4 {
                    let slots = play.machine(id).slots().iter().filter(|slot| slot.docking().id.socket == socket);
                    prop_assert!(slots.count() <= 2);
                }
            }
        }
        play.leave(HOST);
        play.run_for(6_000);
        assert_all_zero(&play);
        for id in ids {
            let count = |name| play.engine(id).events().iter().filter(|event| EventKind::name(event.kind) == name).count();
            prop_assert_eq!(count("PreloadStarted"), count("Released"));
            prop_assert_eq!(count("LandActivated"), count("LandTornDown"));
        }
    }
}
