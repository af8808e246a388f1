//! Reads the pictures of a map's tile sets and image layers, each once.

use image::{ImageReader, ImageResult, Rgba, RgbaImage};
use std::{collections::HashMap, path::PathBuf, rc::Rc};

/// The pictures that have been read so far.
#[derive(Default)]
pub struct PictureCache {
    pictures: HashMap<PictureKey, Rc<RgbaImage>>,
}

#[derive(PartialEq, Eq, Hash)]
struct PictureKey {
    path: PathBuf,
    /// The colour that stands for "no pixel" in a picture that has no alpha.
    transparent_colour: Option<[u8; 3]>,
}

impl PictureCache {
    /// The pixels of `image`, with its transparent colour cleared.
    pub fn get(&mut self, image: &tiled::Image) -> Result<Rc<RgbaImage>, String> {
        let key = PictureKey {
            path: image.source.clone(),
            transparent_colour: image
                .transparent_colour
                .map(|colour| [colour.red, colour.green, colour.blue]),
        };
        if let Some(picture) = self.pictures.get(&key) {
            return Ok(picture.clone());
        }
        let picture = read(&key).map_err(|cause| {
            format!(
                "its picture {} cannot be read: {}",
                key.path.display(),
                cause.to_string().trim_end_matches('.')
            )
        })?;
        let picture = Rc::new(picture);
        self.pictures.insert(key, picture.clone());
        Ok(picture)
    }
}

fn read(key: &PictureKey) -> ImageResult<RgbaImage> {
    let reader = ImageReader::open(&key.path)?.with_guessed_format()?;
    let mut picture = reader.decode()?.into_rgba8();
    if let Some(transparent) = key.transparent_colour {
        for pixel in picture.pixels_mut() {
            if pixel.0[..3] == transparent {
                *pixel = Rgba([0; 4]);
            }
        }
    }
    Ok(picture)
}
