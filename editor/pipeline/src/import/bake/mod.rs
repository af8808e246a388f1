//! Turns a Tiled map's layers into layers of pieces, and collects its walls and markers.
//!
//! This file walks the tree of layers. All cells here are in Tiled's grid, with y down.

mod object_layer;
mod stamp;
mod tile_image;
mod tile_layer;

use super::{
    ImportOptions,
    pictures::PictureCache,
    pieces::{PieceId, Pieces, Tint},
    walls::{self, Wall},
};
use driftlands::{
    rules::Cell,
    tooling::{GROUND, TILE_PIXELS, is_marker},
};
use fyrox::core::algebra::{Matrix3, Vector2};
use image::imageops;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use tiled::{ImageLayer, Layer, LayerType, Map};

/// A shape blocks a cell if it reaches further in than this many land pixels.
const WALL_MARGIN_PIXELS: f32 = 8.0;

/// A map, cut into pieces.
pub struct BakedMap {
    pub pieces: Pieces,
    /// The layers that draw something, from back to front.
    pub layers: Vec<BakedLayer>,
    /// The cells that block a walker.
    pub walls: HashMap<Cell, Wall>,
    /// The pieces of the tiles that are walls.
    pub solid: HashSet<PieceId>,
    /// The cells of each marker layer, by its name.
    pub markers: BTreeMap<String, Vec<Cell>>,
    /// What the map has and a land cannot, each as a phrase such as "the background colour".
    pub dropped: BTreeSet<String>,
}

/// What one layer of the map draws.
pub struct BakedLayer {
    pub name: String,
    pub pieces: HashMap<Cell, PieceId>,
    /// The cells that have a tile, if it is a tile layer. Only these can become ground.
    pub tile_cells: Vec<Cell>,
}

impl BakedLayer {
    pub fn is_ground(&self) -> bool {
        self.name.eq_ignore_ascii_case(GROUND)
    }
}

/// Whether the layer `name` is drawn over the players.
pub fn is_canopy(name: &str) -> bool {
    name.starts_with("Canopy")
}

/// Bakes every layer of `map`. It fails if `options` name a tile or a layer that the map lacks.
pub fn bake(map: &Map, options: &ImportOptions, tile_pixels: u32) -> Result<BakedMap, String> {
    if let Some(name) = walls::unknown_name(map, &options.wall_tiles) {
        return Err(format!(
            "no tile has the id, class, terrain or property `{name}`"
        ));
    }
    let mut baker = Baker::new(map, options, tile_pixels);
    for layer in map.layers() {
        baker.bake_layer(layer, LayerStyle::PLAIN)?;
    }
    if map.background_color.is_some() {
        baker.note_dropped("the background colour".to_owned());
    }
    for name in &options.wall_layers {
        if !baker.wall_layers_seen.contains(&name.to_lowercase()) {
            return Err(format!("it has no layer `{name}`"));
        }
    }
    Ok(baker.baked)
}

/// A layer's settings, combined with those of the groups that it is in.
#[derive(Clone, Copy)]
struct LayerStyle {
    /// In map pixels.
    offset: Vector2<f32>,
    tint: Tint,
    /// A marker layer is never drawn, so it counts as hidden.
    visible: bool,
    is_wall: bool,
}

impl LayerStyle {
    /// What a layer that is in no group starts from.
    const PLAIN: Self = Self {
        offset: Vector2::new(0.0, 0.0),
        tint: [1.0; 4],
        visible: true,
        is_wall: false,
    };

    /// The style of `layer`, whose group has this style.
    fn of_child(self, layer: &Layer) -> Self {
        let colour = match layer.tint_color {
            Some(colour) => [colour.red, colour.green, colour.blue, colour.alpha],
            None => [255; 4],
        };
        let mut tint = self.tint;
        for (factor, channel) in tint.iter_mut().zip(colour) {
            *factor = *factor * f32::from(channel) / 255.0;
        }
        tint[3] *= layer.opacity;
        Self {
            offset: self.offset + Vector2::new(layer.offset_x, layer.offset_y),
            tint,
            visible: self.visible && layer.visible && !is_marker(&layer.name),
            is_wall: self.is_wall,
        }
    }
}

