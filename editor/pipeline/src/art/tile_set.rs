//! Edits a tile set's file to suit its picture and its terrains, and leaves all else in it alone.

use super::{
    Art,
    record::{Record, drawn_tiles},
};
use crate::{
    formats::{
        scene::Scene,
        visitor_tree::{ITEM, Part, stable_scene},
    },
    scaffold::Ids,
    terrains::tile_handle,
};
use driftlands_project::layers::{SOLID, STANDING_ROW};
use driftlands_terrain::{Terrains, Tile};
use fyrox::core::uuid::Uuid;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

const SET: [&str; 2] = ["__ROOT__", "TileSet"];

/// What a `terrain.json` says of a tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Marks {
    is_solid: bool,
    standing_row: Option<u8>,
}

/// The tile set `bytes`, whose id is `id`, as it must be for `art`. It is `None` if it is so already.
///
/// Only what has changed since `last` is written, so edits by hand are kept. With no such record, a
/// tile counts as new if it has no collider or property, and is not `painted`.
pub fn follow(
    bytes: &[u8],
    id: Uuid,
    art: &Art,
    last: Option<(&Record, &Terrains)>,
    painted: &HashSet<Tile>,
) -> Result<Option<Vec<u8>>, String> {
    let mut file = Scene::read(bytes, None)?;
    let set = file.rest.at_mut(&SET).ok_or("it is no tile set")?;
    let layers = MarkLayers::of(set, Ids(id));
    let list = sheet_tiles(set).ok_or("its page at (0, 0) is no atlas")?;
    let before = list.children.clone();
    let by_key = |tile: &Part| (tile.map_key().unwrap_or_default(), tile.clone());
    let mut tiles: BTreeMap<String, Part> = before.iter().map(by_key).collect();

    let terrains = &art.terrains;
    let marks = marks_of(terrains);
    let old_marks = last.map(|(_, old)| marks_of(old));
    let mut needed = BTreeSet::from_iter(terrains.listed_tiles());
    for tile in drawn_tiles(art) {
        // One that was drawn before and is not in the set was taken out by hand.
        let was_drawn = last.is_some_and(|(record, old)| {
            let (column, row) = (tile % terrains.columns, tile / terrains.columns);
            let old_tile = u32::from(row) * u32::from(old.columns) + u32::from(column);
            column < old.columns && Tile::try_from(old_tile).is_ok_and(|it| record.was_drawn(it))
        });
        if !was_drawn {
            needed.insert(tile);
        }
    }
    let mut added = HashSet::new();
    for tile in needed {
        let key = key_of(terrains, tile);
        if !tiles.contains_key(&key) {
            tiles.insert(key.clone(), plain_tile(&key));
            added.insert(key);
        }
    }

    let painted = HashSet::<String>::from_iter(painted.iter().map(|&it| key_of(terrains, it)));
    for (key, tile) in &mut tiles {
        let wanted = marks.get(key).copied().unwrap_or_default();
        let had = match &old_marks {
            _ if added.contains(key) => Marks::default(),
            Some(old_marks) => old_marks.get(key).copied().unwrap_or_default(),
            None if *tile == plain_tile(key) && !painted.contains(key) => Marks::default(),
            None => wanted,
        };
        layers.change(tile, had, wanted);
    }

    let after = Vec::from_iter(tiles.into_values());
    if after == before {
        return Ok(None);
    }
    list.set_items(after);
    layers.add_to(set);
    let text = stable_scene(Some(bytes), file.to_text().as_bytes());
    text.map(Some).map_err(|damage| damage.to_string())
}

/// The ids of the collider layer `solid` and of the property `standing_row`.
struct MarkLayers {
    solid: String,
    standing_row: String,
}

impl MarkLayers {
    fn of(set: &Part, ids: Ids) -> Self {
        let id = |list: &str, name: &str| {
            let layers = set.at(&[list]).into_iter().flat_map(|it| &it.children);
            let mut named = layers.filter(|layer| layer.text("Name") == Some(name));
            let found = named.find_map(|layer| layer.field("Uuid"));
            found.map_or_else(|| format!("uuid:{}", ids.of(name)), String::from)
        };
        Self {
            solid: id("Colliders", SOLID),
            standing_row: id("Properties", STANDING_ROW),
        }
    }

