//! Docks lands many times over, to measure what they leave behind on the heap and in the ledger.

use driftlands::rules::defs::Seconds;
use driftlands_tests::{Fixture, Heap, Rig};
use serde_json::{Value, json};

const PERIOD_MS: u64 = 1000;
/// A time within each period at which the land is docked and open.
const OPEN_MS: u64 = 400;
/// Caches fill during the first dockings, so growth is counted from the end of these.
const WARM_UP_DOCKINGS: u64 = 10;

/// The sample world with one socket, and a docking each second.
pub fn project() -> Fixture {
    let fixture = Fixture::sample();
    fixture.edit_config(|config| {
        config.sockets.truncate(1);
        config.sockets[0].offset_seconds = Seconds(0.3);
        config.tide.period_seconds = Seconds(1.0);
        config.tide.preload_lead_seconds = Seconds(0.2);
        config.tide.window_seconds = Seconds(0.2);
        config.tide.eviction_grace_seconds = Seconds(0.1);
    });
    fixture
}

/// Runs `rig`, which must be playing [`project`]. Calls `draw` once while each land is docked.
pub fn measure(rig: &mut Rig, dockings: u64, mut draw: impl FnMut(&mut Rig)) -> Value {
    let mut warm_bytes = 0;
    for docking in 0..dockings {
        let start_ms = PERIOD_MS * docking;
        rig.run_until(start_ms + OPEN_MS);
        assert!(rig.machine().is_gate_open(0));
        draw(rig);
        rig.run_until(start_ms + PERIOD_MS);
        rig.forget();
        if docking + 1 == WARM_UP_DOCKINGS {
            warm_bytes = Heap::settled_bytes();
        }
    }
    let growth_bytes = Heap::settled_bytes() as i64 - warm_bytes as i64;
    let ledger_is_zero = rig.lands.ledger().is_zero();
    rig.leave_clean();
    json!({
        "dockings": dockings,
        "heapGrowthBytes": growth_bytes,
        "ledgerIsZero": ledger_is_zero,
    })
}
