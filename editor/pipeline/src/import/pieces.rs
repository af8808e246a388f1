//! Cutting whatever a map draws into tiles of 32 px, each kept once.

use driftlands::{rules::Cell, tooling::TILE_PIXELS};
use fyrox::core::algebra::{Matrix3, Point2};
use image::{GenericImageView, Pixel, Rgba, RgbaImage, SubImage, imageops};
use std::collections::HashMap;

pub type Piece = usize;
/// The piece with no pixels.
pub const BLANK: Piece = 0;
const SIDE: f32 = TILE_PIXELS as f32;
/// Pieces on the way to a land, some of which later ones cover. It bounds the memory at 256 MB.
const MOST: usize = 32_768;
/// Cells that one picture may cover.
const MOST_CELLS: f32 = 65_536.0;
pub const TOO_FAR: &str = "it has an object that is too large, or too far away";

pub struct Pieces {
    pictures: Vec<RgbaImage>,
    known: HashMap<Vec<u8>, Piece>,
    stacked: HashMap<(Piece, Piece), Piece>,
}

/// The first and the last cell, with y down, that the rectangle from `low` to `high` touches once it is `placed`.
/// Each cell counts without a rim of `rim` pixels.
pub fn cells_under(
    placed: &Matrix3<f32>,
    low: Point2<f32>,
    high: Point2<f32>,
    rim: f32,
) -> Result<Vec<Cell>, String> {
    let corners = [
        low,
        Point2::new(high.x, low.y),
        Point2::new(low.x, high.y),
        high,
    ]
    .map(|corner| placed.transform_point(&corner));
    let (low, high) = corners
        .iter()
        .fold((corners[0], corners[0]), |(low, high), corner| {
            (low.inf(corner), high.sup(corner))
        });
    let (low, high) = (
        low.map(|at| ((at + rim) / SIDE).floor()),
        high.map(|at| ((at - rim) / SIDE).ceil()),
    );
    let is_sane =
        (high - low).map(|side| side.max(1.0)).product() <= MOST_CELLS && low.coords.amax() < 1e6;
    if !is_sane {
        return Err(TOO_FAR.into());
    }
    Ok((low.y as i32..high.y as i32)
        .flat_map(|y| (low.x as i32..high.x as i32).map(move |x| Cell::new(x, y)))
        .collect())
}

impl Pieces {
    pub fn new() -> Self {
        let blank = RgbaImage::new(TILE_PIXELS, TILE_PIXELS);
        Self {
            known: [(blank.to_vec(), BLANK)].into(),
            pictures: vec![blank],
            stacked: HashMap::new(),
        }
    }

    pub fn picture(&self, piece: Piece) -> &RgbaImage {
        &self.pictures[piece]
    }

    /// Whether it hides at least three quarters of what is under it.
    pub fn covers(&self, piece: Piece) -> bool {
        4 * self.pictures[piece]
            .pixels()
            .filter(|pixel| pixel[3] == 255)
            .count() as u32
            >= 3 * TILE_PIXELS.pow(2)
    }

    pub fn add(&mut self, picture: RgbaImage) -> Result<Piece, String> {
        let piece = *self
            .known
            .entry(picture.to_vec())
            .or_insert(self.pictures.len());
        self.pictures
            .extend((piece == self.pictures.len()).then_some(picture));
        if piece < MOST {
            Ok(piece)
        } else {
            Err(super::too_many_tiles(format!("over {MOST}")))
        }
    }

    /// `top` drawn over `bottom`.
    pub fn stack(&mut self, bottom: Piece, top: Piece) -> Result<Piece, String> {
        if let Some(&piece) = self
            .stacked
            .get(&(bottom, top))
            .or((bottom == BLANK).then_some(&top))
        {
            return Ok(piece);
        }
        let mut picture = self.pictures[bottom].clone();
        imageops::overlay(&mut picture, &self.pictures[top], 0, 0);
        let piece = self.add(picture)?;
        self.stacked.insert((bottom, top), piece);
        Ok(piece)
    }

    /// The pieces of `source`, multiplied by `tint`, where `placed` takes its pixels to the land's. Y is down.
    pub fn cut(
        &mut self,
        source: &SubImage<&RgbaImage>,
        placed: &Matrix3<f32>,
        tint: [f32; 4],
    ) -> Result<Vec<(Cell, Piece)>, String> {
        let Some(back) = placed.try_inverse() else {
            return Ok(Vec::new());
        };
        // A picture that shrinks is averaged, and one that grows keeps its hard pixels.
        let samples = back.fixed_view::<2, 2>(0, 0).amax().ceil().clamp(1.0, 8.0) as u32;
        let sample = |x: f32, y: f32| {
            let at = back.transform_point(&Point2::new(x, y));
            (at.x >= 0.0 && at.y >= 0.0 && source.in_bounds(at.x as u32, at.y as u32))
                .then(|| source.get_pixel(at.x as u32, at.y as u32))
        };
        let size = Point2::new(source.width() as f32, source.height() as f32);
        let mut pieces = Vec::new();
        for cell in cells_under(placed, Point2::origin(), size, 0.01)? {
            let picture = RgbaImage::from_fn(TILE_PIXELS, TILE_PIXELS, |x, y| {
                let at = |cell: i32, pixel: u32, part: u32| {
                    cell as f32 * SIDE + pixel as f32 + (part as f32 + 0.5) / samples as f32
                };
                let found = (0..samples * samples)
                    .filter_map(|i| sample(at(cell.x, x, i % samples), at(cell.y, y, i / samples)));
                let sums = found.fold([0.0; 4], |sums, pixel| {
                    std::array::from_fn(|i| {
                        sums[i] + f32::from(pixel[3]) * if i == 3 { 1.0 } else { pixel[i].into() }
                    })
                });
                let pixel = Rgba(std::array::from_fn(|i| {
                    (tint[i] * sums[i]
                        / if i == 3 {
                            (samples * samples) as f32
                        } else {
                            sums[3]
                        })
                    .round() as u8
                }));
                if pixel[3] == 0 {
                    pixel.map(|_| 0)
                } else {
                    pixel
                }
            });
            pieces.extend(Some((cell, self.add(picture)?)).filter(|&(_, piece)| piece != BLANK));
        }
        Ok(pieces)
    }
}
