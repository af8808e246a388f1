//! A Fyrox file as a tree of lines.
//!
//! Packing edits this, and not a loaded scene, so that a pack is a pure function of its sources and
//! keeps the scripts of a game whose types the pipeline has never heard of.

use driftlands::tooling::duplicate_tiles::DuplicateTile;
use fyrox::core::{
    uuid::Uuid,
    visitor::{Format, Visitor},
};
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VisitorTree {
    /// `Name[Field<type:value>…]`, or for the top the file's first line.
    head: String,
    children: Vec<VisitorTree>,
}

/// The resources that a file names.
#[derive(Default)]
pub struct Resources {
    pub external: Vec<Uuid>,
    pub embedded: Vec<Uuid>,
}

impl VisitorTree {
    pub fn is_native(bytes: &[u8]) -> bool {
        !matches!(Visitor::detect_format_from_slice(bytes), Format::Unknown)
    }

    /// Fyrox's reader can abort the process on `bytes` that are damaged.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        // Its writer puts each node, and each brace, on a line of its own.
        let text = Visitor::load_from_memory(bytes)
            .map_err(|cause| cause.to_string())?
            .save_ascii_to_string();
        let mut lines = text
            .split('\n')
            .map(|line| line.trim_start_matches('\t'))
            .filter(|line| !line.is_empty());
        Ok(Self {
            head: lines.next().unwrap_or_default().to_owned(),
            children: Self::siblings(&mut lines),
        })
    }

    fn siblings<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut nodes: Vec<Self> = Vec::new();
        while let Some(line) = lines.next().filter(|&line| line != "}") {
            match (line, nodes.last_mut()) {
                ("{", Some(parent)) => parent.children = Self::siblings(lines),
                _ => nodes.push(Self::leaf(line.trim_end_matches("{}"))),
            }
        }
        nodes
    }

    fn leaf(head: &str) -> Self {
        Self {
            head: head.to_owned(),
            children: Vec::new(),
        }
    }

    /// The form that Fyrox reads fastest.
    pub fn to_binary(&self) -> Result<Vec<u8>, String> {
        let mut text = self.head.clone();
        self.children
            .iter()
            .for_each(|child| child.write(&mut text));
        Visitor::load_from_memory(text.as_bytes())
            .and_then(|visitor| visitor.save_binary_to_vec())
            .map_err(|cause| cause.to_string())
    }

    fn write(&self, text: &mut String) {
        text.extend([&self.head, "{"]);
        self.children.iter().for_each(|child| child.write(text));
        text.push('}');
    }

    fn name(&self) -> &str {
        self.head.split_once('[').map_or("", |(name, _)| name)
    }

    fn find(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, name| {
            node.children.iter_mut().find(|child| child.name() == *name)
        })
    }

    pub fn resources(&self) -> Resources {
        let mut found = Resources::default();
        let mut open = vec![self];
        while let Some(node) = open.pop() {
            let id = node
                .head
                .strip_suffix(">]")
                .and_then(|head| head.split_once("[Uuid<uuid:")?.1.parse::<Uuid>().ok());
            match node.children.first().map(Self::name) {
                None => found.external.extend(id),
                Some("Embedded") => found.embedded.extend(id),
                Some(_) => {}
            }
            open.extend(node.children.iter().rev());
        }
        found
    }

    /// Takes out of a prefab what only the editor needs: the nodes whose handles have the indices
    /// `markers`, the tile maps' brushes, and the skybox.
    pub fn strip(&mut self, markers: &[u32]) {
        if let Some(sky) = self.find(&["__ROOT__", "Scene", "SkyBox", "Value"]) {
            sky.set_none();
        }
        let Some(records) = self.find(&["__ROOT__", "Scene", "Graph", "Pool", "Records"]) else {
            return;
        };
        for record in &mut records.children {
            let is_marker = markers
                .iter()
                .any(|index| record.name() == format!("Item{index}"));
            match record.find(&["Payload"]) {
                Some(payload) if is_marker => payload.set_none(),
                Some(payload) => payload.strip_node(markers),
                None => {}
            }
        }
    }

    fn strip_node(&mut self, markers: &[u32]) {
        match self.name() {
            "ActiveBrush" => self.children.iter_mut().for_each(Self::set_none),
            "Children" => {
                self.children.retain(|child| {
                    !markers
                        .iter()
                        .any(|index| child.head.contains(&format!("[Index<u32:{index}>")))
                });
                self.renumber("Length");
            }
            // A script's fields can have any name.
            "Scripts" | "Embedded" => {}
            _ => self
                .children
                .iter_mut()
                .for_each(|child| child.strip_node(markers)),
        }
    }

    /// Takes out of a tile set each tile of an atlas page whose data is that of an earlier one.
    pub fn take_duplicate_tiles(&mut self) -> Vec<DuplicateTile> {
        let mut duplicate_tiles = Vec::new();
        for page in self
            .find(&["__ROOT__", "TileSet", "Pages"])
            .into_iter()
            .flat_map(|pages| &mut pages.children)
        {
            let (key, source) = (
                page.key(),
                page.find(&["Value", "Source"])
                    .filter(|source| source.head == "Source[Id<u32:0>]"),
            );
            let (Some(page), Some(tiles)) =
                (key, source.and_then(|source| source.find(&["0", "Tiles"])))
            else {
                continue;
            };
            let mut originals = HashMap::new();
            tiles.children.retain(|tile| {
                let Some(key) = tile.key() else { return true };
                let original = *originals.entry(tile.children.clone()).or_insert(key);
                duplicate_tiles.extend((original != key).then_some([page, key, original]));
                original == key
            });
            tiles.renumber("Count");
        }
        duplicate_tiles.sort_unstable();
        duplicate_tiles
    }

    /// The position that an item of a map is stored under.
    fn key(&self) -> Option<[i32; 2]> {
        let (x, y) = self
            .head
            .strip_suffix(">]")?
            .split_once("[Key<vec2i32:")?
            .1
            .split_once("; ")?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }

    /// Closes the gaps in a list whose length is in the field `length`.
    fn renumber(&mut self, length: &str) {
        self.children.sort_by_cached_key(|child| {
            child.name().trim_start_matches("Item").parse::<u32>().ok()
        });
        self.head = format!("{}[{length}<u32:{}>]", self.name(), self.children.len());
        for (index, child) in self.children.iter_mut().enumerate() {
            child.head = format!("Item{index}{}", &child.head[child.name().len()..]);
        }
    }

    fn set_none(&mut self) {
        *self = Self::leaf(&format!("{}[IsSome<u8:0>]", self.name()));
    }
}
