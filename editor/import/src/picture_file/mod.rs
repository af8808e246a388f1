//! The one way to read a designer's picture or Aseprite file. It judges the size before it decodes.
//!
//! Each error is a sentence for the user, which calls the file "It".

mod aseprite;

pub use aseprite::{Aseprite, Tag};

use driftlands_project::files;
use image::{ImageFormat, ImageReader, RgbaImage};
use std::{io::Cursor, path::Path};

/// Enough for the largest picture that anything here takes, uncompressed.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// How large a picture may be.
#[derive(Clone, Copy, Debug)]
pub enum SizeLimit {
    /// The most pixels along a side.
    Side(u32),
    /// The most pixels in it.
    Pixels(u64),
}

impl SizeLimit {
    fn check(self, width: u32, height: u32) -> Result<(), String> {
        match self {
            Self::Side(side) if width.max(height) > side => Err(format!(
                "It is {width}×{height}, past the limit of {side} pixels a side."
            )),
            Self::Pixels(pixels) if u64::from(width) * u64::from(height) > pixels => Err(format!(
                "It is {width}×{height}, past the limit of {pixels} pixels that there is room for."
            )),
            _ => Ok(()),
        }
    }
}

/// The picture at `path`. That of an Aseprite file is its first frame, as LDtk and Tiled show it.
///
/// # Errors
/// If it cannot be read, is damaged, or is past `limit`.
pub fn read(path: &Path, limit: SizeLimit) -> Result<RgbaImage, String> {
    let bytes = files::read(path, MAX_FILE_BYTES)
        .map_err(|cause| format!("It cannot be opened: {cause}."))?;
    if Aseprite::is_one(&bytes) {
        let (_, [width, height]) = Aseprite::measure(&bytes)?;
        limit.check(width, height)?;
        let first = Aseprite::read(bytes, 1)?.frames.pop();
        return Ok(first.ok_or("It has no frames.")?.0);
    }
    // Only its name tells a TGA.
    let format = ImageFormat::from_path(path).unwrap_or(ImageFormat::Png);
    let format = image::guess_format(&bytes).unwrap_or(format);
    decode(&bytes, format, limit)
}

/// The picture that `bytes` hold.
///
/// # Errors
/// If it is damaged, of another format, or past `limit`.
pub fn decode(bytes: &[u8], format: ImageFormat, limit: SizeLimit) -> Result<RgbaImage, String> {
    let unreadable = |cause: image::ImageError| {
        let format = format!("{format:?}").to_uppercase();
        let cause = cause.to_string();
        let cause = cause.trim_end_matches('.');
        format!("It cannot be read as a {format}: {cause}.")
    };
    let open = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = open().into_dimensions().map_err(unreadable)?;
    limit.check(width, height)?;
    Ok(open().decode().map_err(unreadable)?.into_rgba8())
}
