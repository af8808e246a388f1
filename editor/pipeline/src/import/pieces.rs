//! Cuts whatever a map draws into pieces, and keeps each distinct piece once.
//!
//! A piece is a square on the land's grid, and becomes a tile of the land's atlas. In the
//! importer, "tile" means a tile of the Tiled map, which can have any size and lie off the grid.

use super::{
    art,
    geometry::{Bounds, CELL_PIXELS},
};
use driftlands::rules::Cell;
use fyrox::core::algebra::{Matrix3, Point2, Vector2};
use image::{GenericImageView, Rgba, RgbaImage, SubImage, imageops};
use std::collections::HashMap;

/// The index of a piece in [`Pieces`].
pub type PieceId = usize;
/// A factor from 0 to 1 for each of red, green, blue and alpha.
pub type Tint = [f32; 4];

/// The piece with no pixels.
pub const BLANK: PieceId = 0;
/// Pieces on the way to a land, some of which later ones cover. It bounds the memory at 256 MB.
const MAX_PIECES: usize = 32_768;

/// A piece, and the cell that it is drawn on.
#[derive(Clone, Copy)]
pub struct PlacedPiece {
    pub cell: Cell,
    pub piece: PieceId,
}

/// Every distinct piece so far.
pub struct Pieces {
    /// The side of a piece, in its own pixels.
    pub side: u32,
    pictures: Vec<RgbaImage>,
    by_pixels: HashMap<Vec<u8>, PieceId>,
    /// The results of [`Self::stack`], by bottom and top.
    stacked: HashMap<(PieceId, PieceId), PieceId>,
}

impl Pieces {
    /// It starts with [`BLANK`] alone.
    pub fn new(side: u32) -> Self {
        let blank = RgbaImage::new(side, side);
        Self {
            side,
            by_pixels: HashMap::from([(blank.to_vec(), BLANK)]),
            pictures: vec![blank],
            stacked: HashMap::new(),
        }
    }

    pub fn picture(&self, piece: PieceId) -> &RgbaImage {
        &self.pictures[piece]
    }

    /// Whether it hides at least three quarters of what is under it.
    pub fn is_mostly_opaque(&self, piece: PieceId) -> bool {
        let pixels = self.pictures[piece].pixels();
        let opaque = pixels.filter(|pixel| pixel[3] == 255).count() as u32;
        4 * opaque >= 3 * self.side.pow(2)
    }

    /// The piece that has these pixels. It is added if there is none yet.
    pub fn add(&mut self, picture: RgbaImage) -> Result<PieceId, String> {
        if let Some(&piece) = self.by_pixels.get(picture.as_raw()) {
            return Ok(piece);
        }
        let piece = self.pictures.len();
        if piece >= MAX_PIECES {
            return Err(art::too_many_tiles(format!("over {MAX_PIECES}")));
        }
        self.by_pixels.insert(picture.to_vec(), piece);
        self.pictures.push(picture);
        Ok(piece)
    }

    /// The piece that is `top` drawn over `bottom`.
    pub fn stack(&mut self, bottom: PieceId, top: PieceId) -> Result<PieceId, String> {
        if bottom == BLANK {
            return Ok(top);
        }
        if let Some(&piece) = self.stacked.get(&(bottom, top)) {
            return Ok(piece);
        }
        let mut picture = self.pictures[bottom].clone();
        imageops::overlay(&mut picture, &self.pictures[top], 0, 0);
        let piece = self.add(picture)?;
        self.stacked.insert((bottom, top), piece);
        Ok(piece)
    }

    /// Cuts `source` along the grid, once `to_land` has taken its pixels to land pixels. Blank
    /// pieces are left out, and the cells are in Tiled's grid.
    pub fn cut(
        &mut self,
        source: &SubImage<&RgbaImage>,
        to_land: &Matrix3<f32>,
        tint: Tint,
    ) -> Result<Vec<PlacedPiece>, String> {
        let Some(to_source) = to_land.try_inverse() else {
            return Ok(Vec::new());
        };
        // A picture that shrinks is averaged, and one that grows keeps its hard pixels.
        let pixel_size = CELL_PIXELS / self.side as f32;
        let shrink_factor = to_source.fixed_view::<2, 2>(0, 0).amax() * pixel_size;
        let sampler = Sampler {
            source,
            to_source,
            pixel_size,
            samples_per_side: shrink_factor.ceil().clamp(1.0, 8.0) as u32,
            tint,
        };
        let size = Vector2::new(source.width() as f32, source.height() as f32);
        let mut pieces = Vec::new();
        for cell in Bounds::of_size(size).cells(to_land, 0.01)? {
            let picture =
                RgbaImage::from_fn(self.side, self.side, |x, y| sampler.pixel(cell, x, y));
            let piece = self.add(picture)?;
            if piece != BLANK {
                pieces.push(PlacedPiece { cell, piece });
            }
        }
        Ok(pieces)
    }
}

/// Resamples a picture to land pixels.
struct Sampler<'a> {
    source: &'a SubImage<&'a RgbaImage>,
    /// From land pixels to those of `source`.
    to_source: Matrix3<f32>,
    /// The side of a pixel of a piece, in land pixels.
    pixel_size: f32,
    /// Each pixel is the average of a square of samples, with this many along a side.
    samples_per_side: u32,
    tint: Tint,
}

impl Sampler<'_> {
    /// The pixel at `x` and `y` in `cell`. Colours are weighted by alpha, so edges stay as bright.
    fn pixel(&self, cell: Cell, x: u32, y: u32) -> Rgba<u8> {
        let left = cell.x as f32 * CELL_PIXELS + x as f32 * self.pixel_size;
        let top = cell.y as f32 * CELL_PIXELS + y as f32 * self.pixel_size;
        let offset =
            |index: u32| (index as f32 + 0.5) / self.samples_per_side as f32 * self.pixel_size;
        let mut colour_sums = [0.0; 3];
        let mut alpha_sum = 0.0;
        for row in 0..self.samples_per_side {
            for column in 0..self.samples_per_side {
                let sample = self.sample(left + offset(column), top + offset(row));
                let alpha = f32::from(sample[3]);
                for channel in 0..3 {
                    colour_sums[channel] += alpha * f32::from(sample[channel]);
                }
                alpha_sum += alpha;
            }
        }
        let sample_count = self.samples_per_side.pow(2) as f32;
        let alpha = (self.tint[3] * alpha_sum / sample_count).round() as u8;
        if alpha == 0 {
            return Rgba([0; 4]);
        }
        let colour =
            |channel: usize| (self.tint[channel] * colour_sums[channel] / alpha_sum).round() as u8;
        Rgba([colour(0), colour(1), colour(2), alpha])
    }

    /// The source's pixel at a point in land pixels. It is transparent outside the source.
    fn sample(&self, x: f32, y: f32) -> Rgba<u8> {
        let at = self.to_source.transform_point(&Point2::new(x, y));
        if at.x >= 0.0 && at.y >= 0.0 && self.source.in_bounds(at.x as u32, at.y as u32) {
            self.source.get_pixel(at.x as u32, at.y as u32)
        } else {
            Rgba([0; 4])
        }
    }
}
