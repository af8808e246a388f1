//! The sounds that are music, all in the key of C. Times are in seconds.

use super::synth::{CHIME, FLUTE, HORN, PURE, WOOD, flutter, held, note, slide, struck};
use super::track::Track;

// Pitches, in hertz.
const A3: f32 = 220.0;
const C4: f32 = 261.63;
const E4: f32 = 329.63;
const G4: f32 = 392.0;
const A4: f32 = 440.0;
pub const C5: f32 = 523.25;
pub const E5: f32 = 659.26;
pub const G5: f32 = 783.99;
pub const C6: f32 = 1046.5;
const E6: f32 = 1318.51;
const G6: f32 = 1567.98;

/// The lid creaks and knocks, and the treasure sparkles.
pub fn chest() -> Track {
    let mut track = Track::default();
    let creak = slide(HORN, 170.0, 280.0, held(0.03, 0.17));
    track.add(0.0, 0.35, &flutter(creak, 48.0));
    track.add(0.14, 0.7, &note(WOOD, 210.0, struck(0.1)));
    for (start, hz) in [(0.2, E5), (0.28, G5), (0.36, C6), (0.44, E6)] {
        track.add(start, 0.6, &note(CHIME, hz, struck(0.55)));
    }
    track.echo(0.13, 0.2);
    track
}

/// Four falling notes, of which the last sags.
pub fn knocked_out() -> Track {
    let mut track = Track::default();
    for (start, hz) in [(0.0, A4), (0.2, E4), (0.4, C4)] {
        track.add(start, 1.0, &note(FLUTE, hz, held(0.02, 0.3)));
    }
    let last = slide(FLUTE, A3, A3 * 0.9, held(0.03, 0.8));
    track.add(0.62, 1.2, &flutter(last, 6.0));
    track
}

/// A ship's bell, rung twice.
pub fn bell() -> Track {
    // Each partial's multiple of the pitch, its strength, and how long it rings.
    let partials = [
        (0.5, 0.3, 1.5),
        (1.0, 1.0, 1.5),
        (1.004, 0.3, 1.4),
        (1.2, 0.25, 1.0),
        (2.0, 0.45, 0.9),
        (2.74, 0.2, 0.5),
        (4.1, 0.1, 0.25),
    ];
    let mut track = Track::default();
    for (start, force) in [(0.0, 0.85), (0.36, 1.0)] {
        for (multiple, strength, length) in partials {
            track.add(
                start,
                force * strength,
                &note(PURE, G5 * multiple, struck(length)),
            );
        }
    }
    track
}

/// Horns climb to a long chord, with chimes above it.
pub fn fanfare() -> Track {
    let mut track = Track::default();
    for (start, hz, length) in [
        (0.0, G4, 0.17),
        (0.13, C5, 0.17),
        (0.26, E5, 0.17),
        (0.39, G5, 0.28),
        (0.63, E5, 0.16),
    ] {
        track.add(start, 1.0, &note(HORN, hz, held(0.02, length)));
    }
    for (gain, hz) in [(0.45, C4), (0.35, G4), (0.4, E5), (0.45, G5)] {
        track.add(0.77, gain, &note(HORN, hz, held(0.04, 1.05)));
    }
    track.add(0.77, 0.7, &note(FLUTE, C6, held(0.04, 1.05)));
    for (start, hz) in [(0.95, E6), (1.07, G6), (1.19, C6 * 2.0)] {
        track.add(start, 0.35, &note(CHIME, hz, struck(0.6)));
    }
    track.echo(0.11, 0.18);
    track
}
