//! What only a renderer shows: uploads at docking, and GPU memory afterwards.

use crate::{idle, lands};
use driftlands::{
    Project,
    rules::{Point, defs::Seconds},
    to_world,
};
use driftlands_tests::{FRAME_MS, Fixture, Rig};
use fyrox::{
    dpi::PhysicalSize,
    engine::GraphicsContext,
    event::Event,
    event_loop::{ActiveEventLoop, EventLoop},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Projection},
        transform::TransformBuilder,
    },
};
use serde_json::{Value, json};
use std::time::Instant;

const OFF_SCREEN_MS: u64 = 610_000;
const DOCKINGS: u64 = 100;

/// `None` if there is no display. `fixture` has the 256² land.
pub fn measure(fixture: &Fixture) -> Option<Value> {
    let mut figures = None;
    #[expect(deprecated, reason = "Fyrox runs its own loop this way")]
    EventLoop::new()
        .ok()?
        .run(|event, event_loop| {
            if matches!(event, Event::<()>::Resumed) {
                let (_files, project) = idle::quick_tide();

                let soak = idle::soak(open(project, event_loop), DOCKINGS, draw);
                figures = Some(long_preload(fixture, event_loop, soak));
                event_loop.exit();
            }
        })
        .ok()?;
    figures
}

/// It is never dropped: Fyrox closes a window before its GL surface, and X then fails the event loop.
fn open(project: Project, event_loop: &ActiveEventLoop) -> &'static mut Rig {
    let mut rig = Rig::solo_in(project);
    if let GraphicsContext::Uninitialized(params) = &mut rig.stage.engine.graphics_context {
        params.window_attributes.inner_size = Some(PhysicalSize::new(320, 240).into());
    }
    rig.stage
        .engine
        .initialize_graphics_context(event_loop)
        .unwrap();
    // It sees the end of the east pier, and the first cells of a land that is docked there.
    let place = TransformBuilder::new()
        .with_local_position(to_world(Point::new(16.0, 0.0), -8.0))
        .build();
    CameraBuilder::new(BaseBuilder::new().with_local_transform(place))
        .with_projection(Projection::Orthographic(Default::default()))
        .build(rig.graph_mut());
    Box::leak(Box::new(rig))
}

fn draw(rig: &mut Rig) {
    rig.stage.engine.render().unwrap();
}

/// The bytes of textures and of buffers, by the renderer's own count.
fn gpu_bytes(rig: &Rig) -> [i64; 2] {
    let usage = rig
        .stage
        .engine
        .graphics_context
        .as_initialized_ref()
        .renderer
        .graphics_server()
        .memory_usage();
    [usage.textures as i64, usage.buffers as i64]
}

fn long_preload(fixture: &Fixture, event_loop: &ActiveEventLoop, soak: Value) -> Value {
    let (preload_ms, dock_ms) = (100_000, 100_000 + OFF_SCREEN_MS);
    fixture.edit_config(|config| {
        config.sockets[0].offset_seconds = Seconds(dock_ms as f64 / 1000.0);
        (config.tide.period_seconds, config.tide.preload_lead_seconds) =
            (Seconds(9_000.0), Seconds(OFF_SCREEN_MS as f64 / 1000.0));
    });
    let rig = open(lands::packed(fixture), event_loop);
    // Home is drawn now and then, so that the renderer keeps what is its own. The land is never drawn before it docks.
    let run_drawing = |rig: &mut Rig, until_ms: u64| {
        while rig.now_ms < until_ms {
            rig.run_until(until_ms.min(rig.now_ms + 10_000));
            draw(rig);
        }
        gpu_bytes(rig)
    };
    let baseline = run_drawing(rig, preload_ms - FRAME_MS);
    let mut upload_frame_ms = 0.0;
    while gpu_bytes(rig)[0] == baseline[0] && rig.now_ms < preload_ms + 1_000 {
        let started = Instant::now();
        rig.step(if rig.lands.ledger().loads_in_flight == 0 {
            FRAME_MS
        } else {
            0
        });
        upload_frame_ms = crate::ways::ms(started);
    }
    run_drawing(rig, dock_ms - 15_000);
    rig.run_until(dock_ms - FRAME_MS);
    let before = gpu_bytes(rig);
    let docked = run_drawing(rig, dock_ms);
    assert!(rig.machine().is_gate_open(0));
    let after = run_drawing(rig, dock_ms + lands::EVICT_MS - lands::DOCK_MS + 1_000);
    json!({
        "uploadFrameMs": upload_frame_ms,
        "textureBytesBeforeDocking": before[0] - baseline[0],
        "textureBytesUploadedAtDocking": docked[0] - before[0],
        "textureBytesAfterTeardown": after[0] - baseline[0],
        "bufferBytesAfterTeardown": after[1] - baseline[1],
        "soak": soak,
    })
}
