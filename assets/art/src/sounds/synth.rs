//! The voices that sounds are made of: tones, and filtered noise.

use std::f32::consts::TAU;

use super::SAMPLE_RATE;
use crate::noise::pick;

const RATE: f32 = SAMPLE_RATE as f32;

/// The partials of a tone: each one's multiple of the pitch, and its strength.
pub type Timbre = &'static [(f32, f32)];

pub const PURE: Timbre = &[(1.0, 1.0)];
pub const FLUTE: Timbre = &[(1.0, 1.0), (2.0, 0.3), (3.0, 0.12)];
pub const HORN: Timbre = &[(1.0, 1.0), (2.0, 0.6), (3.0, 0.4), (4.0, 0.2), (5.0, 0.1)];
pub const CHIME: Timbre = &[(1.0, 1.0), (2.0, 0.2), (4.0, 0.08)];
pub const WOOD: Timbre = &[(1.0, 1.0), (2.3, 0.45), (3.9, 0.2)];
pub const METAL: Timbre = &[(1.0, 1.0), (1.47, 0.5), (2.09, 0.3)];

/// How a voice swells, and then dies away to nothing.
#[derive(Clone, Copy)]
pub struct Envelope {
    attack_s: f32,
    length_s: f32,
    /// Whether it stays loud for a while, rather than dying at once.
    is_held: bool,
}

/// The envelope of something that is hit.
pub fn struck(length_s: f32) -> Envelope {
    Envelope {
        attack_s: 0.004,
        length_s,
        is_held: false,
    }
}

/// The envelope of something that is blown.
pub fn held(attack_s: f32, length_s: f32) -> Envelope {
    Envelope {
        attack_s,
        length_s,
        is_held: true,
    }
}

impl Envelope {
    /// The loudness at `progress`, which runs from 0 to 1.
    fn gain(self, progress: f32) -> f32 {
        let left = 1.0 - progress;
        let decay = if self.is_held {
            ease(left * 1.4)
        } else {
            left * left * left
        };
        ease(progress * self.length_s / self.attack_s) * decay
    }
}

pub fn sample_count(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

/// Rises smoothly from 0 to 1 as `t` does, and stays level outside that range.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The sine of an angle in whole turns. `sin` would do, but its rounding differs between platforms.
pub fn sine(turns: f32) -> f32 {
    // Folds the angle to within a quarter turn of 0, where a short Taylor series is close enough.
    let shifted = turns + 0.25;
    let x = (0.25 - (shifted - shifted.floor() - 0.5).abs()) * TAU;
    let square = x * x;
    x * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0))))
}

/// A tone whose pitch slides from one frequency to another.
pub fn slide(timbre: Timbre, from_hz: f32, to_hz: f32, envelope: Envelope) -> Vec<f32> {
    let count = sample_count(envelope.length_s);
    let mut samples = vec![0.0; count];
    for &(multiple, strength) in timbre {
        let mut turns = 0.0;
        for (i, sample) in samples.iter_mut().enumerate() {
            let progress = i as f32 / count as f32;
            *sample += sine(turns) * strength * envelope.gain(progress);
            turns += (from_hz + (to_hz - from_hz) * progress) * multiple / RATE;
            turns -= turns.floor();
        }
    }
    samples
}

/// A tone of one pitch.
pub fn note(timbre: Timbre, hz: f32, envelope: Envelope) -> Vec<f32> {
    slide(timbre, hz, hz, envelope)
}

/// A rush of noise whose pitch slides from one frequency to another.
pub fn rush(from_hz: f32, to_hz: f32, envelope: Envelope) -> Vec<f32> {
    let count = sample_count(envelope.length_s);
    let mut filter = BandPass::default();
    let mut samples = Vec::new();
    for i in 0..count {
        let progress = i as f32 / count as f32;
        let hz = from_hz + (to_hz - from_hz) * progress;
        samples.push(filter.next(white_noise(i, count as u32), hz) * envelope.gain(progress));
    }
    samples
}

/// Makes `voice` flutter, `hz` times a second.
pub fn flutter(mut voice: Vec<f32>, hz: f32) -> Vec<f32> {
    for (i, sample) in voice.iter_mut().enumerate() {
        *sample *= 0.65 + 0.35 * sine(i as f32 * hz / RATE);
    }
    voice
}

/// Sample `index` of a hiss, in -1..1.
pub fn white_noise(index: usize, seed: u32) -> f32 {
    pick(index as i32, 0, seed, 2001) as f32 / 1000.0 - 1.0
}

/// A state-variable filter that keeps a broad band of pitches. It is stable up to about 3,000 Hz.
#[derive(Default)]
pub struct BandPass {
    low: f32,
    band: f32,
    softened: f32,
}

impl BandPass {
    /// Takes one sample in and gives one out, with the middle of the band at `hz`.
    pub fn next(&mut self, input: f32, hz: f32) -> f32 {
        let step = 2.0 * sine(hz / RATE / 2.0);
        self.low += step * self.band;
        self.band += step * (input - self.low - self.band);
        // A second stage takes the harshness off the top.
        self.softened += step * (self.band - self.softened);
        self.softened * 4.0
    }
}
