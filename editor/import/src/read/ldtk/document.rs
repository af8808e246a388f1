//! The parts of LDtk's JSON that a land needs. `unread` names the others.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub default_grid_size: u32,
    pub defs: Definitions,
    pub levels: Vec<Level>,
    /// In a project of several worlds, the levels are here.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Definitions {
    pub tilesets: Vec<TileSet>,
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub enums: Vec<Enum>,
    #[serde(default)]
    pub external_enums: Vec<Enum>,
    #[serde(default)]
    pub level_fields: Vec<FieldDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub width: Option<f32>,
    pub height: Option<f32>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: String,
    /// Such as `Int`, `LocalEnum.Item` or `Array<Point>`.
    #[serde(rename = "__type", default)]
    pub type_name: String,
    #[serde(default)]
    pub can_be_null: bool,
    pub default_override: Option<WrappedValue>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub regex: Option<String>,
}

#[derive(Deserialize)]
pub struct WrappedValue {
    /// The value is the only one.
    #[serde(default)]
    pub params: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Enum {
    pub identifier: String,
    #[serde(default)]
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub struct EnumValue {
    pub id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileSet {
    pub uid: i64,
    pub identifier: String,
    /// `None` for LDtk's own icons.
    pub rel_path: Option<String>,
    pub px_wid: Option<u32>,
    pub px_hei: Option<u32>,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
    /// Where a tile that is not of the grid's size sits in its cell, from 0 to 1.
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    /// Before LDtk 0.8, it was the place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    #[serde(rename = "color", default)]
    pub colour: String,
    /// Its icon.
    pub tile: Option<Value>,
    #[serde(default)]
    pub group_uid: i64,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor", default)]
    pub background_colour: String,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__neighbours", default)]
    pub neighbours: Vec<Value>,
    #[serde(default)]
    pub world_depth: i64,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    pub external_rel_path: Option<String>,
    /// From front to back. `None` if they are in a file of their own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tile_set: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    /// Before LDtk 0.8, the values were here.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldValue {
    /// The index of its cell.
    pub coord_id: u32,
    /// It counts from 0, and not from 1.
    #[serde(rename = "v")]
    pub value: u32,
}

#[derive(Deserialize)]
pub struct Tile {
    /// Its top left corner in its layer.
    pub px: [i32; 2],
    /// Its top left corner in its sheet.
    pub src: [u32; 2],
    #[serde(rename = "t")]
    pub id: u32,
    /// 1 is a horizontal flip, and 2 a vertical one.
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    /// Before LDtk 1.0 there was none.
    pub iid: Option<String>,
    /// Where its pivot is in its layer.
    pub px: [f32; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    /// Before LDtk 0.8, the size was always that of its definition.
    pub width: Option<f32>,
    pub height: Option<f32>,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub icon: Option<Value>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
