//! Converts the layers of an LDtk level: tiles, IntGrid values and entities.

use super::document::{self, Definitions, LayerDefinition};
use crate::{
    map::{
        Content, Flips, Layer, Map, Object, Outline, Picture, PlacedTile, Properties, Shape,
        TileLook, TileSet,
    },
    read::{MAX_PLACED_TILES, add_property, check_side, path_beside},
};
use driftlands_rules::{Cell, defs::Property, limits};
use fxhash::FxHashMap;
use image::math::Rect;
use nalgebra::Vector2;
use serde_json::{Value, json};
use std::path::Path;

/// A level whose layers are being read.
struct Reader<'a> {
    map: &'a mut Map,
    /// The index in the map of each tile set, by LDtk's id.
    sets: FxHashMap<i64, usize>,
    looks: FxHashMap<TileLook, u32>,
}

/// Adds `layers`, which are from front to back, to `map`. `project` is the project's file.
pub fn add_all(
    map: &mut Map,
    layers: &[document::Layer],
    definitions: &Definitions,
    project: &Path,
) -> Result<(), String> {
    let value_count: usize = layers.iter().map(|layer| layer.int_grid_csv.len()).sum();
    if value_count > MAX_PLACED_TILES {
        return Err(format!(
            "its IntGrids have more cells than the limit of {MAX_PLACED_TILES}"
        ));
    }
    let mut reader = Reader {
        map,
        sets: FxHashMap::default(),
        looks: FxHashMap::default(),
    };
    for set in &definitions.tilesets {
        reader.sets.insert(set.uid, reader.map.tile_sets.len());
        reader.map.tile_sets.push(tile_set(set, project));
    }
    for layer in layers.iter().rev() {
        let mut all = definitions.layers.iter();
        let Some(definition) = all.find(|definition| definition.uid == layer.layer_def_uid) else {
            return Err(format!("its layer `{}` has no definition", layer.name));
        };
        reader.add_layer(layer, definition)?;
    }
    Ok(())
}

/// The enum values that a tile is tagged with become properties of it.
fn tile_set(source: &document::TileSet, project: &Path) -> TileSet {
    let mut set = TileSet {
        name: source.identifier.clone(),
        tile_size: Vector2::repeat(source.tile_grid_size),
        sheet: source.rel_path.as_ref().map(|reference| Picture::File {
            path: path_beside(project, reference),
            transparent: None,
        }),
        margin: source.padding,
        spacing: source.spacing,
        ..TileSet::default()
    };
    for tag in &source.enum_tags {
        for &id in &tag.tile_ids {
            let properties = &mut set.tiles.entry(id).or_default().properties;
            properties.insert(tag.enum_value_id.clone(), Property::Boolean(true));
        }
    }
    set
}

