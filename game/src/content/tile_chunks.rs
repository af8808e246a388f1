//! The tiles of a prefab's layers, which a pack keeps beside the prefab.
//!
//! Fyrox takes time that is quadratic in a layer's chunks to read it. So a pack's layers are empty,
//! and are filled from this list.

use fyrox::{
    core::{algebra::Vector2, uuid::Uuid},
    scene::tilemap::{TileDefinitionHandle, TileMapData},
};

/// The list's file name is that of its prefab with this added. It is part of the pack format.
pub const SUFFIX: &str = ".tiles";
/// Cells along a side of one of Fyrox's tile chunks.
pub const CHUNK_SIDE: i32 = 16;
/// A tile is four little-endian `i16`s: its page's x and y, and its own.
const TILE_BYTES: usize = 8;
/// The size of one chunk's tiles.
pub const CHUNK_BYTES: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize * TILE_BYTES;
const RECORD_BYTES: usize = size_of::<Uuid>() + 2 * size_of::<i32>() + CHUNK_BYTES;

/// Adds a chunk of the tile data `id` to an encoded `list`. `corner` is its south-west cell, and
/// `tiles` run row by row from there, as Fyrox stores them.
pub fn write(list: &mut Vec<u8>, id: Uuid, corner: [i32; 2], tiles: &[u8; CHUNK_BYTES]) {
    list.extend(id.as_bytes());
    list.extend(corner[0].to_le_bytes());
    list.extend(corner[1].to_le_bytes());
    list.extend(tiles);
}

/// The tile data of one layer.
pub(super) struct Layer {
    pub id: Uuid,
    pub tiles: TileMapData,
    pub chunks: usize,
}

pub(super) fn read(list: &[u8]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    let (records, _) = list.as_chunks::<RECORD_BYTES>();
    for (id, corner, tiles) in records.iter().filter_map(|record| split_record(record)) {
        if layers.last().is_none_or(|last| last.id != id) {
            let tiles = TileMapData::default();
            layers.push(Layer {
                id,
                tiles,
                chunks: 0,
            });
        }
        if let Some(layer) = layers.last_mut() {
            add_chunk(&mut layer.tiles, corner, tiles);
            layer.chunks += 1;
        }
    }
    layers
}

fn split_record(record: &[u8]) -> Option<(Uuid, Vector2<i32>, &[u8])> {
    let (id, rest) = record.split_first_chunk()?;
    let (x, rest) = rest.split_first_chunk()?;
    let (y, tiles) = rest.split_first_chunk()?;
    let corner = Vector2::new(i32::from_le_bytes(*x), i32::from_le_bytes(*y));
    Some((Uuid::from_bytes(*id), corner, tiles))
}

fn add_chunk(layer: &mut TileMapData, corner: Vector2<i32>, tiles: &[u8]) {
    let (tiles, _) = tiles.as_chunks::<TILE_BYTES>();
    for (index, bytes) in (0..).zip(tiles) {
        let number = |at: usize| i16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let tile = TileDefinitionHandle::new(number(0), number(2), number(4), number(6));
        if !tile.is_empty() {
            let x = corner.x.wrapping_add(index % CHUNK_SIDE);
            let y = corner.y.wrapping_add(index / CHUNK_SIDE);
            layer.set(Vector2::new(x, y), tile);
        }
    }
}
