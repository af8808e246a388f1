//! Converts a Tiled tile set.

use super::{Reader, document, objects::shape, picture, properties, xml};
use crate::{
    conventions,
    map::{Frame, TileInfo, TileSet},
    read::path_beside,
};
use image::math::Rect;
use nalgebra::Vector2;
use std::path::Path;

impl Reader<'_> {
    /// Adds `set`, which `file` holds or refers to, and returns its index.
    pub(super) fn add_tile_set(
        &mut self,
        set: document::TileSet,
        file: &Path,
    ) -> Result<usize, String> {
        if set.source.is_empty() {
            return Ok(self.add_converted(set, file));
        }
        let path = path_beside(file, &set.source);
        if let Some(&index) = self.sets_by_file.get(&path) {
            return Ok(index);
        }
        let index = match self.read_file("tile set", &path, xml::tile_set) {
            Ok(set) => self.add_converted(set, &path),
            Err(problem) => {
                self.map.tile_sets.push(TileSet {
                    problem: Some(problem),
                    ..TileSet::default()
                });
                self.map.tile_sets.len() - 1
            }
        };
        self.sets_by_file.insert(path, index);
        Ok(index)
    }

    fn add_converted(&mut self, set: document::TileSet, file: &Path) -> usize {
        if set.fillmode == "preserve-aspect-fit" {
            self.note_dropped(format!(
                "the fill mode of `{}`, whose tiles stretch",
                set.name
            ));
        }
        self.map.tile_sets.push(convert(set, file));
        self.map.tile_sets.len() - 1
    }
}

fn convert(source: document::TileSet, file: &Path) -> TileSet {
    let mut set = TileSet {
        name: source.name,
        tile_size: Vector2::new(source.tilewidth, source.tileheight),
        sheet: picture(file, &source.image, &source.transparentcolor),
        margin: source.margin,
        spacing: source.spacing,
        offset: Vector2::new(source.tileoffset.x, source.tileoffset.y),
        fits_cell: source.tilerendersize == "grid",
        anchor: anchor(&source.objectalignment),
        ..TileSet::default()
    };
    match &source.tiles {
        document::Tiles::List(tiles) => {
            for tile in tiles {
                set.tiles
                    .insert(tile.id, tile_info(tile, &source.terrains, file));
            }
        }
        document::Tiles::ById(tiles) => {
            for (id, tile) in tiles {
                if let Ok(id) = id.parse() {
                    set.tiles
                        .insert(id, tile_info(tile, &source.terrains, file));
                }
            }
        }
    }
    for (id, values) in &source.tileproperties {
        if let Ok(id) = id.parse() {
            set.tiles.entry(id).or_default().properties = properties::convert(values);
        }
    }
    for wang_set in &source.wangsets {
        for tile in &wang_set.wangtiles {
            let terrains = main_terrains(wang_terrains(wang_set, tile));
            set.tiles
                .entry(tile.tileid)
                .or_default()
                .terrains
                .extend(terrains);
        }
    }
    set
}

fn tile_info(tile: &document::Tile, terrains: &[document::Named], file: &Path) -> TileInfo {
    let mut corners = Vec::new();
    for &index in tile.terrain.iter().take(4) {
        if let Ok(index) = usize::try_from(index)
            && let Some(terrain) = terrains.get(index)
        {
            corners.push(terrain.name.as_str());
        }
    }
    let mut info = TileInfo {
        class: format!("{}{}", tile.kind, tile.class),
        properties: properties::convert(&tile.properties),
        terrains: main_terrains(corners),
        picture: picture(file, &tile.image, ""),
        ..TileInfo::default()
    };
    if tile.width > 0 && tile.height > 0 {
        info.crop = Some(Rect {
            x: tile.x,
            y: tile.y,
            width: tile.width,
            height: tile.height,
        });
    }
    if let Some(shapes) = &tile.objectgroup {
        for object in &shapes.objects {
            if ![&object.name, &object.kind, &object.class]
                .into_iter()
                .any(|name| conventions::is_sensor(name))
            {
                info.shapes.push(shape(object));
            }
        }
    }
    for frame in &tile.animation {
        info.frames.push(Frame {
            tile: frame.tileid,
            duration_ms: frame.duration,
        });
    }
    info
}

/// The terrain of each edge and corner of `tile` that has one.
fn wang_terrains<'a>(set: &'a document::WangSet, tile: &document::WangTile) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (place, &number) in tile.wangid.iter().take(8).enumerate() {
        let colours = if !set.colors.is_empty() {
            &set.colors
        } else if place % 2 == 0 {
            &set.edgecolors
        } else {
            &set.cornercolors
        };
        if let Some(index) = number.checked_sub(1)
            && let Some(colour) = colours.get(index as usize)
        {
            names.push(colour.name.as_str());
        }
    }
    names
}

/// The names that make up half of `parts` or more.
fn main_terrains(parts: Vec<&str>) -> Vec<String> {
    let mut names = Vec::new();
    for part in &parts {
        let count = parts.iter().filter(|other| *other == part).count();
        let name = (*part).to_owned();
        if 2 * count >= parts.len() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn anchor(alignment: &str) -> Vector2<f32> {
    let x = match alignment {
        "top" | "center" | "bottom" => 0.5,
        "topright" | "right" | "bottomright" => 1.0,
        _ => 0.0,
    };
    let y = match alignment {
        "topleft" | "top" | "topright" => 0.0,
        "left" | "center" | "right" => 0.5,
        _ => 1.0,
    };
    Vector2::new(x, y)
}
