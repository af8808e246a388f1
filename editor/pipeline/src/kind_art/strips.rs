//! Lays the frames of each tag side by side, in the order in which they play.

use super::{Animation, MAX_SIDE, Tag};
use driftlands::Clip;
use fyrox::core::math::Rect;
use image::{RgbaImage, imageops};

/// Clear pixels around each frame, so that no edge of a sprite samples its neighbour.
pub const BORDER: u32 = 1;
/// A look is one byte.
const MAX_CLIPS: usize = 256;

pub(super) fn lay_out(animation: &Animation) -> Result<(RgbaImage, Vec<Clip>), String> {
    if animation.tags.len() > MAX_CLIPS {
        return Err(format!("It has more than {MAX_CLIPS} clips."));
    }
    let (width, height) = animation.frames[0].0.dimensions();
    let (width, height) = (width + 2 * BORDER, height + 2 * BORDER);
    let most_across = (MAX_SIDE / width) as usize;
    let mut runs = Vec::new();
    for tag in &animation.tags {
        if tag.first > tag.last || tag.last >= animation.frames.len() {
            let name = &tag.name;
            return Err(format!("The tag `{name}` has frames that the file lacks."));
        }
        let run = frames_of(tag, most_across);
        if run.len() > most_across {
            return Err(format!(
                "The clip `{}` is too long: at most {most_across} frames of this size fit in a row. Split it with tags.",
                tag.name
            ));
        }
        runs.push(run);
    }

    let total: usize = runs.iter().map(Vec::len).sum();
    let square = (total * height as usize / width as usize).isqrt() + 1;
    let longest = runs.iter().map(Vec::len).max().unwrap_or(1);
    let across = square.min(total).clamp(longest, most_across) as u32;
    let (mut column, mut row) = (0, 0);
    let mut clips = Vec::new();
    for (tag, run) in animation.tags.iter().zip(&runs) {
        let count = run.len() as u32;
        if column + count > across {
            column = 0;
            row += 1;
        }
        let first_frame = Rect::new(column * width, row * height, width, height);
        clips.push(clip_of(tag, first_frame, run, animation));
        column += count;
    }
    if (row + 1) * height > MAX_SIDE {
        return Err(format!(
            "Its clips do not fit in a picture of {MAX_SIDE}×{MAX_SIDE}."
        ));
    }

    let mut picture = RgbaImage::new(across * width, (row + 1) * height);
    for (clip, run) in clips.iter().zip(&runs) {
        for (place, &frame) in (0..).zip(run) {
            let x = clip.first_frame.x() + place * width + BORDER;
            let y = clip.first_frame.y() + BORDER;
            imageops::replace(&mut picture, &animation.frames[frame].0, x.into(), y.into());
        }
    }
    Ok((picture, clips))
}

/// The frames in the order in which they play. It stops soon after there are more than `most`.
fn frames_of(tag: &Tag, most: usize) -> Vec<usize> {
    let mut pass: Vec<usize> = (tag.first..=tag.last).collect();
    if tag.is_reversed {
        pass.reverse();
    }
    let mut frames = pass.clone();
    let goes_back_for_ever = tag.is_ping_pong && tag.repeats == 0;
    let passes = if goes_back_for_ever { 2 } else { tag.repeats };
    for _ in 1..passes.min(most + 1) {
        if tag.is_ping_pong {
            pass.reverse();
        }
        // The frame at which it turns is not shown twice.
        frames.extend(&pass[usize::from(tag.is_ping_pong)..]);
    }
    if goes_back_for_ever && frames.len() > 1 {
        frames.pop();
    }
    frames
}

fn clip_of(tag: &Tag, first_frame: Rect<u32>, run: &[usize], animation: &Animation) -> Clip {
    let durations_ms = Vec::from_iter(run.iter().map(|&it| animation.frames[it].1.max(1)));
    let mut clip = Clip::new(
        first_frame,
        run.len() as u32,
        1000.0 / durations_ms[0] as f32,
    );
    if durations_ms.iter().any(|&ms| ms != durations_ms[0]) {
        clip.durations_ms = durations_ms;
    }
    clip.looped = tag.repeats == 0;
    clip.named(&tag.name)
}
