//! Mending the edges of terrains where the strokes of two sides meet.

use super::{Merger, Side, Versions, nodes::Clashes};
use crate::{formats::scene::Scene, terrains};
use driftlands::rules::Cell;
use driftlands_terrain::{MemoryTiles, Painter, Terrains, Tiles};
use fyrox::scene::tilemap::TileDefinitionHandle;

impl Merger {
    /// Redraws those places in `merged`, and takes out of `clashes` the tiles that this settles.
    pub(super) fn mend_seams(
        &mut self,
        scenes: Versions<&Scene>,
        merged: &mut Scene,
        clashes: &mut Clashes,
        terrains: &Terrains,
        seed: u32,
    ) {
        let [base, ours, theirs] = scenes.map(|scene| tiles_of(scene, terrains)).all();
        let sides = match self.side {
            Side::Ours => [ours, theirs],
            Side::Theirs => [theirs, ours],
        };
        let before = tiles_of(merged, terrains);
        let mut after = before.clone();
        let mut painter = Painter {
            terrains,
            tiles: &mut after,
            seed,
        };
        let seam = painter.mend_seam(base, sides);
        for Cell { x, y } in seam.contested {
            self.conflict(format!("what is painted at [{x}, {y}]"));
        }
        for (layer, Cell { x, y }) in seam.redrawn {
            clashes.remove(&(layer.clone(), [x, y]));
            let tile = after.get(&layer, Cell::new(x, y));
            if tile == before.get(&layer, Cell::new(x, y)) {
                continue;
            }
            let layers = merged.nodes.values_mut().filter(|it| it.name() == layer);
            let Some(tiles) = layers.filter_map(|node| node.tiles.as_mut()).next() else {
                continue;
            };
            match tile.map(|tile| terrains::tile_handle(terrains, tile)) {
                Some(it) => tiles.insert([x, y], [it.page.x, it.page.y, it.tile.x, it.tile.y]),
                None => tiles.remove(&[x, y]),
            };
        }
    }
}

fn tiles_of(scene: &Scene, terrains: &Terrains) -> MemoryTiles {
    let mut tiles = MemoryTiles::default();
    for node in scene.nodes.values() {
        let name = node.name();
        for (&cell, &[page_x, page_y, x, y]) in node.tiles.iter().flatten() {
            let handle = TileDefinitionHandle::new(page_x, page_y, x, y);
            tiles.set(
                name,
                cell.into(),
                Some(terrains::tile_number(terrains, handle)),
            );
        }
    }
    tiles
}
