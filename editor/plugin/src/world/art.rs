//! Loads the tiles of the islands that lie around a docked land, on a thread.
//!
//! Only the tiles' pictures are kept. Holding a prefab would keep its tile data in Fyrox's cache,
//! and a scene that was closed without saving would then reopen with its edits.

use driftlands::loader;
use driftlands::prefab::Layer;
use driftlands::rules::Cell;
use driftlands_pipeline::Island;
use driftlands_project::layers::is_marker;
use fyrox::{
    asset::manager::ResourceManager, core::color::Color, graph::SceneGraph,
    material::MaterialResource, scene::tilemap::tileset::TileBounds,
};
use std::{
    collections::BTreeMap,
    path::Path,
    sync::Arc,
    thread::{self, JoinHandle},
};

/// The tiles of an island that a player sees.
#[derive(Debug, Default)]
pub struct IslandArt {
    pub batches: Vec<TileBatch>,
}

/// The tiles of one layer that have one material.
#[derive(Debug)]
pub struct TileBatch {
    pub depth: f32,
    pub material: MaterialResource,
    pub tiles: Vec<(Cell, TileBounds, Color)>,
}

#[derive(Default)]
pub struct ArtCache {
    /// An island whose art could not be loaded has `None`.
    loaded: BTreeMap<Island, Option<Arc<IslandArt>>>,
    loading: Option<(Island, JoinHandle<Option<IslandArt>>)>,
}

impl ArtCache {
    pub fn get(&self, island: &Island) -> Option<Arc<IslandArt>> {
        self.loaded.get(island)?.clone()
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Starts to load `island`, unless it has been tried, or another is loading.
    pub fn request(&mut self, island: &Island, resources: &ResourceManager) {
        if self.loading.is_none() && !self.loaded.contains_key(island) {
            let resources = resources.clone();
            let prefab = island.prefab();
            let thread = thread::spawn(move || load(&resources, Path::new(&prefab)));
            self.loading = Some((island.clone(), thread));
        }
    }

    /// Gives true if a load has just ended.
    pub fn poll(&mut self) -> bool {
        let finished = self.loading.take_if(|(_, thread)| thread.is_finished());
        let Some((island, thread)) = finished else {
            return false;
        };
        let art = thread.join().ok().flatten();
        self.loaded.insert(island, art.map(Arc::new));
        true
    }
}

fn load(resources: &ResourceManager, prefab: &Path) -> Option<IslandArt> {
    let model = loader::load(resources, prefab).prefab.ok()?;
    let layers = {
        let model = model.data_ref();
        let graph = &model.get_scene().graph;
        Layer::read_all(graph, graph.root())
    };
    let mut art = IslandArt::default();
    for layer in &layers {
        if !is_marker(&layer.name) {
            art.batches.extend(batches_of(layer));
        }
    }
    Some(art)
}

fn batches_of(layer: &Layer) -> Vec<TileBatch> {
    let Some(resource) = &layer.tile_set else {
        return Vec::new();
    };
    let state = resource.state();
    let Some(tile_set) = state.data_ref() else {
        return Vec::new();
    };
    let mut batches = BTreeMap::new();
    for (cell, tile) in layer.tiles() {
        if let Some(data) = tile_set.get_tile_render_data(tile.into())
            && let Some(picture) = data.material_bounds
        {
            let key = picture.material.key();
            let batch = batches.entry(key).or_insert_with(|| TileBatch {
                depth: layer.depth,
                material: picture.material,
                tiles: Vec::new(),
            });
            batch.tiles.push((cell, picture.bounds, data.color));
        }
    }
    batches.into_values().collect()
}
