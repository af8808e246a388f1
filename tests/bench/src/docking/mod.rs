//! Times one docking, from the request for the land until its memory is returned.
//!
//! It is done with Driftlands, and with stock Fyrox at four levels of care. A frame is the whole
//! main-thread tick.

pub mod ours;
pub mod stock;
pub mod stock_colliders;

use crate::{lands::DOCK_MS, timing::elapsed_ms};
use driftlands::rules::Point;
use driftlands_tests::{FRAME_MS, Stage};
use std::{
    thread,
    time::{Duration, Instant},
};

/// The pause between frames during a load, which leaves the loader its cores and still times it
/// closely.
const LOAD_POLL_INTERVAL: Duration = Duration::from_micros(250);

/// Once a land's nodes are gone, frames come at this pace, to give a thread that frees its due time.
const FRAME: Duration = Duration::from_millis(FRAME_MS);

pub struct Frame {
    /// When it ran, in world time.
    pub at_ms: u64,
    /// How long it took, in real time.
    pub length_ms: f64,
}

/// The measurements of one docking.
#[derive(Default)]
pub struct Run {
    pub frames: Vec<Frame>,
    /// The longer of the frame that docks and the next, where Fyrox finishes the job.
    pub dock_frame_ms: f64,
    /// From the request until the land is loaded, in real time.
    pub ready_ms: f64,
    /// `ready_ms`, and then `FRAME_MS` for each frame until the colliders are built. Plain stock
    /// builds none ahead, and has NaN.
    pub colliders_built_ms: f64,
    /// For a land that is needed at once: from the request until its coast stops a ray, in real
    /// time with a frame every `FRAME_MS`.
    pub playable_ms: f64,
    /// From eviction until the memory is returned, in stepped engine time.
    pub unload_ms: f64,
    /// The heap above what it was before the request, once the land has gone.
    pub heap_left_bytes: i64,
}

impl Run {
    /// Makes room for the frames in advance, so that recording them does not count as heap left.
    fn with_capacity(frames: usize) -> Self {
        Self {
            frames: Vec::with_capacity(frames),
            ..Self::default()
        }
    }

    /// Runs `work`, and records it as the frame at `at_ms`.
    fn time_frame(&mut self, at_ms: u64, work: impl FnOnce()) {
        let started = Instant::now();
        work();
        let length_ms = elapsed_ms(started);
        self.frames.push(Frame { at_ms, length_ms });
        if is_dock_frame(at_ms) {
            self.dock_frame_ms = self.dock_frame_ms.max(length_ms);
        }
    }

    pub fn worst_frame_ms(&self) -> f64 {
        let lengths = self.frames.iter().map(|frame| frame.length_ms);
        lengths.fold(0.0, f64::max)
    }
}

fn is_dock_frame(at_ms: u64) -> bool {
    (DOCK_MS..=DOCK_MS + FRAME_MS).contains(&at_ms)
}

/// Whether a ray from the middle of the land that lies at `offset` meets a rock or its coast.
fn has_coast(stage: &Stage, offset: Point) -> bool {
    let from = offset + Point::new(-0.5, 0.5);
    stage.ray(from, from + Point::new(0.0, 1_000.0)).is_some()
}

/// Runs `frame` every `FRAME_MS` of real time until it gives `true`, and gives the time to then.
fn paced_ms(mut frame: impl FnMut() -> bool) -> f64 {
    let started = Instant::now();
    loop {
        let frame_started = Instant::now();
        if frame() {
            return elapsed_ms(started);
        }
        thread::sleep(FRAME.saturating_sub(frame_started.elapsed()));
    }
}
