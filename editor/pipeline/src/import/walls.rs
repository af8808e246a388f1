//! Which tiles of a map are walls.

use tiled::{Map, PropertyValue, TileId, Tileset};

/// Why a cell is blocked, from the wall that is easiest to cover to the one that nothing does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wall {
    /// A named tile, such as water. A bridge covers it.
    Named,
    /// A collision shape. Only ground covers it: a door that is drawn on a house does not.
    Shape,
    Layer,
}

/// Whether `name`, one of the wall tiles that were asked for, means tile `id` of `set`.
pub fn names_tile(name: &str, set: &Tileset, id: TileId) -> bool {
    let name = match name.rsplit_once(':') {
        Some((owner, _)) if !owner.eq_ignore_ascii_case(&set.name) => return false,
        Some((_, name)) => name,
        None => name,
    };
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    if let (Ok(first), Ok(last)) = (first.parse(), last.parse()) {
        return (first..=last).contains(&id);
    }
    let is_it = |other: &str| other.eq_ignore_ascii_case(name);
    let by_class = set.get_tile(id).is_some_and(|tile| {
        is_it(&tile.user_type)
            || tile
                .properties
                .iter()
                .any(|(key, value)| is_it(key) && *value == PropertyValue::BoolValue(true))
    });
    let by_terrain = set.wang_sets.iter().any(|terrains| {
        let parts = terrains
            .wang_tiles
            .get(&id)
            .into_iter()
            .flat_map(|tile| tile.wang_id.0)
            .filter(|&colour| colour > 0);
        let named = parts.clone().filter(|&colour| {
            terrains
                .wang_colors
                .get(usize::from(colour) - 1)
                .is_some_and(|colour| is_it(&colour.name))
        });
        named.clone().count() > 0 && 2 * named.count() >= parts.count()
    });
    by_class || by_terrain
}

/// The first of `names` that means no tile of `map`.
pub fn unknown_name<'a>(map: &Map, names: &'a [String]) -> Option<&'a String> {
    names.iter().find(|name| {
        !map.tilesets()
            .iter()
            .any(|set| set.tiles().any(|(id, _)| names_tile(name, set, id)))
    })
}
