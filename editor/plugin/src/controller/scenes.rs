//! The editor's open scenes: opening, switching, exporting and playing.

use super::{edits::SAVED, files};
use crate::{
    model::{Action, Model, Notice, Prompt, Tab, Tone},
    scene,
};
use driftlands::rules::Cause;
use driftlands_pipeline::Island;
use fyroxed_base::{Editor, Message};

#[derive(Default)]
pub struct OpenScenes {
    revision: u64,
    /// What the panel's buttons ask of the editor. It is sent at the end of the tick, since on a
    /// slow frame the stroke before the click has not reached the scene yet.
    requests: Vec<Message>,
}

impl OpenScenes {
    /// How many commands, undos and saves there have been, in any scene.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Call it after each command, undo and save.
    pub fn on_changed(&mut self, model: &mut Model, editor: &Editor) {
        self.revision += 1;
        model.unsaved = scene::unsaved_islands(editor);
        if editor.scenes.current_scene_entry_ref().has_unsaved_changes {
            model.notice.take_if(|notice| notice.text == SAVED);
        }
    }

    /// Saves the current scene, with or without edits. Each save exports the scene's cells.
    pub fn save_and_export(&mut self, editor: &Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        if let Some(path) = entry.path.clone() {
            self.requests
                .push(Message::SaveScene { id: entry.id, path });
        }
    }

    pub fn play(&mut self, model: &mut Model, editor: &Editor) {
        if !check_can_play(model, editor) {
            return;
        }
        self.save_and_export(editor);
        self.requests.push(Message::SwitchToBuildMode {
            play_after_build: true,
        });
    }

    /// Call it on each tick, after the tools have had their turn.
    pub fn send_requests(&mut self, editor: &Editor) {
        for message in self.requests.drain(..) {
            editor.message_sender.send(message);
        }
    }
}

/// Whether the current scene's cells can be exported for a game. If not, it tells the user.
pub fn check_can_play(model: &mut Model, editor: &Editor) -> bool {
    if let Some(snapshot) = scene::current_snapshot(editor)
        && !snapshot.can_export(model.bands())
    {
        let text = "It cannot be played until its layers are mended.";
        model.say(Tone::Error, text);
        model.tab = Tab::Findings;
        return false;
    }
    true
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
