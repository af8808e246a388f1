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

/// Each layer, with the tile data that it does not have now.
#[derive(Debug)]
pub struct Unshare(Vec<(Handle<Node>, Option<TileMapDataResource>)>);

impl Unshare {
    pub fn new(layers: Vec<Handle<Node>>) -> Self {
        Self(layers.into_iter().map(|layer| (layer, None)).collect())
    }

    fn swap(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        for (layer, other) in &mut self.0 {
            let Ok(map) = graph.try_get_mut_of_type::<TileMap>(*layer) else {
                continue;
            };
            let Some(present) = map.tiles().cloned() else {
                continue;
            };
            let copy =
                || Resource::new_embedded(present.state().data_ref().cloned().unwrap_or_default());
            map.set_tiles(other.take().unwrap_or_else(copy));
            *other = Some(present);
        }
    }
}

impl CommandTrait for Unshare {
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
