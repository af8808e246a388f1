//! What four docked lands cost while nothing happens, and what a thousand dockings leave behind.

use crate::{lands, median, ways};
use driftlands::{
    Project,
    rules::{
        Cell, Side,
        defs::{Seconds, paths},
    },
};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Rig, Stage, rectangle};
use fyrox::{core::futures::executor::block_on, resource::model::Model};
use serde_json::{Value, json};
use std::time::Instant;

const FRAMES: usize = 300;

fn median_frame_us(mut step: impl FnMut()) -> f64 {
    let frame = |_| {
        let started = Instant::now();
        step();
        1000.0 * ways::ms(started)
    };
    median((0..FRAMES).map(frame))
}

/// `fixture` has the 256² land. It gets four piers, one above the other.
pub fn four_lands(fixture: &Fixture) -> Value {
    fixture.paint_home(|home| home.paint("Ground", 0, rectangle([10, -1], [12, 901])));
    fixture.export();
    fixture.edit_config(|config| {
        let east = config.sockets[0].clone();
        assert_eq!(east.side, Side::East);
        config.sockets = vec![east; 4];
        (0..)
            .zip(&mut config.sockets)
            .for_each(|(index, socket)| socket.anchor = Cell::new(12, 300 * index));
        config.tide.window_seconds = Seconds(800.0);
    });
    let mut rig = Rig::solo_in(lands::packed(fixture));
    rig.run_until(lands::DOCK_MS + 1_000);
    assert!((0..4).all(|socket| rig.machine().is_gate_open(socket)));
    let ours = median_frame_us(|| rig.step(FRAME_MS));
    let (allocations, _) = Heap::watch(|| (0..FRAMES).for_each(|_| rig.update_only(FRAME_MS)));
    let own_part = median_frame_us(|| rig.update_only(FRAME_MS));

    let mut stage = Stage::new();
    driftlands::mount(&stage.engine.resource_manager, fixture.root());
    let _prefab = block_on(
        stage
            .engine
            .resource_manager
            .request::<Model>(paths::prefab("meadow")),
    )
    .unwrap();
    for index in 0..4 {
        let (root, _) = ways::instantiate(&mut stage, true, Default::default());
        stage.engine.scenes[stage.scene].graph[root]
            .local_transform_mut()
            .set_position([0.0, 300.0 * index as f32, 0.0].into());
    }
    (0..5).for_each(|_| stage.step());
    json!({ "frameUs": ours, "ofWhichDriftlandsUs": own_part, "stockFrameUs": median_frame_us(|| stage.step()), "allocations": allocations })
}

/// The sample world with one socket, and a docking each second.
pub fn quick_tide() -> (Fixture, Project) {
    let fixture = Fixture::sample();
    fixture.edit_config(|config| {
        config.sockets.truncate(1);
        config.sockets[0].offset_seconds = Seconds(0.3);
        (config.tide.period_seconds, config.tide.preload_lead_seconds) =
            (Seconds(1.0), Seconds(0.2));
        (
            config.tide.window_seconds,
            config.tide.eviction_grace_seconds,
        ) = (Seconds(0.2), Seconds(0.1));
    });
    let project = lands::packed(&fixture);
    (fixture, project)
}

/// `rig` plays a [`quick_tide`]. `draw` is called while each land is docked.
pub fn soak(rig: &mut Rig, dockings: u64, mut draw: impl FnMut(&mut Rig)) -> Value {
    let (mut tenth, mut last) = (0, 0);
    for docking in 0..dockings {
        rig.run_until(1000 * docking + 400);
        assert!(rig.machine().is_gate_open(0));
        draw(rig);
        rig.run_until(1000 * docking + 1000);
        rig.forget();
        if docking == 9 || docking + 1 == dockings {
            (tenth, last) = (last, Heap::settled_bytes());
        }
    }
    let is_zero = rig.lands.ledger().is_zero();
    rig.leave_clean();
    json!({ "dockings": dockings, "heapGrowthBytes": last as i64 - tenth as i64, "ledgerIsZero": is_zero })
}
