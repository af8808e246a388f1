//! Writes samples as a WAV file.

use super::SAMPLE_RATE;

const SAMPLE_BYTES: u16 = 2;

/// A 16-bit mono file, scaled so that its loudest sample is `peak` out of 1.
pub fn encode(samples: &[f32], peak: f32) -> Vec<u8> {
    let data_bytes = samples.len() as u32 * u32::from(SAMPLE_BYTES);
    let mut wav = Vec::new();
    wav.extend(b"RIFF");
    wav.extend((36 + data_bytes).to_le_bytes());
    wav.extend(b"WAVEfmt ");
    wav.extend(16_u32.to_le_bytes()); // The size of the format chunk.
    wav.extend(1_u16.to_le_bytes()); // Uncompressed.
    wav.extend(1_u16.to_le_bytes()); // One channel.
    wav.extend(SAMPLE_RATE.to_le_bytes());
    wav.extend((SAMPLE_RATE * u32::from(SAMPLE_BYTES)).to_le_bytes());
    wav.extend(SAMPLE_BYTES.to_le_bytes());
    wav.extend((SAMPLE_BYTES * 8).to_le_bytes());
    wav.extend(b"data");
    wav.extend(data_bytes.to_le_bytes());

    let loudest = samples
        .iter()
        .map(|sample| sample.abs())
        .fold(0.0, f32::max);
    let gain = peak * f32::from(i16::MAX) / loudest;
    for sample in samples {
        wav.extend(((sample * gain).round() as i16).to_le_bytes());
    }
    wav
}
