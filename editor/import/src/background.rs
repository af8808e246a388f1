//! A Tiled map's background colour, which may be its sea, the dark around its rooms, or its ground.
//!
//! It is made the map's first layer, so that it has a role as any other does. Y is down here.

use crate::{
    ImportOptions,
    bake::{BakedMap, Drawing},
    geometry::flip_y,
    map::{Content, Layer, Map, Picture, PlacedTile, TileLook, TileSet},
    notes::Notes,
    roles::Role,
};
use driftlands_rules::{Cell, Side, defs::Cells, limits};
use fxhash::{FxHashMap, FxHashSet};
use nalgebra::Vector2;

const NAME: &str = "Background colour";

pub fn is_layer(layer: &Layer) -> bool {
    layer.name == NAME && matches!(layer.content, Content::AutoTiles(_))
}

/// Gives a map with a background colour a layer of it, as large as the map.
pub fn add_layer(map: &mut Map) {
    let Some([red, green, blue, 1..=u8::MAX]) = map.background else {
        return;
    };
    let Some([first, last]) = span(map) else {
        map.dropped.insert("the background colour".to_owned());
        return;
    };
    map.tile_sets.push(TileSet {
        name: NAME.to_owned(),
        tile_size: Vector2::repeat(1),
        sheet: Some(Picture::Colour([red, green, blue, u8::MAX])),
        fits_cell: true,
        ..TileSet::default()
    });
    let look = map.add_look(TileLook::plain(map.tile_sets.len() - 1, 0));
    let mut tiles = Vec::new();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let cell = Cell::new(x, y);
            tiles.push(PlacedTile { cell, look });
        }
    }
    let layer = Layer::new(NAME, Content::AutoTiles(tiles));
    map.layers.insert(0, layer);
}

/// The first and last cell of the map, or of an infinite one's tiles. `None` if no land is so large.
fn span(map: &Map) -> Option<[Cell; 2]> {
    let fits = |side: u32| side < limits::LAND_SIDE_CELLS;
    if let Some(size) = map.size {
        let last = size.map(|side| side.saturating_sub(1));
        return fits(last.max())
            .then(|| [Cell::new(0, 0), Cell::new(last.x as i32, last.y as i32)]);
    }
    let mut span = None;
    for layer in &map.layers {
        let Content::Tiles(tiles) = &layer.content else {
            continue;
        };
        for &PlacedTile { cell, .. } in tiles {
            let [first, last] = span.get_or_insert([cell; 2]);
            *first = Cell::new(first.x.min(cell.x), first.y.min(cell.y));
            *last = Cell::new(last.x.max(cell.x), last.y.max(cell.y));
        }
    }
    span.filter(|[first, last]| fits(first.x.abs_diff(last.x).max(first.y.abs_diff(last.y))))
}

/// `roles` with the background as a floor. `None` if the map has none, or a flag gives its role.
pub fn as_floor(map: &Map, options: &ImportOptions, roles: &[Role]) -> Option<Vec<Role>> {
    let is_given = options.layers.iter().any(|entry| {
        let (name, _) = entry.rsplit_once('=').unwrap_or_default();
        name.trim().eq_ignore_ascii_case(NAME)
    });
    if is_given || !is_layer(map.layers.first()?) {
        return None;
    }
    let mut roles = roles.to_vec();
    roles[0] = Role {
        is_floor: Some(true),
        ..Role::PLAIN
    };
    Some(roles)
}

