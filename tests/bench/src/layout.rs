//! Times the choice of a land's layout: which candidate cells get a node.

use crate::{
    lands::LAND_ID,
    timing::{elapsed_us, median},
};
use driftlands::rules::{Definitions, LandInstance};
use std::{hint::black_box, time::Instant};

const BATCHES: u64 = 50;
/// One layout is too quick to time by itself.
const LAYOUTS_PER_BATCH: u64 = 1000;

/// Microseconds for one layout of the generated land in `definitions`.
pub fn median_us(definitions: &Definitions) -> f64 {
    let land = definitions.land(LAND_ID).unwrap();
    let bands = &definitions.config().bands;
    let mut samples = Vec::new();
    for batch in 0..BATCHES {
        let started = Instant::now();
        for index in 0..LAYOUTS_PER_BATCH {
            let seed = batch * LAYOUTS_PER_BATCH + index;
            black_box(LandInstance::new(bands, &land.template, &land.cells, seed));
        }
        samples.push(elapsed_us(started) / LAYOUTS_PER_BATCH as f64);
    }
    median(&samples)
}
