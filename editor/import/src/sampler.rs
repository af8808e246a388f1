//! Resamples and blends pixels. It works on plain bytes, because a large map has many millions.

use crate::{geometry::CELL_PIXELS, map::Tint};
use driftlands_rules::Cell;
use image::{RgbaImage, math::Rect};
use nalgebra::Matrix3;

const MAX_SAMPLES_PER_SIDE: f32 = 8.0;

/// Draws a part of a picture into the cells of a land.
pub struct Sampler<'a> {
    pixels: &'a [[u8; 4]],
    picture_width: usize,
    part: Rect,
    /// The two rows of the transform from land pixels to those of `part`.
    to_x: [f32; 3],
    to_y: [f32; 3],
    /// The side of a piece, in its own pixels.
    side: u32,
    /// Each pixel is the average of a square of samples, with this many along a side.
    samples_per_side: u32,
    tint: Tint,
}

impl<'a> Sampler<'a> {
    /// `part` must lie in `picture`, and `to_land` takes its pixels to land pixels. `None` if that
    /// leaves it no area.
    pub fn new(
        picture: &'a RgbaImage,
        part: Rect,
        to_land: &Matrix3<f32>,
        side: u32,
        tint: Tint,
    ) -> Option<Self> {
        let to_part = to_land.try_inverse()?;
        // A picture that shrinks is averaged, and one that grows keeps its hard pixels.
        let shrink_factor = to_part.fixed_view::<2, 2>(0, 0).amax() * CELL_PIXELS / side as f32;
        let samples_per_side = (shrink_factor - 0.001)
            .ceil()
            .clamp(1.0, MAX_SAMPLES_PER_SIDE);
        let row = |index| [0, 1, 2].map(|column| to_part[(index, column)]);
        Some(Self {
            pixels: picture.as_raw().as_chunks().0,
            picture_width: picture.width() as usize,
            part,
            to_x: row(0),
            to_y: row(1),
            side,
            samples_per_side: (samples_per_side as u32).max(1),
            tint,
        })
    }

    /// What falls in `cell`.
    pub fn piece(&self, cell: Cell) -> RgbaImage {
        let pixel_size = CELL_PIXELS / self.side as f32;
        let is_plain = self.samples_per_side == 1 && self.tint == [1.0; 4];
        let mut piece = RgbaImage::new(self.side, self.side);
        let (pixels, _) = piece.as_chunks_mut::<4>();
        for (y, row) in pixels.chunks_mut(self.side as usize).enumerate() {
            let top = cell.y as f32 * CELL_PIXELS + y as f32 * pixel_size;
            let mut left = cell.x as f32 * CELL_PIXELS;
            for pixel in row {
                *pixel = if is_plain {
                    self.sample(left + pixel_size / 2.0, top + pixel_size / 2.0)
                } else {
                    self.average(left, top, pixel_size)
                };
                left += pixel_size;
            }
        }
        piece
    }

    /// The tinted mean of a square. Colours are weighted by alpha, so edges stay as bright.
    fn average(&self, left: f32, top: f32, size: f32) -> [u8; 4] {
        let step = size / self.samples_per_side as f32;
        let mut sums = [0; 4];
        for row in 0..self.samples_per_side {
            for column in 0..self.samples_per_side {
                let x = left + (column as f32 + 0.5) * step;
                let [red, green, blue, alpha] = self.sample(x, top + (row as f32 + 0.5) * step);
                sums[0] += alpha as u32 * red as u32;
                sums[1] += alpha as u32 * green as u32;
                sums[2] += alpha as u32 * blue as u32;
                sums[3] += alpha as u32;
            }
        }
        let sample_count = self.samples_per_side.pow(2) as f32;
        let alpha = (self.tint[3] * sums[3] as f32 / sample_count).round() as u8;
        if alpha == 0 {
            return [0; 4];
        }
        let colour = |channel: usize| {
            (self.tint[channel] * sums[channel] as f32 / sums[3] as f32).round() as u8
        };
        [colour(0), colour(1), colour(2), alpha]
    }

    /// The pixel at a point in land pixels. All that are transparent are alike.
    fn sample(&self, land_x: f32, land_y: f32) -> [u8; 4] {
        let x = self.to_x[0] * land_x + self.to_x[1] * land_y + self.to_x[2];
        let y = self.to_y[0] * land_x + self.to_y[1] * land_y + self.to_y[2];
        let is_inside =
            x >= 0.0 && y >= 0.0 && (x as u32) < self.part.width && (y as u32) < self.part.height;
        if !is_inside {
            return [0; 4];
        }
        let row = (self.part.y + y as u32) as usize;
        let pixel = self.pixels[row * self.picture_width + (self.part.x + x as u32) as usize];
        if pixel[3] == 0 { [0; 4] } else { pixel }
    }
}

/// Draws `top` over `bottom`, with its top left corner at `left` and `upper`. It must fit.
pub fn draw_over(bottom: &mut RgbaImage, top: &RgbaImage, left: u32, upper: u32) {
    let width = bottom.width() as usize;
    let (below, _) = bottom.as_chunks_mut::<4>();
    let (above, _) = top.as_raw().as_chunks::<4>();
    for (y, row) in above.chunks(top.width() as usize).enumerate() {
        let start = (upper as usize + y) * width + left as usize;
        for (old, new) in below[start..].iter_mut().zip(row) {
            match new[3] {
                0 => {}
                u8::MAX => *old = *new,
                _ => *old = blend(*old, *new),
            }
        }
    }
}

fn blend(old: [u8; 4], new: [u8; 4]) -> [u8; 4] {
    let new_weight = 255 * u32::from(new[3]);
    let old_weight = u32::from(old[3]) * (255 - u32::from(new[3]));
    let total = new_weight + old_weight;
    let colour = |channel: usize| {
        let sum = new_weight * u32::from(new[channel]) + old_weight * u32::from(old[channel]);
        ((sum + total / 2) / total) as u8
    };
    [colour(0), colour(1), colour(2), ((total + 127) / 255) as u8]
}
