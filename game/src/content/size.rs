//! What a loaded resource costs in memory.

use fyrox::{
    asset::{state::ResourceState, untyped::UntypedResource},
    fxhash::FxHashSet,
    resource::{model::Model, texture::Texture},
    scene::tilemap::{
        TileDefinitionHandle, TileMapData,
        tileset::{TileData, TileSet},
    },
};
use std::any::Any;

/// Cells along a side of one of Fyrox's tile chunks.
const CHUNK_SIDE: i32 = 16;
/// The heap that an empty scene takes, and that a node and its instance do, as measured.
const SCENE_BYTES: usize = 80_000;
const NODE_BYTES: usize = 4_000;

/// The bytes of `resource`'s decoded data, with its GPU copy.
pub fn resident_bytes(resource: &UntypedResource) -> u64 {
    let ResourceState::Ok { data } = &resource.lock().state else {
        return 0;
    };
    let any: &dyn Any = &*data.0;
    let bytes = if let Some(texture) = any.downcast_ref::<Texture>() {
        2 * texture.data().len()
    } else if let Some(tiles) = any.downcast_ref::<TileMapData>() {
        let chunks: FxHashSet<_> = tiles
            .iter()
            .map(|(position, _)| position.map(|axis| axis.div_euclid(CHUNK_SIDE)))
            .collect();
        (chunks.len() * 8 / 7).next_power_of_two()
            * (CHUNK_SIDE * CHUNK_SIDE) as usize
            * size_of::<TileDefinitionHandle>()
    } else if let Some(set) = any.downcast_ref::<TileSet>() {
        // Each instance has a copy, and a hash map rounds its room up to a power of two.
        2 * (set.all_tiles().count() * 8 / 7).next_power_of_two() * (size_of::<TileData>() + 9)
    } else if let Some(model) = any.downcast_ref::<Model>() {
        SCENE_BYTES + NODE_BYTES * model.get_scene().graph.node_count() as usize
    } else {
        0
    };
    bytes as u64
}
