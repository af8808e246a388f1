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
    let position =
        |[x, y]: [[u8; 4]; 2]| Vector2::new(i32::from_le_bytes(x), i32::from_le_bytes(y));
    for of_page in records.chunk_by(|a, b| a[0] == b[0]) {
        let page = set.pages.get_mut(&position(of_page[0][0]));
        let Some(TileSetPageSource::Atlas(atlas)) = page.map(|page| &mut page.source) else {
            continue;
        };
        atlas.tiles.reserve(of_page.len());
        for &[_, duplicate, original] in of_page {
            if let Some(data) = atlas.tiles.get(&position(original)).cloned() {
                atlas.tiles.insert(position(duplicate), data);
            }
        }
    }
}
