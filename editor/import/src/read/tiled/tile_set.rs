//! Converts a Tiled tile set.

use super::{
    Reader, document,
    objects::{class_of, first_of, text_of},
    picture, xml,
};
use crate::{
    conventions,
    map::{Frame, Shape, TileInfo, TileSet},
    read::path_beside,
};
use image::math::Rect;
use nalgebra::Vector2;
use std::{collections::BTreeMap, mem, path::Path, rc::Rc};

impl Reader<'_> {
    /// Adds `set`, which `file` holds or refers to, and returns its index.
    pub(super) fn add_tile_set(
        &mut self,
        set: document::TileSet,
        file: &Path,
    ) -> Result<usize, String> {
        if set.source.is_empty() {
            return self.add_converted(set, file);
        }
        let path = path_beside(file, &set.source);
        if let Some(&index) = self.sets_by_file.get(&path) {
            return Ok(index);
        }
        let index = match self.read_file("tile set", &path, xml::tile_set) {
            Ok(set) => self.add_converted(set, &path)?,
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

    fn add_converted(
        &mut self,
        mut source: document::TileSet,
        file: &Path,
    ) -> Result<usize, String> {
        if source.fillmode == "preserve-aspect-fit" {
            self.note_dropped(format!(
                "the fill mode of `{}`, whose tiles stretch",
                source.name
            ));
        }
        if source.grid.orientation == "isometric" {
            self.note_dropped(format!(
                "the isometric grid of `{}`, so its tiles' shapes are not slanted",
                source.name
            ));
        }
        self.note_unused(&source.class, &source.properties, "tile sets");
        let index = self.map.tile_sets.len();
        let mut set = without_tiles(&source, file);
        let mut tiles = BTreeMap::new();
        for tile in mem::take(&mut source.tiles.0) {
            tiles.insert(tile.id, tile);
        }
        for (id, properties) in mem::take(&mut source.tileproperties) {
            if let Ok(id) = id.parse() {
                tiles.entry(id).or_default().properties = properties;
            }
        }
        for (id, tile) in tiles {
            self.note_paths(&tile.properties.0, file);
            let mut info = tile_info(&tile, &source.terrains, file);
            info.properties = self.properties(&info.class, &["tile"], &[&tile.properties])?;
            if let Some(shapes) = &tile.objectgroup {
                self.is_in_tile_set = true;
                let shapes = self.collision_shapes(shapes, file);
                self.is_in_tile_set = false;
                // That matters only if the map uses the set.
                match shapes {
                    Ok(shapes) => info.shapes = shapes,
                    Err(problem) => set.problem = Some(problem),
                }
            }
            set.tiles.insert(id, info);
            self.tile_properties
                .insert((index, id), Rc::new(tile.properties));
        }
        for wang_set in &source.wangsets {
            for tile in &wang_set.wangtiles {
                let terrains = main_terrains(wang_terrains(wang_set, tile));
                let info = set.tiles.entry(tile.tileid).or_default();
                info.terrains.extend(terrains);
            }
        }
        self.map.tile_sets.push(set);
        Ok(index)
    }

    /// The shapes of a tile that block. `file` holds the tile.
    fn collision_shapes(
        &mut self,
        layer: &document::Layer,
        file: &Path,
    ) -> Result<Vec<Shape>, String> {
        const OWNERS: &str = "tiles' shapes";
        self.note_unused(&layer.class, &layer.properties, OWNERS);
        let mut shapes = Vec::new();
        for own in &layer.objects {
            let template = self.template(file, &own.template)?;
            let inherited = &template.object;
            let name = first_of(&own.name, &inherited.name);
            let class = first_of(class_of(own), class_of(inherited));
            self.spend(name.len() + class.len())?;
            if let Some(text) = text_of(own, inherited) {
                self.unread.add("texts", text, OWNERS);
                continue;
            }
            if let Some(sensor) = [name, class]
                .into_iter()
                .find(|name| conventions::is_sensor(name))
            {
                self.unread.add("sensors", sensor, OWNERS);
                continue;
            }
            let properties = self.properties(
                class,
                &["object"],
                &[&inherited.properties, &own.properties],
            )?;
            if conventions::say_open(&properties) {
                let name = first_of(first_of(name, class), "unnamed");
                self.unread.add("sensors", name, OWNERS);
                continue;
            }
            if own.visible.or(inherited.visible) == Some(false) {
                let owners = "tiles' shapes, which block even if they are hidden";
                self.unread.add("field", "visible", owners);
            }
            if !conventions::class_blocks(name) {
                self.unread.add("names", name, OWNERS);
            }
            self.note_all_but_walls(class, &properties, OWNERS);
            let mut shape = self.shape(own, inherited)?;
            shape.position += Vector2::new(layer.offsetx, layer.offsety);
            shapes.push(shape);
        }
        Ok(shapes)
    }

    fn note_unused(&mut self, class: &str, properties: &document::Properties, owners: &str) {
        self.unread.add("classes", class, owners);
        for property in &properties.0 {
            self.unread.add("properties", &property.name, owners);
        }
    }
}

fn without_tiles(source: &document::TileSet, file: &Path) -> TileSet {
    let size = Vector2::new(source.imagewidth, source.imageheight);
    let sheet = picture(file, &source.image, &source.transparentcolor);
    // Tiled counts them from the picture, and `columns` may be left from another size of tile.
    let step = source.tilewidth.saturating_add(source.spacing).max(1);
    let width = size
        .x
        .saturating_sub(source.margin)
        .saturating_add(source.spacing);
    let columns = if size.x > 0 {
        width / step
    } else {
        source.columns
    };
    TileSet {
        name: source.name.clone(),
        tile_size: Vector2::new(source.tilewidth, source.tileheight),
        columns: (sheet.is_some() && columns > 0).then_some(columns),
        recorded_size: (size.min() > 0).then_some(size),
        sheet,
        margin: source.margin,
        spacing: source.spacing,
        offset: Vector2::new(source.tileoffset.x, source.tileoffset.y),
        fits_cell: source.tilerendersize == "grid",
        anchor: anchor(&source.objectalignment),
        ..TileSet::default()
    }
}

/// All but its properties and its shapes.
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
        class: first_of(&tile.kind, &tile.class).to_owned(),
        terrains: main_terrains(corners),
        picture: picture(file, &tile.image, &tile.transparentcolor),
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
