//! The editor's open scenes, and how they stand to the disk: opening, switching, saving and playing.

use super::{
    edits::{Edit, Edits},
    files,
};
use crate::{
    model::{Action, Model, Notice, Prompt, Tab, Tone},
    scene,
};
use driftlands::rules::Cause;
use driftlands_pipeline::Island;
use fyrox::core::uuid::Uuid;
use fyroxed_base::{Editor, Message};
use std::collections::HashSet;

#[derive(Default)]
pub struct OpenScenes {
    /// Those that had unsaved edits when they were last looked at, or are about to be saved.
    awaiting_save: HashSet<Uuid>,
    revision: u64,
}

impl OpenScenes {
    /// How many commands, undos and saves there have been, in any scene.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Call it after each command, undo and save. It exports the cells of a scene that was saved.
    ///
    /// Fyrox has no hook for a save, so a scene that has lost its unsaved mark counts as saved.
    pub fn on_changed(&mut self, model: &mut Model, edits: &mut Edits, editor: &Editor) {
        let mut unsaved = HashSet::new();
        for entry in editor.scenes.iter() {
            if entry.has_unsaved_changes {
                unsaved.insert(entry.id);
            } else if self.awaiting_save.contains(&entry.id)
                && let Some(snapshot) = scene::snapshot_of(editor, entry)
            {
                edits.push(Edit::cells(snapshot));
            }
        }
        self.awaiting_save = unsaved;
        self.revision += 1;
        model.unsaved = scene::unsaved_islands(editor);
    }

    /// Call it before a scene is saved, so that its cells are exported even if it has no edits.
    pub fn expect_save(&mut self, scene: Uuid) {
        self.awaiting_save.insert(scene);
    }
}

/// Points the model at the editor's current scene.
pub fn follow_current(model: &mut Model, editor: &Editor) {
    let entry = editor.scenes.current_scene_entry_ref();
    let island = scene::island_of(entry);
    if entry.id != model.scene || island != model.island {
        model.scene = entry.id;
        model.island = island;
        model.has_scene = editor.scenes.has_active_scene();
        model.verdict = None;
        files::read_current_island(model);
    }
}

/// Opens the island's prefab, and says so if the last check found one of its files unreadable.
pub fn open(island: &Island, model: &mut Model, editor: &Editor) {
    model.notice = None;
    let findings = model.saved_findings.as_deref().unwrap_or_default();
    let unreadable_file = findings
        .iter()
        .find(|finding| island.owns(finding) && finding.rule == "prefab.dependency");
    if let Some(finding) = unreadable_file {
        let mut notice = Notice::new(Tone::Error, &finding.message);
        // The Remove button is for the open land, and this one may never open.
        if let Island::Land(id) = island {
            let remove = Action::OpenPrompt(Prompt::Remove(id.clone()));
            notice = notice.with_button(format!("Remove {id}"), remove);
        }
        model.notice = Some(notice);
        // The editor uses the same reader, and would crash with it.
        if finding.cause == Some(Cause::ReaderCrashed) {
            return;
        }
    }
    let prefab = island.prefab().into();
    editor.message_sender.send(Message::LoadScene(prefab));
}

/// Exports the current scene's cells. They must match the prefab on the disk, so a scene with edits
/// is saved first, and [`OpenScenes::on_changed`] then exports it.
pub fn save_and_export(edits: &mut Edits, editor: &Editor) {
    if !scene::save_if_edited(editor, editor.scenes.current_scene_entry_ref())
        && let Some(snapshot) = scene::current_snapshot(editor)
    {
        edits.push(Edit::cells(snapshot));
    }
}

pub fn play(model: &mut Model, edits: &mut Edits, editor: &Editor) {
    if let Some(snapshot) = scene::current_snapshot(editor)
        && !snapshot.can_export(model.bands())
    {
        let text = "It cannot be played until its layers are mended.";
        model.say(Tone::Error, text);
        model.tab = Tab::Findings;
        return;
    }
    save_and_export(edits, editor);
    editor.message_sender.send(Message::SwitchToBuildMode {
        play_after_build: true,
    });
}
