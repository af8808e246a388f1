//! Decides what of the open scenes is drawn. It changes only the editor's own nodes, which are
//! never saved.

use super::island_of;
use driftlands_project::layers::is_marker;
use fyrox::{
    graph::SceneGraph,
    scene::{
        base::{LevelOfDetail, LodGroup},
        tilemap::TileMap,
    },
};
use fyroxed_base::{Editor, scene::GameScene};

/// Turns off the camera of every scene but the current one. Call it on each tick.
///
/// Fyrox renders every open scene in each frame, and gathers the triangles of one material and
/// depth in a buffer that it empties only between frames. Lands share the markers' material, so
/// each would also show the markers of those that were rendered before it.
pub fn render_only_current_scene(editor: &mut Editor) {
    let current = editor.scenes.current_scene_entry_ref().id;
    for entry in editor.scenes.iter() {
        if let Some(scene) = entry.controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            graph[scene.camera_controller.camera].set_enabled(entry.id == current);
        }
    }
}

/// Hides the current island's marker layers, but for those that are selected. Call it on each tick.
///
/// A node's visibility is saved with it. So the layers are instead given to a level of detail that
/// no camera is near enough for, on a node of the editor's.
pub fn hide_unselected_markers(editor: &mut Editor) {
    let entry = editor.scenes.current_scene_entry_ref();
    let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
        return;
    };
    let graph = &mut editor.engine.scenes[scene.scene].graph;
    let selection = entry.selection.as_graph();
    let mut hidden = Vec::new();
    if island_of(entry).is_some() {
        for (handle, node) in graph.traverse_iter(scene.scene_content_root) {
            let is_selected = selection.is_some_and(|selection| selection.contains(handle));
            if node.cast::<TileMap>().is_some() && is_marker(node.name()) && !is_selected {
                hidden.push(handle);
            }
        }
    }
    let levels = vec![LevelOfDetail::new(0.0, 0.0, hidden)];
    graph[scene.editor_objects_root].set_lod_group(Some(LodGroup { levels }));
}

/// Takes the editor's outline of the selection off an island's layers, where it would trace every
/// tile over the art. Call it on each tick.
pub fn hide_outline_of_layers(editor: &Editor) {
    let is_island = island_of(editor.scenes.current_scene_entry_ref()).is_some();
    if is_island
        && let Some(scene) = super::current(editor)
        && let Some(highlighter) = &editor.highlighter
    {
        let graph = &editor.engine.scenes[scene.scene].graph;
        let outlined = &mut highlighter.borrow_mut().nodes_to_highlight;
        outlined.retain(|&node| graph.try_get_of_type::<TileMap>(node).is_err());
    }
}
