//! Quitting and resuming, under the same content and under changed content.

use crate::util::*;
use driftlands_rules::{
    Definitions, EntityKind, Host, HostOptions, Save, SaveError, Sources,
    defs::Seconds,
    harness::{Harness, sample_sources},
};
use proptest::prelude::*;
use std::sync::Arc;

const QUIT_MS: u64 = 9_000;

fn definitions(edit: impl FnOnce(&mut Sources)) -> Arc<Definitions> {
    let mut sources = sample_sources();
    only("dunes", 1)(sources.config.as_mut().unwrap());
    edit(&mut sources);
    Arc::new(sources.validate().unwrap())
}

fn enemies(play: &Play) -> Vec<EntityKind> {
    world(play, HOST)
        .entities()
        .iter()
        .map(|entity| entity.kind)
        .filter(|kind| matches!(kind, EntityKind::Enemy { .. }))
        .collect()
}

/// A world in mid-docking, with two swings taken from node 1 and one enemy beaten.
fn played_world() -> Play {
    let mut play = solo_with(only("dunes", 1));
    play.run_until(DOCK_MS + 100);
    walk_to_node(&mut play, HOST, 1);
    play.run_for(100);
    let enemy = world(&play, HOST).entities().last().unwrap().id;
    for command in [
        Command::Harvest(1),
        Command::Harvest(1),
        Command::Kill(enemy),
        Command::Mark(7),
    ] {
        play.command(HOST, Some(FIRST), &command);
    }
    play.run_until(QUIT_MS);
    play
}

