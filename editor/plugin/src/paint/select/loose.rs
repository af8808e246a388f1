//! Tiles that no brush knows: those painted by hand, and all of an island with no `terrain.json`.

use crate::paint::SceneLayers;
use driftlands::rules::Cell;
use driftlands_pipeline::terrains;
use driftlands_project::layers::{GROUND, is_marker};
use driftlands_terrain::{Meaning, Terrains, grid::Area};
use fyrox::scene::tilemap::TileDefinitionHandle;

pub struct LooseTile {
    pub layer: String,
    pub cell: Cell,
    pub tile: TileDefinitionHandle,
}

/// The layers that are not of markers.
pub fn art_layers(layers: &SceneLayers) -> Vec<String> {
    let names = layers.names().filter(|name| !is_marker(name));
    names.map(str::to_owned).collect()
}

pub fn read(layers: &SceneLayers, terrains: Option<&Terrains>, area: Area) -> Vec<LooseTile> {
    let mut loose = Vec::new();
    for layer in art_layers(layers) {
        let terrains = terrains.filter(|terrains| terrains.layers.contains(&layer));
        let is_loose = |&tile: &TileDefinitionHandle| {
            terrains
                .is_none_or(|it| it.meaning(terrains::tile_number(it, tile)) == Meaning::Foreign)
        };
        for cell in area.cells() {
            if let Some(tile) = layers.get(&layer, cell).filter(is_loose) {
                let layer = layer.clone();
                loose.push(LooseTile { layer, cell, tile });
            }
        }
    }
    loose
}

/// Takes `loose` away. Ground becomes bare land, for the brushes to heal.
pub fn lift(layers: &mut SceneLayers, terrains: Option<&Terrains>, loose: &[LooseTile]) {
    let bare = terrains.map(|it| terrains::tile_handle(it, it.land.fill[0]));
    for LooseTile { layer, cell, .. } in loose {
        layers.set(layer, *cell, bare.filter(|_| layer == GROUND));
    }
}
