//! Reads the pictures of a map's tile sets and image layers, each once.

use crate::map::Picture;
use image::{ImageReader, Rgba, RgbaImage};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

/// The most pixels in all of a map's pictures.
const MAX_PIXELS: u64 = 40 << 20;

/// The pictures that have been read so far.
#[derive(Default)]
pub struct PictureCache {
    pictures: HashMap<Picture, Rc<RgbaImage>>,
    pixel_count: u64,
}

impl PictureCache {
    /// The pixels of `picture`, with its transparent colour cleared.
    pub fn get(&mut self, picture: &Picture) -> Result<Rc<RgbaImage>, String> {
        if let Some(pixels) = self.pictures.get(picture) {
            return Ok(pixels.clone());
        }
        let pixels = match picture {
            Picture::Colour(colour) => RgbaImage::from_pixel(1, 1, Rgba(*colour)),
            Picture::File { path, transparent } => {
                self.read(path, *transparent).map_err(|cause| {
                    format!(
                        "its picture {} cannot be read: {}",
                        path.display(),
                        cause.to_string().trim_end_matches('.')
                    )
                })?
            }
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

    fn read(&mut self, path: &Path, transparent: Option<[u8; 3]>) -> anyhow::Result<RgbaImage> {
        let open = || ImageReader::open(path)?.with_guessed_format();
        let (width, height) = open()?.into_dimensions()?;
        self.pixel_count = self
            .pixel_count
            .saturating_add(u64::from(width) * u64::from(height));
        anyhow::ensure!(
            self.pixel_count <= MAX_PIXELS,
            "it is {width}×{height}, which takes the map past the limit of {MAX_PIXELS} pixels"
        );
        let mut picture = open()?.decode()?.into_rgba8();
        if let Some(transparent) = transparent {
            for pixel in picture.pixels_mut() {
                if pixel.0[..3] == transparent {
                    *pixel = Rgba([0; 4]);
                }
            }
        }
        Ok(picture)
    }
}
