//! What a loaded resource costs in memory.

use super::tile_chunks::{CHUNK_BYTES, CHUNK_SIDE};
use fyrox::{
    asset::{state::ResourceState, untyped::UntypedResource},
    fxhash::FxHashSet,
    resource::{model::Model, texture::Texture},
    scene::{
        sound::SoundBuffer,
        tilemap::{
            TileMapData,
            tileset::{TileData, TileSet, TileSetPageSource},
        },
    },
};
use std::any::Any;

/// The heap that an empty scene takes, and that a node and its instance do, as measured.
const SCENE_BYTES: usize = 80_000;
const NODE_BYTES: usize = 4_000;
/// A bucket of a tile set's hash map: the tile, its key and a control byte.
const TILE_ENTRY_BYTES: usize = size_of::<TileData>() + 9;

/// An estimate of the bytes of `resource`'s decoded data, with its GPU copy.
pub fn resident_bytes(resource: &UntypedResource) -> u64 {
    let ResourceState::Ok { data } = &resource.lock().state else {
        return 0;
    };
    let any: &dyn Any = &*data.0;
    let bytes = if let Some(texture) = any.downcast_ref::<Texture>() {
        2 * texture.data().len()
    } else if let Some(tiles) = any.downcast_ref::<TileMapData>() {
        tile_map_bytes(tiles)
    } else if let Some(set) = any.downcast_ref::<TileSet>() {
        // The land's instance in the scene has a copy.
        2 * hash_map_buckets(tile_count(set)) * TILE_ENTRY_BYTES
    } else if let Some(model) = any.downcast_ref::<Model>() {
        SCENE_BYTES + NODE_BYTES * model.get_scene().graph.node_count() as usize
    } else if let Some(sound) = any.downcast_ref::<SoundBuffer>() {
        size_of_val(sound.samples())
    } else {
        0
    };
    bytes as u64
}

/// `TileSet::all_tiles` would walk them all, at the end of each load.
fn tile_count(set: &TileSet) -> usize {
    let counts = set.pages.values().map(|page| match &page.source {
        TileSetPageSource::Atlas(atlas) => atlas.tiles.len(),
        TileSetPageSource::Freeform(tiles) => tiles.len(),
        TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => 0,
    });
    counts.sum()
}

fn tile_map_bytes(tiles: &TileMapData) -> usize {
    let mut chunks = FxHashSet::default();
    let mut last_chunk = None;
    for (position, _) in tiles.iter() {
        let chunk = [position.x, position.y].map(|axis| axis.div_euclid(CHUNK_SIDE));
        if last_chunk.replace(chunk) != Some(chunk) {
            chunks.insert(chunk);
        }
    }
    tile_chunk_bytes(chunks.len()) as usize
}

/// What the tile data of a layer with so many chunks takes.
pub fn tile_chunk_bytes(chunks: usize) -> u64 {
    (hash_map_buckets(chunks) * CHUNK_BYTES) as u64
}

/// A hash map is at most 7/8 full, and its size is a power of two.
fn hash_map_buckets(entries: usize) -> usize {
    (entries * 8 / 7).next_power_of_two()
}
