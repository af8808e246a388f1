//! An open scene and its files: what a save would write, and following a command that moves them.

use super::island_of;
use driftlands_pipeline::{Island, exact_text, stable_scene};
use driftlands_project::files;
use fyrox::{
    core::{
        uuid::Uuid,
        visitor::{Visit, Visitor},
    },
    gui::{key::HotKey, message::UiMessage, widget::WidgetMessage},
    scene::tilemap::{TileMap, tileset::TileSetResource},
};
use fyroxed_base::{
    Editor, Message, SaveSceneConfirmationDialogAction,
    scene::{GameScene, container::EditorSceneEntry},
};
use std::{error::Error, fs, path::Path};

/// The open scene of `island`, current or not.
pub fn entry_of<'a>(editor: &'a Editor, island: &Island) -> Option<&'a EditorSceneEntry> {
    let mut entries = editor.scenes.iter();
    entries.find(|entry| island_of(entry).as_ref() == Some(island))
}

/// The scene `id` as Fyrox would write it.
pub fn serialize(editor: &mut Editor, id: Uuid) -> Result<Vec<u8>, String> {
    let entry = editor.scenes.entry_by_scene_id(id);
    let scene = entry.and_then(|entry| entry.controller.downcast_ref::<GameScene>());
    let mut content = (scene.ok_or("the scene is closed")?).make_purified_scene(&mut editor.engine);
    let mut visitor = Visitor::new();
    (content.save("Scene", &mut visitor)).map_err(|cause| cause.to_string())?;
    Ok(exact_text(&visitor).into_bytes())
}

/// Asks the editor to save `entry`, if it has edits.
pub fn save_if_edited(editor: &Editor, entry: &EditorSceneEntry) {
    if let Some(path) = entry.path.clone().filter(|_| entry.has_unsaved_changes) {
        let save = Message::SaveScene { id: entry.id, path };
        editor.message_sender.send(save);
    }
}

/// Fyrox's hot key for closing a scene drops its edits unasked. This asks, as its menu does.
pub fn ask_before_closing_by_key(message: &UiMessage, editor: &Editor) {
    let Some(&WidgetMessage::KeyDown(code)) = message.data() else {
        return;
    };
    let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
    let entry = editor.scenes.current_scene_entry_ref();
    let is_close = HotKey::Some { code, modifiers } == editor.settings.key_bindings.close_scene;
    if is_close && entry.has_unsaved_changes && !message.handled() {
        message.set_handled(true);
        let id = entry.id;
        let action = SaveSceneConfirmationDialogAction::CloseScene(id);
        (editor.message_sender).send(Message::OpenSaveSceneConfirmationDialog { id, action });
    }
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
            if let Err(cause) = save_tile_set(resource, &path) {
                return Err(format!("{} cannot be saved: {cause}", path.display()));
            }
            resource.data_ref().change_flag.reset();
        }
    }
    Ok(())
}

fn save_tile_set(tile_set: &TileSetResource, path: &Path) -> Result<(), Box<dyn Error>> {
    let previous = fs::read(path).ok();
    if let Some(Err(damage)) = previous.as_deref().map(files::check_whole) {
        return Err(format!("it {damage}.").into());
    }
    let mut visitor = Visitor::new();
    tile_set.data_ref().visit("TileSet", &mut visitor)?;
    let bytes = stable_scene(previous.as_deref(), exact_text(&visitor).as_bytes())?;
    Ok(files::write_durably(path, &bytes)?)
}
