//! Reads the clock, and sums up samples.

use std::time::Instant;

pub fn elapsed_ms(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

pub fn elapsed_us(since: Instant) -> f64 {
    1000.0 * elapsed_ms(since)
}

/// The middle sample, or the greater of the middle two. There must be at least one.
pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// The greatest sample. It is NaN, which JSON shows as `null`, only if they all are.
pub fn worst(samples: &[f64]) -> f64 {
    samples.iter().copied().fold(f64::NAN, f64::max)
}
