//! The undoable fix for layers that were copied and pasted, and so share their tile data.

use fyrox::{
    asset::Resource,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        node::Node,
        tilemap::{TileMap, TileMapDataResource},
    },
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

/// Gives each of some layers its own copy of its tile data.
#[derive(Debug)]
pub struct UnshareLayersCommand {
    layers: Vec<Layer>,
}

#[derive(Debug)]
struct Layer {
    node: Handle<Node>,
    /// The tile data that the next swap puts in: the shared data after `execute`, and the copy
    /// after `revert`. It is `None` until the copy is made.
    spare_tiles: Option<TileMapDataResource>,
}

impl UnshareLayersCommand {
    pub fn new(nodes: Vec<Handle<Node>>) -> Self {
        let mut layers = Vec::new();
        for node in nodes {
            layers.push(Layer {
                node,
                spare_tiles: None,
            });
        }
        Self { layers }
    }

    fn swap(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        for layer in &mut self.layers {
            let Ok(tile_map) = graph.try_get_mut_of_type::<TileMap>(layer.node) else {
                continue;
            };
            let Some(old_tiles) = tile_map.tiles().cloned() else {
                continue;
            };
            let new_tiles = match layer.spare_tiles.take() {
                Some(spare) => spare,
                None => deep_copy(&old_tiles),
            };
            tile_map.set_tiles(new_tiles);
            layer.spare_tiles = Some(old_tiles);
        }
    }
}

fn deep_copy(tiles: &TileMapDataResource) -> TileMapDataResource {
    let data = tiles.state().data_ref().cloned().unwrap_or_default();
    Resource::new_embedded(data)
}

impl CommandTrait for UnshareLayersCommand {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Unshare Layers".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }
}