fn resumed(save: &Save, definitions: Arc<Definitions>) -> (Play, String) {
    let save = Save::from_bytes(&save.to_bytes()).unwrap();
    let (host, warnings) = Host::resume(
        definitions,
        Probe::default(),
        &HostOptions::new(99, Some(HOST_PLAYER)),
        &save,
    )
    .unwrap();
    assert!(warnings.iter().all(|warning| !warning.is_error()));
    let mut play = Harness::around(host);
    play.step(0);
    (
        play,
        warnings
            .iter()
            .map(|warning| warning.message.as_str())
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

#[test]
fn a_world_resumes_in_mid_docking_with_no_time_passed() {
    let mut before = played_world();
    let land = world(&before, HOST).lands()[0].clone();
    let alive = enemies(&before);
    assert_eq!((land.swings()[1], alive.len()), (1, 2));
    before.leave(HOST);
    before.run_for(3_000);
    let (mut play, warnings) = resumed(&before.host().try_save().unwrap(), definitions(|_| {}));
    assert_eq!(
        (
            world(&play, HOST).now_ms(),
            world(&play, HOST).lands(),
            enemies(&play)
        ),
        (QUIT_MS, &[land][..], alive)
    );
    assert_eq!(
        (warnings.as_str(), &play.host().game().marks[..]),
        ("", &[(HOST_PLAYER, 7)][..])
    );
    assert_eq!(
        world(&play, HOST).known_templates(),
        ["meadow".into(), "dunes".into()]
    );
    play.run_for(CLOSE_MS - QUIT_MS);
    assert_eq!(event(&play, HOST, FIRST, "SoftClosed").time_ms, CLOSE_MS);
}

#[test]
fn a_save_before_the_first_tick_loses_nothing() {
    let save = played_world().host().try_save().unwrap();
    let (host, _) = Host::resume(
        definitions(|_| {}),
        Probe::default(),
        &HostOptions::default(),
        &save,
    )
    .unwrap();
    assert_eq!(host.try_save().unwrap(), save);
}

#[test]
fn diffs_go_at_teardown_and_a_closed_land_resumes_closed() {
    let mut play = played_world();
    play.run_until(CLOSE_MS + 100);
    let (mut play, _) = resumed(&play.host().try_save().unwrap(), definitions(|_| {}));
    play.run_for(500);
    assert!(world(&play, HOST).lands()[0].is_closed() && !play.machine(HOST).is_gate_open(0));
    play.run_for(PERIOD_MS / 2);
    let (play, _) = resumed(&play.host().try_save().unwrap(), definitions(|_| {}));
    assert_eq!(
        (
            world(&play, HOST).land(SECOND).unwrap().swings(),
            enemies(&play).len()
        ),
        (&[3, 3, 3, 3, 1, 1][..], 3)
    );
}

#[test]
fn new_timings_begin_an_epoch_and_leave_the_docked_land() {
    let before = played_world();
    let faster = || {
        definitions(|sources| sources.config.as_mut().unwrap().tide.period_seconds = Seconds(15.0))
    };
    let (play, warnings) = resumed(&before.host().try_save().unwrap(), faster());
    assert!(warnings.contains("timings"), "{warnings}");
    assert_eq!(world(&play, HOST).lands(), world(&before, HOST).lands());
    let [next, after] = [1, 2].map(|cycle| docking(&play, 0, cycle));
    assert_eq!(
        (
            next.id.epoch,
            after.dock_ms - next.dock_ms,
            next.dock_ms > EVICT_MS
        ),
        (1, 15_000, true)
    );
    let (again, warnings) = resumed(&play.host().try_save().unwrap(), faster());
    assert_eq!((warnings.as_str(), docking(&again, 0, 1)), ("", next));
}

#[test]
fn an_epoch_that_the_game_began_outlasts_a_restart() {
    let mut play = played_world();
    play.command(HOST, None, &pool_of("crag"));
    play.run_for(20);
    let (play, warnings) = resumed(&play.host().try_save().unwrap(), definitions(|_| {}));
    assert_eq!(
        (&*docking(&play, 0, 1).template, warnings.as_str()),
        ("crag", "")
    );
    let slower =
        definitions(|sources| sources.config.as_mut().unwrap().tide.period_seconds = Seconds(25.0));
    assert_eq!(
        &*docking(&resumed(&play.host().try_save().unwrap(), slower).0, 0, 1).template,
        "crag"
    );
}

#[test]
fn an_edited_land_drops_only_what_no_longer_applies_and_says_so() {
    let edit = |sources: &mut Sources| {
        cells_of(sources, "dunes")
            .candidates
            .get_mut("shore")
            .unwrap()
            .reverse();
    };
    let (play, warnings) = resumed(
        &played_world().host().try_save().unwrap(),
        definitions(edit),
    );
    assert!(
        warnings.contains("`dunes` was edited") && warnings.contains("harvested"),
        "{warnings}"
    );
    assert_eq!(
        (
            world(&play, HOST).lands()[0].swings()[1],
            enemies(&play).len()
        ),
        (3, 2)
    );
}

#[test]
fn a_removed_land_is_dropped_by_name_and_stays_known() {
    let edit = |sources: &mut Sources| {
        sources.lands.remove("dunes");
        only("crag", 1)(sources.config.as_mut().unwrap());
        sources.config.as_mut().unwrap().starting_templates = vec!["crag".into()];
    };
    let (mut play, warnings) = resumed(
        &played_world().host().try_save().unwrap(),
        definitions(edit),
    );
    assert!(
        warnings.contains("`dunes` was docked at the east pier"),
        "{warnings}"
    );
    assert_eq!(
        (
            world(&play, HOST).lands(),
            world(&play, HOST).known_templates()
        ),
        (
            &[][..],
            &["meadow".into(), "dunes".into(), "crag".into()][..]
        )
    );
    play.run_for(PERIOD_MS);
    let land = &world(&play, HOST).lands()[0];
    assert_eq!(
        (&*land.docking().template, land.id().cycle, land.id().epoch),
        ("crag", 1, 1)
    );
}

#[test]
fn a_save_of_version_1_opens_whole() {
    let (play, warnings) = resumed(
        &Save::from_bytes(include_bytes!("../fixtures/v1.save")).unwrap(),
        definitions(|_| {}),
    );
    assert_eq!(
        (play.host().try_save().unwrap(), warnings.as_str()),
        (played_world().host().try_save().unwrap(), "")
    );
}

#[test]
fn a_truncated_or_changed_save_is_damaged() {
    let bytes = played_world().host().try_save().unwrap().to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 2;
        assert_eq!(
            [
                Save::from_bytes(&changed),
                Save::from_bytes(&bytes[..index])
            ],
            [Err(SaveError::Damaged), Err(SaveError::Damaged)]
        );
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn no_save_with_a_right_hash_panics_a_host(at in 12..200_usize, byte: u8) {
        let mut bytes = include_bytes!("../fixtures/v1.save").to_vec();
        bytes.truncate(bytes.len() - 32);
        let at = 12 + at % (bytes.len() - 12);
        bytes[at] = byte;
        bytes.extend(blake3::hash(&bytes).as_bytes());
        let host = Save::from_bytes(&bytes).ok().and_then(|save| Host::resume(definitions(|_| {}), Probe::default(), &HostOptions::default(), &save).ok());
        if let Some((host, _)) = host {
            let mut play = Harness::around(host);
for _ in 0..8 {
play.step(4_000);
}
            play.leave(HOST);
            play.run_for(200);
            assert_all_zero(&play);
        }
    }
}
