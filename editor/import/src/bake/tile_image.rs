//! Finds the pixels of one tile, in a sheet or in a picture of its own.

use crate::{
    map::{Flips, TileSet},
    pictures::PictureCache,
};
use image::{RgbaImage, imageops, math::Rect};
use nalgebra::{Matrix3, Vector2};
use std::rc::Rc;

impl Flips {
    /// The flips as a transform of the square from (0, 0) to (1, 1).
    fn matrix(self) -> Matrix3<f32> {
        let mut matrix = Matrix3::identity();
        if self.diagonal {
            matrix.swap_rows(0, 1);
        }
        if self.horizontal {
            matrix.append_nonuniform_scaling_mut(&Vector2::new(-1.0, 1.0));
            matrix.append_translation_mut(&Vector2::x());
        }
        if self.vertical {
            matrix.append_nonuniform_scaling_mut(&Vector2::new(1.0, -1.0));
            matrix.append_translation_mut(&Vector2::y());
        }
        matrix
    }
}

/// The pixels of a tile, and its flips.
pub struct TileImage {
    pub picture: Rc<RgbaImage>,
    /// The tile's part of `picture`.
    pub part: Rect,
    flips: Flips,
}

impl TileImage {
    /// Fails if the tile has no picture, or lies outside it.
    pub fn load(
        set: &TileSet,
        id: u32,
        flips: Flips,
        pictures: &mut PictureCache,
    ) -> Result<Self, String> {
        let no_picture = || format!("it uses tile {id} of `{}`, which has no picture", set.name);
        let info = set.tiles.get(&id);
        let own_picture = info.and_then(|info| info.picture.as_ref());
        let picture = pictures.get(own_picture.or(set.sheet.as_ref()).ok_or_else(no_picture)?)?;
        let part = match info.and_then(|info| info.crop) {
            Some(crop) => clipped(crop, &picture),
            None if own_picture.is_some() => whole(&picture),
            None => part_of_sheet(set, id, &picture),
        };
        if part.width == 0 || part.height == 0 || clipped(part, &picture) != part {
            return Err(no_picture());
        }
        Ok(Self {
            picture,
            part,
            flips,
        })
    }

    /// Its size in pixels, once it is flipped.
    pub fn flipped_size(&self) -> Vector2<f32> {
        if self.flips.diagonal {
            self.size().yx()
        } else {
            self.size()
        }
    }

    /// The transform that flips its pixels, and fits them in the square from (0, 0) to (1, 1).
    pub fn to_unit_square(&self) -> Matrix3<f32> {
        self.flips.matrix() * Matrix3::new_nonuniform_scaling(&self.size().map(f32::recip))
    }

    pub fn is_blank(&self) -> bool {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.part;
        let pixels = imageops::crop_imm(&*self.picture, x, y, width, height).to_image();
        pixels.pixels().all(|pixel| pixel[3] == 0)
    }

    fn size(&self) -> Vector2<f32> {
        Vector2::new(self.part.width, self.part.height).cast()
    }
}

pub fn whole(picture: &RgbaImage) -> Rect {
    Rect {
        x: 0,
        y: 0,
        width: picture.width(),
        height: picture.height(),
    }
}

/// What of `part` lies in `picture`.
pub fn clipped(part: Rect, picture: &RgbaImage) -> Rect {
    Rect {
        width: part.width.min(picture.width().saturating_sub(part.x)),
        height: part.height.min(picture.height().saturating_sub(part.y)),
        ..part
    }
}

/// The columns are counted from the picture, as Tiled does. The arithmetic saturates, because a
/// damaged file can hold any number.
fn part_of_sheet(set: &TileSet, id: u32, sheet: &RgbaImage) -> Rect {
    let step = set
        .tile_size
        .map(|side| side.saturating_add(set.spacing).max(1));
    let usable_width = sheet.width().saturating_sub(set.margin);
    let columns = (usable_width.saturating_add(set.spacing) / step.x).max(1);
    let start = |index: u32, step: u32| index.saturating_mul(step).saturating_add(set.margin);
    Rect {
        x: start(id % columns, step.x),
        y: start(id / columns, step.y),
        width: set.tile_size.x,
        height: set.tile_size.y,
    }
}
