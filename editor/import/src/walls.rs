//! The kinds of wall, and which tiles are walls: by the user's flags, or by what they say of themselves.

use crate::{
    ImportOptions, conventions,
    map::{Map, TileInfo, TileSet},
    notes::quoted,
};
use std::ops::RangeInclusive;

/// Why a cell is blocked. The order is from the wall that is easiest to cover to the hardest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wall {
    /// Water, or a tile that the options name. A bridge covers it.
    Named,
    /// A collision shape or property. Only ground covers it: a door that is drawn on a house does not.
    Solid,
    /// A tile or a shape of a wall layer, or an IntGrid value. Nothing covers it.
    Layer,
}

/// The wall that a tile is by its class or a property, with the name of that.
pub fn inferred(info: &TileInfo) -> Option<(Wall, &str)> {
    if let Some(name) = conventions::blocking_property(&info.properties) {
        return Some((Wall::Solid, name));
    }
    if conventions::class_blocks(&info.class) && !conventions::say_open(&info.properties) {
        return Some((Wall::Solid, &info.class));
    }
    Some((Wall::Named, conventions::water_property(&info.properties)?))
}

/// Whether any of `names` means tile `id` of `set`.
pub fn is_named(names: &[String], set: &TileSet, id: u32) -> bool {
    for name in names.iter().filter_map(|name| name_in_set(name, set)) {
        let is_meant = match id_range(name) {
            Some(ids) => ids.contains(&id),
            None => set.tiles.get(&id).is_some_and(|info| has_name(info, name)),
        };
        if is_meant {
            return true;
        }
    }
    false
}

/// Fails if `options` name tiles that `map` lacks.
pub fn check_names(map: &Map, options: &ImportOptions) -> Result<(), String> {
    for name in options.wall_tiles.iter().chain(&options.open_tiles) {
        if map.tile_sets.iter().any(|set| means_any_tile(name, set)) {
            continue;
        }
        let tiles = map.tile_sets.iter().flat_map(|set| set.tiles.values());
        let mut names = quoted(tiles.flat_map(names_of));
        if names.is_empty() {
            names = "none".to_owned();
        }
        let sets = quoted(map.tile_sets.iter().map(|set| set.name.as_str()));
        return Err(format!(
            "no tile has the class, terrain or property `{name}`. Its tiles have {names}, and its tile sets are {sets}"
        ));
    }
    Ok(())
}

fn means_any_tile(name: &str, set: &TileSet) -> bool {
    let Some(name) = name_in_set(name, set) else {
        return false;
    };
    id_range(name).is_some() || set.tiles.values().any(|info| has_name(info, name))
}

/// `name` without its `TILESET:`, or `None` if that is another tile set.
fn name_in_set<'a>(name: &'a str, set: &TileSet) -> Option<&'a str> {
    match name.rsplit_once(':') {
        Some((set_name, name)) => set_name.eq_ignore_ascii_case(&set.name).then_some(name),
        None => Some(name),
    }
}

fn id_range(name: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    Some(first.parse().ok()?..=last.parse().ok()?)
}

fn has_name(info: &TileInfo, name: &str) -> bool {
    names_of(info)
        .iter()
        .any(|own| own.eq_ignore_ascii_case(name))
}

/// A tile's class, its terrains, and its properties that are true.
fn names_of(info: &TileInfo) -> Vec<&str> {
    let mut names = vec![info.class.as_str()];
    names.extend(info.terrains.iter().map(String::as_str));
    for (name, value) in &info.properties {
        if conventions::truth(value) == Some(true) {
            names.push(name);
        }
    }
    names.extend(conventions::water_property(&info.properties));
    if let Some((_, name)) = inferred(info) {
        names.push(name);
    }
    names.retain(|name| !name.is_empty());
    names
}