/// Whether the map plainly means its background as ground. `baked` is the map without it, and `last`
/// is what the last import made.
pub fn is_ground(map: &Map, baked: &BakedMap, last: Option<&Cells>, notes: &mut Notes) -> bool {
    let (Content::AutoTiles(tiles), Some(colour)) = (&map.layers[0].content, map.background) else {
        return false;
    };
    let mut floor = FxHashSet::default();
    for surface in &baked.surfaces {
        floor.extend(surface.filled.iter().copied());
    }
    floor.retain(|cell| !baked.walls.contains_key(cell));
    let mut bare: FxHashSet<Cell> = tiles.iter().map(|tile| tile.cell).collect();
    bare.retain(|cell| !floor.contains(cell) && !baked.walls.contains_key(cell));

    let is_ground = match last.and_then(|last| was_drawn(&bare, baked, last)) {
        Some(was_drawn) => was_drawn,
        None if bare.is_empty() || is_watery(colour) => false,
        None => {
            (is_earthy(colour) && !is_walled_off(&bare, &floor))
                || holds_most_objects(&bare, baked)
                || (count_fenced(&bare, baked) > floor.len() && !is_walled_off(&bare, &floor))
        }
    };
    notes.add(if is_ground {
        format!("The background colour is a floor. --layer \"{NAME}=skip\" makes it sea.")
    } else {
        format!("Dropped the background colour. --layer \"{NAME}=floor\" makes it ground.")
    });
    is_ground
}

/// Whether the island had the background. `None` if that would show in no cell.
fn was_drawn(bare: &FxHashSet<Cell>, baked: &BakedMap, last: &Cells) -> Option<bool> {
    let mut empty = bare.clone();
    for sheet in baked.drawings.iter().flat_map(Drawing::sheets) {
        for cell in sheet.keys() {
            empty.remove(cell);
        }
    }
    if empty.is_empty() {
        return None;
    }
    // Cells beyond the island tell nothing, since the map may have grown.
    let drawn = last.drawn();
    let [low, high] = [drawn.low(), drawn.high()];
    let mut within = Vec::from_iter(empty.into_iter().map(flip_y));
    within.retain(|cell| (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y));
    let count = within.iter().filter(|&&cell| drawn.contains(cell)).count();
    Some(2 * count > within.len())
}

/// From cyan to blue, and neither a grey nor as pale as snow.
fn is_watery([red, green, blue, _]: [u8; 4]) -> bool {
    let [red, green, blue] = [red, green, blue].map(i32::from);
    blue > red + 40 && blue + 20 > green
}

/// A green, a yellow or a brown, which is not nearly black, nor as pure as a colour key.
fn is_earthy([red, green, blue, _]: [u8; 4]) -> bool {
    let is_key = [red, green, blue]
        .iter()
        .all(|part| matches!(part, 0 | 255));
    let [red, green, blue] = [red, green, blue].map(i32::from);
    !is_key && green > blue + 15 && red.max(green) > 70 && red < 2 * green
}

/// Whether the floor is shut in by walls, but for a door or two, as the rooms of a dungeon are.
fn is_walled_off(bare: &FxHashSet<Cell>, floor: &FxHashSet<Cell>) -> bool {
    let is_beside_bare = |cell: &&Cell| {
        let mut sides = Side::ALL.into_iter();
        sides.any(|side| bare.contains(&cell.toward(side)))
    };
    // A square floor's edge has four times the root of its cells.
    floor.iter().filter(is_beside_bare).count() < floor.len().isqrt()
}

fn holds_most_objects(bare: &FxHashSet<Cell>, baked: &BakedMap) -> bool {
    let is_on_bare = |span: &[Cell; 2]| span.iter().all(|corner| bare.contains(corner));
    let spans = baked.objects.iter().map(|placed| placed.span);
    let on_bare = spans.filter(is_on_bare).count();
    // A lone one may be a note in the margin.
    on_bare > 1 && 2 * on_bare > baked.objects.len()
}

/// The `bare` cells that have a wall somewhere to each of their four sides.
fn count_fenced(bare: &FxHashSet<Cell>, baked: &BakedMap) -> usize {
    let mut rows = FxHashMap::default();
    let mut columns = FxHashMap::default();
    for cell in baked.walls.keys() {
        for (lines, line, at) in [(&mut rows, cell.y, cell.x), (&mut columns, cell.x, cell.y)] {
            let ends = lines.entry(line).or_insert(at..at);
            *ends = at.min(ends.start)..at.max(ends.end);
        }
    }
    let is_fenced = |cell: &&Cell| {
        let in_row = rows.get(&cell.y).is_some_and(|ends| ends.contains(&cell.x));
        in_row && (columns.get(&cell.x)).is_some_and(|ends| ends.contains(&cell.y))
    };
    bare.iter().filter(is_fenced).count()
}
