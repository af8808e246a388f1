//! A file in Fyrox's native (`Visitor`) format, as a tree that can be edited without loading it.
//!
//! Packing edits this, and not a loaded scene, so that a pack is a pure function of its sources and
//! keeps the scripts of a game whose types the pipeline has never heard of.

mod graft;
mod part;
mod saved_text;
mod stable;
mod tile_data;

pub use part::{ITEM, Part};
pub use stable::stable_scene;

use crate::exact_text;
use driftlands::loader::duplicate_tiles::DuplicateTile;
use fyrox::core::{
    uuid::Uuid,
    visitor::{Format, Visitor},
};
use std::collections::HashMap;

/// One node of the file, with all that is under it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VisitorTree {
    /// The node's line in the text format, `Name[Field<type:value>…]`. For the top node it is the
    /// file's first line.
    line: String,
    children: Vec<VisitorTree>,
}

/// The ids of the resources that a file names.
#[derive(Default)]
pub struct Resources {
    /// Those in other files.
    pub external: Vec<Uuid>,
    /// Those whose data is in this file.
    pub embedded: Vec<Uuid>,
}

impl VisitorTree {
    /// Whether `bytes` start as a Fyrox file does, in text or in binary.
    pub fn is_native(bytes: &[u8]) -> bool {
        !matches!(Visitor::detect_format_from_slice(bytes), Format::Unknown)
    }

