//! Reads a Tiled map, with its tile sets and templates, each as XML or as JSON.

mod document;
mod element;
mod objects;
mod properties;
mod tile_data;
mod tile_set;
mod wang_sheet;
mod xml;

pub use wang_sheet::WangSheet;

use super::{
    MAX_ELEMENTS, MAX_LAYERS, check_side, parse_colour, parse_file, parse_json, path_beside,
    shortened,
};
use crate::conventions;
use crate::map::{Content, Flips, Layer, Map, Picture, PlacedPicture, PlacedTile, TileLook};
use driftlands_rules::Cell;
use element::Element;
use fxhash::FxHashMap;
use nalgebra::Vector2;
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    rc::Rc,
};

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The rest of a global tile id. One more bit above it turns hexagons, and Tiled may leave it set.
const TILE_BITS: u32 = (1 << 28) - 1;

/// A map that is being read.
struct Reader<'a> {
    path: &'a Path,
    render_order: String,
    map: Map,
    /// The index of each tile set, by the global id of its first tile.
    sets_by_first_gid: BTreeMap<u32, usize>,
    sets_by_file: HashMap<PathBuf, usize>,
    looks_by_gid: FxHashMap<u32, u32>,
    templates: HashMap<String, Rc<objects::Template>>,
    /// Roughly what the objects so far take. Each may hold a copy of a large template.
    object_bytes: usize,
}

pub fn read(path: &Path, text: &str) -> Result<Map, String> {
    let document = parse(text, xml::map)?;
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
    let mut reader = Reader {
        path,
        render_order: document.renderorder,
        map: Map::new("Tiled", cell_size),
        sets_by_first_gid: BTreeMap::new(),
        sets_by_file: HashMap::new(),
        looks_by_gid: FxHashMap::default(),
        templates: HashMap::new(),
        object_bytes: 0,
    };
    for set in document.tilesets {
        let first_gid = set.firstgid;
        let index = reader.add_tile_set(set, path)?;
        reader.sets_by_first_gid.insert(first_gid, index);
    }
    if !document.backgroundcolor.is_empty() {
        reader.note_dropped("the background colour".to_owned());
    }
    let top = Layer::new("", Content::Tiles(Vec::new()));
    for layer in &document.layers {
        reader.add_layer(layer, &top)?;
    }
    Ok(reader.map)
}

/// Parses any of Tiled's files. `from_xml` is for one that is not JSON.
fn parse<T: DeserializeOwned>(
    text: &str,
    from_xml: fn(&Element) -> Result<T, String>,
) -> Result<T, String> {
    if !text.trim_start().starts_with('{') {
        return from_xml(&Element::parse(text)?);
    }
    if text.matches('{').count() > MAX_ELEMENTS {
        return Err(format!(
            "it has more elements than the limit of {MAX_ELEMENTS}"
        ));
    }
    parse_json(text)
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
        let parsed = parse_file(path, |text| parse(text, from_xml));
        parsed.map_err(|cause| format!("its {what} {} cannot be read: {cause}", path.display()))
    }

    /// Adds `source`, or the layers in it. `inherited` has the settings of its groups.
    fn add_layer(&mut self, source: &document::Layer, inherited: &Layer) -> Result<(), String> {
        if self.map.layers.len() == MAX_LAYERS {
            return Err(format!("it has more layers than the limit of {MAX_LAYERS}"));
        }
        let mut layer = inherited.clone();
        layer.name = shortened(&source.name);
        if !source.class.is_empty() {
            layer.class = shortened(&source.class);
        }
        layer.is_said_to_block |=
            conventions::blocking_property(&properties::convert(&source.properties)).is_some();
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
            _ => layer.content = Content::Tiles(self.tiles(source)?),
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
        let index = self.map.add_look(self.look(gid)?);
        self.looks_by_gid.insert(gid, index);
        Ok(index)
    }

    fn look(&self, gid: u32) -> Result<TileLook, String> {
        let number = gid & TILE_BITS;
        let Some((first_gid, &set)) = self.sets_by_first_gid.range(..=number).next_back() else {
            return Err(format!(
                "it uses tile {number}, which is in none of its tile sets"
            ));
        };
        if let Some(problem) = &self.map.tile_sets[set].problem {
            return Err(problem.clone());
        }
        Ok(TileLook {
            flips: flips_of(gid),
            ..TileLook::plain(set, number - first_gid)
        })
    }

    fn note_dropped(&mut self, feature: String) {
        self.map.dropped.insert(feature);
    }
}
