//! [`Node`]: one node of a [`Scene`](super::Scene), with its tiles by cell.

use super::{ITEM, NODE_FIELD, NodeId, Part, handle_to};
use base64::prelude::{BASE64_STANDARD, Engine};
use driftlands::{
    Flipbook, LandObject,
    loader::tile_chunks::{CHUNK_BYTES, CHUNK_SIDE},
};
use fyrox::core::type_traits::TypeUuidProvider;
use std::collections::BTreeMap;

/// From a tile map's body to its tile data, and on to the list of its chunks.
const CHUNKS: [&str; 7] = [
    "NodeData", "Tiles", "Value", "Data", "Embedded", "ArcData", "Data",
];
const NO_TILE: [i16; 4] = [i16::MIN; 4];

/// By x and y, each tile's page and its place on that.
pub type LayerTiles = BTreeMap<[i32; 2], [i16; 4]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// All but the tiles and the children.
    pub body: Part,
    /// `None` unless it is a tile map.
    pub tiles: Option<LayerTiles>,
    pub children: Vec<NodeId>,
}

impl Node {
    pub(super) fn new(mut body: Part) -> Self {
        let mut tiles = None;
        if let Some(chunks) = body.at_mut(&CHUNKS) {
            tiles = read_chunks(chunks);
            if tiles.is_some() {
                chunks.set_items(Vec::new());
            }
        }
        Self {
            body,
            tiles,
            children: Vec::new(),
        }
    }

    pub(super) fn take_children(&mut self) {
        let Some(list) = self.base_mut().and_then(|base| base.at_mut(&["Children"])) else {
            return;
        };
        let ids = list.children.iter().filter_map(|it| it.field(NODE_FIELD));
        let ids = ids.map(String::from).collect();
        list.set_items(Vec::new());
        self.children = ids;
    }

    /// The body, with the tiles and the children back in it.
    pub(super) fn to_part(&self) -> Part {
        let mut body = self.body.clone();
        if let Some(list) = base_mut(&mut body).and_then(|base| base.at_mut(&["Children"])) {
            list.set_items(self.children.iter().map(|id| handle_to(id)).collect());
        }
        if let Some(tiles) = &self.tiles
            && let Some(chunks) = body.at_mut(&CHUNKS)
        {
            chunks.set_items(write_chunks(tiles));
        }
        body
    }

    /// The part that every type of node has: its name, transform and scripts.
    pub fn base(&self) -> Option<&Part> {
        base(&self.body)
    }

    pub fn base_mut(&mut self) -> Option<&mut Part> {
        base_mut(&mut self.body)
    }

    pub fn name(&self) -> &str {
        self.base().and_then(|it| it.text("Name")).unwrap_or("")
    }

    pub fn instance_id(&self) -> &str {
        let id = self.base().and_then(|base| base.field("InstanceId"));
        id.unwrap_or("")
    }

    pub fn parent(&self) -> Option<&str> {
        self.base()?.at(&["Parent"])?.field(NODE_FIELD)
    }

    pub fn position(&self) -> Option<&str> {
        let position = self.base()?.at(&["Transform", "LocalPosition"])?;
        position.field("Value")
    }

    /// Makes this layer's ids, of the node and of its tile data, those of `other`.
    pub fn take_ids_of(&mut self, other: &Self) {
        if let Some(base) = self.base_mut() {
            base.set_field("InstanceId", other.instance_id().to_owned());
        }
        let path = &CHUNKS[..2];
        if let (Some(own), Some(others)) = (self.body.at_mut(path), other.body.at(path)) {
            own.clone_from(others);
        }
    }

    /// The fields of its [`LandObject`], if it is an object.
    pub fn object_script(&self) -> Option<&Part> {
        let scripts = &self.base()?.at(&["Scripts"])?.children;
        let script = scripts.iter().find(|script| is_object(script))?;
        script.at(&["ScriptData", "Data"])
    }

