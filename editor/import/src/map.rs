//! One model of a map, whichever editor made it. Lengths are in the map's pixels, with y down.

use driftlands_rules::{Cell, defs::Property};
use image::math::Rect;
use nalgebra::Vector2;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

/// An animation is cut off after this many frames.
pub const MAX_FRAMES: usize = 256;

/// A factor from 0 to 1 for each of red, green, blue and alpha.
pub type Tint = [f32; 4];

/// What a designer has said about a tile, a layer or an object. A [`Property::Object`] holds the
/// [`Object::key`] of its target.
pub type Properties = BTreeMap<String, Property>;

pub struct Map {
    /// The name of the program that made it.
    pub editor: &'static str,
    pub cell_size: Vector2<f32>,
    /// A map's properties, or a level's fields.
    pub properties: Properties,
    /// The colour behind all its layers, as red, green, blue and alpha.
    pub background: Option<[u8; 4]>,
    /// Its columns and rows, unless it is infinite.
    pub size: Option<Vector2<u32>>,
    /// Whether its editor hides all that lies outside that size.
    pub is_masked: bool,
    /// Tiled's classes of objects, or LDtk's entity definitions, by their names.
    pub classes: BTreeMap<String, Class>,
    /// The file that they were found in, if the map does not name it.
    pub file_of_classes: Option<PathBuf>,
    pub tile_sets: Vec<TileSet>,
    /// Each different way in which a tile is drawn. A [`PlacedTile`] has an index into it.
    pub looks: Vec<TileLook>,
    /// From back to front. Groups are flattened.
    pub layers: Vec<Layer>,
    /// The files that it was read from, apart from pictures.
    pub files: BTreeSet<PathBuf>,
    /// What it has and a land cannot, each as a phrase such as "the parallax of `Sky`".
    pub dropped: BTreeSet<String>,
}

impl Map {
    pub fn new(editor: &'static str, cell_size: Vector2<f32>) -> Self {
        Self {
            editor,
            cell_size,
            properties: Properties::new(),
            background: None,
            size: None,
            is_masked: false,
            classes: BTreeMap::new(),
            file_of_classes: None,
            tile_sets: Vec::new(),
            looks: Vec::new(),
            layers: Vec::new(),
            files: BTreeSet::new(),
            dropped: BTreeSet::new(),
        }
    }

    pub fn has_tile_objects(&self) -> bool {
        self.layers.iter().any(|layer| match &layer.content {
            Content::Objects(objects) => objects.iter().any(|object| object.tile.is_some()),
            _ => false,
        })
    }

    /// Adds `look`, and returns its index.
    pub fn add_look(&mut self, look: TileLook) -> u32 {
        self.looks.push(look);
        self.looks.len() as u32 - 1
    }
}

/// What all objects of one class have. Each object's own properties already hold the defaults.
#[derive(Clone, Default)]
pub struct Class {
    pub defaults: Properties,
    /// The texts that a property may be, by its name.
    pub choices: BTreeMap<String, Vec<String>>,
    /// The properties that refer to an object.
    pub references: BTreeSet<String>,
    pub size: Option<Vector2<f32>>,
}

/// A layer, with the settings of the groups that it is in applied.
#[derive(Clone)]
pub struct Layer {
    pub name: String,
    /// The names of its groups, from the outermost in.
    pub groups: Vec<String>,
    pub class: String,
    /// Whether it, or a group that it is in, has a property such as `collides`.
    pub is_said_to_block: bool,
    pub visible: bool,
    pub offset: Vector2<f32>,
    pub tint: Tint,
    pub content: Content,
}

impl Layer {
    pub fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            groups: Vec::new(),
            class: String::new(),
            is_said_to_block: false,
            visible: true,
            offset: Vector2::zeros(),
            tint: [1.0; 4],
            content,
        }
    }

    /// Its own name, and then those of its groups from the innermost out.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let groups = self.groups.iter().rev().map(String::as_str);
        std::iter::once(self.name.as_str()).chain(groups)
    }
}

#[derive(Clone)]
pub enum Content {
    /// In the order that they are drawn.
    Tiles(Vec<PlacedTile>),
    /// Tiles that the editor's rules drew from values. The values say what blocks.
    AutoTiles(Vec<PlacedTile>),
    /// An IntGrid: tiles that have a class and no picture.
    Values(Vec<PlacedTile>),
    /// In the order that they are drawn.
    Objects(Vec<Object>),
    Picture(PlacedPicture),
}

