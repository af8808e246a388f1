//! How long a tick of the real editor takes while a brush is dragged on a land of 256×256 cells.
//! The editor has no window here, so rendering is left out.

#[expect(dead_code, reason = "the editor's tests use the rest")]
#[path = "../tests/editor/scene.rs"]
mod scene;
#[expect(dead_code, reason = "the editor's tests use the rest")]
#[path = "../tests/editor/user.rs"]
mod user;

use driftlands::rules::Cell;
use driftlands_pipeline::terrains;
use driftlands_terrain::{MemoryTiles, Painter, grid::Area};
use driftlands_tests::{Fixture, run};
use fyrox::{
    core::algebra::Vector2,
    gui::message::{ButtonState, MouseButton, OsEvent},
};
use fyroxed_base::Editor;
use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};
use user::User;

/// The mouse crosses a cell in each, which is a fast hand.
const STROKE_TICKS: i32 = 24;
/// Time for the live check of the stroke, and its overlay, to arrive.
const TICKS_AFTER_RELEASE: i32 = 90;
/// The editor does not sleep after a tick that has taken this long.
const FULL_TICK: Duration = Duration::from_millis(17);

fn main() {
    let fixture = Fixture::sample();
    run(fixture.root(), "lands new large --draft --biome meadow").ends_with(0);
    let mut user = User::default();
    user.clicks("large")
        .has_open("large")
        .clicks_exactly("Paint")
        .then(fill_with_land)
        .clicks_exactly("Large");
    println!("A tick, in ms: the median and the worst of the stroke, and the worst after it");
    for brush in ["Water", "Land", "Beach", "Grass", "Path", "Pond", "Eraser"] {
        user.clicks_exactly(brush);
        user.until(brush, timed_stroke(brush));
    }
    user::run_editor(fixture.root(), user);
}

fn fill_with_land(editor: &mut Editor) {
    let sheet = terrains::read(Path::new("."), "data/lands/large");
    let sheet = sheet.unwrap().unwrap();
    let mut tiles = MemoryTiles::default();
    let mut painter = Painter {
        terrains: &sheet,
        tiles: &mut tiles,
        seed: 1,
    };
    painter.add_land(Area::of(Cell::default()).grown(128).cells().collect());
    for name in &sheet.layers {
        let mut layer = scene::layer(editor, name).tiles().unwrap().data_ref();
        for (cell, tile) in tiles.layer(name) {
            let handle = terrains::tile_handle(&sheet, tile);
            layer.set(Vector2::new(cell.x, cell.y), handle);
        }
    }
}

/// A step that moves the mouse once a tick, and times all that the editor does between two calls.
fn timed_stroke(brush: &'static str) -> impl FnMut(&mut Editor) -> bool {
    let mut tick = 0;
    let mut samples_ms = Vec::new();
    let mut tick_started: Option<Instant> = None;
    move |editor| {
        if let Some(started) = tick_started {
            samples_ms.push(started.elapsed().as_secs_f64() * 1000.0);
        }
        if tick == STROKE_TICKS + TICKS_AFTER_RELEASE {
            print_times(brush, &mut samples_ms);
            return true;
        }
        thread::sleep(FULL_TICK);
        tick_started = Some(Instant::now());
        move_mouse(editor, tick);
        tick += 1;
        false
    }
}

fn move_mouse(editor: &mut Editor, tick: i32) {
    if tick > STROKE_TICKS {
        return;
    }
    let position = user::on_screen(editor, Cell::new(tick - STROKE_TICKS / 2, 0)).unwrap();
    let ui = editor.engine.user_interfaces.first_mut();
    ui.process_os_event(&OsEvent::CursorMoved { position });
    let state = match tick {
        0 => ButtonState::Pressed,
        STROKE_TICKS => ButtonState::Released,
        _ => return,
    };
    let button = MouseButton::Left;
    ui.process_os_event(&OsEvent::MouseInput { button, state });
}

fn print_times(brush: &str, samples_ms: &mut [f64]) {
    let (stroke, after) = samples_ms.split_at_mut(STROKE_TICKS as usize);
    stroke.sort_by(f64::total_cmp);
    let worst = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
    let median = stroke[stroke.len() / 2];
    println!(
        "{brush:8}{median:8.1}{:8.1}{:8.1}",
        worst(stroke),
        worst(after)
    );
}
