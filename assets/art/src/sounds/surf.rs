//! Waves on a beach, as a loop.

use super::synth::{BandPass, ease, sample_count, white_noise};

const LOOP_S: f32 = 6.0;

/// Two waves, one large and one small, over the steady rumble of the sea.
pub fn surf() -> Vec<f32> {
    let count = sample_count(LOOP_S);
    let mut rumble = BandPass::default();
    let mut wash = BandPass::default();
    let mut foam = BandPass::default();
    let mut samples = Vec::new();
    // The loop is played twice, and the second is kept. The filters then start as they will end,
    // so there is no seam.
    for i in (0..count).chain(0..count) {
        let progress = i as f32 / count as f32;
        let swell = waves(progress);
        let late_swell = waves(progress - 0.06);
        samples.push(
            rumble.next(white_noise(i, 1), 150.0) * 0.7
                + wash.next(white_noise(i, 2), 350.0 + 550.0 * swell) * (0.2 + 0.8 * swell)
                + foam.next(white_noise(i, 3), 2200.0) * (0.02 + 0.2 * late_swell),
        );
    }
    samples.split_off(count)
}

/// The height of the water, from 0 to 1, at `progress` through the loop. A wave rises fast and
/// draws back slowly.
fn waves(progress: f32) -> f32 {
    let wave = |start: f32| {
        let age = progress - start - (progress - start).floor();
        ease(age / 0.16) * ease((0.58 - age) / 0.42)
    };
    wave(0.02) + 0.6 * wave(0.5)
}
