//! Reads the scene that the editor has open.

use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::tilemap::{TileDefinitionHandle, TileMap},
};
use fyroxed_base::{Editor, scene::GameScene};

pub fn game_scene(editor: &Editor) -> &GameScene {
    let controller = editor.scenes.current_scene_controller_ref();
    controller.downcast_ref().unwrap()
}

pub fn layer<'a>(editor: &'a Editor, name: &str) -> &'a TileMap {
    let graph = &editor.engine.scenes[game_scene(editor).scene].graph;
    let (_, node) = graph.find_by_name_from_root(name).unwrap();
    node.cast().unwrap()
}

pub fn tile_at(editor: &Editor, name: &str, x: i32, y: i32) -> Option<TileDefinitionHandle> {
    layer(editor, name).tile_handle(Vector2::new(x, y))
}
