//! A socket is never silently empty.

use driftlands::{
    Project,
    rules::{Cell, Finding, defs::Seconds},
};
use driftlands_tests::{Fixture, Rig};

/// What ends a session on a project that `damage` has broken since boot's checks could see it.
fn failure(damage: impl FnOnce(&Fixture)) -> Finding {
    let fixture = Fixture::meadow();
    damage(&fixture);
    let mut rig = Rig::solo(&fixture);
    while rig.lands.failure().is_none() {
        assert!(rig.story(0, 0).len() < 3, "the session goes on");
        rig.run_for(20);
    }
    let finding = rig.lands.failure().unwrap().clone();
    assert_eq!(
        (finding.rule.as_str(), finding.template.as_deref()),
        ("ldu.load", Some("meadow"))
    );
    rig.leave_clean();
    finding
}

#[test]
fn a_missing_prefab_stops_boot() {
    let fixture = Fixture::meadow();
    fixture.remove("data/lands/meadow/land.rgs");
    let findings = Project::open(fixture.root()).unwrap_err();
    let named: Vec<_> = findings
        .iter()
        .map(|finding| {
            (
                finding.stage,
                finding.rule.as_str(),
                finding.template.as_deref(),
            )
        })
        .collect();
    assert_eq!(named, [(-1, "ldu.catalog", Some("meadow"))]);
}

#[test]
fn a_broken_file_ends_the_session_and_is_named() {
    for name in ["atlas.png", "tiles.tileset", "land.rgs"] {
        let file = format!("data/lands/meadow/{name}");
        let finding = failure(|fixture| fixture.write(&file, &fixture.read(&file)[..100]));
        assert!(finding.message.contains(&file), "{finding}");
    }
}

#[test]
fn a_missing_atlas_ends_the_session() {
    let finding = failure(|fixture| fixture.remove("data/lands/meadow/atlas.png"));
    assert!(finding.message.contains("meadow/"), "{finding}");
}

#[test]
fn a_prefab_that_disagrees_with_its_mask_says_to_export() {
    let finding = failure(|fixture| {
        fixture.paint("meadow", |land| land.paint("Ground", 1, [Cell::new(0, 0)]));
    });
    assert!(finding.message.contains("lands export"), "{finding}");
}

#[test]
fn a_load_that_never_ends_is_fatal_at_its_deadline() {
    let fixture = Fixture::meadow();
    fixture.edit_config(|config| {
        config.tide.period_seconds = Seconds(90.0);
        config.tide.window_seconds = Seconds(60.0);
    });
    let mut rig = Rig::solo(&fixture);
    rig.stage.disk.stall();
    rig.run_until(30_900);
    assert_eq!(rig.lands.failure(), None);
    rig.run_until(31_100);
    assert_eq!(
        rig.lands.failure().unwrap().template.as_deref(),
        Some("meadow")
    );
    rig.stage.disk.resume();
    rig.leave_clean();
}

#[test]
fn a_file_that_is_mended_between_tries_loads() {
    let fixture = Fixture::meadow();
    let atlas = fixture.read("data/lands/meadow/atlas.png");
    fixture.write("data/lands/meadow/atlas.png", "half written");
    let mut rig = Rig::solo(&fixture);
    rig.run_until(1_100);
    fixture.write("data/lands/meadow/atlas.png", atlas);
    rig.run_until(6_000);
    assert!(rig.lands.failure().is_none() && rig.machine().is_gate_open(0));
}

#[test]
fn a_failure_is_not_lost_when_the_tide_is_faster_than_the_retries() {
    let fixture = Fixture::meadow();
    fixture.write("data/lands/meadow/atlas.png", "no picture");
    fixture.edit_config(|config| {
        config.tide.window_seconds = Seconds(0.1);
        config.tide.eviction_grace_seconds = Seconds(0.02);
        config.tide.preload_lead_seconds = Seconds(0.02);
    });
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    assert!(rig.lands.failure().unwrap().message.contains("atlas.png"));
}

#[test]
fn a_broken_home_is_a_failure_too() {
    let fixture = Fixture::meadow();
    fixture.write("data/home/atlas.png", "no picture");
    let rig = Rig::solo(&fixture);
    assert!(
        rig.lands
            .failure()
            .unwrap()
            .message
            .contains("data/home/atlas.png")
    );
}
