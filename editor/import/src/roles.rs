//! Decides what each layer of a map is for: by the user's flags, or else by its name.

use crate::{
    background, conventions,
    map::{Content, Layer, Map, TileLook, looks_in},
    notes::{Notes, quoted},
    request::Request,
    walls,
};
use driftlands_project::layers::{DOCKS, is_marker};
use std::collections::HashSet;

/// A layer called `Collision` with more different tiles than this is art, and not marks.
const MAX_MARK_TILES: usize = 4;
/// A land has at most four docks of three cells.
const MAX_DOCK_CELLS: usize = 12;

/// What `--layer NAME=ROLE` takes as a role.
pub const ROLES: [&str; 7] = [
    "floor", "scenery", "overhead", "walls", "marks", "objects", "skip",
];

/// What an import took one of the map's layers for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerRole {
    /// The layer's name in the map.
    pub name: String,
    /// One of [`ROLES`], or else `object layer`, `values` or `markers`.
    pub role: &'static str,
}

/// What of a layer blocks a walker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    Nothing,
    /// The tiles and objects that say so of themselves.
    Some,
    All,
}

#[derive(Clone)]
pub struct Role {
    pub is_drawn: bool,
    pub is_overhead: bool,
    pub blocks: Blocks,
    /// Whether the user has said that it can be walked on, or that it cannot.
    pub is_floor: Option<bool>,
    /// Whether its objects become the land's.
    pub has_objects: bool,
    /// Whether the user has said that they do even if they have no class, name or property.
    pub is_of_objects: bool,
    /// The marker layer that its cells go to.
    pub marker: Option<String>,
}

impl Role {
    const SKIPPED: Self = Self {
        is_drawn: false,
        is_overhead: false,
        blocks: Blocks::Nothing,
        is_floor: Some(false),
        has_objects: false,
        is_of_objects: false,
        marker: None,
    };
    pub const PLAIN: Self = Self {
        is_drawn: true,
        is_overhead: false,
        blocks: Blocks::Some,
        is_floor: None,
        has_objects: true,
        is_of_objects: false,
        marker: None,
    };

    /// The role that `--layer NAME=ROLE` calls `name`.
    fn named(name: &str) -> Result<Self, String> {
        let mut role = Self::PLAIN;
        match name.to_lowercase().as_str() {
            "floor" => role.is_floor = Some(true),
            "scenery" => role.is_floor = Some(false),
            "overhead" => {
                role.is_overhead = true;
                role.blocks = Blocks::Nothing;
            }
            "walls" => role.blocks = Blocks::All,
            "marks" => {
                role.blocks = Blocks::All;
                role.is_drawn = false;
            }
            "objects" => role.is_of_objects = true,
            "skip" => role = Self::SKIPPED,
            _ => {
                return Err(format!(
                    "`{name}` is no role. Give --layer NAME=ROLE, with floor, scenery, overhead, walls, marks, objects or skip"
                ));
            }
        }
        Ok(role)
    }
}

