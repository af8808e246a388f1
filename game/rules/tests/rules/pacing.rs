//! The pacing rules in play: in the config, across epochs, in saves and on the wire.

use crate::{
    pacing_draw::{assert_rules_hold, has_repeats},
    util::*,
};
use driftlands_rules::{
    Docking, Game, HostOptions, Order, Refusal, Save, Turn,
    defs::{self, Config, PoolEntry},
    harness::{Harness, sample_definitions, sample_sources},
    tide::Repeats,
};
use proptest::prelude::*;

/// A game whose one command sets the pool, given as JSON.
#[derive(Default)]
struct Tides;

impl Game for Tides {
    type Command = String;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, pool: String) -> Result<(), Refusal> {
        turn.set_pool(serde_json::from_str(&pool).unwrap())
            .map_err(|findings| Refusal::Game(findings[0].rule.clone()))
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn host(seed: u64, config: &Config) -> Harness<Tides> {
    let definitions = sample_definitions(|edited| edited.clone_from(config));
    let options = HostOptions::new(seed, Some(HOST_PLAYER));
    Harness::new(definitions, Tides, &options)
}

fn set_pool(play: &mut Harness<Tides>, pool: &[PoolEntry]) {
    play.command(HOST, None, &serde_json::to_string(pool).unwrap());
    play.run_for(50);
}

/// Two piers whose lands overlap both ways, with a tide of 2 s.
fn quick_config(edit: impl FnOnce(&mut Config)) -> Config {
    let mut config = sample_sources().config.unwrap();
    config.tide.period_seconds.0 = 2.0;
    config.tide.window_seconds.0 = 1.5;
    config.tide.eviction_grace_seconds.0 = 0.2;
    config.tide.preload_lead_seconds.0 = 0.5;
    config.sockets.truncate(2);
    config.sockets[0].offset_seconds.0 = 0.5;
    config.sockets[1].offset_seconds.0 = 1.5;
    edit(&mut config);
    config
}

/// Plays on for `ms`, and adds each land that is docked meanwhile to `seen`.
fn watch(play: &mut Harness<Tides>, ms: u64, seen: &mut Vec<Docking>) {
    for _ in 0..=ms / 500 {
        for land in play.machine(HOST).world().lands() {
            if !seen.contains(land.docking()) {
                seen.push(land.docking().clone());
            }
        }
        play.run_for(500);
    }
    seen.sort_by_key(|docking| docking.dock_ms);
}

/// What docks while the game sets the config's own pool again after each of `waits`.
fn seen_across_epochs(seed: u64, config: &Config, waits: &[u64]) -> Vec<Docking> {
    let mut play = host(seed, config);
    let mut seen = Vec::new();
    for &ms in waits {
        watch(&mut play, ms, &mut seen);
        set_pool(&mut play, &config.pool);
    }
    for pair in seen.windows(2) {
        assert_eq!(pair[1].dock_ms - pair[0].dock_ms, 1000, "a pier was empty");
    }
    seen
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_land_repeats_across_epochs(seed: u64, waits in prop::collection::vec(0..2500_u64, 10)) {
        let config = quick_config(|config| config.repeats = Repeats::Avoid);
        prop_assert!(!has_repeats(&seen_across_epochs(seed, &config, &waits)));
    }

    #[test]
    fn rules_hold_across_epochs(seed: u64, waits in prop::collection::vec(0..2500_u64, 10)) {
        let config = quick_config(|config| {
            config.pool[0].rest_cycles = 3;
            config.pool[1].unique = true;
            config.pool[1].from_cycle = 2;
        });
        assert_rules_hold(&config, &seen_across_epochs(seed, &config, &waits));
    }
}

#[test]
fn a_pier_waits_for_its_only_land_to_leave_another() {
    let pool = |piers: [u8; 2]| {
        let mut pool = ["meadow", "dunes"].map(|id| PoolEntry::new(id.into(), 1));
        for (entry, pier) in pool.iter_mut().zip(piers) {
            entry.unique = true;
            entry.sockets = Some(vec![pier]);
        }
        pool.to_vec()
    };
    let mut config = quick_config(|config| config.pool = pool([0, 1]));
    let mut play = host(1, &config);
    let mut seen = Vec::new();
    watch(&mut play, 3000, &mut seen);
    set_pool(&mut play, &pool([1, 0]));
    watch(&mut play, 6000, &mut seen);
    assert!(seen.iter().filter(|it| it.id.epoch == 1).count() >= 4);
    for entry in &mut config.pool {
        entry.sockets = None;
    }
    assert_rules_hold(&config, &seen);
}

#[test]
fn a_joiner_and_a_save_have_the_rules_that_the_game_set() {
    let config = quick_config(|config| config.repeats = Repeats::Avoid);
    let mut play = host(5, &config);
    play.run_for(5000);
    let mut pool = config.pool.clone();
    pool[0].rest_cycles = 4;
    pool[1].unique = true;
    pool[1].from_cycle = 1;
    set_pool(&mut play, &pool);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    let schedule = play.machine(HOST).world().schedule();
    assert_eq!(schedule.plan().pacing.of("meadow").rest_cycles, 4);
    assert_eq!(play.machine(guest).world().schedule(), schedule);

    let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
    assert_eq!(save.schedule(), schedule);

    // An edit of the timings begins an epoch, in which the game's pool keeps its rules.
    let slower = sample_definitions(|edited| {
        edited.clone_from(&config);
        edited.tide.period_seconds.0 = 3.0;
    });
    let options = HostOptions::new(5, Some(HOST_PLAYER));
    let (resumed, _) = driftlands_rules::Host::resume(slower, Tides, &options, &save).unwrap();
    let resumed = resumed.machine().world().schedule();
    assert_eq!(resumed.epoch(), 2);
    assert_eq!(resumed.plan().pacing, schedule.plan().pacing);
}

#[test]
fn rules_that_could_leave_a_pier_empty_are_named() {
    let rules = |piers: usize, edit: fn(&mut PoolEntry)| {
        let mut sources = sample_sources();
        let config = sources.config.as_mut().unwrap();
        config.sockets.truncate(piers);
        for entry in &mut config.pool {
            edit(entry);
        }
        Vec::from_iter(sources.findings().into_iter().map(|it| it.rule))
    };
    assert_eq!(rules(1, |it| it.from_cycle = 1), ["config.pacing"]);
    assert_eq!(rules(1, |it| it.rest_cycles = 2), ["config.pacing"]);
    assert_eq!(rules(4, |it| it.unique = true), ["config.pacing"; 4]);
    assert!(rules(1, |it| it.rest_cycles = 1).is_empty());
    assert!(rules(2, |it| it.unique = true).is_empty());
    assert!(rules(1, |it| it.rest_cycles = 101).contains(&"config.range".into()));
}

#[test]
fn the_tightest_pools_that_pass_keep_their_rules() {
    let unique = quick_config(|config| {
        for entry in &mut config.pool {
            entry.unique = true;
        }
    });
    let resting = quick_config(|config| {
        config.sockets.truncate(1);
        for entry in &mut config.pool {
            entry.rest_cycles = 1;
        }
    });
    for config in [unique, resting] {
        let plan = sample_definitions(|edited| edited.clone_from(&config)).plan();
        let schedule = driftlands_rules::tide::Schedule::new(1, plan);
        let sockets = schedule.sockets();
        let mut all = Vec::from_iter(sockets.flat_map(|it| schedule.upcoming(it, 0).take(200)));
        all.sort_by_key(|docking| docking.dock_ms);
        assert_rules_hold(&config, &all);
    }
}

#[test]
fn set_pool_refuses_rules_that_could_leave_a_pier_empty() {
    let mut play = host(1, &quick_config(|_| {}));
    let mut entry = PoolEntry::new("meadow".into(), 1);
    entry.unique = true;
    set_pool(&mut play, &[entry]);
    assert_eq!(play.machine(HOST).world().schedule().epoch(), 0);
}

#[test]
fn a_guest_with_another_rule_is_turned_away() {
    let mut play = host(1, &quick_config(|config| config.pool[0].from_cycle = 1));
    let other = quick_config(|config| config.pool[0].rest_cycles = 1);
    let guest = play.join_with(GUEST_PLAYER, sample_definitions(|config| *config = other));
    play.run_for(100);
    assert!(play.machine(guest).ending().is_some());
}

#[test]
fn only_the_keys_that_are_set_are_written() {
    let plain = defs::to_json(&quick_config(|_| {}));
    assert!(!plain.contains("repeats") && !plain.contains("unique") && !plain.contains("Cycle"));
    let config = quick_config(|config| {
        config.repeats = Repeats::Avoid;
        config.pool[0].from_cycle = 3;
        config.pool[0].unique = true;
        config.pool[0].rest_cycles = 2;
    });
    let text = defs::to_json(&config);
    assert!(text.contains(r#""repeats": "avoid""#));
    assert!(text.contains(r#""fromCycle": 3, "unique": true, "restCycles": 2}"#));
}
