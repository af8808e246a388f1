//! Which land docks where and when, within one epoch.

use crate::util::*;
use driftlands_rules::{
    Docking, Side,
    defs::Seconds,
    harness::{sample_definitions, sample_sources},
    tide::Schedule,
};

fn instants(docking: &Docking) -> [u64; 4] {
    [
        docking.preload_ms,
        docking.dock_ms,
        docking.close_ms,
        docking.evict_ms,
    ]
}

fn sample() -> Schedule {
    Schedule::new(1, sample_definitions(|_| {}).plan())
}

#[test]
fn instants_follow_offset_and_period() {
    assert_eq!(
        instants(&sample().docking(0, 0).unwrap()),
        [PRELOAD_MS, DOCK_MS, CLOSE_MS, EVICT_MS]
    );
    assert_eq!(
        instants(&sample().docking(2, 3).unwrap()),
        [71_000, 76_000, 86_000, 88_000]
    );
}

#[test]
fn a_preload_is_never_before_zero() {
    let plan = sample_definitions(|config| config.sockets[0].offset_seconds = Seconds(0.25)).plan();
    assert_eq!(
        instants(&Schedule::new(1, plan).docking(0, 0).unwrap()),
        [0, 250, 10_250, 12_250]
    );
}

#[test]
fn a_docking_is_upcoming_until_its_evict() {
    let cycles = |now_ms| {
        sample()
            .upcoming(0, now_ms)
            .take(2)
            .map(|docking| docking.id.cycle)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [cycles(0), cycles(EVICT_MS - 1), cycles(EVICT_MS)],
        [[0, 1], [0, 1], [1, 2]]
    );
}

#[test]
fn there_is_nothing_past_the_sockets_or_the_end_of_time() {
    assert_eq!(sample().docking(4, 0), None);
    assert_eq!(sample().docking(0, u64::MAX), None);
    assert_eq!(sample().upcoming(200, 0).next(), None);
    assert_eq!(sample().upcoming(0, u64::MAX).next(), None);
}

#[test]
fn templates_come_in_proportion_to_their_weights() {
    let drawn: Vec<_> = sample()
        .upcoming(0, 0)
        .take(9_000)
        .map(|docking| docking.template)
        .collect();
    for (template, expected) in [("meadow", 5_000), ("dunes", 3_000), ("crag", 1_000)] {
        let count = drawn.iter().filter(|id| &***id == template).count();
        assert!(
            count.abs_diff(expected) < 150,
            "{template} came {count} times"
        );
    }
}

#[test]
fn a_socket_draws_what_fits_and_is_allowed_in_pool_order() {
    let mut sources = sample_sources();
    cells_of(&mut sources, "meadow")
        .docks
        .retain(|dock| dock.side == Side::West);
    sources.config.as_mut().unwrap().pool[1].sockets = Some(vec![0, 3]);
    let plan = sources.validate().unwrap().plan();
    let pools: Vec<Vec<_>> = plan
        .sockets
        .iter()
        .map(|socket| socket.pool.iter().map(|entry| &*entry.template).collect())
        .collect();
    assert_eq!(
        pools,
        [
            vec!["meadow", "dunes", "crag"],
            vec!["crag"],
            vec!["crag"],
            vec!["dunes", "crag"]
        ]
    );
}

#[test]
fn a_docks_middle_lies_one_step_past_the_anchor() {
    let definitions = sample_definitions(|_| {});
    for (index, socket) in (0..).zip(&definitions.config().sockets) {
        let dock = definitions
            .land("crag")
            .unwrap()
            .cells
            .dock(socket.side.opposite())
            .unwrap();
        assert_eq!(
            dock.cell + definitions.offset("crag", index).unwrap(),
            socket.anchor.toward(socket.side)
        );
    }
}
