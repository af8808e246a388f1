//! Reads a `terrain.json`, and turns its tile numbers into a tile set's handles and back.
//!
//! It is public only for the editor's plugin.

use driftlands::{rules::Finding, tooling};
use driftlands_terrain::{FILE_NAME, FOREIGN_TILE, Terrains, Tile};
use fyrox::scene::tilemap::TileDefinitionHandle;
use std::path::Path;

/// The terrains of the sheet in `folder`, a path from `root`. It is `None` if it declares none.
pub fn read(root: &Path, folder: &str) -> Result<Option<Terrains>, Box<Finding>> {
    let file = format!("{folder}/{FILE_NAME}");
    if !root.join(&file).exists() {
        return Ok(None);
    }
    let definition = tooling::read_definition(root, &file)?;
    Terrains::new(&file, definition).map(Some)
}

/// The handle of `tile`.
pub fn tile_handle(terrains: &Terrains, tile: Tile) -> TileDefinitionHandle {
    crate::scaffold::tile_handle(tile, terrains.columns.into())
}

/// The number of the tile at `handle`, or [`FOREIGN_TILE`] if that is not in the sheet, which is the
/// tile set's page at (0, 0).
pub fn tile_number(terrains: &Terrains, handle: TileDefinitionHandle) -> Tile {
    let columns = i64::from(terrains.columns);
    let column = i64::from(handle.tile.x);
    let row = -1 - i64::from(handle.tile.y);
    let is_on_page = handle.page.x == 0 && handle.page.y == 0;
    if !is_on_page || !(0..columns).contains(&column) {
        return FOREIGN_TILE;
    }
    Tile::try_from(row * columns + column).unwrap_or(FOREIGN_TILE)
}

/// The painter's seed for the island `name`, so that no two have the same coast or decals.
pub fn seed_of(name: &str) -> u32 {
    let hash = blake3::hash(name.as_bytes());
    u32::from_le_bytes(
        *hash
            .as_bytes()
            .first_chunk()
            .expect("a digest has 32 bytes"),
    )
}