impl Reader<'_> {
    /// An IntGrid with rules becomes two layers: its art, and its values.
    fn add_layer(
        &mut self,
        source: &document::Layer,
        definition: &LayerDefinition,
    ) -> Result<(), String> {
        let mut contents = Vec::new();
        if !source.auto_layer_tiles.is_empty() {
            let tiles = self.tiles(source, &source.auto_layer_tiles, [0.0; 2])?;
            contents.push(Content::AutoTiles(tiles));
        }
        if !source.grid_tiles.is_empty() {
            let pivot = [definition.tile_pivot_x, definition.tile_pivot_y];
            contents.push(Content::Tiles(self.tiles(
                source,
                &source.grid_tiles,
                pivot,
            )?));
        }
        if !source.int_grid_csv.is_empty() {
            contents.push(Content::Values(self.values(source, definition)?));
        }
        if !source.entity_instances.is_empty() {
            let entities = source.entity_instances.iter();
            contents.push(Content::Objects(
                entities.map(|entity| self.entity(entity, source)).collect(),
            ));
        }
        for content in contents {
            let mut layer = Layer::new(&source.name, content);
            layer.visible = source.visible.unwrap_or(true);
            layer.offset = Vector2::new(source.offset_x, source.offset_y);
            layer.tint[3] = source.opacity.unwrap_or(1.0);
            self.map.layers.push(layer);
        }
        Ok(())
    }

    /// `pivot` is where a tile that is not of the grid's size sits in its cell.
    fn tiles(
        &mut self,
        layer: &document::Layer,
        tiles: &[document::Tile],
        pivot: [f32; 2],
    ) -> Result<Vec<PlacedTile>, String> {
        let Some(&set) = layer.tile_set.and_then(|uid| self.sets.get(&uid)) else {
            return Err(format!(
                "its layer `{}` has tiles and no tile set",
                layer.name
            ));
        };
        if self.map.tile_sets[set].sheet.is_none() {
            let feature = format!(
                "the tiles of `{}`, whose picture is inside LDtk",
                layer.name
            );
            self.map.dropped.insert(feature);
            return Ok(Vec::new());
        }
        let side = self.map.tile_sets[set].tile_size.x;
        let spare = layer.grid_size as f32 - side as f32;
        let [shift_x, shift_y] = pivot.map(|part| (part * spare) as i64);

        let mut placed = Vec::new();
        for tile in tiles {
            // LDtk's own count of a sheet's columns includes one that is cut short.
            self.map.tile_sets[set]
                .tiles
                .entry(tile.id)
                .or_default()
                .crop = Some(Rect {
                x: tile.src[0],
                y: tile.src[1],
                width: side,
                height: side,
            });
            let look = TileLook {
                flips: Flips {
                    diagonal: false,
                    horizontal: tile.flips & 1 != 0,
                    vertical: tile.flips & 2 != 0,
                },
                alpha: (tile.alpha.unwrap_or(1.0) * 255.0).round() as u8,
                ..TileLook::plain(set, tile.id)
            };
            let [x, y] = tile.px.map(i64::from);
            let corner = [x.saturating_add(shift_x), y.saturating_add(shift_y)];
            placed.push(self.place(look, corner, layer)?);
        }
        Ok(placed)
    }

    /// Each value is a tile with no picture, whose class is the value's name.
    fn values(
        &mut self,
        layer: &document::Layer,
        definition: &LayerDefinition,
    ) -> Result<Vec<PlacedTile>, String> {
        let what = format!("its layer `{}`", layer.name);
        // A grid may be finer than the land's.
        let per_cell = (self.map.cell_size.x as u32).div_ceil(layer.grid_size);
        check_side(
            &what,
            layer.columns.div_ceil(per_cell),
            layer.rows.div_ceil(per_cell),
        )?;
        let expected = u64::from(layer.columns) * u64::from(layer.rows);
        if layer.int_grid_csv.len() as u64 != expected {
            return Err(format!(
                "{what} has {} values, and its size needs {expected}",
                layer.int_grid_csv.len()
            ));
        }

        let set = self.map.tile_sets.len();
        self.map.tile_sets.push(value_set(layer, definition));
        let mut placed = Vec::new();
        for (index, &value) in (0_u32..).zip(&layer.int_grid_csv) {
            if value != 0 {
                let corner = [index % layer.columns, index / layer.columns]
                    .map(|cells| i64::from(cells) * i64::from(layer.grid_size));
                placed.push(self.place(TileLook::plain(set, value), corner, layer)?);
            }
        }
        Ok(placed)
    }

    /// Puts `look` with its top left corner at `corner`, in pixels.
    fn place(
        &mut self,
        mut look: TileLook,
        corner: [i64; 2],
        layer: &document::Layer,
    ) -> Result<PlacedTile, String> {
        let side = self.map.cell_size.x as i64;
        let [x, y] = corner.map(|pixels| pixels.div_euclid(side));
        if x.unsigned_abs().max(y.unsigned_abs()) > limits::COORDINATE as u64 {
            return Err(format!(
                "its layer `{}` has a tile far outside the level",
                layer.name
            ));
        }
        look.top_left = Some(corner.map(|pixels| pixels.rem_euclid(side) as i32));
        let index = self
            .looks
            .entry(look)
            .or_insert_with(|| self.map.add_look(look));
        Ok(PlacedTile {
            cell: Cell::new(x as i32, y as i32),
            look: *index,
        })
    }

    fn entity(&self, entity: &document::Entity, layer: &document::Layer) -> Object {
        let mut properties = Properties::new();
        for field in &entity.field_instances {
            let value = self.with_land_cells(&field.value, layer);
            add_property(&mut properties, &field.name, &value);
        }
        let size = Vector2::new(entity.width, entity.height);
        Object {
            key: entity
                .iid
                .clone()
                .unwrap_or_else(|| format!("{} {:?}", entity.class, entity.px)),
            name: String::new(),
            class: entity.class.clone(),
            properties,
            shape: Shape {
                position: Vector2::from(entity.px)
                    - size.component_mul(&Vector2::from(entity.pivot)),
                size,
                rotation: 0.0,
                outline: Outline::Rectangle,
            },
            tile: None,
            visible: true,
            opacity: 1.0,
        }
    }

    /// `value`, with each point in it as the `x` and `y` of a cell of the land.
    fn with_land_cells(&self, value: &Value, layer: &document::Layer) -> Value {
        if let Value::Array(items) = value {
            return items
                .iter()
                .map(|item| self.with_land_cells(item, layer))
                .collect();
        }
        let (Some(column), Some(row)) = (value["cx"].as_f64(), value["cy"].as_f64()) else {
            return value.clone();
        };
        let scale = f64::from(layer.grid_size) / f64::from(self.map.cell_size.x);
        let [x, y] = [column, row].map(|at| ((at + 0.5) * scale).floor());
        json!({ "x": x, "y": -1.0 - y })
    }
}

/// The values of an IntGrid as a tile set. A value's group counts as its terrain.
fn value_set(layer: &document::Layer, definition: &LayerDefinition) -> TileSet {
    let mut set = TileSet {
        name: layer.name.clone(),
        tile_size: Vector2::repeat(layer.grid_size),
        ..TileSet::default()
    };
    for value in &definition.int_grid_values {
        let info = set.tiles.entry(value.value).or_default();
        info.class = value.identifier.clone().unwrap_or_default();
        for group in &definition.int_grid_values_groups {
            if group.uid == value.group_uid {
                info.terrains.extend(group.identifier.clone());
            }
        }
    }
    set
}
