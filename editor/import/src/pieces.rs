//! Cuts whatever a map draws into pieces, and keeps each distinct piece once.
//!
//! A piece is a square on the land's grid, and becomes a tile of the land's atlas. In the
//! importer, "tile" means a tile of the map, which can have any size and lie off the grid.

use crate::{
    geometry::Bounds,
    map::Tint,
    sampler::{Sampler, draw_over},
};
use driftlands_rules::Cell;
use image::{RgbaImage, math::Rect};
use nalgebra::{Matrix3, Vector2};
use std::collections::HashMap;

/// The index of a piece in [`Pieces`].
pub type PieceId = usize;

/// The piece with no pixels.
pub const BLANK: PieceId = 0;
/// The pixels of all pieces on the way to a land, some of which later ones cover.
const MAX_BYTES: usize = 128 << 20;
/// The pixels that may be cut, whether they make a new piece or not. It bounds the time.
const MAX_CUT_BYTES: usize = 8 * MAX_BYTES;

/// A piece, and the cell that it is drawn on.
#[derive(Clone, Copy)]
pub struct PlacedPiece {
    pub cell: Cell,
    pub piece: PieceId,
}

/// One frame of an animated piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceFrame {
    pub still: PieceId,
    pub duration_ms: u32,
}

enum Piece {
    Still(RgbaImage),
    Animated(Vec<PieceFrame>),
}

/// Every distinct piece so far.
pub struct Pieces {
    /// The side of a piece, in its own pixels.
    pub side: u32,
    /// Whether it has refused a piece for lack of room.
    pub is_full: bool,
    pieces: Vec<Piece>,
    by_pixels: HashMap<blake3::Hash, PieceId>,
    by_frames: HashMap<Vec<PieceFrame>, PieceId>,
    /// The results of [`Self::stack`], by bottom and top.
    stacked: HashMap<(PieceId, PieceId), PieceId>,
    /// How many squares have been sampled.
    pub cut_count: usize,
}

impl Pieces {
    /// It starts with [`BLANK`] alone.
    pub fn new(side: u32) -> Self {
        let blank = RgbaImage::new(side, side);
        Self {
            side,
            is_full: false,
            by_pixels: HashMap::from([(blake3::hash(&blank), BLANK)]),
            pieces: vec![Piece::Still(blank)],
            by_frames: HashMap::new(),
            stacked: HashMap::new(),
            cut_count: 0,
        }
    }

    /// Its pixels, or those of its first frame.
    pub fn picture(&self, piece: PieceId) -> &RgbaImage {
        match &self.pieces[piece] {
            Piece::Still(picture) => picture,
            Piece::Animated(frames) => self.picture(frames[0].still),
        }
    }

    /// Empty for a still piece.
    pub fn frames(&self, piece: PieceId) -> &[PieceFrame] {
        match &self.pieces[piece] {
            Piece::Still(_) => &[],
            Piece::Animated(frames) => frames,
        }
    }

    /// Whether it hides at least three quarters of what is under it.
    pub fn is_mostly_opaque(&self, piece: PieceId) -> bool {
        let pixels = self.picture(piece).pixels();
        let opaque = pixels.filter(|pixel| pixel[3] == 255).count() as u32;
        4 * opaque >= 3 * self.side.pow(2)
    }

    /// The piece that has these pixels. It is added if there is none yet.
    pub fn add(&mut self, picture: RgbaImage) -> Result<PieceId, String> {
        let hash = blake3::hash(&picture);
        if let Some(&piece) = self.by_pixels.get(&hash) {
            return Ok(piece);
        }
        if self.by_pixels.len() * picture.len() >= MAX_BYTES {
            return Err(self.refuse());
        }
        let piece = self.pieces.len();
        self.by_pixels.insert(hash, piece);
        self.pieces.push(Piece::Still(picture));
        Ok(piece)
    }

    /// The piece that shows `frames`, of which there must be one. It is still if they are all alike.
    pub fn add_animation(&mut self, frames: Vec<PieceFrame>) -> PieceId {
        let first = frames[0].still;
        if frames.iter().all(|frame| frame.still == first) {
            return first;
        }
        *self.by_frames.entry(frames.clone()).or_insert_with(|| {
            self.pieces.push(Piece::Animated(frames));
            self.pieces.len() - 1
        })
    }

    /// The still piece that is `top` drawn over `bottom`.
    pub fn stack(&mut self, bottom: PieceId, top: PieceId) -> Result<PieceId, String> {
        if let Some(&piece) = self.stacked.get(&(bottom, top)) {
            return Ok(piece);
        }
        let mut picture = self.picture(bottom).clone();
        draw_over(&mut picture, self.picture(top), 0, 0);
        let piece = self.add(picture)?;
        self.stacked.insert((bottom, top), piece);
        Ok(piece)
    }

    /// Cuts `part` of `picture` along the grid, once `to_land` has taken its pixels to land pixels.
    /// Blank pieces are left out, and the cells are in the map's grid.
    pub fn cut(
        &mut self,
        picture: &RgbaImage,
        part: Rect,
        to_land: &Matrix3<f32>,
        tint: Tint,
    ) -> Result<Vec<PlacedPiece>, String> {
        let Some(sampler) = Sampler::new(picture, part, to_land, self.side, tint) else {
            return Ok(Vec::new());
        };
        let size = Vector2::new(part.width as f32, part.height as f32);
        let cells = Bounds::of_size(size).cells(to_land, 0.01)?;
        self.cut_count += cells.len();
        if self.cut_count * self.picture(BLANK).len() > MAX_CUT_BYTES {
            return Err(self.refuse());
        }
        let mut pieces = Vec::new();
        for cell in cells {
            let piece = self.add(sampler.piece(cell))?;
            if piece != BLANK {
                pieces.push(PlacedPiece { cell, piece });
            }
        }
        Ok(pieces)
    }

    fn refuse(&mut self) -> String {
        self.is_full = true;
        "it needs far more different tiles than one atlas holds. Use fewer, or smaller pictures"
            .to_owned()
    }
}
