//! The format, level and ends of the sounds.

use driftlands_art::{Sound, sounds};

const RATE: usize = 22_050;

fn samples(sound: &Sound) -> Vec<i32> {
    let pairs = sound.wav[44..].chunks(2);
    pairs
        .map(|pair| i16::from_le_bytes([pair[0], pair[1]]).into())
        .collect()
}

fn mean_level(samples: &[i32]) -> i32 {
    samples.iter().map(|sample| sample.abs()).sum::<i32>() / samples.len() as i32
}

#[test]
fn every_sound_is_there() {
    let names: Vec<_> = sounds().iter().map(|sound| sound.name).collect();
    let expected = "swing harvest hit hurt beaten shoot chest unlock roar build knocked_out bell \
                    fanfare surf";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn headers_say_mono_16_bit_22050_hz() {
    for Sound { name, wav } in sounds() {
        let number = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(
            (&wav[..4], number(4)),
            (&b"RIFF"[..], wav.len() - 8),
            "{name}"
        );
        assert_eq!((&wav[8..16], number(16)), (&b"WAVEfmt "[..], 16));
        assert_eq!(wav[20..24], [1, 0, 1, 0]);
        assert_eq!((number(24), number(28)), (RATE, RATE * 2));
        assert_eq!(wav[32..36], [2, 0, 16, 0]);
        assert_eq!((&wav[36..40], number(40)), (&b"data"[..], wav.len() - 44));
    }
}

#[test]
fn sounds_are_audible_and_never_clip() {
    for sound in sounds() {
        let samples = samples(&sound);
        let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
        assert!((8_000..24_000).contains(&peak), "{}: {peak}", sound.name);
        let offset = samples.iter().sum::<i32>() / samples.len() as i32;
        assert!(offset.abs() < 100, "{}: {offset}", sound.name);
    }
}

#[test]
fn effects_are_short_and_silent_at_both_ends() {
    for sound in sounds().iter().filter(|sound| sound.name != "surf") {
        let samples = samples(sound);
        assert!(samples.len() < 2 * RATE, "{}", sound.name);
        for end in [&samples[..4], &samples[samples.len() - 4..]] {
            assert!(mean_level(end) < 10, "{}: {end:?}", sound.name);
        }
    }
}

#[test]
fn the_surf_loops_without_a_seam() {
    let surf = samples(&sounds().pop().unwrap());
    assert_eq!(surf.len(), 6 * RATE);
    let head = &surf[..RATE / 10];
    let tail = &surf[surf.len() - RATE / 10..];
    let steps: Vec<_> = tail.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let seam = head[0] - tail[tail.len() - 1];
    assert!(seam.abs() <= 3 * mean_level(&steps), "{seam}");
    assert!((mean_level(head) - mean_level(tail)).abs() < mean_level(tail) / 3);
}

#[test]
fn sounds_are_the_same_every_time() {
    assert!(sounds() == sounds());
}
