//! Slots that share a socket or a template.

use crate::WHOLE;
use driftlands::rules::{Point, defs::Seconds};
use driftlands_tests::{Fixture, Rig};

fn prefab_reads(rig: &Rig) -> usize {
    rig.stage
        .disk
        .reads()
        .iter()
        .filter(|file| file.ends_with("land.rgs"))
        .count()
}

#[test]
fn a_teardown_overlaps_the_next_preload() {
    let fixture = Fixture::new(|config| {
        config.sockets.truncate(1);
        config.tide.preload_lead_seconds = Seconds(12.0);
    });
    let mut rig = Rig::solo(&fixture);
    rig.run_until(17_000);
    let shown: Vec<_> = rig.lands.views().map(|view| view.presence > 0.0).collect();
    assert_eq!(
        shown,
        [true, false],
        "the next land does not drift through this one"
    );
    rig.run_until(99_000);
    for cycle in 0..5 {
        assert_eq!(rig.story(0, cycle), WHOLE);
    }
    assert_eq!(
        (
            rig.lands.ledger_peak().slots,
            rig.lands.ledger_peak().holds,
            rig.lands.ledger_peak().land_nets
        ),
        (2, 2, 1)
    );
    rig.leave_clean();
}

#[test]
fn one_template_on_two_sockets_is_loaded_once_and_unloaded_by_the_last() {
    let fixture = Fixture::new(|config| {
        config.sockets.truncate(2);
        config.pool.truncate(1);
    });
    let mut rig = Rig::solo(&fixture);
    rig.run_until(17_000);
    assert_eq!(
        (
            rig.land_nets(),
            rig.lands.ledger().holds,
            prefab_reads(&rig)
        ),
        (2, 2, 1)
    );
    assert_eq!(
        rig.lands
            .views()
            .map(|view| view.closed)
            .collect::<Vec<_>>(),
        [1.0, 0.0],
        "each is tinted alone"
    );
    rig.run_until(20_000);
    assert!(
        rig.ray(Point::new(16.5, 0.5), Point::new(16.5, 9.0))
            .is_none()
    );
    assert!(
        rig.ray(Point::new(0.5, 16.5), Point::new(9.0, 16.5))
            .is_some()
    );
    assert!(rig.lands.resident_bytes() > 0 && rig.lands.leaks().is_empty());
    rig.leave_clean();
}

#[test]
fn a_jump_over_several_edges_runs_them_in_order_and_skips_whole_dockings() {
    let fixture = Fixture::meadow();
    fixture.edit_config(|config| {
        config.tide.period_seconds = Seconds(2.0);
        config.tide.window_seconds = Seconds(1.0);
        config.tide.eviction_grace_seconds = Seconds(0.2);
        config.tide.preload_lead_seconds = Seconds(0.5);
    });
    let mut rig = Rig::solo(&fixture);
    rig.run_until(6_100);
    rig.step(4_200);
    rig.run_until(11_400);
    assert_eq!(rig.story(0, 0), WHOLE);
    assert_eq!(rig.story(0, 1), [""; 0]);
    assert_eq!(rig.story(0, 2), WHOLE);
    rig.leave_clean();
}
