//! Cutouts: a tile that is cut into pieces once, and can then be drawn at any cell.

use super::{Baker, Depth, Drawn, WALL_MARGIN_PIXELS, blocking::Obstacle, tile_image::TileImage};
use crate::{
    geometry::Bounds,
    map::{Frame, MAX_FRAMES, TileInfo, TileLook, Tint},
    pieces::{BLANK, PieceFrame, PlacedPiece},
    roles::Role,
};
use driftlands_rules::Cell;
use nalgebra::{Matrix3, Vector2};
use std::collections::BTreeMap;

/// Where a tile is drawn, in map pixels.
pub struct Placement {
    /// The size that it is stretched to.
    pub size: Vector2<f32>,
    /// Moves and turns it, from a start with its top left corner at the origin.
    pub transform: Matrix3<f32>,
}

/// What a tile draws and blocks. Its cells are relative to the cell that it is applied at.
#[derive(Default)]
pub struct Cutout {
    pub pieces: Vec<PlacedPiece>,
    /// The cells that it covers, by more than an edge.
    pub cells: Vec<Cell>,
    pub obstacles: Vec<Obstacle>,
    /// The row that it stands on, unless it lies flat.
    pub foot: Option<i32>,
}

impl Cutout {
    pub fn blocks(&self) -> bool {
        let mut obstacles = self.obstacles.iter();
        obstacles.any(|obstacle| !obstacle.cells.is_empty())
    }
}

impl<'a> Baker<'a, '_> {
    /// The picture of `look` at rest, which for an animation is its first frame.
    pub(super) fn load_tile(&mut self, look: &TileLook) -> Result<TileImage, String> {
        let id = self
            .frames_of(look)
            .first()
            .map_or(look.id, |frame| frame.tile);
        let set = &self.map.tile_sets[look.set];
        let image = TileImage::load(set, id, look.flips, self.pictures)?;
        if let Some(sheet) = &set.sheet
            && !self.sheet_sizes.contains_key(&look.set)
            && let Ok(sheet) = self.pictures.get(sheet)
        {
            let size = Vector2::new(sheet.width(), sheet.height());
            self.sheet_sizes.insert(look.set, size);
        }
        Ok(image)
    }

    /// A cutout that covers `placement` and draws nothing.
    pub(super) fn empty_cutout(&self, placement: &Placement) -> Result<Cutout, String> {
        let to_land = self.map_to_land * placement.transform;
        Ok(Cutout {
            cells: Bounds::of_size(placement.size).cells(&to_land, WALL_MARGIN_PIXELS - 0.01)?,
            ..Cutout::default()
        })
    }

    /// Cuts each frame of `look` into pieces.
    pub(super) fn cut_out(
        &mut self,
        look: &TileLook,
        placement: &Placement,
        mut tint: Tint,
    ) -> Result<Cutout, String> {
        tint[3] *= f32::from(look.alpha) / 255.0;
        let still = [Frame {
            tile: look.id,
            duration_ms: 0,
        }];
        let frames = match self.frames_of(look) {
            [] => &still,
            frames => frames,
        };
        let mut blank_frames = Vec::new();
        for frame in frames {
            blank_frames.push(PieceFrame {
                still: BLANK,
                duration_ms: frame.duration_ms,
            });
        }

        let mut frames_by_row_and_column = BTreeMap::new();
        for (index, frame) in frames.iter().enumerate() {
            let set = &self.map.tile_sets[look.set];
            let image = TileImage::load(set, frame.tile, look.flips, self.pictures)?;
            let to_land = self.tile_to_land(&image, placement);
            for PlacedPiece { cell, piece } in
                self.pieces
                    .cut(&image.picture, image.part, &to_land, tint)?
            {
                let of_cell = frames_by_row_and_column.entry((cell.y, cell.x));
                of_cell.or_insert_with(|| blank_frames.clone())[index].still = piece;
            }
        }

        let mut cutout = self.empty_cutout(placement)?;
        // A tall tile does not cover what shows through it.
        if cutout.cells.len() > 1 {
            cutout
                .cells
                .retain(|cell| frames_by_row_and_column.contains_key(&(cell.y, cell.x)));
        }
        for ((y, x), frames) in frames_by_row_and_column {
            cutout.pieces.push(PlacedPiece {
                cell: Cell::new(x, y),
                piece: self.pieces.add_animation(frames),
            });
        }
        Ok(cutout)
    }

    /// The row that a tile at `placement` stands on.
    pub(super) fn foot_of(&self, placement: &Placement) -> Result<i32, String> {
        let in_land =
            Bounds::of_size(placement.size).transformed(&(self.map_to_land * placement.transform));
        let [_, last] = in_land.cell_span(0.01)?;
        Ok(last.y)
    }

    /// Draws `cutout` at the cell `at`, and adds its walls to the map's.
    pub(super) fn apply_cutout(
        &mut self,
        cutout: &Cutout,
        at: Cell,
        role: &Role,
    ) -> Result<(), String> {
        let counts = [
            cutout.pieces.len(),
            cutout.cells.len(),
            cutout.obstacles.len(),
        ];
        self.count_covered(counts.into_iter().max().unwrap_or(0))?;
        for obstacle in &cutout.obstacles {
            self.add_obstacle(obstacle, at)?;
        }
        let blocks = cutout.blocks();
        let depth = match cutout.foot {
            _ if role.is_overhead => Depth::Overhead,
            Some(foot) => Depth::Standing { foot: at.y + foot },
            None => Depth::Flat,
        };
        for &PlacedPiece { cell, piece } in &cutout.pieces {
            let on_top = self.draw(at + cell, Drawn { piece, depth })?;
            if blocks && self.baked.walls.contains_key(&(at + cell)) {
                self.baked.solid.insert(on_top);
            }
        }
        Ok(())
    }

    pub(super) fn info_of(&self, look: &TileLook) -> Option<&'a TileInfo> {
        self.map.tile_sets[look.set].tiles.get(&look.id)
    }

    fn frames_of(&self, look: &TileLook) -> &'a [Frame] {
        match self.info_of(look) {
            Some(info) => &info.frames[..info.frames.len().min(MAX_FRAMES)],
            None => &[],
        }
    }

    /// From the pixels of `image` to land pixels.
    pub(super) fn tile_to_land(&self, image: &TileImage, placement: &Placement) -> Matrix3<f32> {
        self.map_to_land
            * placement.transform
            * Matrix3::new_nonuniform_scaling(&placement.size)
            * image.to_unit_square()
    }
}
