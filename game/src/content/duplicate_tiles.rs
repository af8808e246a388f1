//! Tiles that a pack leaves out of its tile set, because another tile has the same data.
//!
//! Fyrox takes time that is quadratic in a page's tiles to read it: 70 ms for a full 2048² atlas. Nearly all of
//! them are alike, so a pack keeps one of each kind and lists the rest in a file beside the tile set.

use fyrox::{
    core::algebra::Vector2,
    scene::tilemap::tileset::{TileSet, TileSetPageSource},
};

/// The list's file name is that of its tile set with this added. It is part of the pack format.
pub const SUFFIX: &str = ".twins";

/// Three positions: an atlas page, a tile that was left out of it, and the tile that it equals.
pub type DuplicateTile = [[i32; 2]; 3];

/// Encodes the list: six little-endian `i32`s for each tile.
pub fn write(duplicate_tiles: &[DuplicateTile]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for [x, y] in duplicate_tiles.as_flattened() {
        bytes.extend(x.to_le_bytes());
        bytes.extend(y.to_le_bytes());
    }
    bytes
}

/// Puts the tiles that the encoded `list` names back into `set`.
pub(super) fn restore(set: &mut TileSet, list: &[u8]) {
    let (numbers, _) = list.as_chunks::<4>();
    let (positions, _) = numbers.as_chunks::<2>();
    let (records, _) = positions.as_chunks::<3>();
    for record in records {
        let [page, duplicate, original] =
            record.map(|[x, y]| Vector2::new(i32::from_le_bytes(x), i32::from_le_bytes(y)));
        if let Some(page) = set.pages.get_mut(&page)
            && let TileSetPageSource::Atlas(atlas) = &mut page.source
            && let Some(data) = atlas.tiles.get(&original).cloned()
        {
            atlas.tiles.insert(duplicate, data);
        }
    }
}
