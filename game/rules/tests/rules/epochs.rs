//! A game changes the pool while the tide runs.

use crate::util::*;
use driftlands_rules::{DockingId, EventKind, Refusal, tide::Weighted};
use proptest::prelude::*;

#[test]
fn a_docked_land_never_changes() {
    let (mut play, guest) = pair_with(only("meadow", 1));
    play.run_until(DOCK_MS + 1_000);
    let docked = docking(&play, 0, 0);
    for template in ["dunes", "crag"] {
        play.command(HOST, None, &pool_of(template));
        play.run_for(100);
    }
    assert_eq!(docking(&play, 0, 0), docked);
    let next = docking(&play, 0, 1);
    assert_eq!(
        (next.id.epoch, &*next.template, next.dock_ms),
        (2, "crag", DOCK_MS + PERIOD_MS)
    );

    play.run_until(next.dock_ms);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
    assert_eq!(world(&play, guest).lands()[0].docking(), &next);
}

#[test]
fn a_preload_is_superseded() {
    let (mut play, guest) = pair_with(only("meadow", 1));
    play.run_until(PRELOAD_MS + 1_000);
    play.command(guest, None, &pool_of("crag"));
    play.run_until(DOCK_MS);
    let replacement = DockingId { epoch: 1, ..FIRST };
    for id in [HOST, guest] {
        assert_eq!(life(&play, id, FIRST), ["PreloadStarted", "Released"]);
        assert_eq!(life(&play, id, replacement), CLIENT_LIFE[..3]);
        assert_eq!(play.engine(id).loads(), ["meadow".into(), "crag".into()]);
        assert_eq!(
            (play.ledger(id).holds, play.ledger(id).resident_resources),
            (1, 1)
        );
    }
}

#[test]
fn an_epoch_in_the_tick_of_dock_leaves_that_land() {
    let (mut play, guest) = pair_with(only("meadow", 1));
    play.run_until(DOCK_MS - 1);
    play.command(HOST, None, &pool_of("crag"));
    play.run_until(EVICT_MS);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
}

#[test]
fn a_broken_pool_changes_nothing() {
    let mut play = solo();
    let before = world(&play, HOST).schedule().clone();
    play.command(HOST, None, &pool_of("atlantis"));
    play.run_for(100);
    assert_eq!(
        play.engine(HOST).refusals(),
        [Refusal::Game("config.reference".into())]
    );
    assert_eq!(world(&play, HOST).schedule(), &before);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The model: a docking belongs to the last epoch that began before its dock instant.
    #[test]
    fn dockings_match_a_naive_model(
        changes in prop::collection::vec((1..60_u64, prop::array::uniform3(1..9_u32)), 0..8),
    ) {
        const STEP_MS: u64 = 250;
        let (mut play, guest) = pair_with(|_| {});
        let mut epochs = vec![(0, play.definitions().plan().sockets[0].pool.clone())];
        for (steps, weights) in changes {
for _ in 1..steps {
play.step(STEP_MS);
}
            let pool: Vec<_> = ["crag", "meadow", "dunes"].map(String::from).into_iter().zip(weights).collect();
            play.command(HOST, None, &Command::SetPool(pool.clone()));
            play.step(STEP_MS);
            let pool = pool.into_iter().map(|(template, weight)| Weighted { template: template.into(), weight });
            epochs.push((play.now_ms(), pool.collect()));
        }
for _ in 0..100 {
play.step(STEP_MS);
}

        let mut expected = Vec::new();
        for (nth, dock_ms) in (0..).zip((DOCK_MS..=play.now_ms()).step_by(5_000)) {
            let epoch = epochs.iter().rposition(|&(start_ms, _)| start_ms < dock_ms).unwrap();
            let id = DockingId { socket: (nth % 4) as u8, cycle: nth / 4, epoch: epoch as u32 };
            expected.push((id, id.draw(1, &epochs[epoch].1).unwrap().clone(), dock_ms));
        }
        for id in [HOST, guest] {
            let spawns = play.engine(id).events().iter().filter(|event| event.kind == EventKind::LandNetSpawned);
            let spawns: Vec<_> = spawns.map(|event| (event.docking, event.template.clone(), event.time_ms)).collect();
            prop_assert_eq!(&spawns, &expected);
        }
    }
}
