//! The Lands panel for the Fyrox editor. It holds no rules: all that it shows comes from `driftlands-pipeline`.
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_editor_plugin(driftlands_editor::LandsPlugin::new());
//! ```

#![warn(missing_docs)]

mod dock;
mod jobs;
mod overlay;
mod panel;
mod scene;
mod unshare;
mod workshop;

use driftlands_pipeline::Worker;
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyroxed_base::{Editor, Message, Mode, plugin::EditorPlugin};
use std::sync::atomic::Ordering;
use workshop::Workshop;

/// The editor plugin. The editor's working folder is the project.
pub struct LandsPlugin {
    worker: Worker,
    workshop: Option<Workshop>,
}

impl LandsPlugin {
    /// The plugin starts this program again to read prefabs, and in such a process this call does that
    /// work and exits. So the earlier in `main` it comes, the faster checks are.
    #[expect(clippy::new_without_default, reason = "it can exit the process")]
    pub fn new() -> Self {
        Self::with_worker(Worker::this_program())
    }

    /// With another program to read prefabs.
    pub fn with_worker(worker: Worker) -> Self {
        Self {
            worker,
            workshop: None,
        }
    }
}

impl EditorPlugin for LandsPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        self.workshop = Some(Workshop::new(editor, self.worker.clone()));
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.workshop
            .take()
            .into_iter()
            .for_each(|workshop| workshop.close(editor));
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.workshop
            .iter_mut()
            .for_each(|workshop| workshop.scene_changed(editor));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.workshop
            .iter_mut()
            .for_each(|workshop| workshop.handle(message, editor));
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.workshop
            .iter_mut()
            .for_each(|workshop| workshop.update(editor));
    }

    /// The only way that a plugin has to keep an idle editor ticking.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.workshop.as_ref().is_some_and(Workshop::is_busy)
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match (message, &editor.mode) {
            (Message::SaveScene { id, .. }, _) => self
                .workshop
                .iter_mut()
                .for_each(|workshop| workshop.expect_save(*id)),
            (Message::SwitchToBuildMode { .. } | Message::SwitchMode, Mode::Edit) => {
                self.workshop.iter_mut().for_each(|workshop| {
                    workshop.expect_save(editor.scenes.current_scene_entry_ref().id)
                });
            }
            (Message::LoadScene(_), _) => scene::forget_closed_scenes(editor),
            // Stop kills the game but leaves this set, and two threads then spin on it for ever.
            (Message::SwitchToEditMode | Message::SwitchMode, Mode::Play { active, .. }) => {
                active.store(false, Ordering::SeqCst)
            }
            _ => {}
        }
    }
}
