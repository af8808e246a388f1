//! Stamps: a tile that is cut into pieces once, and can then be drawn at any cell.

use super::{BakedLayer, Baker, LayerStyle, WALL_MARGIN_PIXELS, tile_image::TileImage};
use crate::import::{
    pieces::{BLANK, PlacedPiece, Tint},
    shapes,
    walls::{self, Wall},
};
use driftlands::rules::Cell;
use fyrox::core::algebra::{Matrix3, Vector2};
use tiled::FillMode;

/// Where a tile is drawn, in map pixels.
pub struct Placement {
    /// The size that it is stretched to.
    pub size: Vector2<f32>,
    /// Moves and turns it, from a start with its top left corner at the origin.
    pub transform: Matrix3<f32>,
}

/// What a tile draws and blocks. Its cells are relative to the cell that it is applied at.
pub struct Stamp {
    pub pieces: Vec<PlacedPiece>,
    pub walls: Vec<PlacedWall>,
    /// The hardest wall that stops blocking once this is drawn over it.
    pub covers: Option<Wall>,
}

/// A wall, and the cell that it blocks.
pub struct PlacedWall {
    pub cell: Cell,
    pub wall: Wall,
}

impl Baker<'_> {
    /// Cuts `tile` into pieces, and turns its collision shapes into walls.
    pub(super) fn make_stamp(
        &mut self,
        tile: &TileImage,
        placement: &Placement,
        tint: Tint,
    ) -> Result<Stamp, String> {
        let to_land = self.map_to_land
            * placement.transform
            * Matrix3::new_nonuniform_scaling(&placement.size)
            * tile.to_unit_square();
        let stamp = Stamp {
            pieces: self.baked.pieces.cut(&tile.pixels(), &to_land, tint)?,
            walls: collision_walls(tile, &to_land)?,
            covers: None,
        };
        let set_name = &tile.set.name;
        if tile.is_animated {
            self.note_dropped(format!("the animation of tiles of `{set_name}`"));
        }
        if tile.set.fill_mode == FillMode::PreserveAspectFit {
            self.note_dropped(format!(
                "the fill mode of `{set_name}`, whose tiles stretch"
            ));
        }
        Ok(stamp)
    }

    /// Draws `stamp` on `output` at the cell `at`, and adds its walls to the map's.
    pub(super) fn apply_stamp(
        &mut self,
        stamp: &Stamp,
        at: Cell,
        style: LayerStyle,
        output: &mut BakedLayer,
    ) -> Result<(), String> {
        for &PlacedWall { cell, wall } in &stamp.walls {
            let hardest = self.baked.walls.entry(at + cell).or_insert(wall);
            *hardest = wall.max(*hardest);
        }
        for &PlacedPiece { cell, piece } in &stamp.pieces {
            let drawn = output.pieces.entry(at + cell).or_insert(BLANK);
            *drawn = self.baked.pieces.stack(*drawn, piece)?;
            if style.is_wall || stamp.walls.iter().any(|wall| wall.cell == cell) {
                self.baked.solid.insert(*drawn);
            }
        }
        Ok(())
    }

    /// Whether the options name `tile` as a wall.
    pub(super) fn is_wall_tile(&self, tile: &TileImage) -> bool {
        walls::is_named(&self.options.wall_tiles, tile.set, tile.id)
    }
}

/// The walls of a tile's collision shapes. Each shape counts as the rectangle around it.
fn collision_walls(tile: &TileImage, to_land: &Matrix3<f32>) -> Result<Vec<PlacedWall>, String> {
    let mut walls = Vec::new();
    if let Some(data) = tile.set.get_tile(tile.id)
        && let Some(collision) = &data.collision
    {
        for shape in collision.object_data() {
            for cell in shapes::bounds(shape).cells(to_land, WALL_MARGIN_PIXELS)? {
                walls.push(PlacedWall {
                    cell,
                    wall: Wall::Shape,
                });
            }
        }
    }
    Ok(walls)
}
