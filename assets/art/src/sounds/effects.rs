//! The sounds of tools, fights and locks. Times are in seconds and pitches in hertz.

use super::synth::{
    CHIME, FLUTE, HORN, METAL, PURE, WOOD, flutter, held, note, rush, slide, struck,
};
use super::track::Track;
use super::tunes::{C5, C6, E5, G5};

/// A whoosh.
pub fn swing() -> Track {
    let mut track = Track::default();
    track.add(0.0, 1.0, &rush(450.0, 1900.0, held(0.07, 0.19)));
    track
}

/// A knock on wood, and a pop as something comes loose.
pub fn harvest() -> Track {
    let mut track = Track::default();
    track.add(0.0, 1.0, &slide(WOOD, 340.0, 290.0, struck(0.11)));
    track.add(0.0, 0.4, &rush(1800.0, 900.0, struck(0.06)));
    track.add(0.07, 0.7, &slide(PURE, 620.0, 1150.0, struck(0.17)));
    track
}

/// A short thump.
pub fn hit() -> Track {
    let mut track = Track::default();
    track.add(0.0, 1.0, &slide(FLUTE, 280.0, 70.0, struck(0.17)));
    track.add(0.0, 0.7, &rush(1700.0, 500.0, struck(0.09)));
    track
}

/// A thump, and a falling cry.
pub fn hurt() -> Track {
    let mut track = Track::default();
    track.add(0.0, 0.8, &slide(PURE, 170.0, 60.0, struck(0.15)));
    let cry = slide(HORN, 470.0, 200.0, held(0.01, 0.3));
    track.add(0.01, 0.6, &flutter(cry, 24.0));
    track
}

/// A puff of air, and rising bubbles.
pub fn beaten() -> Track {
    let mut track = Track::default();
    track.add(0.0, 0.8, &rush(1500.0, 250.0, struck(0.35)));
    for (start, hz) in [(0.02, 392.0), (0.1, C5), (0.18, G5)] {
        track.add(start, 0.8, &slide(PURE, hz, hz * 1.4, struck(0.2)));
    }
    track
}

/// A shimmering dart.
pub fn shoot() -> Track {
    let mut track = Track::default();
    let dart = slide(CHIME, 1150.0, 380.0, held(0.01, 0.22));
    track.add(0.0, 1.0, &flutter(dart, 42.0));
    track.add(0.0, 0.2, &rush(2200.0, 900.0, struck(0.15)));
    track
}

/// Two clicks of a key, the clunk of the bolt, and a chime.
pub fn unlock() -> Track {
    let mut track = Track::default();
    for (start, hz) in [(0.0, 1250.0), (0.09, 1550.0)] {
        track.add(start, 0.45, &note(METAL, hz, struck(0.05)));
        track.add(start, 0.25, &rush(2400.0, 1800.0, struck(0.03)));
    }
    track.add(0.22, 1.0, &slide(METAL, 250.0, 200.0, struck(0.16)));
    track.add(0.32, 0.5, &note(CHIME, G5, struck(0.35)));
    track.add(0.41, 0.5, &note(CHIME, C6, struck(0.45)));
    track
}

/// A deep growl over grinding stone. Its overtones carry it on small speakers.
pub fn roar() -> Track {
    let mut track = Track::default();
    for (gain, hz, flutter_hz) in [(1.0, 104.0, 27.0), (0.6, 110.0, 21.0), (0.5, 157.0, 33.0)] {
        let growl = slide(HORN, hz, hz * 0.6, held(0.2, 1.35));
        track.add(0.0, gain, &flutter(growl, flutter_hz));
    }
    let grinding = rush(750.0, 180.0, held(0.25, 1.45));
    track.add(0.0, 2.2, &flutter(grinding, 17.0));
    track
}

/// Three hammer blows, and a chord for the finished work.
pub fn build() -> Track {
    let mut track = Track::default();
    for (start, hz) in [(0.0, 300.0), (0.17, 320.0), (0.34, 350.0)] {
        track.add(start, 1.0, &slide(WOOD, hz, hz * 0.85, struck(0.11)));
        track.add(start, 0.4, &rush(2000.0, 1000.0, struck(0.04)));
    }
    for (start, hz) in [(0.54, C5), (0.58, E5), (0.62, G5)] {
        track.add(start, 0.45, &note(CHIME, hz, struck(0.6)));
    }
    track
}
