//! Reads a Tiled map, with its tile sets and templates, each as XML or as JSON.

mod document;
mod element;
mod objects;
mod project;
mod properties;
mod tile_data;
mod tile_set;
mod unread;
mod wang_sheet;
mod xml;

pub use wang_sheet::WangSheet;

use super::{check_layer_count, check_side, parse_colour, parse_file, path_beside, shortened};
use crate::conventions;
use crate::map::{
    Content, Flips, Layer, Map, Picture, PlacedPicture, PlacedTile, Properties, TileLook,
};
use driftlands_rules::Cell;
use element::Element;
use fxhash::FxHashMap;
use nalgebra::Vector2;
use project::Types;
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    rc::Rc,
};
use unread::Unread;

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The rest of a global tile id. One more bit above it turns hexagons, and Tiled may leave it set.
const TILE_BITS: u32 = (1 << 28) - 1;
/// Each object may hold a copy of a large template, and each tile of a large class.
const MAX_BYTES: usize = 128 << 20;

/// A map that is being read.
struct Reader<'a> {
    path: &'a Path,
    render_order: String,
    map: Map,
    /// The index of each tile set, by the global id of its first tile.
    sets_by_first_gid: BTreeMap<u32, usize>,
    sets_by_file: HashMap<PathBuf, usize>,
    /// The index of the one that has no tiles, once an object has needed it.
    blank_set: Option<usize>,
    looks_by_gid: FxHashMap<u32, u32>,
    /// By the file that refers to one, and what it calls it.
    templates: HashMap<(PathBuf, String), Rc<objects::Template>>,
    /// Whether a tile's shapes are being read.
    is_in_tile_set: bool,
    /// What each tile has of its own, by its set's index and its id.
    tile_properties: FxHashMap<(usize, u32), Rc<document::Properties>>,
    types: Rc<Types>,
    unread: Unread,
    /// Roughly what the objects and properties so far take.
    bytes: usize,
}

pub fn read(path: &Path, text: &str) -> Result<Map, String> {
    let mut unread = Unread::default();
    let document = unread.parse(text, "map", xml::map)?;
    if document.orientation.is_empty() && document.layers.is_empty() {
        return Err("it is no map of Tiled's, nor a .ldtk project".into());
    }
    if !matches!(document.orientation.as_str(), "orthogonal" | "") {
        return Err(format!(
            "its orientation is {}, and lands are orthogonal",
            document.orientation
        ));
    }
    if document.tilewidth == 0 || document.tileheight == 0 {
        return Err("its tiles have no size".into());
    }
    if document.layers.iter().any(|layer| layer.data.is_some()) {
        check_side("it", document.width, document.height)?;
    }
    tile_data::check_sizes(&document.layers)?;

    let cell_size = Vector2::new(document.tilewidth, document.tileheight).cast();
    let mut map = Map::new("Tiled", cell_size);
    map.background = parse_colour(&document.backgroundcolor);
    let size = Vector2::new(document.width, document.height);
    map.size = Some(size).filter(|size| !document.infinite && size.min() > 0);
    let types = Rc::new(Types::read(path, &mut map, &mut unread)?);
    let mut reader = Reader {
        path,
        render_order: document.renderorder,
        map,
        sets_by_first_gid: BTreeMap::new(),
        sets_by_file: HashMap::new(),
        blank_set: None,
        looks_by_gid: FxHashMap::default(),
        templates: HashMap::new(),
        is_in_tile_set: false,
        tile_properties: FxHashMap::default(),
        types,
        unread,
        bytes: 0,
    };
    reader.add_classes()?;
    reader.map.properties =
        reader.properties(&document.class, &["map"], &[&document.properties])?;
    reader.unread.add("class", &document.class, "the map");
    for set in document.tilesets {
        let first_gid = set.firstgid;
        let index = reader.add_tile_set(set, path)?;
        reader.sets_by_first_gid.insert(first_gid, index);
    }
    let top = Layer::new("", Content::Tiles(Vec::new()));
    for layer in &document.layers {
        reader.add_layer(layer, &top)?;
    }
    reader.map.dropped.extend(reader.unread.phrases());
    Ok(reader.map)
}

/// The picture that `file` calls `image`, if it names one.
fn picture(file: &Path, image: &str, transparent: &str) -> Option<Picture> {
    if image.is_empty() {
        return None;
    }
    Some(Picture::File {
        path: path_beside(file, image),
        transparent: parse_colour(transparent).map(|[red, green, blue, _]| [red, green, blue]),
    })
}

fn flips_of(gid: u32) -> Flips {
    Flips {
        diagonal: gid & FLIPPED_DIAGONALLY != 0,
        horizontal: gid & FLIPPED_HORIZONTALLY != 0,
        vertical: gid & FLIPPED_VERTICALLY != 0,
    }
}

