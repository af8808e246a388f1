//! The Lands panel for the Fyrox editor: it lists a project's lands, checks the open one as you
//! paint, and exports its cells when you save.
//!
//! The panel reads prefabs in child processes, so that a damaged file cannot crash the editor. Each
//! child is your editor program, started again, so begin `main` with [`run_worker_if_asked`]:
//!
//! ```no_run
//! use driftlands_editor::{LandsPlugin, Worker, run_worker_if_asked};
//! use fyroxed_base::{Editor, fyrox::event_loop::EventLoop};
//! use std::process::ExitCode;
//!
//! fn main() -> ExitCode {
//!     if let Some(exit_code) = run_worker_if_asked() {
//!         return exit_code;
//!     }
//!     let event_loop = EventLoop::new().expect("there is a display");
//!     let mut editor = Editor::new(None);
//!     editor.add_editor_plugin(LandsPlugin::with_worker(Worker::current_exe()));
//!     editor.run(event_loop);
//!     ExitCode::SUCCESS
//! }
//! ```
//!
//! This crate holds no rules: all that the panel shows comes from `driftlands-pipeline`.

#![warn(missing_docs)]

mod change;
mod controller;
mod create_menu;
mod inspector;
mod model;
mod objects;
mod overlay;
mod paint;
mod panel;
mod picking;
mod pointer;
mod project;
mod quads;
mod recovery;
mod scene;
mod thumbnail;
mod tile_palette;
mod watcher;
mod world;

pub use driftlands_pipeline::{Worker, run_worker_if_asked};

use controller::PanelController;
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyroxed_base::{Editor, Message, Mode, plugin::EditorPlugin};
use std::sync::atomic::Ordering;

/// The editor plugin that adds the Lands panel. Pass it to `Editor::add_editor_plugin`.
///
/// The panel works on the Driftlands project in the editor's working folder.
pub struct LandsPlugin {
    worker: Worker,
    /// `None` until the editor starts, and after it exits.
    controller: Option<PanelController>,
}

impl LandsPlugin {
    /// Makes the plugin. `worker` is the program that the panel starts to read prefabs.
    ///
    /// Pass [`Worker::current_exe`] if your `main` begins with [`run_worker_if_asked`], as the
    /// [crate's example](crate) does. This call never exits the process.
    pub fn with_worker(worker: Worker) -> Self {
        Self {
            worker,
            controller: None,
        }
    }

    /// Makes the plugin for an editor whose `main` does not call [`run_worker_if_asked`].
    ///
    /// **This call can exit the process.** The panel starts this program again to read prefabs, and
    /// in such a child this call does the reading and then exits. Each child first runs all that
    /// comes before it in `main`, so prefer [`with_worker`](Self::with_worker), or call this early.
    #[expect(clippy::new_without_default, reason = "it can exit the process")]
    pub fn new() -> Self {
        Self::with_worker(Worker::this_program())
    }
}

impl EditorPlugin for LandsPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        driftlands::register(&editor.engine.serialization_context);
        create_menu::rebuild(editor);
        inspector::register_property_editors(&editor.property_editors);
        self.controller = Some(PanelController::new(editor, self.worker.clone()));
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        if let Some(controller) = self.controller.take() {
            controller.close(editor);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if let Some(controller) = &mut self.controller {
            controller.on_scene_changed(editor);
        }
    }

    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        if let Some(controller) = &mut self.controller {
            controller.on_leave_preview_mode(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(controller) = &mut self.controller {
            controller.on_ui_message(message, editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(controller) = &mut self.controller {
            controller.update(editor);
        }
    }

    // Claiming to preview is the only way that a plugin has to keep an idle editor ticking.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.controller
            .as_ref()
            .is_some_and(PanelController::is_busy)
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        // Stop kills the game but leaves this set, and two threads then spin on it for ever.
        if let (Message::SwitchToEditMode | Message::SwitchMode, Mode::Play { active, .. }) =
            (message, &editor.mode)
        {
            active.store(false, Ordering::SeqCst);
        }
        if let Some(controller) = &mut self.controller {
            controller.on_message(message, editor);
        }
    }
}
