//! Reads the pictures of a map's tile sets and image layers, each once.

use crate::{
    map::Picture,
    picture_file::{self, SizeLimit},
};
use image::{Rgba, RgbaImage, imageops, math::Rect};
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
            Picture::File { path, transparent } => self.read(path, *transparent)?,
            Picture::Repeated {
                path,
                part,
                origin,
                size,
            } => self.repeat(path, *part, *origin, *size)?,
        };
        let pixels = Rc::new(pixels);
        self.pictures.insert(picture.clone(), pixels.clone());
        Ok(pixels)
    }

    /// The files that have been read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for picture in self.pictures.keys() {
            if let Picture::File { path, .. } | Picture::Repeated { path, .. } = picture {
                files.push(path.clone());
            }
        }
        files
    }

    fn read(&mut self, path: &Path, transparent: Option<[u8; 3]>) -> Result<RgbaImage, String> {
        let room = SizeLimit::Pixels(MAX_PIXELS - self.pixel_count);
        let mut picture = picture_file::read(path, room).map_err(|problem| {
            let problem = problem.trim_end_matches('.');
            format!("its picture {} cannot be read. {problem}", path.display())
        })?;
        self.pixel_count += u64::from(picture.width()) * u64::from(picture.height());
        if let Some(transparent) = transparent {
            for pixel in picture.pixels_mut() {
                if pixel.0[..3] == transparent {
                    *pixel = Rgba([0; 4]);
                }
            }
        }
        Ok(picture)
    }

    fn repeat(
        &mut self,
        path: &Path,
        part: Rect,
        [left, top]: [i32; 2],
        [width, height]: [u32; 2],
    ) -> Result<RgbaImage, String> {
        let picture = self.read(path, None)?;
        let part = imageops::crop_imm(&picture, part.x, part.y, part.width, part.height).to_image();
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS - self.pixel_count {
            return Err(format!(
                "its picture {} is repeated past the limit of {MAX_PIXELS} pixels",
                path.display()
            ));
        }
        self.pixel_count += pixels;
        if part.is_empty() {
            return Ok(part);
        }
        let wrapped = |at: u32, start: i32, side: u32| {
            (i64::from(at) - i64::from(start)).rem_euclid(side.into()) as u32
        };
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            part[(
                wrapped(x, left, part.width()),
                wrapped(y, top, part.height()),
            )]
        }))
    }
}