/// The role of each layer of `map`. It fails if `options` name a layer that the map lacks.
pub fn choose(map: &Map, request: &Request, notes: &mut Notes) -> Result<Vec<Role>, String> {
    let options = request.options;
    let mut given = Vec::new();
    for entry in &options.layers {
        let (name, role) = entry.rsplit_once('=').unwrap_or((entry, ""));
        check_exists(map, name)?;
        given.push((name, Role::named(role.trim())?));
    }
    for name in &options.wall_layers {
        check_exists(map, name)?;
    }

    let mut roles = Vec::new();
    let mut inferred = Vec::new();
    for layer in &map.layers {
        let mut role = match given.iter().rfind(|(name, _)| is_called(layer, name)) {
            Some((_, role)) => role.clone(),
            // What it is for shows only once the rest is baked.
            None if background::is_layer(layer) => Role::SKIPPED,
            None => {
                let is_wall = options
                    .wall_layers
                    .iter()
                    .any(|name| is_called(layer, name));
                let mut role = infer(map, layer, is_wall);
                if !role.has_objects && has_imported_objects(layer, request) {
                    notes.add(format!(
                        "Kept the hidden layer `{}`, since saves may know its objects. --layer NAME=skip drops it.",
                        layer.name
                    ));
                    role.has_objects = true;
                    role.blocks = Blocks::Some;
                }
                inferred.push((layer, role.clone()));
                role
            }
        };
        match layer.content {
            Content::Values(_) => {
                role.is_drawn = false;
                // Such a role can only be meant to open it.
                if role.is_floor.is_some() {
                    role.blocks = Blocks::Nothing;
                }
            }
            // Rules also draw on cells that have no value, such as a wall's shadow.
            Content::AutoTiles(_) if role.blocks == Blocks::All && has_values(map, &layer.name) => {
                role.blocks = Blocks::Some;
            }
            _ => {}
        }
        roles.push(role);
    }
    note_inferred(&inferred, notes);
    Ok(roles)
}

fn infer(map: &Map, layer: &Layer, is_named_wall: bool) -> Role {
    if let Some(marker) = layer.names().find(|name| is_marker(name))
        && !is_art_of_docks(layer, marker)
    {
        return Role {
            marker: Some(marker.to_owned()),
            has_objects: true,
            ..Role::SKIPPED
        };
    }
    // Some engines want a property on the layer before they read those of its tiles.
    let has_own_walls = has_tiles_that_block(map, layer);
    let says_it_blocks = conventions::layer_blocks(&layer.name)
        || (layer.names().any(conventions::layer_blocks) && !conventions::is_floor(&layer.name))
        || conventions::class_blocks(&layer.class)
        || (layer.is_said_to_block && !has_own_walls);
    let is_from_values = matches!(layer.content, Content::AutoTiles(_) | Content::Values(_));
    let is_wall = is_named_wall || (says_it_blocks && !is_from_values);
    let is_meta = layer.names().any(conventions::is_only_collision);
    let is_marks = (is_wall || is_meta) && !is_from_values && holds_marks(map, layer);
    // To some, the foreground is what a player bumps into.
    let is_main_layer = has_own_walls && conventions::words(&layer.name) == ["foreground"];
    let is_overhead = layer.names().any(conventions::is_overhead) && !is_main_layer;
    // A hidden layer is often an old draft. Walls and values are hidden to see past them.
    let is_in_use = layer.visible || is_meta || matches!(layer.content, Content::Values(_));

    let blocks = if is_wall {
        Blocks::All
    } else if is_in_use && !is_overhead {
        Blocks::Some
    } else {
        Blocks::Nothing
    };
    Role {
        is_drawn: layer.visible && !is_marks,
        is_overhead,
        blocks,
        has_objects: is_in_use || is_wall,
        ..Role::PLAIN
    }
}

/// Whether the island has an object of `layer` from the last import.
fn has_imported_objects(layer: &Layer, request: &Request) -> bool {
    let (Content::Objects(objects), Some(previous)) = (&layer.content, &request.previous) else {
        return false;
    };
    let mut keys = objects.iter().map(|object| &object.key);
    keys.any(|key| previous.object_ids.contains_key(key))
}

/// The role of each name among the layers. `floor_layers` are the indices of those that are walked on.
pub fn list(map: &Map, roles: &[Role], floor_layers: &[usize]) -> Vec<LayerRole> {
    let mut listed = Vec::new();
    let mut seen = HashSet::new();
    for (index, (layer, role)) in map.layers.iter().zip(roles).enumerate() {
        let role = match layer.content {
            _ if role.marker.is_some() => "markers",
            _ if !role.has_objects => "skip",
            _ if role.blocks == Blocks::All && role.is_drawn => "walls",
            _ if role.blocks == Blocks::All => "marks",
            _ if role.is_overhead => "overhead",
            _ if role.is_of_objects => "objects",
            _ if role.is_floor == Some(true) || floor_layers.contains(&index) => "floor",
            _ if role.is_floor == Some(false) => "scenery",
            Content::Objects(_) => "object layer",
            Content::Values(_) => "values",
            _ if role.is_drawn => "scenery",
            _ => "marks",
        };
        if seen.insert(layer.name.trim().to_lowercase()) {
            let name = layer.name.clone();
            listed.push(LayerRole { name, role });
        }
    }
    listed
}

