//! Converts the layers of an LDtk level: tiles, IntGrid values and entities.

use super::{
    document::{self, Definitions, LayerDefinition, Level},
    fields::{Fields, PointGrid},
    tile_count, tile_set,
};
use crate::{
    map::{
        Content, Flips, Layer, Map, Object, Outline, Picture, PlacedTile, Shape, TileLook, TileSet,
    },
    notes::quoted,
    read::{MAX_PLACED_TILES, check_layer_count, check_side, parse_colour, shortened},
};
use driftlands_rules::{Cell, limits};
use fxhash::FxHashMap;
use image::math::Rect;
use nalgebra::Vector2;
use std::path::Path;

const MAX_DEFINED_VALUES: usize = 65_536;

/// A level whose layers are being read.
struct Reader<'a> {
    map: &'a mut Map,
    fields: Fields<'a>,
    /// The index in the map of each tile set, by LDtk's id.
    sets: FxHashMap<i64, usize>,
    looks: FxHashMap<TileLook, u32>,
    /// Whether the level has no art, so that only the colours of its values show its walls.
    is_bare: bool,
}

/// Adds the layers and the fields of `level` to `map`. `project` is the project's file.
pub fn add_all(
    map: &mut Map,
    level: &Level,
    definitions: &Definitions,
    project: &Path,
) -> Result<(), String> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    check_layer_count(layers.len())?;
    let value_count: usize = layers.iter().map(|layer| layer.int_grid_csv.len()).sum();
    if value_count > MAX_PLACED_TILES {
        return Err(format!(
            "its IntGrids have more cells than the limit of {MAX_PLACED_TILES}"
        ));
    }
    let mut reader = Reader {
        map,
        fields: Fields::new(definitions)?,
        sets: FxHashMap::default(),
        looks: FxHashMap::default(),
        is_bare: level.bg_rel_path.is_none() && layers.iter().all(|layer| tile_count(layer) == 0),
    };
    for set in &definitions.tilesets {
        reader.sets.insert(set.uid, reader.map.tile_sets.len());
        reader.map.tile_sets.push(tile_set::convert(set, project));
    }
    // Each layer gets a copy of the values of its definition.
    let mut defined_values = 0;
    for layer in layers.iter().rev() {
        let mut all = definitions.layers.iter();
        let Some(definition) = all.find(|definition| definition.uid == layer.layer_def_uid) else {
            return Err(format!("its layer `{}` has no definition", layer.name));
        };
        defined_values += definition.int_grid_values.len();
        if defined_values > MAX_DEFINED_VALUES {
            return Err(format!(
                "its IntGrids define more values than the limit of {MAX_DEFINED_VALUES}"
            ));
        }
        reader.add_layer(layer, definition)?;
    }
    reader.fields.finish(reader.map, &level.field_instances);

    let entities = layers.iter().flat_map(|layer| &layer.entity_instances);
    let with_icons = entities.filter(|entity| entity.icon.is_some());
    let names = quoted(with_icons.map(|entity| entity.class.as_str()));
    if !names.is_empty() {
        let icons = format!("the icons of {names}, as a kind's prefab draws its objects");
        map.dropped.insert(icons);
    }
    Ok(())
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
        if !source.int_grid_csv.is_empty() || source.int_grid.iter().any(|old| !old.is_empty()) {
            let values = self.values(source, definition)?;
            if self.is_bare {
                contents.push(Content::AutoTiles(
                    self.colours(&values, source, definition),
                ));
            }
            contents.push(Content::Values(values));
        }
        if !source.entity_instances.is_empty() {
            let entities = source.entity_instances.iter();
            let objects = entities.map(|entity| self.entity(entity, source));
            contents.push(Content::Objects(objects.collect::<Result<_, _>>()?));
        }
        let has_parallax = [definition.parallax_factor_x, definition.parallax_factor_y] != [0.0; 2];
        if has_parallax && !contents.is_empty() {
            let parallax = format!("the parallax of `{}`", source.name);
            self.map.dropped.insert(parallax);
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
        let is_old = layer.int_grid_csv.is_empty();
        if expected == 0 || (!is_old && layer.int_grid_csv.len() as u64 != expected) {
            return Err(format!(
                "{what} has {} values, and its size needs {expected}",
                layer.int_grid_csv.len()
            ));
        }

        let set = self.map.tile_sets.len();
        self.map.tile_sets.push(value_set(layer, definition));
        let mut named_values = definition.int_grid_values.iter();
        if layer.auto_layer_tiles.is_empty() && named_values.any(|value| value.tile.is_some()) {
            let icons = format!("the icons of the values of `{}`", layer.name);
            self.map.dropped.insert(icons);
        }
        let old = layer.int_grid.iter().flatten().filter(|_| is_old);
        let old = old.map(|old| (old.coord_id, old.value.saturating_add(1)));
        let mut placed = Vec::new();
        for (index, value) in (0..).zip(layer.int_grid_csv.iter().copied()).chain(old) {
            if value != 0 {
                let corner = [index % layer.columns, index / layer.columns]
                    .map(|cells| i64::from(cells).saturating_mul(layer.grid_size.into()));
                placed.push(self.place(TileLook::plain(set, value), corner, layer)?);
            }
        }
        Ok(placed)
    }

    /// A square of its colour for each of `values`, as LDtk shows them.
    fn colours(
        &mut self,
        values: &[PlacedTile],
        layer: &document::Layer,
        definition: &LayerDefinition,
    ) -> Vec<PlacedTile> {
        let mut set = TileSet {
            name: layer.name.clone(),
            fits_cell: true,
            ..TileSet::default()
        };
        for (place, value) in (1..).zip(&definition.int_grid_values) {
            let info = set.tiles.entry(value.value.unwrap_or(place)).or_default();
            info.picture = Some(Picture::Colour(
                parse_colour(&value.colour).unwrap_or_default(),
            ));
        }
        let mut looks = FxHashMap::default();
        let mut squares = Vec::new();
        for &PlacedTile { cell, look } in values {
            let id = self.map.looks[look as usize].id;
            if set.tiles.contains_key(&id) {
                let plain = TileLook::plain(self.map.tile_sets.len(), id);
                let look = *looks.entry(id).or_insert_with(|| self.map.add_look(plain));
                squares.push(PlacedTile { cell, look });
            }
        }
        self.map.tile_sets.push(set);
        squares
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

    fn entity(
        &mut self,
        entity: &document::Entity,
        layer: &document::Layer,
    ) -> Result<Object, String> {
        let cell = f64::from(self.map.cell_size.x);
        let grid = PointGrid {
            side: f64::from(layer.grid_size) / cell,
            offset: Vector2::new(layer.offset_x, layer.offset_y).cast::<f64>() / cell,
        };
        let properties = self.fields.of_entity(entity, grid)?;
        let usual = self.fields.size_of(&entity.class).unwrap_or_default();
        let size = Vector2::new(
            entity.width.unwrap_or(usual.x),
            entity.height.unwrap_or(usual.y),
        );
        Ok(Object {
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
            text: None,
            tile: None,
            visible: true,
            opacity: 1.0,
        })
    }
}

/// The values of an IntGrid as a tile set. A value's group counts as its terrain.
fn value_set(layer: &document::Layer, definition: &LayerDefinition) -> TileSet {
    let mut set = TileSet {
        name: layer.name.clone(),
        tile_size: Vector2::repeat(layer.grid_size),
        ..TileSet::default()
    };
    let groups = definition.int_grid_values_groups.iter();
    let groups = FxHashMap::from_iter(groups.map(|group| (group.uid, &group.identifier)));
    for (place, value) in (1..).zip(&definition.int_grid_values) {
        let info = set.tiles.entry(value.value.unwrap_or(place)).or_default();
        info.class = value.identifier.clone().unwrap_or_default();
        if let Some(Some(group)) = groups.get(&value.group_uid) {
            info.terrains.push(shortened(group));
        }
    }
    set
}
