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
        let size = self.size_of_mark(look);
        let placement = self.placement_in_cell(look, size, layer);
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
            self.block_whole_tile(&mut cutout, &placement, Wall::Layer)?;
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
                self.block_whole_tile(&mut cutout, &placement, Wall::Layer)?;
                self.baked.wall_names.insert(name);
            }
        }
        Ok(cutout)
    }

    /// The tile size of a collection of pictures is only that of its largest.
    fn size_of_mark(&mut self, look: &TileLook) -> Vector2<f32> {
        if self
            .info_of(look)
            .is_some_and(|info| info.picture.is_some())
        {
            let image = self.load_tile(look);
            return image.map_or(self.map.cell_size, |image| image.flipped_size());
        }
        let size = self.map.tile_sets[look.set].tile_size;
        look.flips.turn(size.cast())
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
            look.flips.turn(self.map.cell_size)
        } else {
            natural_size
        };
        let in_cell = match look.top_left {
            Some(corner) => Vector2::from(corner).cast(),
            None => Vector2::new(0.0, self.map.cell_size.y - size.y),
        };
        // The tile set's offset is stretched with the tile, and is not flipped.
        let stretch = size.component_div(&natural_size.map(|side| side.max(1.0)));
        let offset = set.offset.component_mul(&look.flips.turn(stretch));
        let corner = layer.offset + offset + in_cell;
        Placement {
            size,
            transform: translation(corner.x, corner.y),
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
