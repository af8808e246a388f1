//! Tiled's files as its JSON formats have them. [`xml`](super::xml) fills the same types.
//!
//! Every field may be missing, as it may be for Tiled. Some have the form of an old version too.

use super::tile_data::TileData;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: String,
    pub renderorder: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub backgroundcolor: String,
    pub tilesets: Vec<TileSet>,
    pub layers: Vec<Layer>,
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
#[derive(Clone, Default, Deserialize)]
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
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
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
    pub tiles: Tiles,
    /// Where the tiles' properties were before Tiled 1.2.
    pub tileproperties: BTreeMap<String, Properties>,
    /// The terrains from before Tiled 1.5.
    pub terrains: Vec<Named>,
    pub wangsets: Vec<WangSet>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::List(Vec::new())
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

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Properties {
    List(Vec<Property>),
    /// Before Tiled 1.2.
    ByName(BTreeMap<String, Value>),
}

impl Default for Properties {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}