fn is_art_of_docks(layer: &Layer, marker: &str) -> bool {
    let is_large = matches!(&layer.content, Content::Tiles(tiles) if tiles.len() > MAX_DOCK_CELLS);
    marker == DOCKS && layer.visible && is_large
}

fn has_tiles_that_block(map: &Map, layer: &Layer) -> bool {
    let Content::Tiles(tiles) = &layer.content else {
        return false;
    };
    looks_in(tiles).into_iter().any(|index| {
        let look = &map.looks[index as usize];
        let info = map.tile_sets[look.set].tiles.get(&look.id);
        info.is_some_and(|info| !info.shapes.is_empty() || walls::inferred(info).is_some())
    })
}

/// Whether a layer that blocks only marks where, and is no part of the picture.
fn holds_marks(map: &Map, layer: &Layer) -> bool {
    let mut tiles = HashSet::new();
    let mut add = |look: &TileLook| tiles.insert((look.set, look.id));
    match &layer.content {
        Content::Tiles(placed) => {
            for index in looks_in(placed) {
                add(&map.looks[index as usize]);
            }
        }
        Content::Objects(objects) => {
            for look in objects.iter().filter_map(|object| object.tile.as_ref()) {
                add(look);
            }
        }
        _ => {}
    }
    let is_mark = |&(set, _): &(usize, u32)| conventions::is_set_of_marks(&map.tile_sets[set].name);
    let is_plainly_named = layer.names().any(conventions::is_only_collision);
    (!tiles.is_empty() && tiles.iter().all(is_mark))
        || (is_plainly_named && tiles.len() <= MAX_MARK_TILES)
}

fn has_values(map: &Map, name: &str) -> bool {
    let mut layers = map.layers.iter();
    layers.any(|layer| layer.name == name && matches!(layer.content, Content::Values(_)))
}

fn is_called(layer: &Layer, name: &str) -> bool {
    let name = name.trim().to_lowercase();
    layer.names().any(|own| own.trim().to_lowercase() == name)
}

fn check_exists(map: &Map, name: &str) -> Result<(), String> {
    if map.layers.iter().any(|layer| is_called(layer, name)) {
        return Ok(());
    }
    let names = quoted(map.layers.iter().flat_map(Layer::names));
    Err(format!(
        "it has no layer `{}`. Its layers are {names}. If that flag is remembered from the last import, a blank one clears it",
        name.trim()
    ))
}

fn note_inferred(layers: &[(&Layer, Role)], notes: &mut Notes) {
    let mut walls = Vec::new();
    let mut marks = Vec::new();
    let mut overhead = Vec::new();
    for (layer, role) in layers {
        let name = layer.name.as_str();
        let is_picture = !matches!(layer.content, Content::Objects(_) | Content::Values(_));
        if role.blocks == Blocks::All {
            walls.push(name);
        }
        if role.is_overhead && role.is_drawn {
            overhead.push(name);
        }
        if !role.has_objects {
            notes.add(format!(
                "Dropped the hidden layer `{name}`. --layer NAME=scenery brings it in."
            ));
        } else if is_picture && layer.visible && !role.is_drawn && role.marker.is_none() {
            marks.push(name);
        }
    }
    notes.inferred(
        "Walls, as whole layers",
        walls,
        "--layer NAME=floor opens one",
    );
    notes.inferred(
        "Not drawn, as they only mark walls",
        marks,
        "--layer NAME=walls draws one",
    );
    notes.inferred(
        "Drawn over the players",
        overhead,
        "--layer NAME=scenery lowers one",
    );
}
