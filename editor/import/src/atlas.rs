//! Gives each distinct tile of an imported island a place in its atlas.

use crate::pieces::{PieceFrame, PieceId, Pieces};
use fxhash::{FxHashMap, FxHashSet};
use image::{RgbaImage, imageops};
use std::collections::BTreeSet;

/// Fyrox shows each entry of an animation equally long, so a long frame is repeated. With more
/// entries than this, the durations are rounded.
const MAX_ANIMATION_STEPS: u64 = 48;
/// Tiles are counted with a `u16`.
const MAX_COLUMNS: u32 = 255;

/// A piece as a cell has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtlasTile {
    pub piece: PieceId,
    /// Counted from 1 at its foot. It is 0 if it lies flat.
    pub standing_row: u8,
}

/// A tile of the old atlas that a layer of the designer's own is painted with.
pub struct KeptTile {
    /// Its column and row.
    pub place: [u32; 2],
    pub picture: RgbaImage,
    pub is_solid: bool,
    pub standing_row: u8,
    /// The places of the steps of its animation, which are kept too.
    pub frames: Vec<[u32; 2]>,
    pub frame_rate: f32,
}

/// What a cell that is painted with the first of `tiles` shows by turns.
pub struct TileAnimation {
    /// Tiles a second.
    pub frame_rate: f32,
    /// Each is shown equally long.
    pub tiles: Vec<u16>,
}

/// The picture of all the tiles of an island. A tile is counted along its rows from the top.
pub struct Atlas {
    pub picture: RgbaImage,
    pub columns: u32,
    /// The side of a tile, in pixels.
    pub side: u32,
    pub solid: Vec<u16>,
    /// The tiles that stand upright, each with its row from the foot.
    pub standing: Vec<(u16, u8)>,
    pub animations: Vec<TileAnimation>,
    /// Every tile that is in use, even if it is blank.
    pub used: Vec<u16>,
    indices: FxHashMap<AtlasTile, u16>,
}

impl Atlas {
    /// Lays out `tiles` and their frames, around the `kept` tiles, which stay where they are. The
    /// picture is at most `max_pixels` a side.
    pub(crate) fn lay_out(
        tiles: &BTreeSet<AtlasTile>,
        solid: &FxHashSet<PieceId>,
        pieces: &Pieces,
        kept: &[KeptTile],
        max_pixels: u32,
    ) -> Result<Self, String> {
        // Fyrox animates every tile that is a frame, so frames share no place with still tiles.
        let mut stills = BTreeSet::new();
        for tile in tiles {
            stills.extend(pieces.frames(tile.piece).iter().map(|frame| frame.still));
        }
        let count = kept.len() + tiles.len() + stills.len();
        let max_columns = (max_pixels / pieces.side).clamp(1, MAX_COLUMNS);
        if count > max_columns.pow(2) as usize {
            return Err(format!(
                "it needs {count} different tiles, past the limit of {} in one atlas. Use fewer, or lower `tilePixels`",
                max_columns.pow(2)
            ));
        }
        let mut columns = (count as u32).isqrt().next_power_of_two().max(8);
        if (count as u32).div_ceil(columns) > max_columns {
            columns = max_columns;
        }
        let kept_columns = kept.iter().map(|tile| tile.place[0] + 1).max().unwrap_or(0);
        let columns = columns.min(max_columns).max(kept_columns);
        let kept_rows = kept.iter().map(|tile| tile.place[1] + 1).max().unwrap_or(0);
        let rows = (count as u32).div_ceil(columns).max(kept_rows);
        if columns.max(rows) > max_columns {
            return Err(
                "the layers that were added in the editor use tiles that no longer fit its atlas"
                    .into(),
            );
        }

        let mut atlas = Self {
            picture: RgbaImage::new(columns * pieces.side, rows * pieces.side),
            columns,
            side: pieces.side,
            indices: FxHashMap::default(),
            solid: Vec::new(),
            standing: Vec::new(),
            animations: Vec::new(),
            used: Vec::new(),
        };
        atlas.add_kept(kept);
        atlas.add_new(tiles, &stills, solid, pieces);
        Ok(atlas)
    }