    /// Gives `set` those that it lacks.
    fn add_to(&self, set: &mut Part) {
        let colour = colour([255, 80, 60]);
        let property = vec![
            Part::new("PropType", &[("Id", "u32:0")]),
            Part::new("NamedValues", &[("Length", "u32:0")]),
        ];
        for (list, id, name, children) in [
            ("Colliders", &self.solid, SOLID, vec![colour]),
            ("Properties", &self.standing_row, STANDING_ROW, property),
        ] {
            let Some(list) = set.at_mut(&[list]) else {
                continue;
            };
            let mut layers = list.children.clone();
            if layers.iter().all(|layer| layer.field("Uuid") != Some(id)) {
                let mut layer =
                    Part::new(ITEM, &[("Uuid", id), ("Name", &format!("str:\"{name}\""))]);
                layer.children = children;
                layers.push(layer);
                list.set_items(layers);
            }
        }
    }

    fn change(&self, tile: &mut Part, had: Marks, wanted: Marks) {
        if had.is_solid != wanted.is_solid {
            // Variant 1 of a collider is the whole tile.
            let rectangle = Part::new("Value", &[("Id", "u32:1")]);
            let collider = wanted.is_solid.then_some(rectangle);
            set_entry(tile, "Colliders", &self.solid, collider);
        }
        if had.standing_row != wanted.standing_row {
            let number = |row| Part::new("Value", &[("Id", "u32:0"), ("0", &format!("i32:{row}"))]);
            let row = wanted.standing_row.map(number);
            set_entry(tile, "Properties", &self.standing_row, row);
        }
    }
}

/// Sets or removes the entry `key` of the tile's map `name`.
fn set_entry(tile: &mut Part, name: &str, key: &str, value: Option<Part>) {
    let Some(map) = tile.at_mut(&["Value", name]) else {
        return;
    };
    let mut entries = map.children.clone();
    entries.retain(|entry| entry.field("Key") != Some(key));
    if let Some(value) = value {
        let mut entry = Part::new(ITEM, &[("Key", key)]);
        entry.children.push(value);
        entries.push(entry);
    }
    entries.sort_by_key(Part::map_key);
    map.set_items(entries);
}

fn sheet_tiles(set: &mut Part) -> Option<&mut Part> {
    let mut pages = set.at_mut(&["Pages"])?.children.iter_mut();
    let page = pages.find(|page| page.field("Key") == Some("vec2i32:0; 0"))?;
    let source = page.at_mut(&["Value", "Source"])?;
    // Variant 0 of a page's source is an atlas.
    let is_atlas = source.field("Id") == Some("u32:0");
    source.at_mut(&["0", "Tiles"]).filter(|_| is_atlas)
}

/// By the tile's key in the file.
fn marks_of(terrains: &Terrains) -> HashMap<String, Marks> {
    let mut marks: HashMap<String, Marks> = HashMap::new();
    for tile in terrains.solid_tiles() {
        marks.entry(key_of(terrains, tile)).or_default().is_solid = true;
    }
    for (tile, row) in terrains.standing_tiles() {
        marks
            .entry(key_of(terrains, tile))
            .or_default()
            .standing_row = Some(row);
    }
    marks
}

fn key_of(terrains: &Terrains, tile: Tile) -> String {
    let place = tile_handle(terrains, tile).tile;
    format!("vec2i32:{}; {}", place.x, place.y)
}

fn plain_tile(key: &str) -> Part {
    let mut data = Part::new("Value", &[]);
    data.children = vec![
        Part::new("Colliders", &[("Count", "u32:0")]),
        colour([255; 3]),
        Part::new("Properties", &[("Count", "u32:0")]),
    ];
    let mut tile = Part::new(ITEM, &[("Key", key)]);
    tile.children.push(data);
    tile
}

fn colour(rgb: [u8; 3]) -> Part {
    let [r, g, b] = rgb.map(|channel| format!("u8:{channel}"));
    Part::new("Color", &[("R", &r), ("G", &g), ("B", &b), ("A", "u8:255")])
}
