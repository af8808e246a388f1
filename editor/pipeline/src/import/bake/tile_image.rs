//! Finds the pixels of one Tiled tile, in a sheet or in a picture of its own.

use crate::import::pictures::PictureCache;
use fyrox::core::algebra::{Matrix3, Vector2};
use image::{GenericImageView, RgbaImage, SubImage, imageops, math::Rect};
use std::rc::Rc;
use tiled::{TileId, Tileset};

/// How a tile is mirrored. Tiled applies the diagonal flip, which swaps x and y, first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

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

/// A tile of a tile set, with its pixels and its flips.
pub struct TileImage<'a> {
    pub set: &'a Tileset,
    pub id: TileId,
    /// If so, the pixels are those of the first frame, which is what Tiled shows at rest.
    pub is_animated: bool,
    flips: Flips,
    picture: Rc<RgbaImage>,
    /// The tile's part of `picture`.
    rect: Rect,
}

impl<'a> TileImage<'a> {
    /// Fails if the tile has no picture, or lies outside it.
    pub fn load(
        set: &'a Tileset,
        id: TileId,
        flips: Flips,
        pictures: &mut PictureCache,
    ) -> Result<Self, String> {
        let first_frame = first_frame(set, id);
        let shown_id = first_frame.unwrap_or(id);
        let no_picture = || {
            format!(
                "it uses tile {shown_id} of `{}`, which has no picture",
                set.name
            )
        };
        let shown = set.get_tile(shown_id);
        let own_image = shown.as_ref().and_then(|tile| tile.image.as_ref());
        let image = own_image.or(set.image.as_ref()).ok_or_else(no_picture)?;
        let picture = pictures.get(image)?;
        let rect = if set.image.is_some() {
            rect_in_sheet(set, shown_id, &picture)
        } else {
            rect_in_own_picture(set, shown_id, &picture)
        };
        let tile = Self {
            set,
            id,
            is_animated: first_frame.is_some(),
            flips,
            picture,
            rect,
        };
        if tile.pixels().dimensions() != (rect.width, rect.height) {
            return Err(no_picture());
        }
        Ok(tile)
    }

    /// Its pixels, before any flip.
    pub fn pixels(&self) -> SubImage<&RgbaImage> {
        let rect = self.rect;
        imageops::crop_imm(&*self.picture, rect.x, rect.y, rect.width, rect.height)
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

    /// The tile set's drawing offset, in pixels.
    pub fn drawing_offset(&self) -> Vector2<f32> {
        Vector2::new(self.set.offset_x, self.set.offset_y).cast()
    }

    fn size(&self) -> Vector2<f32> {
        Vector2::new(self.rect.width, self.rect.height).cast()
    }
}

fn first_frame(set: &Tileset, id: TileId) -> Option<TileId> {
    let tile = set.get_tile(id)?;
    let frames = tile.animation.as_ref()?;
    Some(frames.first()?.tile_id)
}

/// The arithmetic saturates, because a damaged file can hold any number.
fn rect_in_sheet(set: &Tileset, id: TileId, sheet: &RgbaImage) -> Rect {
    let step_x = set.tile_width.saturating_add(set.spacing).max(1);
    let step_y = set.tile_height.saturating_add(set.spacing).max(1);
    let usable_width = sheet.width().saturating_sub(set.margin);
    let columns = (usable_width.saturating_add(set.spacing) / step_x).max(1);
    let start = |index: u32, step: u32| index.saturating_mul(step).saturating_add(set.margin);
    Rect {
        x: start(id % columns, step_x),
        y: start(id / columns, step_y),
        width: set.tile_width,
        height: set.tile_height,
    }
}

fn rect_in_own_picture(set: &Tileset, id: TileId, picture: &RgbaImage) -> Rect {
    if let Some(tile) = set.get_tile(id)
        && let Some(part) = &tile.image_rect
        && part.width > 0
    {
        return Rect {
            x: part.x as u32,
            y: part.y as u32,
            width: part.width as u32,
            height: part.height as u32,
        };
    }
    Rect {
        x: 0,
        y: 0,
        width: picture.width(),
        height: picture.height(),
    }
}