    pub fn object_id(&self) -> Option<String> {
        let mut script = LandObject::default();
        *script.id = self.object_script()?.at(&["Id"])?.text("Value")?.to_owned();
        Some(script.id_on(self.name()))
    }

    /// Names the node `id`. Its script gets that too, since Fyrox can mistake one name for another.
    pub fn set_object_id(&mut self, id: &str) -> Option<()> {
        let text = format!("str:\"{id}\"");
        let base = self.base_mut()?;
        base.set_field("Name", text.clone());
        let scripts = &mut base.at_mut(&["Scripts"])?.children;
        let script = scripts.iter_mut().find(|script| is_object(script))?;
        let own_id = script.at_mut(&["ScriptData", "Data", "Id"])?;
        own_id.set_field("Value", text);
        // Without Fyrox's mark of a changed value, an instance of a prefab takes the prefab's.
        own_id.set_field("Flags", "u8:1".to_owned());
        Some(())
    }
}

/// The list of the clips of the `Flipbook` on a node's `base`, if it has one.
pub fn clips_of(base: &mut Part) -> Option<&mut Part> {
    let flipbook = format!("uuid:{}", Flipbook::type_uuid());
    let mut scripts = base.at_mut(&["Scripts"])?.children.iter_mut();
    let script = scripts.find(|script| script.field("TypeUuid") == Some(&flipbook))?;
    script.at_mut(&["ScriptData", "Data", "Clips", "Value"])
}

fn is_object(script: &Part) -> bool {
    script.field("TypeUuid") == Some(&format!("uuid:{}", LandObject::type_uuid()))
}

fn is_base(part: &Part) -> bool {
    part.field("InstanceId").is_some() && part.at(&["Transform"]).is_some()
}

fn base(part: &Part) -> Option<&Part> {
    if is_base(part) {
        return Some(part);
    }
    part.children.iter().find_map(base)
}

fn base_mut(part: &mut Part) -> Option<&mut Part> {
    if is_base(part) {
        return Some(part);
    }
    part.children.iter_mut().find_map(base_mut)
}

fn read_chunks(list: &Part) -> Option<LayerTiles> {
    let mut tiles = LayerTiles::new();
    for chunk in &list.children {
        let corner = chunk.field("Key")?.strip_prefix("vec2i32:")?;
        let (left, bottom) = corner.split_once("; ")?;
        let (left, bottom): (i32, i32) = (left.parse().ok()?, bottom.parse().ok()?);
        let data = chunk.field("Value")?.strip_prefix("data:")?;
        let bytes: [u8; CHUNK_BYTES] = BASE64_STANDARD.decode(data).ok()?.try_into().ok()?;
        for (index, tile) in (0..).zip(bytes.as_chunks::<8>().0) {
            let tile = [0, 2, 4, 6].map(|at| i16::from_le_bytes([tile[at], tile[at + 1]]));
            if tile != NO_TILE {
                let x = left.checked_add(index % CHUNK_SIDE)?;
                tiles.insert([x, bottom.checked_add(index / CHUNK_SIDE)?], tile);
            }
        }
    }
    Some(tiles)
}

fn write_chunks(tiles: &LayerTiles) -> Vec<Part> {
    let mut chunks = BTreeMap::new();
    for (&[x, y], &tile) in tiles {
        let (column, row) = (x.rem_euclid(CHUNK_SIDE), y.rem_euclid(CHUNK_SIDE));
        let chunk = chunks
            .entry((y - row, x - column))
            .or_insert([NO_TILE; (CHUNK_SIDE * CHUNK_SIDE) as usize]);
        chunk[(row * CHUNK_SIDE + column) as usize] = tile;
    }
    let mut items = Vec::new();
    for ((y, x), chunk) in chunks {
        let bytes = Vec::from_iter(chunk.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        let key = format!("vec2i32:{x}; {y}");
        let value = format!("data:{}", BASE64_STANDARD.encode(bytes));
        items.push(Part::new(ITEM, &[("Key", &key), ("Value", &value)]));
    }
    items
}
