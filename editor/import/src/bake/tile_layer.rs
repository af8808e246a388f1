//! Bakes a layer of tiles: as art, or as marks that are not drawn.

use super::{
    Baker,
    cutout::{Cutout, Placement},
    lies_flat,
};
use crate::{
    conventions,
    geometry::{CELL_PIXELS, TOO_FAR, translation},
    map::{Content, Layer, PlacedTile, TileLook, looks_in},
    roles::{Blocks, Role},
    walls::{self, Wall},
};
use driftlands_project::layers::GROUND;
use driftlands_rules::{Cell, limits};
use fxhash::FxHashMap;
use nalgebra::Vector2;

/// A tile stands upright if it is more land pixels high than this.
const TALL_PIXELS: f32 = 1.25 * CELL_PIXELS;

/// A tile as its layer draws it at cell (0, 0).
struct LayerTile {
    cutout: Cutout,
    /// Whether it hides what is under its cell.
    fills_cell: bool,
}

impl<'a> Baker<'a, '_> {
    pub(super) fn draw_tile_layer(
        &mut self,
        tiles: &[PlacedTile],
        layer: &'a Layer,
        role: &Role,
    ) -> Result<(), String> {
        let mut by_look = FxHashMap::default();
        for index in looks_in(tiles) {
            let look = &self.map.looks[index as usize];
            by_look.insert(index, self.layer_tile(look, layer, role)?);
        }

        // Walls are covered before any tile is drawn, so that a layer covers only those under it.
        let is_ground = layer.name.eq_ignore_ascii_case(GROUND);
        let mut surface = self.new_surface(layer, role);
        for placed in tiles {
            let tile = &by_look[&placed.look];
            self.count_covered(tile.cutout.cells.len().saturating_sub(1))?;
            let is_flat = tile.cutout.foot.is_none() && !role.is_overhead;
            for &offset in &tile.cutout.cells {
                let cell = placed.cell + offset;
                if is_ground {
                    self.cover_wall(cell, Wall::Solid);
                } else if tile.fills_cell && is_flat {
                    // It may be a bridge.
                    self.cover_wall(cell, Wall::Named);
                }
                if tile.fills_cell && is_flat {
                    surface.filled.push(cell);
                } else if is_flat {
                    surface.partial.push(cell);
                }
            }
        }
        self.add_surface(surface, role);

        for placed in tiles {
            self.apply_cutout(&by_look[&placed.look].cutout, placed.cell, role)?;
        }
        Ok(())
    }

    /// Takes the walls or the markers of a layer that is not drawn.
    pub(super) fn mark_tile_layer(
        &mut self,
        tiles: &[PlacedTile],
        layer: &'a Layer,
        role: &Role,
    ) -> Result<(), String> {
        if let Some(name) = &role.marker {
            let offset = self.offset_in_cells(layer)?;
            let markers = self.baked.markers.entry(name.clone()).or_default();
            markers.extend(tiles.iter().map(|placed| placed.cell + offset));
            return Ok(());
        }
        if role.blocks == Blocks::Nothing {
            return Ok(());
        }
        let looks = looks_in(tiles);
        let mut cutouts = FxHashMap::default();
        for &index in &looks {
            let look = &self.map.looks[index as usize];
            // Beside other marks, a blank one is the eraser.
            if looks.len() == 1 || !self.is_blank_mark(look) {
                cutouts.insert(index, self.mark_cutout(look, layer, role)?);
            }
        }
        for placed in tiles {
            if let Some(cutout) = cutouts.get(&placed.look) {
                self.apply_cutout(cutout, placed.cell, role)?;
            }
        }
        Ok(())
    }

    fn layer_tile(
        &mut self,
        look: &TileLook,
        layer: &Layer,
        role: &Role,
    ) -> Result<LayerTile, String> {
        let natural_size = self.load_tile(look)?.flipped_size();
        let placement = self.placement_in_cell(look, natural_size, layer);
        let mut cutout = self.cut_out(look, &placement, layer.tint)?;
        self.add_walls(&mut cutout, look, &placement, role)?;

        let is_tall = placement.size.y * self.map_to_land.m22 > TALL_PIXELS;
        let is_lowest_layer = self.baked.surfaces.is_empty();
        if is_tall && !is_lowest_layer && !lies_flat(layer, role) {
            cutout.foot = Some(self.foot_of(&placement)?);
        }
        let mut main_pieces = cutout
            .pieces
            .iter()
            .filter(|placed| cutout.cells.first() == Some(&placed.cell));
        let fills_cell = main_pieces.any(|placed| self.pieces.is_mostly_opaque(placed.piece));
        Ok(LayerTile { cutout, fills_cell })
    }

    /// It needs no picture, so that a game's invisible tile set may be missing.
    fn mark_cutout(
        &mut self,
        look: &TileLook,
        layer: &Layer,
        role: &Role,
    ) -> Result<Cutout, String> {
        let set = &self.map.tile_sets[look.set];
        let placement = self.placement_in_cell(look, set.tile_size.cast(), layer);
        let mut cutout = self.empty_cutout(&placement)?;
        if !matches!(layer.content, Content::Values(_)) || role.blocks == Blocks::All {
            self.add_walls(&mut cutout, look, &placement, role)?;
            return Ok(cutout);
        }

        let options = self.settings.options;
        if walls::is_named(&options.open_tiles, set, look.id) {
            return Ok(cutout);
        }
        if walls::is_named(&options.wall_tiles, set, look.id) {
            cutout.block_all_cells(Wall::Layer);
        } else if let Some(info) = self.info_of(look) {
            let name = if info.class.is_empty() {
                &set.name
            } else {
                &info.class
            };
            let mut wider_names = info.terrains.iter().chain([&layer.name]);
            // A new IntGrid has this name and one value with none, which most games use for walls.
            let is_among_walls =
                name == "IntGrid" || wider_names.any(|name| conventions::layer_blocks(name));
            if conventions::value_blocks(name, is_among_walls) {
                cutout.block_all_cells(Wall::Layer);
                self.baked.wall_names.insert(name);
            }
        }
        Ok(cutout)
    }

    fn is_blank_mark(&mut self, look: &TileLook) -> bool {
        conventions::is_set_of_marks(&self.map.tile_sets[look.set].name)
            && self.load_tile(look).is_ok_and(|image| image.is_blank())
    }

    fn placement_in_cell(
        &self,
        look: &TileLook,
        natural_size: Vector2<f32>,
        layer: &Layer,
    ) -> Placement {
        let set = &self.map.tile_sets[look.set];
        let size = if set.fits_cell {
            self.map.cell_size
        } else {
            natural_size
        };
        let in_cell = match look.top_left {
            Some(corner) => Vector2::from(corner).cast(),
            None => Vector2::new(0.0, self.map.cell_size.y - size.y),
        };
        let corner = layer.offset + set.offset + in_cell;
        Placement {
            size,
            transform: translation(corner.x, corner.y),
        }
    }

    /// Takes away the wall of `cell`, unless it is harder than `hardest`.
    fn cover_wall(&mut self, cell: Cell, hardest: Wall) {
        if self
            .baked
            .walls
            .get(&cell)
            .is_some_and(|&wall| wall <= hardest)
        {
            self.baked.walls.remove(&cell);
        }
    }

    /// A layer's offset, to the nearest cell.
    fn offset_in_cells(&self, layer: &Layer) -> Result<Cell, String> {
        let cells = layer.offset.component_div(&self.map.cell_size);
        if cells.amax() > limits::COORDINATE as f32 {
            return Err(TOO_FAR.into());
        }
        Ok(Cell::new(cells.x.round() as i32, cells.y.round() as i32))
    }
}
