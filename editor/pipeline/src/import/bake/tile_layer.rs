//! Bakes a tile layer, finite or infinite.

use super::{
    BakedLayer, Baker, LayerStyle, is_canopy,
    stamp::{PlacedWall, Placement, Stamp},
    tile_image::{Flips, TileImage},
};
use crate::import::{geometry::translation, load, walls::Wall};
use driftlands::rules::Cell;
use fyrox::core::algebra::Vector2;
use std::collections::{HashMap, hash_map::Entry};
use tiled::{ChunkData, LayerTile, Map, RenderOrder, TileId, TileLayer, TileRenderSize};

/// A tile of the layer, and its cell before the layer's offset.
struct PlacedTile<'map> {
    cell: Cell,
    tile: LayerTile<'map>,
}

/// The tiles of one layer that have the same key share a stamp.
#[derive(PartialEq, Eq, Hash)]
struct StampKey {
    tile_set: usize,
    id: TileId,
    flips: Flips,
}

impl StampKey {
    fn of(tile: &LayerTile) -> Self {
        Self {
            tile_set: tile.tileset_index(),
            id: tile.id(),
            flips: flips_of(tile),
        }
    }
}

impl Baker<'_> {
    /// Lists the layer's cells in `output` and, if it is visible, draws its tiles there.
    pub(super) fn bake_tile_layer(
        &mut self,
        layer: &TileLayer,
        style: LayerStyle,
        output: &mut BakedLayer,
    ) -> Result<(), String> {
        let tiles = tiles_in_draw_order(self.map, layer)?;
        let offset = self.offset_in_cells(style);
        output.tile_cells = tiles.iter().map(|placed| placed.cell + offset).collect();
        if !style.visible {
            return Ok(());
        }

        // Walls are covered before any tile is drawn, so that a layer covers only those under it.
        let mut stamps = HashMap::new();
        for PlacedTile { cell, tile } in &tiles {
            let stamp = match stamps.entry(StampKey::of(tile)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.tile_stamp(tile, style, output)?),
            };
            let target = *cell + offset;
            if let Some(covers) = stamp.covers
                && let Some(&wall) = self.baked.walls.get(&target)
                && wall <= covers
            {
                self.baked.walls.remove(&target);
            }
        }
        for PlacedTile { cell, tile } in &tiles {
            self.apply_stamp(&stamps[&StampKey::of(tile)], *cell, style, output)?;
        }
        Ok(())
    }

    /// The stamp of `tile` as `layer` would draw it at cell (0, 0).
    fn tile_stamp(
        &mut self,
        tile: &LayerTile,
        style: LayerStyle,
        layer: &BakedLayer,
    ) -> Result<Stamp, String> {
        let set = tile.get_tileset();
        let image = TileImage::load(set, tile.id(), flips_of(tile), &mut self.pictures)?;
        let cell_size = self.cell_size();
        let size = if set.tile_render_size == TileRenderSize::Grid {
            cell_size
        } else {
            image.flipped_size()
        };
        // A tile stands on its cell's bottom left corner.
        let corner = style.offset + image.drawing_offset();
        let transform = translation(corner.x, corner.y + cell_size.y - size.y);
        let mut stamp = self.make_stamp(&image, &Placement { size, transform }, style.tint)?;

        let own_cell = self.offset_in_cells(style);
        if self.is_wall_tile(&image) {
            stamp.walls.push(PlacedWall {
                cell: own_cell,
                wall: Wall::Named,
            });
        }
        let fills_own_cell = stamp.pieces.iter().any(|placed| {
            placed.cell == own_cell && self.baked.pieces.is_mostly_opaque(placed.piece)
        });
        if layer.is_ground() {
            stamp.covers = Some(Wall::Shape);
        } else if fills_own_cell && !is_canopy(&layer.name) {
            // It may be a bridge.
            stamp.covers = Some(Wall::Named);
        }
        Ok(stamp)
    }

    /// The size of a cell, in map pixels.
    fn cell_size(&self) -> Vector2<f32> {
        Vector2::new(self.map.tile_width, self.map.tile_height).cast()
    }

    /// A layer's offset, to the nearest cell.
    fn offset_in_cells(&self, style: LayerStyle) -> Cell {
        let cells = style.offset.component_div(&self.cell_size());
        Cell::new(cells.x.round() as i32, cells.y.round() as i32)
    }
}

fn flips_of(tile: &LayerTile) -> Flips {
    Flips {
        diagonal: tile.flip_d,
        horizontal: tile.flip_h,
        vertical: tile.flip_v,
    }
}

/// The order matters where tiles are larger than a cell, and so overlap.
fn tiles_in_draw_order<'map>(
    map: &Map,
    layer: &TileLayer<'map>,
) -> Result<Vec<PlacedTile<'map>>, String> {
    let mut tiles = Vec::new();
    for cell in stored_cells(map, layer) {
        if let Some(tile) = load::tile_at(layer, cell)? {
            tiles.push(PlacedTile { cell, tile });
        }
    }
    // `!` reverses the order of integers as `-` does, and cannot overflow.
    tiles.sort_by_key(|PlacedTile { cell, .. }| match map.render_order {
        RenderOrder::RightDown => (cell.y, cell.x),
        RenderOrder::RightUp => (!cell.y, cell.x),
        RenderOrder::LeftDown => (cell.y, !cell.x),
        RenderOrder::LeftUp => (!cell.y, !cell.x),
    });
    Ok(tiles)
}

/// The cells that `layer` has data for, whether they hold a tile or not.
fn stored_cells(map: &Map, layer: &TileLayer) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut add_rectangle = |top_left: Cell, width: u32, height: u32| {
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                cells.push(top_left + Cell::new(x, y));
            }
        }
    };
    match layer {
        TileLayer::Finite(layer) => {
            let width = layer.width().min(map.width);
            let height = layer.height().min(map.height);
            add_rectangle(Cell::new(0, 0), width, height);
        }
        TileLayer::Infinite(layer) => {
            for ((x, y), _) in layer.chunk_data() {
                let left = x.saturating_mul(ChunkData::WIDTH as i32);
                let top = y.saturating_mul(ChunkData::HEIGHT as i32);
                add_rectangle(Cell::new(left, top), ChunkData::WIDTH, ChunkData::HEIGHT);
            }
        }
    }
    cells
}
