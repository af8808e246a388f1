//! Keeps an open scene in step with its files, when a command moves those.

use super::island_of;
use driftlands_pipeline::Island;
use fyrox::scene::tilemap::TileMap;
use fyroxed_base::{
    Editor, Message,
    scene::{GameScene, container::EditorSceneEntry},
};

/// The open scene of `island`, current or not.
pub fn entry_of<'a>(editor: &'a Editor, island: &Island) -> Option<&'a EditorSceneEntry> {
    let mut entries = editor.scenes.iter();
    entries.find(|entry| island_of(entry).as_ref() == Some(island))
}

/// Asks the editor to save `entry`, if it has edits. Returns whether it had.
pub fn save_if_edited(editor: &Editor, entry: &EditorSceneEntry) -> bool {
    let Some(path) = entry.path.clone().filter(|_| entry.has_unsaved_changes) else {
        return false;
    };
    let save = Message::SaveScene { id: entry.id, path };
    editor.message_sender.send(save);
    true
}

/// Makes the open scene of `old`, if there is one, that of `new`. Nothing else in it names a path.
pub fn move_scene(editor: &mut Editor, old: &Island, new: &Island) {
    let Some(id) = entry_of(editor, old).map(|entry| entry.id) else {
        return;
    };
    if let Some(entry) = editor.scenes.entry_by_scene_id_mut(id) {
        entry.path = Some(new.prefab().into());
    }
    editor.message_sender.send(Message::ForceSync);
}

/// Writes the edited tile sets of the scene `entry`, which Fyrox does only when their window
/// closes. The error is for the user.
pub fn save_tile_sets(editor: &Editor, entry: &EditorSceneEntry) -> Result<(), String> {
    let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
        return Ok(());
    };
    for node in editor.engine.scenes[scene.scene].graph.linear_iter() {
        let Some(resource) = node.cast::<TileMap>().and_then(TileMap::tile_set) else {
            continue;
        };
        let is_edited = resource
            .state()
            .data_ref()
            .is_some_and(|set| set.change_flag.needs_save());
        if is_edited && let Some(path) = editor.engine.resource_manager.resource_path(resource) {
            if let Err(cause) = resource.save(&path) {
                return Err(format!("{} cannot be saved: {cause}", path.display()));
            }
            resource.data_ref().change_flag.reset();
        }
    }
    Ok(())
}
