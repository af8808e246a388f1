//! Undoable fixes to the nodes of the current scene.

use super::current;
use driftlands::prefab::Layer;
use driftlands_pipeline::scaffold::MARKER_IDS;
use driftlands_project::layers::{LAND_TAG, is_marker};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        node::Node,
        tilemap::{TileMap, TileMapBuilder, tileset::TileSetResource},
        transform::{Transform, TransformBuilder},
    },
};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandGroup, CommandTrait},
    scene::commands::{
        GameSceneContext,
        graph::{AddNodeCommand, SetNodeTransformCommand},
    },
};

/// The depth of a marker layer in a scene that has no other: in front of all the art.
const MARKER_DEPTH: f32 = -1.1;
const LAYER_SPACING: f32 = 0.01;

pub fn set_land_tag(editor: &Editor) {
    if let Some(scene) = current(editor) {
        editor.message_sender.do_command(SetField {
            node: scene.scene_content_root,
            field: Field::Tag(LAND_TAG.to_owned()),
        });
    }
}

pub fn rename_layer(editor: &Editor, from: &str, to: String) {
    if let Some(layer) = layers(editor).iter().find(|layer| layer.name == from) {
        editor.message_sender.do_command(SetField {
            node: layer.node,
            field: Field::Name(to),
        });
    }
}

/// Takes all but the depth out of the transforms of the layer `name` and its parents.
pub fn reset_layer(editor: &Editor, name: &str) {
    let layers = layers(editor);
    let is_meant = |layer: &&Layer| layer.name == name && !layer.aligned;
    let (Some(scene), Some(layer)) = (current(editor), layers.iter().find(is_meant)) else {
        return;
    };
    let graph = &editor.engine.scenes[scene.scene].graph;
    let mut group = CommandGroup::default().with_custom_name("Reset Layer");
    group.push(SetField {
        node: layer.node,
        field: Field::TileScale(Vector2::repeat(1.0)),
    });
    let mut node = layer.node;
    loop {
        let old = graph[node].local_transform().clone();
        let new = at_depth(old.position().z);
        group.push(SetNodeTransformCommand::new(node, old, new));
        if node == scene.scene_content_root {
            break;
        }
        node = graph[node].parent();
    }
    editor.message_sender.do_command(group);
}

/// Adds an empty marker layer in front of the others, and selects it.
pub fn add_marker_layer(editor: &Editor, name: &str) {
    let Some(scene) = current(editor) else {
        return;
    };
    let mut depth = MARKER_DEPTH;
    for layer in layers(editor) {
        // A second click may come before the finding has gone.
        if layer.name == name {
            return;
        }
        if is_marker(&layer.name) {
            depth = depth.min(layer.depth - LAYER_SPACING);
        }
    }
    let mut tile_set = TileSetResource::from(MARKER_IDS.of("tile set"));
    editor
        .engine
        .resource_manager
        .request_resource(&mut tile_set);
    let base = BaseBuilder::new()
        .with_name(name)
        .with_local_transform(at_depth(depth));
    let layer = TileMapBuilder::new(base)
        .with_tile_set(tile_set)
        .build_node();
    let command = AddNodeCommand::new(layer, scene.scene_content_root, true);
    editor.message_sender.do_command(command);
}

fn layers(editor: &Editor) -> Vec<Layer> {
    match current(editor) {
        Some(scene) => Layer::read_all(
            &editor.engine.scenes[scene.scene].graph,
            scene.scene_content_root,
        ),
        None => Vec::new(),
    }
}

fn at_depth(z: f32) -> Transform {
    TransformBuilder::new()
        .with_local_position(Vector3::new(0.0, 0.0, z))
        .build()
}

#[derive(Debug)]
struct SetField {
    node: Handle<Node>,
    /// The value that the next swap puts in.
    field: Field,
}

#[derive(Debug)]
enum Field {
    Name(String),
    Tag(String),
    TileScale(Vector2<f32>),
}

impl SetField {
    fn swap(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        match &mut self.field {
            Field::Name(name) => {
                let old = node.name_owned();
                node.set_name(std::mem::replace(name, old));
            }
            Field::Tag(tag) => *tag = node.set_tag(tag.clone()),
            Field::TileScale(scale) => {
                if let Some(layer) = node.cast_mut::<TileMap>() {
                    let old = layer.tile_scale();
                    layer.set_tile_scale(std::mem::replace(scale, old));
                }
            }
        }
    }
}

impl CommandTrait for SetField {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        match self.field {
            Field::Name(_) => "Rename Layer",
            Field::Tag(_) => "Set Tag",
            Field::TileScale(_) => "Set Tile Scale",
        }
        .into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }
}
