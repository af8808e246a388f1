//! Measures what four docked lands cost each frame while nothing happens.

use crate::{
    docking::stock_colliders,
    lands::{self, DOCK_MS, LAND_ID, SOLID_LAYER},
    timing::{elapsed_us, median},
};
use driftlands::rules::{
    Cell, Side,
    defs::{Seconds, paths},
};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Rig, Stage, rectangle};
use fyrox::{
    core::futures::executor::block_on,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
};
use serde_json::{Value, json};
use std::time::Instant;

const FRAMES: usize = 300;
const LAND_COUNT: u8 = 4;
/// Cells from one land to the next, which keeps 256×256 lands apart.
const LAND_SPACING: i32 = 300;

/// `fixture` must have the 256×256 land. This edits it to have four sockets.
pub fn measure(fixture: &Fixture) -> Value {
    add_sockets(fixture);
    let mut rig = Rig::solo_in(lands::packed(fixture));
    rig.run_until(DOCK_MS + 1_000);
    assert!((0..LAND_COUNT).all(|socket| rig.machine().is_gate_open(socket)));

    let frame_us = median_frame_us(|| rig.step(FRAME_MS));
    let (allocations, _) = Heap::watch(|| {
        for _ in 0..FRAMES {
            rig.update_only(FRAME_MS);
        }
    });
    let driftlands_us = median_frame_us(|| rig.update_only(FRAME_MS));
    json!({
        "frameUs": frame_us,
        "ofWhichDriftlandsUs": driftlands_us,
        "stockFrameUs": stock_frame_us(fixture),
        "allocations": allocations,
    })
}

/// Gives home a long east coast with a socket for each land, where lands stay docked for long.
fn add_sockets(fixture: &Fixture) {
    fixture.paint_home(|home| home.paint("Ground", 0, rectangle([10, -1], [12, 901])));
    fixture.export();
    fixture.edit_config(|config| {
        let east = config.sockets[0].clone();
        assert_eq!(east.side, Side::East);
        config.sockets = vec![east; usize::from(LAND_COUNT)];
        for (index, socket) in (0..).zip(&mut config.sockets) {
            socket.anchor = Cell::new(12, LAND_SPACING * index);
        }
        config.tide.window_seconds = Seconds(800.0);
    });
}

/// The idle frame of stock Fyrox, with the same lands in its scene.
fn stock_frame_us(fixture: &Fixture) -> f64 {
    let mut stage = Stage::new();
    let resources = stage.engine.resource_manager.clone();
    driftlands::mount(&resources, fixture.root());
    let prefab = block_on(resources.request::<Model>(paths::prefab(LAND_ID))).unwrap();
    for index in 0..i32::from(LAND_COUNT) {
        let root = prefab.instantiate(&mut stage.engine.scenes[stage.scene]);
        let graph = &mut stage.engine.scenes[stage.scene].graph;
        let (layer, _) = graph.find_by_name(root, SOLID_LAYER).unwrap();
        let body = stock_colliders::add_body(graph);
        graph.link_nodes(body, root);
        stock_colliders::add(graph, body, layer, true, Default::default());
        let y = (LAND_SPACING * index) as f32;
        graph[root]
            .local_transform_mut()
            .set_position([0.0, y, 0.0].into());
    }
    // The first frames build the colliders.
    for _ in 0..5 {
        stage.step();
    }
    median_frame_us(|| stage.step())
}

fn median_frame_us(mut step: impl FnMut()) -> f64 {
    let mut samples = Vec::with_capacity(FRAMES);
    for _ in 0..FRAMES {
        let started = Instant::now();
        step();
        samples.push(elapsed_us(started));
    }
    median(&samples)
}
