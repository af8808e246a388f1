//! Reads a `terrain.json`, and turns its tile numbers into a tile set's handles and back.
//!
//! It is public only for the editor's plugin.

use crate::Island;
use driftlands::rules::{
    Finding,
    defs::{Config, paths},
};
use driftlands_project as project;
use driftlands_terrain::{FILE_NAME, FOREIGN_TILE, Terrains, Tile};
use fyrox::scene::tilemap::TileDefinitionHandle;
use std::path::Path;

/// The terrains of the sheet in `folder`, a path from `root`. It is `None` if it declares none.
pub fn read(root: &Path, folder: &str) -> Result<Option<Terrains>, Box<Finding>> {
    let file = format!("{folder}/{FILE_NAME}");
    if !root.join(&file).exists() {
        return Ok(None);
    }
    let definition = project::read_definition(root, &file)?;
    Terrains::new(&file, definition).map(Some)
}

/// As [`read`] for the folder of `island`, and they must suit its atlas.
pub fn of_island(root: &Path, island: &Island) -> Result<Option<Terrains>, Box<Finding>> {
    let folder = island.folder();
    let terrains = read(root, &folder)?;
    // An atlas or a config that cannot be read has a finding of its own.
    if let Some(terrains) = &terrains
        && let Ok(size) = image::image_dimensions(root.join(&folder).join("atlas.png"))
        && let Ok(config) = project::read_definition::<Config>(root, paths::CONFIG)
        && let Some(problem) = sheet_problem(terrains, size, config.tile_pixels)
    {
        let finding = Finding::error("terrain.definition", format!("It {problem} Correct it."));
        return Err(Box::new(finding.file(format!("{folder}/{FILE_NAME}"))));
    }
    Ok(terrains)
}

/// Why `terrains` are not those of a sheet of this many pixels, as a sentence with no subject.
pub(crate) fn sheet_problem(
    terrains: &Terrains,
    (width, height): (u32, u32),
    tile_pixels: u32,
) -> Option<String> {
    let columns = width.checked_div(tile_pixels)?;
    let tile_count = columns.saturating_mul(height / tile_pixels);
    let last_tile = terrains.listed_tiles().pop().unwrap_or_default();
    if u32::from(terrains.columns) == columns && u32::from(last_tile) < tile_count {
        return None;
    }
    Some(format!(
        "is for a sheet of {} columns, with tiles up to {last_tile}. Its picture has {columns} columns and {tile_count} tiles.",
        terrains.columns
    ))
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
