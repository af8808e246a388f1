//! Keeps each open scene true to its file: it opens, saves, follows, merges and recovers them.
//!
//! All rests on a scene's *base*, the bytes that its file had when it was opened or last saved. A
//! file that differs from the base has someone else's work in it, and is written only if the user
//! says so.

mod following;
mod loading;
mod questions;
mod recovering;
mod saving;
mod scene_file;
mod tile_sets;

use crate::{
    change::Seen,
    model::{Answer, Model},
    panel::UI_DELAY_TICKS,
    recovery::RecoveryCopy,
    scene::{self, SaveHook},
};
use driftlands_pipeline::SceneSnapshot;
use fyrox::{
    core::uuid::Uuid,
    gui::{message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::{Editor, Message};
use loading::Loads;
use recovering::Recovery;
use scene_file::{SceneFile, SceneFiles};
use tile_sets::EditedTileSets;

#[derive(Default)]
pub struct Disk {
    files: SceneFiles,
    loads: Loads,
    save_hook: SaveHook,
    recovery: Recovery,
    tile_sets: EditedTileSets,
    /// What the model's question is about.
    asked: Option<Subject>,
    /// The current scene, and the revision of the project's files that it was last compared at.
    compared: Seen<(Uuid, u64)>,
    /// Ticks until what the user did with the mouse has reached the scene's undo stack.
    mouse_delay_ticks: u8,
}

enum Subject {
    Scene(Uuid),
    Leftover(RecoveryCopy),
}

impl Disk {
    pub fn is_busy(&self) -> bool {
        self.loads.is_busy() || self.recovery.is_busy() || self.mouse_delay_ticks > 0
    }

    /// Call it once the editor is in the project's folder.
    pub fn open_project(&mut self) {
        self.recovery.find_leftovers();
    }

    /// Call it on each tick. `is_settled` says that no file is known to be changing.
    pub fn update(&mut self, is_settled: bool, model: &mut Model, editor: &mut Editor) {
        self.save_hook.end_tick(editor);
        (self.tile_sets).update(is_settled, model, &editor.engine.resource_manager);
        (self.files).retain(|id, _| editor.scenes.entry_by_scene_id(*id).is_some());
        self.mouse_delay_ticks = self.mouse_delay_ticks.saturating_sub(1);
        if (editor.engine.user_interfaces.first().captured_node()).is_some() {
            self.mouse_delay_ticks = UI_DELAY_TICKS;
        }
        // A stroke is in the scene's tiles before the scene counts as edited.
        if self.mouse_delay_ticks > 0 {
            return;
        }
        self.recovery.keep_edits(&mut self.files, model, editor);
        if self.loads.is_busy() {
            if !self.loads.update(&mut self.files, model, editor) {
                self.compared = Seen::default();
            }
        } else if is_settled {
            self.look_at_files(model, editor);
        }
    }

    /// Only the current scene is compared with its file. Another one is when it is switched to.
    fn look_at_files(&mut self, model: &mut Model, editor: &mut Editor) {
        let scene = editor.scenes.current_scene_entry_ref().id;
        if let Some(Subject::Scene(left)) = self.asked
            && left != scene
        {
            self.asked = None;
            model.question = None;
            if let Some(file) = self.files.get_mut(&left) {
                file.told = None;
            }
        }
        if self.asked.is_none()
            && let Some((copy, question)) = self.recovery.next_offer(model)
        {
            model.question = Some(question);
            self.asked = Some(Subject::Leftover(copy));
        }
        if !matches!(self.asked, Some(Subject::Leftover(_)))
            && self.compared.is_new((scene, model.revision))
            && let Some(file) = self.files.get_mut(&scene)
        {
            following::compare(scene, file, &mut self.loads, model, editor);
            self.asked = model.question.as_ref().map(|_| Subject::Scene(scene));
        }
    }

    /// Does what the user chose in the model's question.
    pub fn answer(&mut self, answer: Answer, model: &mut Model, editor: &mut Editor) {
        model.question = None;
        self.compared = Seen::default();
        match self.asked.take() {
            Some(Subject::Scene(scene)) => {
                if let Some(file) = self.files.get_mut(&scene) {
                    following::answer(answer, scene, file, &mut self.loads, model, editor);
                }
            }
            Some(Subject::Leftover(copy)) => match answer {
                Answer::Restore => {
                    recovering::restore(copy, &self.files, &mut self.loads, model, editor);
                }
                Answer::Discard => copy.delete(),
                _ => {}
            },
            None => {}
        }
    }

    /// Call it with every message of the editor, before the editor acts on it.
    pub fn on_message(&mut self, message: &Message, model: &mut Model, editor: &mut Editor) {
        if let Some(save) = self.save_hook.on_message(message)
            && self.files.contains_key(&save.scene)
        {
            self.compared = Seen::default();
            saving::save(&save, &mut self.files, model, editor);
        }
        let current = editor.scenes.current_scene_entry_ref().id;
        match message {
            Message::LoadScene(path) => self.loads.open(path, model, editor),
            Message::DoCommand(command) if !command.is_significant() => {}
            Message::DoCommand(_)
            | Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand => {
                if let Some(file) = self.files.get_mut(&current) {
                    file.edit_count += 1;
                }
            }
            // These come after the user has saved, or has chosen not to.
            Message::CloseScene(scene) => {
                if let Some(file) = self.files.get_mut(scene) {
                    file.delete_copy();
                }
            }
            Message::Exit { force: true } => {
                for file in self.files.values_mut() {
                    file.delete_copy();
                }
            }
            _ => {}
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        scene::ask_before_closing_by_key(message, editor);
        if let Some(WidgetMessage::MouseDown { .. } | WidgetMessage::MouseUp { .. }) =
            message.data()
        {
            self.mouse_delay_ticks = UI_DELAY_TICKS;
        }
    }

    pub fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.save_hook.on_leave_preview_mode(editor);
    }

    /// Call it after each command, undo and save. It returns an island that it has just written to
    /// the disk, for its cells to be exported.
    pub fn on_changed(&mut self, model: &mut Model, editor: &mut Editor) -> Option<SceneSnapshot> {
        let save = self.save_hook.take_save(editor);
        for entry in editor.scenes.iter_mut() {
            if !self.files.contains_key(&entry.id)
                && let Some(file) = (self.loads.claim(entry)).or_else(|| SceneFile::adopt(entry))
            {
                self.files.insert(entry.id, file);
            }
        }
        let save = save?;
        self.compared = Seen::default();
        if !saving::save(&save, &mut self.files, model, editor) {
            return None;
        }
        scene::snapshot_of(editor, editor.scenes.entry_by_scene_id(save.scene)?)
    }
}
