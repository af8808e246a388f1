//! [`Layers`]: the layers of an island's prefab that are painted with its own tile set.

use super::{TILE_SET_FILE, file_of, id_of, read, unusable};
use crate::{
    Error, Island,
    formats::{
        scene::{Node, NodeId, Scene},
        visitor_tree::stable_scene,
    },
    scaffold::{self, Ids, LayerPlan},
    terrains::{tile_handle, tile_number},
};
use driftlands::rules::Cell;
use driftlands_terrain::{MemoryTiles, Terrains, Tile, Tiles};
use fyrox::{core::uuid::Uuid, scene::tilemap::TileDefinitionHandle};
use std::path::Path;

pub struct Layers {
    pub file: String,
    pub tile_set: Uuid,
    bytes: Vec<u8>,
    scene: Scene,
}

impl Layers {
    pub fn read(root: &Path, island: &Island) -> Result<Self, Error> {
        let file = island.prefab();
        let bytes = read(root, &file)?;
        Ok(Self {
            scene: Scene::read(&bytes, None).map_err(unusable(&file))?,
            tile_set: id_of(root, &file_of(island, TILE_SET_FILE))?,
            bytes,
            file,
        })
    }

    pub fn tiles(&self, terrains: &Terrains) -> MemoryTiles {
        let mut tiles = MemoryTiles::default();
        for id in self.own() {
            let node = &self.scene.nodes[&id];
            for (&cell, &[page_x, page_y, x, y]) in node.tiles.iter().flatten() {
                let tile = tile_number(terrains, TileDefinitionHandle::new(page_x, page_y, x, y));
                tiles.set(node.name(), cell.into(), Some(tile));
            }
        }
        tiles
    }

    /// Sets each tile of `changes`, and adds the layers that they need.
    pub fn paint<'a>(
        &mut self,
        terrains: &Terrains,
        changes: impl IntoIterator<Item = (&'a str, Cell, Option<Tile>)>,
    ) -> Result<(), Error> {
        self.add_missing(terrains)?;
        let own = self.own();
        for (layer, Cell { x, y }, tile) in changes {
            let id = own.iter().find(|id| self.scene.nodes[*id].name() == layer);
            let node = id.and_then(|id| self.scene.nodes.get_mut(id));
            let Some(tiles) = node.and_then(|node| node.tiles.as_mut()) else {
                return Err(Error::Refused(format!(
                    "The layer `{layer}` of {} is not painted with its {TILE_SET_FILE}. Rename it.",
                    self.file
                )));
            };
            match tile.map(|tile| tile_handle(terrains, tile)) {
                Some(it) => tiles.insert([x, y], [it.page.x, it.page.y, it.tile.x, it.tile.y]),
                None => tiles.remove(&[x, y]),
            };
        }
        Ok(())
    }

    /// Empties the layers, takes out those that only `old` has, and puts the rest in the order of `new`.
    pub fn clear(&mut self, old: &Terrains, new: &Terrains) {
        for id in self.own() {
            let name = self.scene.nodes[&id].name().to_owned();
            let index = new.layers.iter().position(|layer| *layer == name);
            if index.is_none() && old.layers.contains(&name) && self.scene.users_of(&id).is_empty()
            {
                self.scene.nodes.remove(&id);
                for node in self.scene.nodes.values_mut() {
                    node.children.retain(|child| *child != id);
                }
            } else if let Some(node) = self.scene.nodes.get_mut(&id) {
                node.tiles = Some(Default::default());
                let position = node.base_mut();
                let position = position.and_then(|it| it.at_mut(&["Transform", "LocalPosition"]));
                if let (Some(index), Some(position)) = (index, position)
                    && old.layers != new.layers
                {
                    let z = scaffold::layer_depth(index, &name);
                    position.set_field("Value", format!("vec3f32:0; 0; {z}"));
                }
            }
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let text = self.scene.to_text();
        stable_scene(Some(&self.bytes), text.as_bytes()).map_err(unusable(&self.file))
    }

    fn own(&self) -> Vec<NodeId> {
        let tile_set = format!("uuid:{}", self.tile_set);
        let is_own = |node: &Node| {
            let used = node.body.at(&["NodeData", "TileSet", "Value", "Data"]);
            node.tiles.is_some() && used.and_then(|it| it.field("Uuid")) == Some(&tile_set)
        };
        let own = self.scene.nodes.iter().filter(|(_, node)| is_own(node));
        own.map(|(id, _)| id.clone()).collect()
    }

    fn add_missing(&mut self, terrains: &Terrains) -> Result<(), Error> {
        let mut plans = Vec::new();
        for (index, name) in terrains.layers.iter().enumerate() {
            let mut layers = self.scene.nodes.values().filter(|it| it.tiles.is_some());
            if layers.all(|node| node.name() != name) {
                plans.push(LayerPlan {
                    name: name.clone(),
                    z: scaffold::layer_depth(index, name),
                    tiles: Vec::new(),
                    columns: terrains.columns.into(),
                    tile_set: self.tile_set,
                });
            }
        }
        if plans.is_empty() {
            return Ok(());
        }
        let ids = Ids(Uuid::new_v4());
        let text = scaffold::scene_text(ids, scaffold::island_scene(ids, "", &plans));
        let mut fresh = Scene::read(text.as_bytes(), None).map_err(unusable(&self.file))?;
        let (Some(root), Some(fresh_root)) = (root_of(&self.scene), root_of(&fresh)) else {
            return Err(unusable(&self.file)("it has no root"));
        };
        fresh.change_id(&fresh_root, &root);
        fresh.nodes.remove(&root);
        if let Some(root) = self.scene.nodes.get_mut(&root) {
            root.children.extend(fresh.nodes.keys().cloned());
        }
        self.scene.nodes.append(&mut fresh.nodes);
        Ok(())
    }
}

fn root_of(scene: &Scene) -> Option<NodeId> {
    let root = scene.nodes.iter().find(|(_, node)| node.parent().is_none());
    root.map(|(id, _)| id.clone())
}