#[derive(Clone, Copy)]
pub struct PlacedTile {
    pub cell: Cell,
    pub look: u32,
}

/// The indices of the looks that `tiles` have.
pub fn looks_in(tiles: &[PlacedTile]) -> BTreeSet<u32> {
    let mut looks = BTreeSet::new();
    for run in tiles.chunk_by(|first, second| first.look == second.look) {
        looks.insert(run[0].look);
    }
    looks
}

/// A tile, and how it is drawn in its cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileLook {
    /// An index into [`Map::tile_sets`].
    pub set: usize,
    pub id: u32,
    pub flips: Flips,
    /// Where its top left corner is from the cell's. With none, it stands on the cell's bottom left.
    pub top_left: Option<[i32; 2]>,
    pub alpha: u8,
}

impl TileLook {
    pub fn plain(set: usize, id: u32) -> Self {
        Self {
            set,
            id,
            flips: Flips::default(),
            top_left: None,
            alpha: u8::MAX,
        }
    }
}

/// How a tile is mirrored. The diagonal flip, which swaps x and y, comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// The picture of an image layer, with its top left corner at the layer's offset.
#[derive(Clone)]
pub struct PlacedPicture {
    pub picture: Picture,
    /// The part that is drawn, if not all of it.
    pub crop: Option<Rect>,
    pub scale: Vector2<f32>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Picture {
    /// `transparent` is the colour that stands for "no pixel" in a picture with no alpha.
    File {
        path: PathBuf,
        transparent: Option<[u8; 3]>,
    },
    /// One pixel of this colour.
    Colour([u8; 4]),
    /// `part` of the picture at `path`, over and over in all directions from `origin`, up to `size`.
    Repeated {
        path: PathBuf,
        part: Rect,
        origin: [i32; 2],
        size: [u32; 2],
    },
}

#[derive(Default)]
pub struct TileSet {
    pub name: String,
    pub tile_size: Vector2<u32>,
    /// Why its file cannot be read. That matters only if the map uses a tile of it.
    pub problem: Option<String>,
    /// With none, each tile has a picture of its own.
    pub sheet: Option<Picture>,
    /// The columns that the sheet had when the map was saved. With none, the picture tells.
    pub columns: Option<u32>,
    /// The size in pixels that the sheet had then.
    pub recorded_size: Option<Vector2<u32>>,
    pub margin: u32,
    pub spacing: u32,
    /// Its tiles are drawn moved by this.
    pub offset: Vector2<f32>,
    /// Whether the tiles of a tile layer are stretched to one cell.
    pub fits_cell: bool,
    /// The point of a tile object that lies at its position: (0, 0) is top left, (1, 1) bottom right.
    pub anchor: Vector2<f32>,
    /// The tiles of which something is said.
    pub tiles: BTreeMap<u32, TileInfo>,
}

#[derive(Default)]
pub struct TileInfo {
    pub class: String,
    pub properties: Properties,
    /// The terrains that cover half of it or more.
    pub terrains: Vec<String>,
    pub picture: Option<Picture>,
    /// Its part of `picture`, if not all of it.
    pub crop: Option<Rect>,
    /// Its collision shapes.
    pub shapes: Vec<Shape>,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub tile: u32,
    pub duration_ms: u32,
}

/// An object of Tiled, or an entity of LDtk.
#[derive(Clone)]
pub struct Object {
    /// What the editor knows it by, which stays the same when it is moved or renamed.
    pub key: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub shape: Shape,
    /// What a text object says.
    pub text: Option<String>,
    /// The tile that it draws. It is stretched to the shape's size, if that has one.
    pub tile: Option<TileLook>,
    pub visible: bool,
    pub opacity: f32,
}

#[derive(Clone)]
pub struct Shape {
    pub position: Vector2<f32>,
    pub size: Vector2<f32>,
    /// Clockwise about `position`, in degrees.
    pub rotation: f32,
    pub outline: Outline,
}

/// The points of a polygon or a line are measured from the shape's position. There is at least one.
#[derive(Clone)]
pub enum Outline {
    Rectangle,
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    Point,
    Polygon(Vec<Vector2<f32>>),
    Line(Vec<Vector2<f32>>),
}
