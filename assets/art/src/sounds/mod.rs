//! Synthesizes the sounds of the sample game.
//!
//! `effects`, `tunes` and `surf` describe them, as voices from `synth` mixed on a `track`.

mod effects;
mod surf;
mod synth;
mod track;
mod tunes;
mod wav;

/// Samples in a second.
const SAMPLE_RATE: u32 = 22_050;

/// A sound, ready to be saved as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Its name, such as "swing".
    pub name: &'static str,
    /// A whole WAV file: 16-bit, mono, 22,050 Hz.
    pub wav: Vec<u8>,
}

/// Makes all the sounds. "surf" is a loop, and the others play once.
pub fn sounds() -> Vec<Sound> {
    // Each has a peak level out of 1. Those that play often are quieter.
    let tracks = [
        ("swing", effects::swing(), 0.3),
        ("harvest", effects::harvest(), 0.45),
        ("hit", effects::hit(), 0.5),
        ("hurt", effects::hurt(), 0.5),
        ("beaten", effects::beaten(), 0.45),
        ("shoot", effects::shoot(), 0.3),
        ("chest", tunes::chest(), 0.5),
        ("unlock", effects::unlock(), 0.45),
        ("roar", effects::roar(), 0.65),
        ("build", effects::build(), 0.5),
        ("knocked_out", tunes::knocked_out(), 0.45),
        ("bell", tunes::bell(), 0.5),
        ("fanfare", tunes::fanfare(), 0.6),
    ];
    let mut sounds = Vec::new();
    for (name, track, peak) in tracks {
        let wav = wav::encode(&track.finish(), peak);
        sounds.push(Sound { name, wav });
    }
    sounds.push(Sound {
        name: "surf",
        wav: wav::encode(&surf::surf(), 0.3),
    });
    sounds
}
