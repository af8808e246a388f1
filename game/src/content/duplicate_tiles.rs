//! Tiles that a pack leaves out of its tile set, because another tile has the same data.
//!
//! Fyrox takes time that is quadratic in a page's tiles to read it: 70 ms for a full 2048² atlas. Nearly all of
//! them are alike, so a pack keeps one of each kind and lists the rest in a file beside the tile set.

use fyrox::{
    core::algebra::Vector2,
    scene::tilemap::tileset::{TileSet, TileSetPageSource},
};

/// What the list's name adds to the tile set's.
pub const SUFFIX: &str = ".twins";

/// An atlas page, a tile that was left out of it, and the tile that it equals.
pub type DuplicateTile = [[i32; 2]; 3];

/// The bytes of the list.
pub fn write(duplicate_tiles: &[DuplicateTile]) -> Vec<u8> {
    duplicate_tiles
        .as_flattened()
        .as_flattened()
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

/// Puts the tiles that `list` names back into `set`.
pub(super) fn restore(set: &mut TileSet, list: &[u8]) {
    for twin in list.as_chunks::<4>().0.as_chunks::<6>().0 {
        let [page, tile, original] = [0, 2, 4].map(|at| {
            Vector2::new(
                i32::from_le_bytes(twin[at]),
                i32::from_le_bytes(twin[at + 1]),
            )
        });
        if let Some(TileSetPageSource::Atlas(atlas)) =
            set.pages.get_mut(&page).map(|page| &mut page.source)
            && let Some(data) = atlas.tiles.get(&original).cloned()
        {
            atlas.tiles.insert(tile, data);
        }
    }
}
