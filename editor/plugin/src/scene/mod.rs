//! Reads the editor's open scenes as islands, and selects nodes in them.

pub mod camera;
mod files;
mod load;
pub mod object_remedies;
pub mod repairs;
mod save_hook;
mod unshare;
pub mod visibility;

pub use files::{
    ask_before_closing_by_key, entry_of, move_scene, save_if_edited, save_tile_sets, serialize,
};
pub use load::start_load;
pub use save_hook::{Save, SaveHook};
pub use unshare::UnshareLayersCommand;

use driftlands_pipeline::{Island, SceneSnapshot};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::widget::WidgetMessage,
    scene::{node::Node, tilemap::TileMap},
};
use fyroxed_base::{
    Editor,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand, container::EditorSceneEntry},
    world::selection::GraphSelection,
};

/// The island whose prefab `entry` is, if it is one.
pub fn island_of(entry: &EditorSceneEntry) -> Option<Island> {
    Island::of_prefab(entry.path.as_ref()?)
}

/// The scene in the viewport, unless that is a UI scene or there is none.
pub fn current(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}

/// Copies the layers of `entry`, if it is an island.
pub fn snapshot_of(editor: &Editor, entry: &EditorSceneEntry) -> Option<SceneSnapshot> {
    let scene = entry.controller.downcast_ref::<GameScene>()?;
    let island = island_of(entry)?;
    let graph = &editor.engine.scenes[scene.scene].graph;
    Some(SceneSnapshot::new(island, graph, scene.scene_content_root))
}

/// Copies the layers of the current scene, if it is an island.
pub fn current_snapshot(editor: &Editor) -> Option<SceneSnapshot> {
    snapshot_of(editor, editor.scenes.current_scene_entry_ref())
}

/// As [`current_snapshot`], with the pictures that the scene uses.
pub fn current_snapshot_with_pictures(editor: &Editor) -> Option<SceneSnapshot> {
    let scene = current(editor)?;
    let graph = &editor.engine.scenes[scene.scene].graph;
    let resources = &editor.engine.resource_manager;
    Some(current_snapshot(editor)?.with_pictures(graph, scene.scene_content_root, resources))
}

/// The open islands whose scene or tile set has edits that are not on the disk.
pub fn unsaved_islands(editor: &Editor) -> Vec<Island> {
    let mut islands = Vec::new();
    for entry in editor.scenes.iter() {
        if let Some(island) = island_of(entry)
            && (entry.has_unsaved_changes || has_unsaved_tile_set(editor, entry))
        {
            islands.push(island);
        }
    }
    islands
}

fn has_unsaved_tile_set(editor: &Editor, entry: &EditorSceneEntry) -> bool {
    let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
        return false;
    };
    for node in editor.engine.scenes[scene.scene].graph.linear_iter() {
        if let Some(tile_map) = node.cast::<TileMap>()
            && let Some(resource) = tile_map.tile_set()
            && let Some(tile_set) = resource.state().data_ref()
            && tile_set.change_flag.needs_save()
        {
            return true;
        }
    }
    false
}

/// Call it before a scene is loaded. Fyrox caches a closed scene's tile sets for a minute, and
/// would reopen the scene with those, whatever their files hold.
pub fn unload_closed_scenes(editor: &Editor) {
    // Each pass frees what the last left unused: tile data and tile sets, materials, then atlases.
    for _ in 0..3 {
        let mut resources = editor.engine.resource_manager.state();
        resources.destroy_unused_resources();
    }
}

/// Finds the node called `name` in the current scene.
pub fn find_node(editor: &Editor, name: &str) -> Option<Handle<Node>> {
    let scene = current(editor)?;
    let graph = &editor.engine.scenes[scene.scene].graph;
    let (handle, _) = graph.find_by_name(scene.scene_content_root, name)?;
    Some(handle)
}

/// Selects `node` in the current scene.
pub fn select(editor: &Editor, node: Handle<Node>) {
    let selection = Selection::new(GraphSelection::single_or_empty(node));
    // Each change of selection is an undo step, so do not add one that changes nothing.
    if editor.scenes.current_scene_entry_ref().selection != selection {
        let command = ChangeSelectionCommand::new(selection);
        editor.message_sender.do_command(command);
    }
}

/// Gives the viewport the keyboard. Call it before a widget of the panel is removed: the editor's hot
/// keys stop working if that one has the focus.
pub fn focus_viewport(editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
}
