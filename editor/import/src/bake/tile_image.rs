//! Finds the pixels of one tile, in a sheet or in a picture of its own.

use crate::{
    map::{Flips, TileSet},
    notes::Notes,
    pictures::PictureCache,
};
use image::{RgbaImage, imageops, math::Rect};
use nalgebra::{Matrix3, Vector2};
use std::rc::Rc;

impl Flips {
    /// What a width and a height are after the flips.
    pub(super) fn turn(self, size: Vector2<f32>) -> Vector2<f32> {
        if self.diagonal { size.yx() } else { size }
    }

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
        let mut picture =
            pictures.get(own_picture.or(set.sheet.as_ref()).ok_or_else(no_picture)?)?;
        let mut part = match info.and_then(|info| info.crop) {
            Some(crop) if own_picture.is_none() && was_cut_off(set, crop, &picture) => crop,
            Some(crop) => clipped(crop, &picture),
            None if own_picture.is_some() => whole(&picture),
            None => part_of_sheet(set, id, &picture),
        };
        if own_picture.is_none() && was_cut_off(set, part, &picture) {
            picture = Rc::new(RgbaImage::new(part.width, part.height));
            part = whole(&picture);
        }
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
        self.flips.turn(self.size())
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

/// Says so if the sheet of `set`, which is `size` now, is not as the map recorded it.
pub fn note_resized_sheet(set: &TileSet, size: Vector2<u32>, notes: &mut Notes) {
    let then = set.recorded_size.unwrap_or(size);
    let columns = columns_of(set, size.x);
    let has_other_columns = kept_columns(set).is_some_and(|kept| kept != columns);
    if then == size && !has_other_columns {
        return;
    }
    let mut line = format!(
        "The picture of the tile set `{}` is {}×{} px, and no longer the size that the map recorded",
        set.name, size.x, size.y
    );
    if then != size {
        line += &format!(", {}×{} px", then.x, then.y);
    }
    let used_columns = kept_columns(set).unwrap_or(columns);
    // LDtk records where in its sheet each tile is.
    let is_counted = set.tiles.values().all(|info| info.crop.is_none());
    if is_counted {
        line += &format!(". Its tiles are counted in {used_columns} columns");
    } else {
        line += ". Its tiles keep their places in it";
    }
    if size.x < then.x || size.y < then.y {
        notes.warn(&format!("{line}, and those that it has lost are blank."));
    } else if is_counted && (has_other_columns || columns != columns_of(set, then.x)) {
        notes.warn(&format!("{line}. If they look wrong, save the map again."));
    } else {
        notes.add(format!("{line}."));
    }
}

/// The columns that the tiles were counted in when the map was saved.
fn kept_columns(set: &TileSet) -> Option<u32> {
    set.columns.filter(|&columns| columns > 0)
}

fn columns_of(set: &TileSet, sheet_width: u32) -> u32 {
    let step = set.tile_size.x.saturating_add(set.spacing).max(1);
    let usable_width = sheet_width.saturating_sub(set.margin);
    (usable_width.saturating_add(set.spacing) / step).max(1)
}

/// Whether `part` lay in the sheet before that was made smaller.
fn was_cut_off(set: &TileSet, part: Rect, sheet: &RgbaImage) -> bool {
    let fits_in = |size: Vector2<u32>| {
        part.x.saturating_add(part.width) <= size.x && part.y.saturating_add(part.height) <= size.y
    };
    part.width <= sheet.width()
        && part.height <= sheet.height()
        && !fits_in(Vector2::new(sheet.width(), sheet.height()))
        && set.recorded_size.is_some_and(fits_in)
}

/// The arithmetic saturates, because a damaged file can hold any number.
fn part_of_sheet(set: &TileSet, id: u32, sheet: &RgbaImage) -> Rect {
    let step = set.tile_size.map(|side| side.saturating_add(set.spacing));
    let columns = kept_columns(set).unwrap_or_else(|| columns_of(set, sheet.width()));
    let start = |index: u32, step: u32| index.saturating_mul(step).saturating_add(set.margin);
    Rect {
        x: start(id % columns, step.x),
        y: start(id / columns, step.y),
        width: set.tile_size.x,
        height: set.tile_size.y,
    }
}
