//! Reads the pictures of a map's tile sets and image layers, each once.

use super::map::Picture;
use image::{ImageReader, ImageResult, Limits, Rgba, RgbaImage};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

/// The most memory that decoding one picture may take.
const MAX_PICTURE_BYTES: u64 = 128 << 20;

/// The pictures that have been read so far.
#[derive(Default)]
pub struct PictureCache {
    pictures: HashMap<Picture, Rc<RgbaImage>>,
}

impl PictureCache {
    /// The pixels of `picture`, with its transparent colour cleared.
    pub fn get(&mut self, picture: &Picture) -> Result<Rc<RgbaImage>, String> {
        if let Some(pixels) = self.pictures.get(picture) {
            return Ok(pixels.clone());
        }
        let pixels = match picture {
            Picture::Colour(colour) => RgbaImage::from_pixel(1, 1, Rgba(*colour)),
            Picture::File { path, transparent } => read(path, *transparent).map_err(|cause| {
                format!(
                    "its picture {} cannot be read: {}",
                    path.display(),
                    cause.to_string().trim_end_matches('.')
                )
            })?,
        };
        let pixels = Rc::new(pixels);
        self.pictures.insert(picture.clone(), pixels.clone());
        Ok(pixels)
    }

    /// The files that have been read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for picture in self.pictures.keys() {
            if let Picture::File { path, .. } = picture {
                files.push(path.clone());
            }
        }
        files
    }
}

fn read(path: &Path, transparent: Option<[u8; 3]>) -> ImageResult<RgbaImage> {
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_PICTURE_BYTES);
    reader.limits(limits);
    let mut picture = reader.decode()?.into_rgba8();
    if let Some(transparent) = transparent {
        for pixel in picture.pixels_mut() {
            if pixel.0[..3] == transparent {
                *pixel = Rgba([0; 4]);
            }
        }
    }
    Ok(picture)
}
