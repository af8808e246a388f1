//! Tiled's files as its JSON formats have them. [`xml`](super::xml) fills the same types.
//!
//! Every field may be missing, as it may be for Tiled. Some have the form of an old version too.

use super::tile_data::TileData;
use crate::read::MAX_PROPERTIES;
use serde::{
    Deserialize, Deserializer,
    de::{
        MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};
use serde_json::Value;
use std::{collections::BTreeMap, fmt, marker::PhantomData};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub class: String,
    pub properties: Properties,
    pub orientation: String,
    pub renderorder: String,
    #[serde(deserialize_with = "flag")]
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub backgroundcolor: String,
    pub tilesets: Vec<TileSet>,
    pub layers: Vec<Layer>,
}

/// Other tools write it as a number, as TMX has it.
fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let value = Value::deserialize(deserializer)?;
    Ok(value == true || value == 1)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: String,
    pub offsetx: f32,
    pub offsety: f32,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub mode: String,
    pub x: f32,
    pub y: f32,
    pub width: u32,
    pub height: u32,
    pub compression: String,
    pub data: Option<TileData>,
    pub chunks: Vec<Chunk>,
    pub draworder: String,
    pub objects: Vec<Object>,
    pub image: String,
    pub transparentcolor: String,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<Layer>,
}

/// A rectangle of an infinite map's layer.
#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: TileData,
}

/// A field that is `None` or empty takes the value of the object's template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// What Tiled 1.9 called the type.
    pub class: String,
    pub properties: Properties,
    pub x: f32,
    pub y: f32,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
    pub text: Option<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<TileSet>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileSet {
    pub firstgid: u32,
    /// The file that has the rest, if it is not in the map.
    pub source: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub columns: u32,
    pub imagewidth: u32,
    pub imageheight: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: String,
    pub transparentcolor: String,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: Grid,
    pub tiles: Tiles,
    /// Where the tiles' properties were before Tiled 1.2.
    pub tileproperties: BTreeMap<String, Properties>,
    /// The terrains from before Tiled 1.5.
    pub terrains: Vec<Named>,
    pub wangsets: Vec<WangSet>,
}

/// What the shapes of a set's tiles are drawn on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: String,
}

#[derive(Default, Deserialize)]
#[serde(from = "ListOrMap<Tile, Tile>")]
pub struct Tiles(pub Vec<Tile>);

impl From<ListOrMap<Tile, Tile>> for Tiles {
    fn from(ListOrMap(mut tiles, by_id): ListOrMap<Tile, Tile>) -> Self {
        for (id, tile) in by_id {
            if let Ok(id) = id.parse() {
                tiles.push(Tile { id, ..tile });
            }
        }
        Self(tiles)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub image: String,
    pub transparentcolor: String,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The index in [`TileSet::terrains`] of each corner, or −1.
    pub terrain: Vec<i64>,
    pub objectgroup: Option<Box<Layer>>,
    pub animation: Vec<Frame>,
}

#[derive(Deserialize)]
pub struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Named {
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WangSet {
    pub colors: Vec<Named>,
    /// Before Tiled 1.5, edges and corners had colours of their own.
    pub edgecolors: Vec<Named>,
    pub cornercolors: Vec<Named>,
    pub wangtiles: Vec<WangTile>,
}

#[derive(Deserialize)]
pub struct WangTile {
    pub tileid: u32,
    /// Edges and corners by turns, clockwise from the top. Colours count from 1, and 0 is none.
    pub wangid: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(from = "ListOrMap<Property, Value>")]
pub struct Properties(pub Vec<Property>);

impl From<ListOrMap<Property, Value>> for Properties {
    fn from(ListOrMap(mut list, by_name): ListOrMap<Property, Value>) -> Self {
        list.extend(by_name.into_iter().map(Property::untyped));
        Self(list)
    }
}

/// A property, a member of a class, or an item of a list.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// The name of its class or enum.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: PropertyValue,
}

impl Property {
    fn untyped((name, value): (String, Value)) -> Self {
        Self {
            name,
            value: value.into(),
            ..Self::default()
        }
    }

    /// Tiled writes an item with its type. A script may write only its value.
    fn item(mut item: Value) -> Self {
        let text = |key: &str| item[key].as_str().unwrap_or_default().to_owned();
        Self {
            name: String::new(),
            kind: text("type"),
            propertytype: text("propertytype") + &text("propertyType"),
            value: item
                .get_mut("value")
                .map(Value::take)
                .unwrap_or(item)
                .into(),
        }
    }
}

#[derive(Deserialize)]
#[serde(from = "Value")]
pub enum PropertyValue {
    Plain(Value),
    /// Those of a class that are set.
    Members(Vec<Property>),
    Items(Vec<Property>),
}

impl Default for PropertyValue {
    fn default() -> Self {
        Self::Plain(Value::Null)
    }
}

impl From<Value> for PropertyValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Object(members) => {
                Self::Members(members.into_iter().map(Property::untyped).collect())
            }
            Value::Array(items) => {
                let items = items.into_iter().take(MAX_PROPERTIES);
                Self::Items(items.map(Property::item).collect())
            }
            plain => Self::Plain(plain),
        }
    }
}

/// A `.tiled-project`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub folders: Vec<String>,
    pub properties: Properties,
    pub property_types: Vec<PropertyType>,
    /// Where the classes of objects were before Tiled 1.9.
    pub object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PropertyType {
    pub name: String,
    /// `class` or `enum`.
    #[serde(rename = "type")]
    pub kind: String,
    pub use_as: Vec<String>,
    #[serde(alias = "properties")]
    pub members: Properties,
    pub values: Vec<String>,
    pub values_as_flags: bool,
}

/// A list, or the map that stood for it before Tiled 1.2. One of the two is empty.
/// An untagged enum would hide which fields were not read.
struct ListOrMap<T, V>(Vec<T>, BTreeMap<String, V>);

impl<'de, T: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for ListOrMap<T, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrMapVisitor(PhantomData))
    }
}

struct ListOrMapVisitor<T, V>(PhantomData<(T, V)>);

impl<'de, T: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for ListOrMapVisitor<T, V> {
    type Value = ListOrMap<T, V>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let list = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(ListOrMap(list, BTreeMap::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let map = BTreeMap::deserialize(MapAccessDeserializer::new(map))?;
        Ok(ListOrMap(Vec::new(), map))
    }
}
