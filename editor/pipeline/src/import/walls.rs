//! Which tiles and shapes of a map are walls.

use fyrox::core::algebra::{Point2, Rotation2, Vector2};
use tiled::{Map, ObjectData, ObjectShape, PropertyValue, TileId, Tileset};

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
            || tile.properties.iter().any(|(key, value)| is_it(key) && *value == PropertyValue::BoolValue(true))
    });
    let by_terrain = set.wang_sets.iter().any(|terrains| {
        let parts =
            terrains.wang_tiles.get(&id).into_iter().flat_map(|tile| tile.wang_id.0).filter(|&colour| colour > 0);
        let named = parts.clone().filter(|&colour| {
            terrains.wang_colors.get(usize::from(colour) - 1).is_some_and(|colour| is_it(&colour.name))
        });
        named.clone().count() > 0 && 2 * named.count() >= parts.count()
    });
    by_class || by_terrain
}

/// The first of `names` that means no tile of `map`.
pub fn unknown_name<'a>(map: &Map, names: &'a [String]) -> Option<&'a String> {
    names.iter().find(|name| !map.tilesets().iter().any(|set| set.tiles().any(|(id, _)| names_tile(name, set, id))))
}

/// The corners of the upright rectangle around a shape.
pub fn bounds(object: &ObjectData) -> (Point2<f32>, Point2<f32>) {
    let points = match &object.shape {
        &(ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }) => {
            vec![(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
        }
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points.clone(),
        _ => Vec::new(),
    };
    let origin = Point2::new(object.x, object.y);
    let points =
        points.into_iter().map(|(x, y)| origin + Rotation2::new(object.rotation.to_radians()) * Vector2::new(x, y));
    points
        .map(|point| (point, point))
        .reduce(|(low, high), (point, _)| (low.inf(&point), high.sup(&point)))
        .unwrap_or((origin, origin))
}