impl Reader<'_> {
    /// Reads a file that the map refers to. `what` is its name in a message, such as "tile set".
    fn read_file<T: DeserializeOwned>(
        &mut self,
        what: &str,
        path: &Path,
        from_xml: fn(&Element) -> Result<T, String>,
    ) -> Result<T, String> {
        self.map.files.insert(path.to_owned());
        let parsed = parse_file(path, |text| {
            self.unread.parse(text, &what.replace(' ', ""), from_xml)
        });
        parsed.map_err(|cause| format!("its {what} {} cannot be read: {cause}", path.display()))
    }

    /// Adds `source`, or the layers in it. `inherited` has the settings of its groups.
    fn add_layer(&mut self, source: &document::Layer, inherited: &Layer) -> Result<(), String> {
        check_layer_count(self.map.layers.len() + 1)?;
        let mut layer = inherited.clone();
        layer.name = shortened(&source.name);
        if !source.class.is_empty() {
            layer.class = shortened(&source.class);
        }
        let properties = self.properties(&source.class, &["layer"], &[&source.properties])?;
        layer.is_said_to_block |= conventions::blocking_property(&properties).is_some();
        self.note_all_but_walls(&source.class, &properties, "layers");
        layer.visible &= source.visible.unwrap_or(true);
        layer.offset += Vector2::new(source.offsetx, source.offsety);
        let colour = parse_colour(&source.tintcolor).unwrap_or([u8::MAX; 4]);
        for (factor, channel) in layer.tint.iter_mut().zip(colour) {
            *factor *= f32::from(channel) / 255.0;
        }
        layer.tint[3] *= source.opacity.unwrap_or(1.0);
        self.note_dropped_settings(source);

        match source.kind.as_str() {
            "group" => {
                layer.groups.push(layer.name.clone());
                for child in &source.layers {
                    self.add_layer(child, &layer)?;
                }
                return Ok(());
            }
            "objectgroup" => layer.content = Content::Objects(self.objects(source)?),
            "imagelayer" => {
                let Some(picture) = picture(self.path, &source.image, &source.transparentcolor)
                else {
                    return Ok(());
                };
                // Before Tiled 0.15, these were its offset.
                layer.offset += Vector2::new(source.x, source.y);
                layer.content = Content::Picture(PlacedPicture {
                    picture,
                    crop: None,
                    scale: Vector2::repeat(1.0),
                });
            }
            "tilelayer" | "" => layer.content = Content::Tiles(self.tiles(source)?),
            other => {
                self.unread.add(
                    "layers",
                    &source.name,
                    &format!("the type `{}`", shortened(other)),
                );
                return Ok(());
            }
        }
        self.map.layers.push(layer);
        Ok(())
    }

    fn note_dropped_settings(&mut self, layer: &document::Layer) {
        let name = &layer.name;
        if layer.parallaxx.unwrap_or(1.0) != 1.0 || layer.parallaxy.unwrap_or(1.0) != 1.0 {
            self.note_dropped(format!("the parallax of `{name}`"));
        }
        if !matches!(layer.mode.as_str(), "" | "normal") {
            self.note_dropped(format!("the blend mode of `{name}`"));
        }
        if layer.kind != "imagelayer" && (layer.x != 0.0 || layer.y != 0.0) {
            self.note_dropped(format!("the `x` and `y` of `{name}`"));
        }
        if layer.repeatx || layer.repeaty {
            self.note_dropped(format!("the repeats of `{name}`"));
        }
    }

    /// In the order that they are drawn, which matters where tiles are larger than a cell.
    fn tiles(&mut self, layer: &document::Layer) -> Result<Vec<PlacedTile>, String> {
        let mut tiles = Vec::new();
        for block in tile_data::blocks(layer) {
            let width = block.width as i32;
            for (index, gid) in (0..).zip(block.gids()?) {
                if gid & TILE_BITS != 0 {
                    tiles.push(PlacedTile {
                        cell: block.top_left + Cell::new(index % width, index / width),
                        look: self.look_index(gid)?,
                    });
                }
            }
        }
        let x_order = if self.render_order.starts_with("left") {
            -1
        } else {
            1
        };
        let y_order = if self.render_order.ends_with("up") {
            -1
        } else {
            1
        };
        tiles.sort_by_key(|tile| (y_order * tile.cell.y, x_order * tile.cell.x));
        Ok(tiles)
    }

    fn look_index(&mut self, gid: u32) -> Result<u32, String> {
        if let Some(&index) = self.looks_by_gid.get(&gid) {
            return Ok(index);
        }
        let Some(look) = self.look(gid) else {
            let number = gid & TILE_BITS;
            return Err(format!(
                "it uses tile {number}, which is in none of its tile sets"
            ));
        };
        if let Some(problem) = &self.map.tile_sets[look.set].problem {
            return Err(problem.clone());
        }
        let index = self.map.add_look(look);
        self.looks_by_gid.insert(gid, index);
        Ok(index)
    }

    fn look(&self, gid: u32) -> Option<TileLook> {
        let number = gid & TILE_BITS;
        let (first_gid, &set) = self.sets_by_first_gid.range(..=number).next_back()?;
        Some(TileLook {
            flips: flips_of(gid),
            ..TileLook::plain(set, number - first_gid)
        })
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            return Err(format!(
                "its objects and properties take more than the limit of {} MB",
                MAX_BYTES >> 20
            ));
        }
        Ok(())
    }

    /// For `owners` of which a land keeps only that they block.
    fn note_all_but_walls(&mut self, class: &str, properties: &Properties, owners: &str) {
        if !conventions::class_blocks(class) {
            self.unread.add("classes", class, owners);
        }
        for (name, value) in properties {
            let alone = Properties::from([(name.clone(), value.clone())]);
            if conventions::blocking_property(&alone).is_none() {
                self.unread.add("properties", name, owners);
            }
        }
    }

    fn note_dropped(&mut self, feature: String) {
        self.map.dropped.insert(feature);
    }
}
