//! Tells an import which nodes of an island's prefab are its own, and what the others need.

use super::contents::Contents;
use crate::scaffold::{self, Ids};
use driftlands::loader::Loaded;
use driftlands::prefab::Layer;
use driftlands_project::layers::{GROUND, SOLID, STANDING_ROW, is_marker};
use fyrox::{
    core::{algebra::Vector2, uuid::Uuid},
    scene::tilemap::{
        TileDefinitionHandle,
        tileset::{TileSet, TileSetPageSource, TileSetPropertyValue},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A node is given by its index in the prefab's pool.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// The layers that an import writes, by name.
    pub imported_layers: BTreeMap<String, u32>,
    /// The name and the tile data's id of each other layer.
    pub own_layers: Vec<(String, Option<Uuid>)>,
    /// Every object, by id.
    pub objects: BTreeMap<String, u32>,
    /// The tiles of the imported atlas that the other layers show.
    pub tiles: Vec<UsedTile>,
    /// The side of one of those.
    pub tile_pixels: u32,
    /// All that the prefab needs, from the project's folder.
    pub files: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UsedTile {
    /// Its column and row in the atlas.
    pub place: [u32; 2],
    pub is_solid: bool,
    pub standing_row: u8,
    /// The places of the steps of its animation.
    pub frames: Vec<[u32; 2]>,
    pub frame_rate: f32,
}

/// `ids` are those of the import.
pub fn run(ids: Ids, contents: &Contents, loaded: &Loaded, layers: &[Layer]) -> Survey {
    let mut survey = Survey {
        files: contents
            .files
            .iter()
            .map(|file| file.path.clone())
            .collect(),
        ..Survey::default()
    };
    for node in loaded.objects() {
        survey.objects.insert(node.object.id, node.node.index());
    }

    let mut tile_set = None;
    let mut used = BTreeSet::new();
    for layer in layers {
        let name = &layer.name;
        let is_imported = name == GROUND
            || is_marker(name)
            || layer.data_id == Some(scaffold::tile_data_id(ids, name));
        if is_imported && !survey.imported_layers.contains_key(name) {
            survey
                .imported_layers
                .insert(name.clone(), layer.node.index());
            continue;
        }
        survey.own_layers.push((name.clone(), layer.data_id));
        if let Some(set) = &layer.tile_set
            && set.resource_uuid() == ids.of("tile set")
        {
            tile_set = Some(set);
            used.extend(layer.tiles().map(|(_, tile)| tile));
        }
    }
    if let Some(resource) = tile_set
        && let Some(set) = resource.state().data_ref()
    {
        add_tiles(&mut survey, set, used);
    }
    survey
}

fn add_tiles(survey: &mut Survey, set: &TileSet, used: BTreeSet<TileDefinitionHandle>) {
    if let Some(page) = set.get_page(Vector2::zeros())
        && let TileSetPageSource::Atlas(atlas) = &page.source
    {
        survey.tile_pixels = atlas.tile_size.x;
    }
    // An import writes each animation in the first row of a page of its own.
    let mut animations = BTreeMap::new();
    for page in set.pages.values() {
        if let TileSetPageSource::Animation(animation) = &page.source {
            let steps =
                (0..).map_while(|step| animation.tiles.get(&Vector2::new(step, 0)).copied());
            let steps = Vec::from_iter(steps);
            if let Some(&first) = steps.first().filter(|first| used.contains(first)) {
                animations.insert(first, (animation.frame_rate, steps));
            }
        }
    }
    let mut with_frames = used;
    with_frames.extend(animations.values().flat_map(|(_, steps)| steps));

    for handle in with_frames {
        let Some(mut tile) = used_tile(set, handle) else {
            continue;
        };
        if let Some((frame_rate, steps)) = animations.get(&handle) {
            tile.frame_rate = *frame_rate;
            tile.frames = steps.iter().copied().filter_map(place_of).collect();
        }
        survey.tiles.push(tile);
    }
}

fn used_tile(set: &TileSet, handle: TileDefinitionHandle) -> Option<UsedTile> {
    let data = set.get_tile_data(handle.into())?;
    let collider = set
        .collider_name_to_uuid(&SOLID.into())
        .and_then(|id| data.colliders.get(&id));
    let row = set
        .property_name_to_uuid(&STANDING_ROW.into())
        .and_then(|id| data.properties.get(&id));
    Some(UsedTile {
        place: place_of(handle)?,
        is_solid: collider.is_some_and(|collider| !collider.is_none()),
        standing_row: match row {
            Some(&TileSetPropertyValue::I32(row)) => u8::try_from(row).unwrap_or(0),
            _ => 0,
        },
        frames: Vec::new(),
        frame_rate: 0.0,
    })
}

/// The inverse of [`scaffold::tile_handle`].
fn place_of(handle: TileDefinitionHandle) -> Option<[u32; 2]> {
    if handle.page() != Vector2::zeros() {
        return None;
    }
    let tile = handle.tile();
    Some([tile.x.try_into().ok()?, (-1 - tile.y).try_into().ok()?])
}
