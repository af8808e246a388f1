//! A host and its clients in virtual time, under every fault that we can think of, with the rules'
//! invariants checked after each frame. `README.md` says how to use it.

mod building;
mod clockwork;
mod dice;
mod failures;
mod faults;
mod game;
mod history;
mod invariants;
mod memory;
mod pacing;
mod players;
mod run;
mod session;
mod thing_invariants;
mod things;
mod walks;
mod watch;

use run::Tally;
use std::{env, ops::Range, panic};

/// `DRIFTLANDS_SEEDS` is one seed, such as `17`, or a range, such as `0..20000`.
fn seeds() -> Range<u64> {
    let Ok(text) = env::var("DRIFTLANDS_SEEDS") else {
        return 0..500;
    };
    let number = |text: &str| {
        text.parse::<u64>()
            .expect("DRIFTLANDS_SEEDS is a seed, or a range such as 0..20000")
    };
    if let Some((from, to)) = text.split_once("..") {
        return number(from)..number(to);
    }
    let seed = number(&text);
    seed..seed + 1
}

#[test]
fn every_seed_keeps_the_invariants() {
    let mut tally = Tally::default();
    for seed in seeds() {
        // The panic has said what broke. It may come from the rules or the engine, which know no seed.
        if panic::catch_unwind(panic::AssertUnwindSafe(|| run::run(seed, &mut tally))).is_err() {
            panic!(
                "seed {seed} failed. Replay it with:\n  \
                 DRIFTLANDS_SEEDS={seed} cargo test -p driftlands-rules --test simulator every_seed"
            );
        }
    }
    println!("{tally:#?}");
    if seeds().count() >= 500 {
        tally.assert_nothing_is_missing();
    }
}

#[test]
fn a_seed_gives_the_same_run_twice() {
    let [first, second] = [(); 2].map(|()| {
        let mut tally = Tally::default();
        for seed in 0..3 {
            run::run(seed, &mut tally);
        }
        tally
    });
    assert_eq!(first, second);
}
