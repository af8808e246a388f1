//! The names in a land's prefab that mean something to Driftlands.

/// The tag of a land prefab's root.
pub const LAND_TAG: &str = "land";
/// The layer whose tiles can be walked on.
pub const GROUND: &str = "Ground";
/// What the name of a band's marker layer starts with.
pub const CANDIDATES: &str = "Candidates_";
/// The marker layer of enemy spawn points.
pub const SPAWNS: &str = "Spawns";
/// The marker layer of docks.
pub const DOCKS: &str = "Docks";
/// The collider layer of a tile set that makes a tile a wall.
pub const SOLID: &str = "solid";
/// The integer property of a tile set that makes a tile stand upright, and so sort by Y. It is the
/// tile's row, counted from 1 at the foot of the thing that the tile is part of.
pub const STANDING_ROW: &str = "standing_row";
/// The side of a tile of Driftlands' own art, in pixels.
pub const TILE_PIXELS: u32 = 32;

/// Whether a layer of this name holds markers, which the game never draws.
pub fn is_marker(name: &str) -> bool {
    name.starts_with(CANDIDATES) || name == SPAWNS || name == DOCKS
}
