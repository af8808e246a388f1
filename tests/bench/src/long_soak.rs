//! Docks a small land with objects, values and entities as often as a world would in years.

use driftlands::{
    prelude::*,
    rules::defs::{Object, Seconds},
};
use driftlands_tests::{Fixture, Heap, Rig};
use serde_json::{Value, json};

const PERIOD_MS: u64 = 300;
/// A time within each period at which the land is docked and open.
const OPEN_MS: u64 = 160;
/// The heap is read after each of so many parts of the run.
const READINGS: u64 = 10;
/// Over 100,000 dockings, a leak of one byte in each exceeds this.
const FLAT_WITHIN_BYTES: usize = 64_000;

/// Opens each land's chest, and gives it a boss with a value.
#[derive(Default)]
struct Raiding {
    bosses: u64,
}

impl Game for Raiding {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, _: Start) {
        let chest = turn
            .world()
            .object(ObjectId::new(Some(land), "hoard"))
            .unwrap();
        turn.set(chest.id(), driftlands::Flipbook::CLIP, &2)
            .unwrap();
        turn.set_solid(chest.id(), false).unwrap();
        let boss = turn
            .spawn(Spawn::new("boss", Some(land), chest.centre()))
            .unwrap();
        turn.set(boss, Key::new("hearts"), &9_u8).unwrap();
        self.bosses += 1;
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// Each docking loads the land from its pack on the real engine, and unloads it.
///
/// It panics if the heap grows, or if the ledger does not come to zero while the session lasts.
pub fn measure(dockings: u64) -> Value {
    let fixture = project();
    let mut rig = Rig::new(crate::lands::packed(&fixture));
    rig.host(Raiding::default());
    let mut heap_bytes = Vec::with_capacity(READINGS as usize + 1);
    for docking in 0..dockings {
        rig.run_until(PERIOD_MS * docking + OPEN_MS);
        assert!(rig.machine().is_gate_open(0));
        rig.run_until(PERIOD_MS * (docking + 1) - 20);
        rig.forget();
        if (docking + 1).is_multiple_of(dockings.div_ceil(READINGS)) {
            heap_bytes.push(Heap::settled_bytes());
        }
    }
    assert_eq!(rig.lands.game().unwrap().bosses, dockings);
    // World time stands still here, so the last land goes and no other comes.
    rig.wait_for(|rig| rig.lands.ledger().is_zero());
    let peak = rig.lands.ledger_peak();
    rig.leave_clean();
    let most_bytes = heap_bytes[0] + FLAT_WITHIN_BYTES;
    let is_flat = heap_bytes.iter().all(|bytes| *bytes <= most_bytes);
    assert!(is_flat, "the heap grew: {heap_bytes:?}");
    json!({
        "dockings": dockings,
        "heapBytes": heap_bytes,
        "ledgerPeak": peak,
    })
}

fn project() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    for kind in ["driftwood", "crab", "gull", "chest", "boss"] {
        fixture.write_sprite_kind(kind);
    }
    fixture.paint("meadow", |land| {
        let mut chest = Object::new("hoard", "chest", Cell::new(3, 3));
        chest.solid = true;
        land.objects.push(chest);
    });
    fixture.export();
    fixture.edit_config(|config| {
        config.sockets[0].offset_seconds = Seconds(0.14);
        config.tide.period_seconds = Seconds(PERIOD_MS as f64 / 1000.0);
        config.tide.preload_lead_seconds = Seconds(0.14);
        config.tide.window_seconds = Seconds(0.04);
        config.tide.eviction_grace_seconds = Seconds(0.02);
    });
    fixture
}