/// A bake in progress.
struct Baker<'a> {
    map: &'a Map,
    options: &'a ImportOptions,
    /// From map pixels to land pixels.
    map_to_land: Matrix3<f32>,
    pictures: PictureCache,
    /// The names of the wall layers so far, trimmed and in lower case.
    wall_layers_seen: HashSet<String>,
    baked: BakedMap,
}

impl<'a> Baker<'a> {
    fn new(map: &'a Map, options: &'a ImportOptions, tile_pixels: u32) -> Self {
        let scale = Vector2::new(
            TILE_PIXELS as f32 / map.tile_width as f32,
            TILE_PIXELS as f32 / map.tile_height as f32,
        );
        Self {
            map,
            options,
            map_to_land: Matrix3::new_nonuniform_scaling(&scale),
            pictures: PictureCache::default(),
            wall_layers_seen: HashSet::new(),
            baked: BakedMap {
                pieces: Pieces::new(tile_pixels),
                layers: Vec::new(),
                walls: HashMap::new(),
                solid: HashSet::new(),
                markers: BTreeMap::new(),
                dropped: BTreeSet::new(),
            },
        }
    }

    fn bake_layer(&mut self, layer: Layer, group_style: LayerStyle) -> Result<(), String> {
        let name = &layer.name;
        let mut style = group_style.of_child(&layer);
        if self.is_wall_layer(name) {
            style.is_wall = true;
            self.wall_layers_seen.insert(name.trim().to_lowercase());
        }
        if group_style.visible && !layer.visible && !style.is_wall && !is_marker(name) {
            self.note_dropped(format!("the hidden layer `{name}`"));
        }
        if layer.parallax_x != 1.0 || layer.parallax_y != 1.0 {
            self.note_dropped(format!("the parallax of `{name}`"));
        }
        if !matches!(layer.blend_mode.as_str(), "" | "normal") {
            self.note_dropped(format!("the blend mode of `{name}`"));
        }

        let mut output = BakedLayer {
            name: name.clone(),
            pieces: HashMap::new(),
            tile_cells: Vec::new(),
        };
        let occupied_cells = match layer.layer_type() {
            LayerType::Group(group) => {
                for child in group.layers() {
                    self.bake_layer(child, style)?;
                }
                return Ok(());
            }
            LayerType::Tiles(tiles) => {
                self.bake_tile_layer(&tiles, style, &mut output)?;
                output.tile_cells.clone()
            }
            LayerType::Objects(objects) => self.bake_object_layer(&objects, style, &mut output)?,
            LayerType::Image(image) => {
                self.bake_image_layer(&image, style, &mut output)?;
                Vec::new()
            }
        };

        if is_marker(name) {
            let markers = self.baked.markers.entry(name.clone()).or_default();
            markers.extend(occupied_cells);
        } else if style.is_wall {
            for cell in occupied_cells {
                self.baked.walls.insert(cell, Wall::Layer);
            }
        }
        if !output.pieces.is_empty() {
            self.baked.layers.push(output);
        }
        Ok(())
    }

    fn bake_image_layer(
        &mut self,
        layer: &ImageLayer,
        style: LayerStyle,
        output: &mut BakedLayer,
    ) -> Result<(), String> {
        let Some(image) = &layer.image else {
            return Ok(());
        };
        if !style.visible {
            return Ok(());
        }
        if layer.repeat_x || layer.repeat_y {
            self.note_dropped(format!("the repeats of `{}`", output.name));
        }
        let picture = self.pictures.get(image)?;
        let whole = imageops::crop_imm(&*picture, 0, 0, picture.width(), picture.height());
        let to_land = self.map_to_land * Matrix3::new_translation(&style.offset);
        for placed in self.baked.pieces.cut(&whole, &to_land, style.tint)? {
            output.pieces.insert(placed.cell, placed.piece);
        }
        Ok(())
    }

    fn is_wall_layer(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut from_options = self.options.wall_layers.iter();
        matches!(name.as_str(), "walls" | "collision")
            || from_options.any(|wall_layer| wall_layer.to_lowercase() == name.trim())
    }

    fn note_dropped(&mut self, feature: String) {
        self.baked.dropped.insert(feature);
    }
}
