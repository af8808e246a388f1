//! Mixes voices into one sound.

use super::synth::{ease, sample_count};

/// Samples that grow to hold whatever is added.
#[derive(Default)]
pub struct Track {
    samples: Vec<f32>,
}

impl Track {
    /// Mixes in `voice`, starting `start_s` seconds into the track.
    pub fn add(&mut self, start_s: f32, gain: f32, voice: &[f32]) {
        let start = sample_count(start_s);
        let length = self.samples.len().max(start + voice.len());
        self.samples.resize(length, 0.0);
        for (sample, added) in self.samples[start..].iter_mut().zip(voice) {
            *sample += added * gain;
        }
    }

    /// Adds one faint, late copy of all that is there, for a sense of space.
    pub fn echo(&mut self, delay_s: f32, gain: f32) {
        let dry = self.samples.clone();
        self.add(delay_s, gain, &dry);
    }

    /// The samples, with both ends faded to silence so that neither clicks.
    pub fn finish(mut self) -> Vec<f32> {
        let fade = sample_count(0.003);
        let last = self.samples.len() - 1;
        for i in 0..fade {
            let gain = ease(i as f32 / fade as f32);
            self.samples[i] *= gain;
            self.samples[last - i] *= gain;
        }
        self.samples
    }
}
