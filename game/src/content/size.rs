//! What a loaded resource costs in memory.

use fyrox::{
    asset::{state::ResourceState, untyped::UntypedResource},
    fxhash::FxHashSet,
    resource::texture::Texture,
    scene::tilemap::{
        TileDefinitionHandle, TileMapData,
        tileset::{TileData, TileSet},
    },
};
use std::any::Any;

/// Cells along a side of one of Fyrox's tile chunks.
const CHUNK_SIDE: i32 = 16;

/// The bytes of `resource`'s decoded data, with its GPU copy.
pub fn resident_bytes(resource: &UntypedResource) -> u64 {
    let ResourceState::Ok { data } = &resource.lock().state else { return 0 };
    let any: &dyn Any = &*data.0;
    let bytes = if let Some(texture) = any.downcast_ref::<Texture>() {
        2 * texture.data().len()
    } else if let Some(tiles) = any.downcast_ref::<TileMapData>() {
        let chunks: FxHashSet<_> =
            tiles.iter().map(|(position, _)| position.map(|axis| axis.div_euclid(CHUNK_SIDE))).collect();
        chunks.len() * (CHUNK_SIDE * CHUNK_SIDE) as usize * size_of::<TileDefinitionHandle>()
    } else if let Some(set) = any.downcast_ref::<TileSet>() {
        set.all_tiles().count() * size_of::<TileData>()
    } else {
        0
    };
    bytes as u64
}
