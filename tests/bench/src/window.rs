//! Measures what only a renderer shows: uploads at docking, and GPU memory afterwards.

use crate::{
    atlas_watch,
    lands::{self, seconds},
    soak,
    timing::elapsed_ms,
};
use driftlands::{
    Project,
    rules::{NoGame, Point, SlotState, defs::Seconds},
    to_world,
};
use driftlands_tests::{FRAME_MS, Fixture, Rig};
use fyrox::{
    dpi::PhysicalSize,
    engine::GraphicsContext,
    event::Event,
    event_loop::{ActiveEventLoop, EventLoop},
    resource::texture::{Texture, TextureResource},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Projection},
        transform::TransformBuilder,
    },
};
use serde_json::{Value, json};
use std::time::Instant;

const SOAK_DOCKINGS: u64 = 100;

const PRELOAD_MS: u64 = 100_000;
/// Far longer than the minute for which Fyrox keeps an unseen texture on the GPU.
const OFF_SCREEN_MS: u64 = 610_000;
const DOCK_MS: u64 = PRELOAD_MS + OFF_SCREEN_MS;
const EVICT_MS: u64 = DOCK_MS + (lands::EVICT_MS - lands::DOCK_MS);

/// Returns `None` if there is no display. `fixture` must have the 256×256 land.
pub fn measure(fixture: &Fixture) -> Option<Value> {
    let event_loop = EventLoop::new().ok()?;
    let mut figures = None;
    #[expect(deprecated, reason = "Fyrox runs its own loop this way")]
    let outcome = event_loop.run(|event, event_loop| {
        if matches!(event, Event::<()>::Resumed) {
            figures = Some(measure_in_windows(fixture, event_loop));
            event_loop.exit();
        }
    });
    outcome.ok()?;
    figures
}

fn measure_in_windows(fixture: &Fixture, event_loop: &ActiveEventLoop) -> Value {
    let soak_fixture = soak::project();
    let rig = open_window(lands::packed(&soak_fixture), event_loop);
    let soak = soak::measure(rig, SOAK_DOCKINGS, draw);

    let mut figures = measure_long_preload(fixture, event_loop);
    figures["soak"] = soak;
    check_bc3_upload(event_loop);
    figures
}

/// An upload that is given up leaves nothing behind, and one that ends gives Fyrox's own pixels.
fn check_bc3_upload(event_loop: &ActiveEventLoop) {
    let fixture = lands::project(&lands::LAND_256_BC3);
    let rig = open_window(lands::packed(&fixture), event_loop);
    let is_preloading = |rig: &Rig| rig.machine().slots()[0].state() == SlotState::Preloading;
    rig.run_until(lands::PRELOAD_MS - FRAME_MS);
    rig.step(FRAME_MS);
    rig.wait_for(|rig| !atlas_watch::atlases_on_gpu(rig).is_empty());
    assert!(is_preloading(rig));
    rig.leave_clean();
    assert!(atlas_watch::atlases_on_gpu(rig).is_empty());

    rig.host(NoGame);
    rig.run_for(lands::PRELOAD_MS + 100);
    assert!(!is_preloading(rig));
    whole_upload_ms(rig, &lands::packed_atlas(&fixture));
    let atlases = atlas_watch::atlases_on_gpu(rig);
    assert!(atlases.len() == 2 && atlases[0] == atlases[1]);
}