    pub(crate) fn index_of(&self, tile: AtlasTile) -> u16 {
        self.indices[&tile]
    }

    pub(crate) fn tile_picture(&self, index: u16) -> RgbaImage {
        let [left, top] = self.corner_of(index);
        imageops::crop_imm(&self.picture, left, top, self.side, self.side).to_image()
    }

    fn add_kept(&mut self, kept: &[KeptTile]) {
        let columns = self.columns;
        let index_at = |[column, row]: [u32; 2]| (row * columns + column) as u16;
        for tile in kept {
            let index = index_at(tile.place);
            let picture = imageops::resize(&tile.picture, self.side, self.side, imageops::Nearest);
            self.put(index, &picture, tile.is_solid, tile.standing_row);
            if !tile.frames.is_empty() {
                self.animations.push(TileAnimation {
                    frame_rate: tile.frame_rate,
                    tiles: tile.frames.iter().copied().map(index_at).collect(),
                });
            }
        }
    }

    fn add_new(
        &mut self,
        tiles: &BTreeSet<AtlasTile>,
        stills: &BTreeSet<PieceId>,
        solid: &FxHashSet<PieceId>,
        pieces: &Pieces,
    ) {
        let taken: FxHashSet<u16> = self.used.iter().copied().collect();
        let mut free = (0..u16::MAX).filter(|index| !taken.contains(index));
        for (&tile, index) in tiles.iter().zip(&mut free) {
            let is_solid = solid.contains(&tile.piece);
            self.put(
                index,
                pieces.picture(tile.piece),
                is_solid,
                tile.standing_row,
            );
            self.indices.insert(tile, index);
        }
        let mut still_indices = FxHashMap::default();
        for (&still, index) in stills.iter().zip(&mut free) {
            self.put(index, pieces.picture(still), false, 0);
            still_indices.insert(still, index);
        }
        for tile in tiles {
            let frames = pieces.frames(tile.piece);
            if !frames.is_empty() {
                let mut animation = animation(frames, &still_indices);
                // Fyrox finds the animation by its first tile.
                animation.tiles[0] = self.indices[tile];
                self.animations.push(animation);
            }
        }
    }

    fn put(&mut self, index: u16, picture: &RgbaImage, is_solid: bool, standing_row: u8) {
        let [left, top] = self.corner_of(index);
        crate::sampler::draw_over(&mut self.picture, picture, left, top);
        self.used.push(index);
        if is_solid {
            self.solid.push(index);
        }
        if standing_row > 0 {
            self.standing.push((index, standing_row));
        }
    }

    fn corner_of(&self, index: u16) -> [u32; 2] {
        let index = u32::from(index);
        [index % self.columns, index / self.columns].map(|tiles| tiles * self.side)
    }
}

/// `frames` as steps of equal length, with at least one for each frame.
fn animation(frames: &[PieceFrame], indices: &FxHashMap<PieceId, u16>) -> TileAnimation {
    let duration = |frame: &PieceFrame| u64::from(frame.duration_ms.max(1));
    let total: u64 = frames.iter().map(duration).sum();
    let exact_step = frames.iter().map(duration).fold(0, greatest_common_divisor);
    let step = exact_step.max(total.div_ceil(MAX_ANIMATION_STEPS));
    let mut tiles = Vec::new();
    for frame in frames {
        let steps = ((duration(frame) + step / 2) / step).max(1);
        tiles.resize(tiles.len() + steps as usize, indices[&frame.still]);
    }
    TileAnimation {
        frame_rate: tiles.len() as f32 * 1000.0 / total as f32,
        tiles,
    }
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 {
        return first;
    }
    greatest_common_divisor(second, first % second)
}
