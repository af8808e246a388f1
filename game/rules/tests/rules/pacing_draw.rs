//! The paced draw, against checks that compare every docking with every other.

use crate::util::seeded;
use driftlands_rules::{
    Docking,
    defs::{Config, PoolEntry, Seconds},
    harness::sample_sources,
    tide::{Plan, Repeats, Schedule},
};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// Four rounds, so both kinds of seam come twice.
const CYCLES: u64 = 66;

/// A config with a period of 20 s, whose lands are `0`, `1` and so on.
fn config_of(window: u32, offsets: &[u32], pool: Vec<PoolEntry>, repeats: Repeats) -> Config {
    let mut config = sample_sources().config.unwrap();
    config.tide.window_seconds = Seconds(window.into());
    config.sockets.truncate(offsets.len());
    for (socket, &offset) in config.sockets.iter_mut().zip(offsets) {
        socket.offset_seconds = Seconds(offset.into());
    }
    config.pool = pool;
    for (index, entry) in config.pool.iter_mut().enumerate() {
        entry.template = index.to_string().into();
    }
    config.repeats = repeats;
    config
}

fn plan_of(config: &Config) -> Plan {
    config.plan(|entry, index, _| entry.allows(index))
}

fn weighted(weights: &[u32]) -> Vec<PoolEntry> {
    let entry = |&weight| PoolEntry::new("land".into(), weight);
    weights.iter().map(entry).collect()
}

/// The dockings of `count` cycles from `first` on, in order of time.
fn dockings(schedule: &Schedule, first: u64, count: u64) -> Vec<Docking> {
    let mut all = Vec::new();
    for cycle in first..first + count {
        for socket in schedule.sockets() {
            all.push(schedule.docking(socket, cycle).expect("an empty socket"));
        }
    }
    all.sort_by_key(|docking| docking.dock_ms);
    all
}

/// Whether one land would repeat if it made both visits, of which `first` docks no later.
fn would_repeat(first: &Docking, second: &Docking) -> bool {
    second.dock_ms <= first.evict_ms
        || (first.id.socket == second.id.socket && first.id.cycle + 1 == second.id.cycle)
}

fn pairs_of_one_land(dockings: &[Docking]) -> impl Iterator<Item = (&Docking, &Docking)> {
    dockings.iter().enumerate().flat_map(|(index, first)| {
        let later = dockings[index + 1..].iter();
        let same = later.filter(|second| second.template == first.template);
        same.map(move |second| (first, second))
    })
}

pub fn has_repeats(dockings: &[Docking]) -> bool {
    pairs_of_one_land(dockings).any(|(first, second)| would_repeat(first, second))
}

/// Panics unless `dockings`, which are in order of time, keep the rules of the pool's entries.
pub fn assert_rules_hold(config: &Config, dockings: &[Docking]) {
    let entry_of = |docking: &Docking| {
        let mut pool = config.pool.iter();
        pool.find(|it| it.template == docking.template).unwrap()
    };
    for docking in dockings {
        let entry = entry_of(docking);
        assert!(entry.allows(docking.id.socket), "{docking:?}");
        assert!(docking.id.cycle >= entry.from_cycle.into(), "{docking:?}");
    }
    for (first, second) in pairs_of_one_land(dockings) {
        let entry = entry_of(first);
        let rest_ms = u64::from(entry.rest_cycles + 1) * config.tide.timing().period_ms;
        let has_rested = entry.rest_cycles == 0 || second.dock_ms - first.dock_ms >= rest_ms;
        let is_alone = !entry.unique || first.evict_ms < second.dock_ms;
        assert!(has_rested && is_alone, "{first:?} {second:?}");
    }
}

/// Whether any choice of lands at the times of `dockings` has no repeat. It tries them all.
fn can_avoid_repeats(config: &Config, dockings: &[Docking]) -> bool {
    let piers = config.sockets.len();
    let mut endings = BTreeSet::from([Vec::new()]);
    for (index, next) in dockings.iter().enumerate() {
        let mut longer = BTreeSet::new();
        for ending in &endings {
            for (land, entry) in config.pool.iter().enumerate() {
                let mut recent = ending.iter().zip(dockings[..index].iter().rev());
                let repeats = recent.any(|(&it, other)| it == land && would_repeat(other, next));
                if entry.allows(next.id.socket) && !repeats {
                    let lands = [land].into_iter().chain(ending.iter().copied());
                    longer.insert(Vec::from_iter(lands.take(piers)));
                }
            }
        }
        endings = longer;
    }
    !endings.is_empty()
}

