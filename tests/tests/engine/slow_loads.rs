//! Loads that are late, or that no one wants any more.

use crate::WHOLE;
use driftlands::rules::{EventKind, NoGame, defs::Seconds};
use driftlands_tests::{Fixture, Rig};

#[test]
fn a_load_slower_than_the_lead_shows_water_and_activates_late() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.stage.disk.stall();
    rig.run_until(9_000);
    assert_eq!(
        (
            rig.land_nets(),
            rig.lands.views().count(),
            rig.machine().is_gate_open(0)
        ),
        (1, 0, false)
    );
    rig.stage.disk.resume();
    rig.wait_for(|rig| rig.machine().is_gate_open(0));
    assert!(matches!(
        rig.events.last().unwrap().event.kind,
        EventKind::LandActivated { late_ms: 3_000, .. }
    ));
    rig.run_until(19_000);
    assert_eq!(rig.story(0, 0), WHOLE);
    rig.leave_clean();
}

#[test]
fn a_despawn_during_a_load_instantiates_nothing() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    let nodes = rig.graph().node_count();
    rig.stage.disk.stall();
    rig.run_until(19_000);
    assert_eq!(
        (rig.lands.ledger().slots, rig.lands.ledger().loads_in_flight),
        (0, 1)
    );
    rig.stage.disk.resume();
    rig.wait_for(|rig| {
        assert_eq!(rig.graph().node_count(), nodes);
        rig.lands.ledger().loads_in_flight == 0
    });
    rig.run_until(20_000);
    assert!(
        !rig.story(0, 0).contains(&"LandActivated") && !rig.story(0, 0).contains(&"LandTornDown")
    );
    assert_eq!(
        (rig.graph().node_count(), rig.lands.ledger().land_colliders),
        (nodes, 0)
    );
    assert!(rig.lands.ledger().is_zero());
}

#[test]
fn a_land_that_has_docked_gets_its_coast_in_its_first_tick() {
    let fixture = Fixture::meadow();
    fixture.edit_config(|config| config.sockets[0].offset_seconds = Seconds(0.0));
    let rig = Rig::solo(&fixture);
    let ledger = rig.lands.ledger();
    assert_eq!((ledger.loads_in_flight, ledger.land_colliders), (1, 1));
}

#[test]
fn a_session_that_ends_during_a_preload_lets_go() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(3_000);
    assert!(rig.lands.ledger().land_colliders > 0);
    rig.leave_clean();
    assert_eq!(rig.story(0, 0), ["PreloadStarted", "Released"]);
}

#[test]
fn a_session_that_ends_during_a_load_frees_it_when_it_ends_and_can_start_again() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.stage.disk.stall();
    rig.run_until(3_000);
    rig.lands.leave();
    rig.run_until(4_000);
    let ledger = rig.lands.ledger();
    assert_eq!(
        (
            ledger.slots,
            ledger.holds,
            ledger.loads_in_flight,
            rig.lands.is_drained()
        ),
        (0, 0, 1, false)
    );
    rig.stage.disk.resume();
    rig.leave_clean();
    rig.events.clear();
    rig.host(NoGame);
    rig.run_for(19_000);
    assert_eq!(rig.story(0, 0), WHOLE);
}