    /// Call it only in a worker: Fyrox's reader can abort the process on `bytes` that are damaged.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let visitor = Visitor::load_from_memory(bytes).map_err(|cause| cause.to_string())?;
        let text = exact_text(&visitor);
        // It is several times as large as the tree, which can then use its memory.
        drop(visitor);
        // Fyrox's text writer puts each node, and each brace, on a line of its own.
        let mut lines = text.lines().map(str::trim_ascii_start);
        Ok(Self {
            line: lines.next().unwrap_or_default().to_owned(),
            children: Self::parse_children(&mut lines),
        })
    }

    /// Parses nodes up to the brace that closes their parent.
    fn parse_children<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut nodes: Vec<Self> = Vec::new();
        while let Some(line) = lines.next() {
            if line == "}" {
                break;
            }
            if line == "{"
                && let Some(parent) = nodes.last_mut()
            {
                parent.children = Self::parse_children(lines);
            } else {
                nodes.push(Self::leaf(line.strip_suffix("{}").unwrap_or(line)));
            }
        }
        nodes.shrink_to_fit();
        nodes
    }

    /// The file in Fyrox's binary format, which it reads fastest.
    pub fn to_binary(&self) -> Result<Vec<u8>, String> {
        let mut text = self.line.clone();
        for child in &self.children {
            child.write_text(&mut text);
        }
        Visitor::load_from_memory(text.as_bytes())
            .and_then(|visitor| visitor.save_binary_to_vec())
            .map_err(|cause| cause.to_string())
    }

    fn write_text(&self, text: &mut String) {
        text.push_str(&self.line);
        text.push('{');
        for child in &self.children {
            child.write_text(text);
        }
        text.push('}');
    }

    /// A copy in which no scene node has scripts, which may be most of a file.
    pub fn without_scripts(&self) -> Self {
        let mut copy = Self::leaf(&self.line);
        for child in &self.children {
            if !child.line.starts_with("Scripts[") {
                copy.children.push(child.without_scripts());
            }
        }
        copy
    }

    /// The resources that the file names, in the order in which it names them.
    pub fn resources(&self) -> Resources {
        let mut resources = Resources::default();
        let mut to_search = vec![self];
        while let Some(node) = to_search.pop() {
            if let Some(id) = node.resource_id() {
                match node.children.first().map(Self::name) {
                    None => resources.external.push(id),
                    Some("Embedded") => resources.embedded.push(id),
                    Some(_) => {}
                }
            }
            to_search.extend(node.children.iter().rev());
        }
        resources
    }

    /// The type id of each script in the file.
    pub fn script_types(&self) -> Vec<Uuid> {
        self.typed("ScriptData")
            .into_iter()
            .map(|(id, _)| id)
            .collect()
    }

    /// The type id of each scene node in the file, with the names that lead from its data to its `Base`.
    pub fn node_types(&self) -> Vec<(Uuid, Vec<String>)> {
        let mut types = Vec::new();
        for (id, data) in self.typed("NodeData") {
            if let Some(path) = data.path_to_base() {
                types.push((id, path));
            }
        }
        types
    }

    /// Each region called `name` whose parent says what type it is, with that type's id.
    fn typed(&self, name: &str) -> Vec<(Uuid, &Self)> {
        let mut found = Vec::new();
        let mut to_search = vec![self];
        while let Some(node) = to_search.pop() {
            if let Some(data) = node.children.first()
                && data.name() == name
                && let Some(Ok(id)) = node.field_value("[TypeUuid<uuid:").map(str::parse)
            {
                found.push((id, data));
            }
            to_search.extend(&node.children);
        }
        found
    }

    fn path_to_base(&self) -> Option<Vec<String>> {
        let has_child = |name| self.children.iter().any(|child| child.name() == name);
        if has_child("Transform") && has_child("Parent") && self.line.contains("InstanceId<") {
            return Some(Vec::new());
        }
        for child in &self.children {
            if let Some(mut path) = child.path_to_base() {
                path.insert(0, child.name().to_owned());
                return Some(path);
            }
        }
        None
    }

    /// Takes out of a prefab what only the editor needs: the scene nodes whose handles have the
    /// indices `markers`, the tile maps' brushes, and the skybox.
    pub fn strip(&mut self, markers: &[u32]) {
        if let Some(skybox) = self.find(&["__ROOT__", "Scene", "SkyBox", "Value"]) {
            skybox.set_none();
        }
        let Some(records) = self.find(&["__ROOT__", "Scene", "Graph", "Pool", "Records"]) else {
            return;
        };
        for record in &mut records.children {
            let is_marker = markers
                .iter()
                .any(|index| record.name() == format!("Item{index}"));
            let Some(scene_node) = record.find(&["Payload"]) else {
                continue;
            };
            if is_marker {
                scene_node.set_none();
            } else {
                scene_node.strip_scene_node(markers);
            }
        }
    }

    /// Takes a scene node's brush out, and its handles to the `markers` among its children.
    fn strip_scene_node(&mut self, markers: &[u32]) {
        match self.name() {
            "ActiveBrush" => {
                for child in &mut self.children {
                    child.set_none();
                }
            }
            "Children" => {
                for index in markers {
                    let handle = format!("[Index<u32:{index}>");
                    self.children.retain(|child| !child.line.contains(&handle));
                }
                self.renumber_items("Length");
            }
            // The fields of a script or a resource can have any name, so these are not searched.
            "Scripts" | "Embedded" => {}
            _ => {
                for child in &mut self.children {
                    child.strip_scene_node(markers);
                }
            }
        }
    }

    /// Takes out of a tile set each tile of an atlas page whose data equals an earlier tile's, and
    /// returns what is needed to put them back. Fyrox reads a tile set in quadratic time.
    pub fn take_duplicate_tiles(&mut self) -> Vec<DuplicateTile> {
        let mut duplicates = Vec::new();
        let Some(pages) = self.find(&["__ROOT__", "TileSet", "Pages"]) else {
            return duplicates;
        };
        for page in &mut pages.children {
            let Some(page_position) = page.map_key() else {
                continue;
            };
            let Some(tiles) = page.atlas_tiles() else {
                continue;
            };
            let mut first_with_data = HashMap::new();
            tiles.children.retain(|tile| {
                let Some(position) = tile.map_key() else {
                    return true;
                };
                let original = *first_with_data
                    .entry(tile.children.clone())
                    .or_insert(position);
                if original != position {
                    duplicates.push([page_position, position, original]);
                }
                original == position
            });
            tiles.renumber_items("Count");
        }
        duplicates.sort_unstable();
        duplicates
    }

    /// The tiles of a tile set's page, if it is an atlas page.
    fn atlas_tiles(&mut self) -> Option<&mut Self> {
        let source = self.find(&["Value", "Source"])?;
        // Variant 0 of `TileSetPageSource` is `Atlas`.
        if source.line != "Source[Id<u32:0>]" {
            return None;
        }
        source.find(&["0", "Tiles"])
    }

    fn leaf(line: &str) -> Self {
        Self {
            line: line.to_owned(),
            children: Vec::new(),
        }
    }

    fn name(&self) -> &str {
        &self.line[..self.line.find('[').unwrap_or(0)]
    }

    /// The node that `path` leads to, by the name of one child after another.
    fn find(&mut self, path: &[&str]) -> Option<&mut Self> {
        let mut node = self;
        for name in path {
            node = node
                .children
                .iter_mut()
                .find(|child| child.name() == *name)?;
        }
        Some(node)
    }

    /// The value of the node's only field, if the text of that field starts with `start`.
    fn field_value(&self, start: &str) -> Option<&str> {
        self.fields().strip_prefix(start)?.strip_suffix(">]")
    }

    fn resource_id(&self) -> Option<Uuid> {
        self.field_value("[Uuid<uuid:")?.parse().ok()
    }

    /// The position that an item of a map is stored under.
    fn map_key(&self) -> Option<[i32; 2]> {
        let (x, y) = self.field_value("[Key<vec2i32:")?.split_once("; ")?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }

    /// Closes the gaps in a list of `Item0`, `Item1`…, and stores its length in `length_field`.
    fn renumber_items(&mut self, length_field: &str) {
        self.children.sort_by_cached_key(|child| {
            child.name().trim_start_matches("Item").parse::<u32>().ok()
        });
        let length = self.children.len();
        self.line = format!("{}[{length_field}<u32:{length}>]", self.name());
        for (index, child) in self.children.iter_mut().enumerate() {
            let fields = &child.line[child.name().len()..];
            child.line = format!("Item{index}{fields}");
        }
    }

    /// Makes a node that holds an `Option` hold `None`.
    fn set_none(&mut self) {
        *self = Self::leaf(&format!("{}[IsSome<u8:0>]", self.name()));
    }
}