prop_compose! {
    fn plain_entry()(weight in 1..9_u32, piers in prop_oneof![Just(15_u8), 1..16_u8]) -> PoolEntry {
        let mut entry = PoolEntry::new("land".into(), weight);
        entry.sockets = Some((0..4).filter(|pier| piers >> pier & 1 == 1).collect());
        entry
    }
}

prop_compose! {
    fn ruled_entry()(
        mut entry in plain_entry(),
        from_cycle in prop_oneof![Just(0), 0..40_u32],
        unique in any::<bool>(),
        rest_cycles in prop_oneof![Just(0), 0..7_u32],
    ) -> PoolEntry {
        entry.from_cycle = from_cycle;
        entry.unique = unique;
        entry.rest_cycles = rest_cycles;
        entry
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_lands_rules_hold(
        seed: u64,
        window in 1..18_u32,
        offsets in prop::collection::vec(0..70_u32, 1..=4),
        mut pool in prop::collection::vec(ruled_entry(), 1..6),
        repeats in prop::sample::select(vec![Repeats::Allow, Repeats::Avoid]),
        first in prop_oneof![Just(0), Just(1_000_000_u64)],
    ) {
        pool.extend(weighted(&[1]));
        let config = config_of(window, &offsets, pool, repeats);
        let schedule = Schedule::new(seed, plan_of(&config));
        let all = dockings(&schedule, first, CYCLES);
        assert_rules_hold(&config, &all);

        // Another machine asks for one of them, and for nothing before it.
        let late = &all[all.len() * 2 / 3];
        let alone = Schedule::new(seed, plan_of(&config)).docking(late.id.socket, late.id.cycle);
        prop_assert_eq!(alone.as_ref(), Some(late));
    }

    #[test]
    fn no_land_repeats_if_any_order_avoids_it(
        seed: u64,
        window in 1..18_u32,
        offsets in prop::collection::vec(0..20_u32, 1..=4),
        pool in prop::collection::vec(plain_entry(), 2..6),
    ) {
        let config = config_of(window, &offsets, pool, Repeats::Avoid);
        let plan = plan_of(&config);
        prop_assume!(plan.sockets.iter().all(|socket| !socket.pool.is_empty()));
        let all = dockings(&Schedule::new(seed, plan), 0, CYCLES);
        if has_repeats(&all) {
            prop_assert!(!can_avoid_repeats(&config, &all));
        }
    }
}

#[test]
fn one_land_more_than_piers_is_enough_to_avoid_repeats() {
    for piers in 1..=4 {
        let pool = weighted(&[9, 1, 2, 3, 4][..=piers]);
        let config = config_of(17, &[0, 5, 10, 55][..piers], pool, Repeats::Avoid);
        let schedule = Schedule::new(3, plan_of(&config));
        for first in [0, 1_000_000] {
            assert!(!has_repeats(&dockings(&schedule, first, CYCLES)));
        }
    }
}

#[test]
fn repeats_end_when_a_late_land_makes_room() {
    let mut pool = weighted(&[1, 1, 1]);
    pool[2].from_cycle = 21;
    let config = config_of(17, &[0, 10], pool, Repeats::Avoid);
    for seed in 0..8 {
        let schedule = Schedule::new(seed, plan_of(&config));
        assert!(has_repeats(&dockings(&schedule, 0, 21)));
        assert!(!has_repeats(&dockings(&schedule, 22, CYCLES)));
    }
}

#[test]
fn a_heavier_land_comes_more_often() {
    let pool = weighted(&[1, 2, 4, 8, 3, 3, 3, 3]);
    let config = config_of(13, &[2, 5, 9, 12], pool, Repeats::Avoid);
    let all = dockings(&Schedule::new(1, plan_of(&config)), 0, 1000);
    let count = |land: &str| all.iter().filter(|it| *it.template == *land).count();
    let counts = ["0", "1", "2", "3"].map(count);
    assert!(
        counts.is_sorted() && counts[3] > 3 * counts[0],
        "{counts:?}"
    );
}

/// Saves depend on this: a world that is resumed must find the lands that were docked.
#[test]
fn the_paced_draw_never_changes() {
    let mut pool = weighted(&[5, 3, 2, 4, 3, 1]);
    pool[0].rest_cycles = 2;
    pool[1].unique = true;
    pool[2].from_cycle = 4;
    let config = config_of(13, &[2, 9, 32], pool, Repeats::Avoid);
    let schedule = Schedule::new(1, plan_of(&config));
    let lands = |first| {
        let all = dockings(&schedule, first, 20);
        String::from_iter(all.iter().map(|docking| &*docking.template))
    };
    assert_eq!(
        [lands(0), lands(1_000_010)],
        [
            "431054135314203142314203412345130312435140315241420531425342",
            "321354215304215341403241324150324132341503125413250431345121"
        ]
    );
}
