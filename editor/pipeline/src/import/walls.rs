//! The kinds of wall, and which tiles the names in `ImportOptions::wall_tiles` mean.

use tiled::{Map, PropertyValue, TileId, Tileset, WangSet};

/// Why a cell is blocked. The order is from the wall that is easiest to cover to the hardest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wall {
    /// A tile that the options name, such as water. A bridge covers it.
    Named,
    /// A collision shape. Only ground covers it: a door that is drawn on a house does not.
    Shape,
    /// A tile or a shape of a wall layer. Nothing covers it.
    Layer,
}

/// Whether any of `names` means tile `id` of `set`.
pub fn is_named(names: &[String], set: &Tileset, id: TileId) -> bool {
    names.iter().any(|name| means_tile(name, set, id))
}

/// The first of `names` that means no tile of `map`.
pub fn unknown_name<'a>(map: &Map, names: &'a [String]) -> Option<&'a String> {
    let is_in_set =
        |name: &str, set: &Tileset| set.tiles().any(|(id, _)| means_tile(name, set, id));
    names
        .iter()
        .find(|name| !map.tilesets().iter().any(|set| is_in_set(name, set)))
}

fn means_tile(name: &str, set: &Tileset, id: TileId) -> bool {
    let name = match name.rsplit_once(':') {
        Some((set_name, _)) if !set_name.eq_ignore_ascii_case(&set.name) => return false,
        Some((_, name)) => name,
        None => name,
    };
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    if let Ok(first) = first.parse()
        && let Ok(last) = last.parse()
    {
        return (first..=last).contains(&id);
    }
    has_class_or_property(set, id, name)
        || set
            .wang_sets
            .iter()
            .any(|terrains| is_mostly_terrain(terrains, id, name))
}

fn has_class_or_property(set: &Tileset, id: TileId, name: &str) -> bool {
    let Some(tile) = set.get_tile(id) else {
        return false;
    };
    if tile.user_type.eq_ignore_ascii_case(name) {
        return true;
    }
    tile.properties.iter().any(|(key, value)| {
        key.eq_ignore_ascii_case(name) && *value == PropertyValue::BoolValue(true)
    })
}

/// Whether, of the corners and edges of tile `id` that have a terrain, half or more have `name`.
fn is_mostly_terrain(terrains: &WangSet, id: TileId, name: &str) -> bool {
    let Some(tile) = terrains.wang_tiles.get(&id) else {
        return false;
    };
    let mut with_terrain = 0;
    let mut matching = 0;
    for number in tile.wang_id.0 {
        // Terrains are numbered from 1.
        if number == 0 {
            continue;
        }
        with_terrain += 1;
        if let Some(terrain) = terrains.wang_colors.get(usize::from(number) - 1)
            && terrain.name.eq_ignore_ascii_case(name)
        {
            matching += 1;
        }
    }
    matching > 0 && 2 * matching >= with_terrain
}
