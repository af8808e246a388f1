//! What an import gives. Y is up here.

use crate::{
    art::Layer, atlas::Atlas, kinds::Kinds, markers::Markers, notes::Notes, roles::LayerRole,
    sampler::draw_over,
};
use driftlands_rules::{
    Cell, Mask,
    defs::{Object, Property, Socket},
};
use image::{RgbaImage, imageops};
use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

const MAX_SIDE_PIXELS: u32 = 2048;

/// An island that is not written yet.
pub struct ImportedIsland {
    pub atlas: Atlas,
    /// The layers that are drawn, in the map's order.
    pub layers: Vec<Layer>,
    /// The map's own layers, from back to front.
    pub roles: Vec<LayerRole>,
    /// The cells that have a floor and no wall.
    pub open: Mask,
    /// The part of `open` that players can get to, and the piers.
    pub walkable: Mask,
    /// The cells of a land's `Docks` layer, or of the ends of home's piers.
    pub docks: Vec<Cell>,
    /// `None` for home.
    pub markers: Option<Markers>,
    /// The config's sockets, moved to the new home. Empty for a land.
    pub sockets: Vec<Socket>,
    pub objects: Vec<Object>,
    /// The id of each object, by what the map's editor knows it by.
    pub object_ids: BTreeMap<String, String>,
    /// The map's own properties, or the level's fields.
    pub properties: BTreeMap<String, Property>,
    pub kinds: Kinds,
    /// The name of the program that made the map.
    pub editor: &'static str,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    pub notes: Notes,
}

impl ImportedIsland {
    /// A picture of its layers, and the cells that are drawn. It fails if they span more than a land may.
    pub fn picture(&self) -> Result<(RgbaImage, Mask), String> {
        let tiles = self.layers.iter().flat_map(|layer| &layer.tiles);
        let drawn = Mask::from_cells(tiles.map(|&(cell, _)| cell))?;
        let low = drawn.low();
        let high = drawn.high();
        let columns = high.x.abs_diff(low.x) + 1;
        let rows = high.y.abs_diff(low.y) + 1;
        let full_side = self.atlas.side;
        let side = (MAX_SIDE_PIXELS / columns.max(rows)).clamp(1, full_side);
        let mut picture = RgbaImage::new(columns * side, rows * side);
        let mut tiles = HashMap::new();
        let mut layers = Vec::from_iter(&self.layers);
        layers.sort_by(|a, b| b.z.total_cmp(&a.z));
        for &(cell, index) in layers.into_iter().flat_map(|layer| &layer.tiles) {
            let tile = tiles.entry(index).or_insert_with(|| {
                let tile = self.atlas.tile_picture(index);
                if side == full_side {
                    return tile;
                }
                imageops::resize(&tile, side, side, imageops::Nearest)
            });
            draw_over(
                &mut picture,
                tile,
                cell.x.abs_diff(low.x) * side,
                high.y.abs_diff(cell.y) * side,
            );
        }
        Ok((picture, drawn))
    }
}
