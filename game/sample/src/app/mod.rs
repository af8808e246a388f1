//! The Fyrox plugin. It passes the engine's callbacks on to [`GameFlow`].

mod boot;
mod cycles;
mod flow;
mod session;

use crate::{args::Args, console, report::Report};
use flow::GameFlow;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    gui::{UserInterface, message::UiMessage},
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::{cell::RefCell, rc::Rc};
use tempfile::TempDir;

/// The game, as a plugin to add to Fyrox's executor or editor.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct App {
    #[visit(skip)]
    #[reflect(hidden)]
    flow: GameFlow,
    /// The unpacked sample world, if that is the project. Dropping it deletes the folder.
    #[visit(skip)]
    #[reflect(hidden)]
    sample_folder: Option<TempDir>,
}

impl Default for App {
    /// The game as it is with no flags.
    fn default() -> Self {
        let args = Args::default();
        let report = Rc::new(RefCell::new(Report::new(&args)));
        Self::new(args, report, None)
    }
}

impl App {
    /// The game records its run in `report`, and deletes `sample_folder` when it ends.
    pub(crate) fn new(
        args: Args,
        report: Rc<RefCell<Report>>,
        sample_folder: Option<TempDir>,
    ) -> Self {
        Self {
            flow: GameFlow::new(args, report),
            sample_folder,
        }
    }
}

// Nothing here returns an error to the engine, which would swallow it in a headless run.
impl Plugin for App {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        driftlands::register(context.serialization_context);
        Ok(())
    }

    fn init(&mut self, _scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        self.flow.boot(&mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.flow.update(context);
        console::print_engine_log();
        if self.flow.is_done() {
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        _ui: Handle<UserInterface>,
    ) -> GameResult {
        self.flow.handle_ui_message(message, context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        match event {
            // The engine stops as soon as the window closes, so the session must end before we return.
            Event::WindowEvent {
                event: WindowEvent::CloseRequested,
                ..
            } => self.flow.quit_blocking(&mut context),
            // After Cmd-Q this is the only event. macOS then ends the process, with nothing dropped
            // and no return to `main`.
            Event::LoopExiting if !self.flow.is_done() => {
                self.flow.quit_blocking(&mut context);
                self.flow.finish_without_main();
                self.sample_folder = None;
            }
            _ => {}
        }
        Ok(())
    }
}
