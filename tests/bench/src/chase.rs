//! Measures a host's ticks while 256 hunters find their way over a 256×256 land, in the rules alone.

#[path = "../../../game/rules/tests/rules/maze_world.rs"]
mod maze_world;

use crate::timing::elapsed_us;
use driftlands_rules::{Host, prelude::*};
use driftlands_tests::bots::answer_effects;
use maze_world::{Hunt, Quarry};
use serde_json::{Value, json};
use std::time::Instant;

const SIDE: i32 = 256;
const FRAME_MS: usize = 20;
/// Long enough for the furthest hunter to cross the land, and for a crowd to stand a while.
const RUN_MS: u64 = 120_000;

pub fn measure() -> Value {
    json!({
        "runners": time(Hunt::new(SIDE, Quarry::Runners, false)),
        "building": time(Hunt::new(SIDE, Quarry::Runners, true)),
        "crowding": time(Hunt::new(SIDE, Quarry::Standing, false)),
        "outOfReach": time(Hunt::new(SIDE, Quarry::OutOfReach, true)),
    })
}

/// A tick is the whole of `Host::tick`. The first reads the land, so it is reported apart.
fn time(hunt: Hunt) -> Value {
    let mut host = Host::new(maze_world::definitions(SIDE), hunt, &HostOptions::default());
    let mut ticks_us = Vec::new();
    for now_ms in (0..RUN_MS).step_by(FRAME_MS) {
        let started = Instant::now();
        host.tick(now_ms);
        ticks_us.push(elapsed_us(started));
        answer_effects(host.machine_mut());
    }
    assert!(host.machine().ending().is_none());
    assert_eq!(host.game().hunters.len(), 256);

    let first_us = ticks_us.remove(0);
    ticks_us.sort_by(f64::total_cmp);
    json!({
        "meanTickUs": ticks_us.iter().sum::<f64>() / ticks_us.len() as f64,
        "p99TickUs": ticks_us[ticks_us.len() * 99 / 100],
        "firstTickUs": first_us,
    })
}
