//! Reads one level of an LDtk project.

mod document;
mod fields;
mod layers;
mod tile_set;
mod unread;

use super::{check_side, parse_colour, parse_file, path_beside, shortened};
use crate::map::{Content, Layer, Map, Picture, PlacedPicture, PlacedTile, TileLook, TileSet};
use document::{Level, Project};
use driftlands_rules::Cell;
use image::math::Rect;
use nalgebra::Vector2;
use std::{collections::BTreeSet, path::Path};

pub fn read(path: &Path, text: &str, level_name: Option<&str>) -> Result<Map, String> {
    let mut dropped = BTreeSet::new();
    let project: Project = unread::parse(text, &mut dropped)?;
    let mut levels = project.levels;
    for world in project.worlds {
        levels.extend(world.levels);
    }
    let mut level = choose_level(levels, level_name)?;
    let mut level_file = None;
    if let Some(reference) = &level.external_rel_path {
        let file = path_beside(path, reference);
        level = parse_file(&file, |text| unread::parse(text, &mut dropped))
            .map_err(|cause| format!("its level {} cannot be read: {cause}", file.display()))?;
        level_file = Some(file);
    }

    let source_layers = level.layer_instances.as_deref().unwrap_or_default();
    let cell_size = cell_size(source_layers).unwrap_or(project.default_grid_size);
    if cell_size == 0 || source_layers.iter().any(|layer| layer.grid_size == 0) {
        return Err("its tiles have no size".into());
    }
    let columns = level.px_wid.div_ceil(cell_size);
    let rows = level.px_hei.div_ceil(cell_size);
    check_side(&format!("its level `{}`", level.identifier), columns, rows)?;
    let has_tiles = source_layers.iter().any(|layer| tile_count(layer) > 0);
    let mut values = source_layers.iter().flat_map(|layer| &layer.int_grid_csv);
    if !has_tiles && level.bg_rel_path.is_none() && values.all(|&value| value == 0) {
        return Err(format!("its level `{}` has no tiles", level.identifier));
    }

    let mut map = Map::new("LDtk", Vector2::repeat(cell_size as f32));
    map.size = Some(Vector2::new(columns, rows));
    map.is_masked = true;
    map.files.extend(level_file);
    map.dropped = dropped;
    if !level.neighbours.is_empty() || level.world_depth != 0 {
        let place = "the level's place in its world, and its neighbours there";
        map.dropped.insert(place.to_owned());
    }
    add_floor(&mut map, &level, columns, rows);
    add_background_picture(&mut map, &level, path);
    layers::add_all(&mut map, &level, &project.defs, path)?;
    Ok(map)
}

/// The level called `name`, in any letter case. With no name, there must be only one.
fn choose_level(mut levels: Vec<Level>, name: Option<&str>) -> Result<Level, String> {
    let is_wanted = |level: &Level| match name {
        Some(name) => level.identifier.eq_ignore_ascii_case(name),
        None => levels.len() == 1,
    };
    if let Some(index) = levels.iter().position(is_wanted) {
        return Ok(levels.swap_remove(index));
    }
    let names: Vec<&str> = levels
        .iter()
        .map(|level| level.identifier.as_str())
        .collect();
    let names = names.join(", ");
    Err(match name {
        _ if levels.is_empty() => "it has no levels".to_owned(),
        Some(name) => format!("it has no level `{name}`. Its levels are: {names}"),
        None => format!("it has several levels. Choose one with --level: {names}"),
    })
}

/// Each layer has a grid of its own. The land's is that of the layer with the most tiles.
fn cell_size(layers: &[document::Layer]) -> Option<u32> {
    let fullest = layers.iter().max_by_key(|layer| tile_count(layer))?;
    (tile_count(fullest) > 0).then_some(fullest.grid_size)
}

fn tile_count(layer: &document::Layer) -> usize {
    layer.grid_tiles.len() + layer.auto_layer_tiles.len()
}

/// A level is a room of its background colour, so all of it is floor, with or without tiles.
fn add_floor(map: &mut Map, level: &Level, columns: u32, rows: u32) {
    let colour = parse_colour(&level.background_colour).unwrap_or([0, 0, 0, u8::MAX]);
    map.tile_sets.push(TileSet {
        name: "Background".to_owned(),
        tile_size: Vector2::repeat(1),
        sheet: Some(Picture::Colour(colour)),
        fits_cell: true,
        ..TileSet::default()
    });
    let look = map.add_look(TileLook::plain(map.tile_sets.len() - 1, 0));
    let mut tiles = Vec::new();
    for y in 0..rows as i32 {
        for x in 0..columns as i32 {
            let cell = Cell::new(x, y);
            tiles.push(PlacedTile { cell, look });
        }
    }
    map.layers
        .push(Layer::new("Level floor", Content::AutoTiles(tiles)));
}

fn add_background_picture(map: &mut Map, level: &Level, project: &Path) {
    let Some(reference) = &level.bg_rel_path else {
        return;
    };
    // LDtk writes none if it could not load the picture when it saved.
    let Some(place) = &level.background_place else {
        let name = shortened(reference);
        let picture = format!("the background picture `{name}`, which has no place in the level");
        map.dropped.insert(picture);
        return;
    };
    let [x, y, width, height] = place.crop_rect.map(|pixels| pixels.round() as u32);
    let part = Rect {
        x,
        y,
        width,
        height,
    };
    let path = path_beside(project, reference);
    let mut offset = Vector2::zeros();
    let mut crop = None;
    let picture = if level.background_mode.as_deref() == Some("Repeat") {
        Picture::Repeated {
            path,
            part,
            origin: place.top_left_px.map(|pixels| pixels as i32),
            size: [level.px_wid, level.px_hei],
        }
    } else {
        offset = place.top_left_px.into();
        crop = Some(part);
        Picture::File {
            path,
            transparent: None,
        }
    };
    let picture = PlacedPicture {
        picture,
        crop,
        scale: place.scale.into(),
    };
    let mut layer = Layer::new("Background picture", Content::Picture(picture));
    layer.offset = offset;
    map.layers.push(layer);
}
