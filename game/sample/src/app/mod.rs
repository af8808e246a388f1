//! The Fyrox plugin. It passes the engine's callbacks on to the game's [`Parts`] and their menu.

mod presentation;
mod session;

use crate::{args::Args, engine_log, new_report, rules::Beachcombing};
use driftlands::{helpers, menu::Menu};
use driftlands_server::Report;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::Event,
    gui::{UserInterface, message::UiMessage},
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use session::Parts;
use std::{cell::RefCell, rc::Rc};
use tempfile::TempDir;

type GameMenu = Menu<Beachcombing>;

/// The game, as a plugin to add to Fyrox's executor or editor.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct App {
    #[visit(skip)]
    args: Args,
    #[visit(skip)]
    report: Rc<RefCell<Report>>,
    /// It is `None` until `init`, which the editor never calls.
    #[visit(skip)]
    parts: Option<Parts>,
    /// The unpacked sample world, if that is the project. Dropping it deletes the folder.
    #[visit(skip)]
    sample_folder: Option<TempDir>,
}

impl Default for App {
    /// The game as it is with no flags.
    fn default() -> Self {
        let args = Args::default();
        let report = Rc::new(RefCell::new(new_report(&args.flags)));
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
            args,
            report,
            parts: None,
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
        self.parts = Some(Parts::new(
            self.args.clone(),
            self.report.clone(),
            &mut context,
        ));
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if let Some(parts) = &mut self.parts {
            parts.update(context);
        }
        engine_log::print();
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        if let Some(parts) = &mut self.parts {
            parts.menu.handle_ui_message(context, message, ui);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        if let Some(parts) = &mut self.parts
            && helpers::is_last_event(event)
            && !parts.menu.is_done()
        {
            parts.menu.handle_os_event(&mut context, event);
            parts.handle_events(&mut context);
            // After Cmd-Q this is the only event. macOS then ends the process, with nothing dropped
            // and no return to `main`.
            if matches!(event, Event::LoopExiting) {
                self.parts = None;
                self.report.borrow().finish();
                self.sample_folder = None;
            }
        }
        Ok(())
    }
}
