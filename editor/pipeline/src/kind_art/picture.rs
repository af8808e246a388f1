//! Cuts a plain picture into frames.

use super::{Animation, ArtOptions, FRAME_MS, SIZE_LIMIT, Tag, check_size, has_stills};
use driftlands::rules::defs::Role;
use driftlands_import::picture_file;
use image::{ImageFormat, imageops};

pub(super) fn read(bytes: &[u8], options: &ArtOptions, is: Role) -> Result<Animation, String> {
    let picture = picture_file::decode(bytes, ImageFormat::Png, SIZE_LIMIT)?;
    let (across, down) = picture.dimensions();
    let [width, height] = options.frame.unwrap_or([across, down]);
    if !across.is_multiple_of(width) || !down.is_multiple_of(height) {
        return Err(format!(
            "It is {across}×{down}, which is no whole number of {width}×{height} frames."
        ));
    }
    check_size((across / width * (down / height)) as usize, width, height)?;

    let mut animation = Animation::default();
    let mut runs = Vec::new();
    for top in (0..down).step_by(height as usize) {
        let cut = |left| imageops::crop_imm(&picture, left, top, width, height).to_image();
        let mut row: Vec<_> = (0..across).step_by(width as usize).map(cut).collect();
        // Rows of several lengths are padded with nothing.
        while (row.last()).is_some_and(|frame| frame.pixels().all(|pixel| pixel[3] == 0)) {
            row.pop();
        }
        let first = animation.frames.len();
        (animation.frames).extend(row.into_iter().map(|frame| (frame, FRAME_MS)));
        if animation.frames.len() > first {
            runs.push((first, animation.frames.len() - 1));
        }
    }

    let names = &options.clips;
    if runs.is_empty() {
        return Err("Nothing is drawn in it.".into());
    }
    if names.is_empty() && (runs.len() == 1 || has_stills(is)) {
        return Ok(animation);
    }
    if runs.len() == 1 && names.len() > 1 {
        runs = (0..animation.frames.len()).map(|it| (it, it)).collect();
    }
    if !names.is_empty() && names.len() != runs.len() {
        return Err(format!(
            "It has {} clips, and {} names were given. Name each row, or each frame of a single row.",
            runs.len(),
            names.len()
        ));
    }
    for (index, (first, last)) in runs.into_iter().enumerate() {
        let name = names.get(index).map_or("", String::as_str);
        animation.tags.push(Tag::new(name, first, last));
    }
    Ok(animation)
}
