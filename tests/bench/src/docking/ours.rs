//! A docking with Driftlands.

use super::{FRAME, LOAD_POLL_INTERVAL, Run, has_coast, is_dock_frame, paced_ms};
use crate::{
    lands::{EVICT_MS, LAND_ID, NODES, PACK, PRELOAD_MS},
    timing::elapsed_ms,
};
use driftlands::{
    Project,
    rules::{HostOptions, NoGame, SlotState, Thing},
};
use driftlands_project::pack;
use driftlands_tests::{FRAME_MS, Fixture, Heap, Rig};
use std::{thread, time::Instant};

/// Docks the land with Driftlands, from its pack.
pub fn dock(project: &Project) -> Run {
    let mut rig = Rig::solo_in(project.clone());
    let mut run = Run::with_capacity(1 << 14);
    rig.run_until(PRELOAD_MS - FRAME_MS);

    // World time stands still during the load.
    let heap_before = Heap::live_bytes();
    let requested = Instant::now();
    run.time_frame(PRELOAD_MS, || rig.step(FRAME_MS));
    while rig.machine().slots()[0].state() == SlotState::Preloading {
        assert_eq!(rig.lands.failure(), None);
        thread::sleep(LOAD_POLL_INTERVAL);
        run.time_frame(PRELOAD_MS, || rig.step(0));
    }
    run.ready_ms = elapsed_ms(requested);

    let mut most_colliders = 0;
    while rig.now_ms < EVICT_MS {
        run.time_frame(rig.now_ms + FRAME_MS, || rig.step(FRAME_MS));
        if is_dock_frame(rig.now_ms) {
            let land = rig.machine().world().lands()[0].id();
            let last_node = Thing::Node {
                land,
                index: NODES as u16 - 1,
            };
            assert!(rig.machine().is_gate_open(0) && rig.lands.node_of_thing(last_node).is_some());
        }
        // Colliders are built a few each frame, and are done when their count stops rising.
        let colliders = rig.lands.ledger().land_colliders;
        if colliders > most_colliders {
            most_colliders = colliders;
            run.colliders_built_ms = run.ready_ms + (rig.now_ms - PRELOAD_MS) as f64;
        }
    }

    while !rig.lands.ledger().is_zero() {
        assert!(rig.now_ms < EVICT_MS + 5_000);
        if rig.lands.ledger().land_colliders == 0 {
            thread::sleep(FRAME);
        }
        run.time_frame(rig.now_ms + FRAME_MS, || rig.step(FRAME_MS));
    }
    run.unload_ms = (rig.now_ms - EVICT_MS) as f64;
    run.heap_left_bytes = Heap::settled_bytes() as i64 - heap_before as i64;
    run
}

/// The land of `project` must dock in the first tick, as one does for a player who joins late.
pub fn playable_ms(project: &Project) -> f64 {
    let mut rig = Rig::<NoGame>::new(project.clone());
    rig.wait_for(|rig| rig.lands.home_root().is_some());
    rig.step(FRAME_MS);
    rig.lands.host(NoGame, &HostOptions::default());
    paced_ms(|| {
        rig.step(FRAME_MS);
        let offset = rig.machine().world().lands()[0].offset();
        rig.machine().is_gate_open(0) && has_coast(&rig.stage, offset.into())
    })
}

/// The least that a load can take: reading, hashing and decompressing the pack, and nothing else.
pub fn floor_ms(fixture: &Fixture) -> f64 {
    let started = Instant::now();
    let bytes = fixture.read(PACK);
    // Held to the end, so that freeing them is not timed.
    let files = pack::files(&bytes, LAND_ID).unwrap();
    let _unpacked: Vec<_> = files.iter().map(|file| file.unpack().unwrap()).collect();
    elapsed_ms(started)
}