/// Follows GPU memory through a docking whose land waits off screen for ten minutes.
fn measure_long_preload(fixture: &Fixture, event_loop: &ActiveEventLoop) -> Value {
    fixture.edit_config(|config| {
        config.sockets[0].offset_seconds = seconds(DOCK_MS);
        config.tide.period_seconds = Seconds(9_000.0);
        config.tide.preload_lead_seconds = seconds(OFF_SCREEN_MS);
    });
    let rig = open_window(lands::packed(fixture), event_loop);
    run_and_draw_until(rig, PRELOAD_MS - FRAME_MS);
    let baseline = gpu_bytes(rig);

    let atlas = lands::packed_atlas(fixture);
    let mut upload_frame_ms: f64 = 0.0;
    let mut worst_upload_bytes = 0;
    let mut uploaded_bytes = 0;
    rig.step(FRAME_MS);
    // World time stands still during the load and the upload.
    while rig.machine().slots()[0].state() == SlotState::Preloading {
        let started = Instant::now();
        rig.step(0);
        upload_frame_ms = upload_frame_ms.max(elapsed_ms(started));
        draw(rig);
        let on_gpu = atlas_watch::bytes_on_gpu(rig, &atlas);
        worst_upload_bytes = worst_upload_bytes.max(on_gpu.saturating_sub(uploaded_bytes));
        uploaded_bytes = on_gpu;
    }
    assert!(
        uploaded_bytes > atlas.len() * 9 / 10,
        "the atlas is not on the GPU"
    );

    // Drawing stops before the land comes into view, so that it is first drawn when it docks.
    run_and_draw_until(rig, DOCK_MS - 15_000);
    rig.run_until(DOCK_MS - FRAME_MS);
    let before_docking = gpu_bytes(rig);

    run_and_draw_until(rig, DOCK_MS);
    let docked = gpu_bytes(rig);
    assert!(rig.machine().is_gate_open(0));

    run_and_draw_until(rig, EVICT_MS + 1_000);
    let after_teardown = gpu_bytes(rig);
    json!({
        "uploadFrameMs": upload_frame_ms,
        "worstUploadBytes": worst_upload_bytes,
        "expertUploadFrameMs": whole_upload_ms(rig, &atlas),
        "textureBytesBeforeDocking": before_docking.textures - baseline.textures,
        "textureBytesUploadedAtDocking": docked.textures - before_docking.textures,
        "textureBytesAfterTeardown": after_teardown.textures - baseline.textures,
        "bufferBytesAfterTeardown": after_teardown.buffers - baseline.buffers,
    })
}

/// What it takes Fyrox to upload the atlas `dds`, which it can only do whole.
fn whole_upload_ms(rig: &mut Rig, dds: &[u8]) -> f64 {
    let texture = Texture::load_from_memory(dds, Default::default()).unwrap();
    let texture = TextureResource::new_embedded(texture);
    let engine = &mut rig.stage.engine;
    let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
    let started = Instant::now();
    let cache = &mut renderer.texture_cache;
    cache
        .upload(&*renderer.server, &engine.resource_manager, &texture)
        .unwrap();
    elapsed_ms(started)
}

/// Starts a solo game in a window.
///
/// The rig is leaked on purpose. When dropped, Fyrox closes a window before its GL surface, and X
/// then fails the event loop.
fn open_window(project: Project, event_loop: &ActiveEventLoop) -> &'static mut Rig {
    let mut rig = Rig::solo_in(project);
    let engine = &mut rig.stage.engine;
    if let GraphicsContext::Uninitialized(params) = &mut engine.graphics_context {
        params.window_attributes.inner_size = Some(PhysicalSize::new(320, 240).into());
    }
    engine.initialize_graphics_context(event_loop).unwrap();

    // The camera sees the end of the east pier, and the first cells of a land that is docked there.
    let transform = TransformBuilder::new()
        .with_local_position(to_world(Point::new(16.0, 0.0), -8.0))
        .build();
    CameraBuilder::new(BaseBuilder::new().with_local_transform(transform))
        .with_projection(Projection::Orthographic(Default::default()))
        .build(rig.graph_mut());
    Box::leak(Box::new(rig))
}

fn draw(rig: &mut Rig) {
    rig.stage.engine.render().unwrap();
}

/// Draws every ten seconds and at the end, so that the renderer keeps its own resources and home's.
fn run_and_draw_until(rig: &mut Rig, until_ms: u64) {
    while rig.now_ms < until_ms {
        rig.run_until(until_ms.min(rig.now_ms + 10_000));
        draw(rig);
    }
}

/// GPU memory in use, by the renderer's own count.
struct GpuBytes {
    textures: i64,
    buffers: i64,
}

fn gpu_bytes(rig: &Rig) -> GpuBytes {
    let graphics = rig.stage.engine.graphics_context.as_initialized_ref();
    let usage = graphics.renderer.graphics_server().memory_usage();
    GpuBytes {
        textures: usage.textures as i64,
        buffers: usage.buffers as i64,
    }
}
