//! Writes a scene, unless that would lose what its file holds.

use super::scene_file::{OnDisk, SceneFile, SceneFiles};
use crate::{
    model::{Model, Tone},
    scene::{self, Save},
};
use driftlands_pipeline::stable_scene;
use driftlands_project::files;
use fyrox::{core::log::Log, gui::messagebox::MessageBoxMessage};
use fyroxed_base::{Editor, Message};
use std::path::Path;

/// Why a scene was not saved.
enum NotSaved {
    /// It has no edits, and its file is newer. That loses nothing.
    Outdated,
    /// The user must first answer a question about the file.
    Blocked(String),
    Failed(String),
}

/// Returns whether the file now holds the scene.
pub fn save(save: &Save, files: &mut SceneFiles, model: &mut Model, editor: &mut Editor) -> bool {
    let file = files.entry(save.scene).or_default();
    let problem = match write(save, file, editor) {
        Ok(()) => return true,
        Err(NotSaved::Outdated) => return false,
        Err(NotSaved::Blocked(problem)) => {
            // Comparing it with its file then asks the question again.
            file.told = None;
            (editor.message_sender).send(Message::SetCurrentScene(save.scene));
            format!("Not saved. {problem}")
        }
        Err(NotSaved::Failed(problem)) => {
            let problem = format!("Not saved. {problem}");
            let open = MessageBoxMessage::Open {
                title: None,
                text: Some(problem.clone()),
            };
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.validation_message_box, open);
            problem
        }
    };
    save.call_off_what_follows(editor);
    Log::err(&problem);
    model.say(Tone::Error, problem);
    false
}

fn write(save: &Save, file: &mut SceneFile, editor: &mut Editor) -> Result<(), NotSaved> {
    let name = save.path.display();
    let failed = |cause: String| NotSaved::Failed(format!("{name} cannot be written: {cause}."));
    let text = scene::serialize(editor, save.scene).map_err(failed)?;
    let bytes = stable_scene(file.base.as_deref(), &text).map_err(|it| failed(it.to_string()))?;
    let Some(entry) = editor.scenes.entry_by_scene_id_mut(save.scene) else {
        return Err(NotSaved::Outdated);
    };

    // The file is read last, to leave another program the least time to change it unseen.
    let on_disk = OnDisk::read(&save.path);
    let is_own_file = entry.path.as_ref() == Some(&save.path);
    let is_allowed = file.may_replace.take().as_ref() == Some(&on_disk);
    match &on_disk {
        OnDisk::Unusable(problem) if is_own_file => return Err(NotSaved::Blocked(problem.clone())),
        OnDisk::Unusable(problem) => return Err(NotSaved::Failed(problem.clone())),
        // With Save As, the user has chosen the file to replace.
        _ if !is_own_file || is_allowed || file.is_up_to_date(&on_disk) => {}
        OnDisk::Missing => return Err(NotSaved::Blocked(format!("{name} is gone."))),
        _ if !entry.has_unsaved_changes => return Err(NotSaved::Outdated),
        _ => {
            let problem = format!("{name} has been changed by another program.");
            return Err(NotSaved::Blocked(problem));
        }
    }
    let is_written = matches!(&on_disk, OnDisk::Whole(old) if *old == bytes);
    if !is_written {
        files::write_durably(&save.path, &bytes).map_err(|cause| failed(cause.to_string()))?;
    }

    entry.has_unsaved_changes = false;
    entry.path = Some(save.path.clone());
    file.base = Some(bytes);
    file.told = None;
    file.delete_copy();
    show_saved(&save.path, editor);
    Ok(())
}

/// Does what Fyrox does after a save of its own.
fn show_saved(path: &Path, editor: &mut Editor) {
    Log::info(format!("Saved {}.", path.display()));
    let ui = editor.engine.user_interfaces.first_mut();
    if editor.scenes.current_scene_entry_ref().path.as_deref() == Some(path) {
        let title = format!("Scene Preview - {}", path.display());
        editor.scene_viewer.set_title(ui, title);
    }
    if !editor.settings.recent.scenes.iter().any(|it| it == path) {
        editor.settings.recent.scenes.push(path.to_owned());
        (editor.menu.file_menu).update_recent_files_list(ui, &editor.settings);
    }
    // Other scenes may have instances of this one.
    (editor.engine.resource_manager.state()).try_reload_resource_from_path(path);
}
