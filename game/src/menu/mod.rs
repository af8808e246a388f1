//! A ready menu: worlds, hosting, joining, the pause menu, players, notices, F3 and the fatal screen.
//!
//! It is optional. This is all of a game's plumbing:
//!
//! ```no_run
//! use driftlands::{Flags, menu::Style, prelude::*};
//! # use fyrox::{core::pool::Handle, event::Event, gui::{UserInterface, message::UiMessage}};
//! # use fyrox::{plugin::PluginContext, scene::Scene};
//! # fn run(context: &mut PluginContext, scene: Handle<Scene>, message: &UiMessage, ui: Handle<UserInterface>, event: &Event<()>) {
//!
//! // In `Plugin::init`:
//! let mut menu = Menu::new(context, scene, Flags::read(), Style::titled("My game"), || NoGame);
//!
//! // In `Plugin::update`:
//! menu.update(context);
//! if let Some(lands) = menu.playing() {
//!     // Move your player, and send their commands.
//! }
//!
//! // In `Plugin::on_ui_message`:
//! menu.handle_ui_message(context, message, ui);
//!
//! // In `Plugin::on_os_event`:
//! menu.handle_os_event(context, event);
//! # }
//! ```

mod controller;
pub(crate) mod controls;
mod flow;
mod page;
mod page_view;
mod pages;
mod screens;
mod style;
pub mod widgets;

pub use style::Style;

use crate::{Driftlands, helpers};
use controller::Controller;
use driftlands_rules::{Finding, Game, NoGame};
use driftlands_server::{Flags, Mode, output, signals};
use flow::{Flow, Phase};
use fyrox::{
    core::{log::Log, pool::Handle},
    event::Event,
    gui::{UserInterface, message::UiMessage},
    plugin::PluginContext,
    scene::Scene,
};
use page::{Action, Button, Row};
use screens::Screens;
use std::{collections::VecDeque, fmt, process, thread, time::Duration};

/// The most events that wait. A game need never poll, so the oldest are dropped.
const MAX_QUEUED: usize = 64;

/// What the menu has done, from [`Menu::poll`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuEvent {
    /// The main menu has opened.
    ShownMenu,
    /// A session was asked for. `Started` or `Failed` follows.
    Starting(Mode),
    /// A session has begun: add your player and your HUD.
    Started,
    /// The session has ended: remove them.
    Left,
    /// The game cannot go on. A window now shows the fatal screen.
    Failed(Vec<Finding>),
    /// A button of one of your rows was pressed.
    Pressed {
        /// What [`Menu::add_row`] gave.
        row: RowId,
        /// Its place in the row, from 0.
        button: usize,
    },
}

/// One of your own rows of the pause menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowId(usize);

/// Owns a game's [`Driftlands`], and takes it from the main menu into a session and out again.
///
/// Make it in `Plugin::init`, and give it each frame, UI message and OS event. It updates Driftlands,
/// and ends the program when the player quits. The default does nothing; it is for a plugin to hold
/// until `init`.
pub struct Menu<G: Game = NoGame> {
    flow: Option<Flow<G>>,
    /// It is `None` with `--headless`.
    controller: Option<Controller>,
    events: VecDeque<MenuEvent>,
    /// Whether it watches signals, prints failures and sets the exit code.
    owns_process: bool,
}

impl<G: Game> Menu<G> {
    /// Opens the project that `flags` select, for `scene`. The first update then starts the session
    /// that they ask for, or shows the main menu, or says why the project did not open.
    ///
    /// `new_game` makes the rules of each session. The menu adds a `UserInterface` of its own, which
    /// is drawn over those that were added before.
    pub fn new(
        context: &mut PluginContext,
        scene: Handle<Scene>,
        flags: Flags,
        style: Style,
        new_game: impl Fn() -> G + 'static,
    ) -> Self {
        let mut controller = None;
        if !flags.headless {
            let screens = Screens::new(context.user_interfaces, style);
            controller = Some(Controller::new(screens));
        }
        Self {
            flow: Some(Flow::new(context, scene, flags, Box::new(new_game))),
            controller,
            events: VecDeque::new(),
            owns_process: true,
        }
    }

    /// Updates Driftlands and the screens, and reads Esc, Enter, Tab and F3. Call it once in every frame.
    pub fn update(&mut self, context: &mut PluginContext) {
        let Some(flow) = &mut self.flow else { return };
        if flow.phase() == Phase::Booting && self.owns_process {
            Log::verify(signals::watch());
        }
        flow.update(context);
        if let Some(controller) = &mut self.controller {
            controller.handle_keys(flow, context);
        }
        self.pass_on_events();
        if let (Some(flow), Some(controller)) = (&mut self.flow, &mut self.controller) {
            controller.update(flow, context);
        }
        if self.is_done() {
            self.exit(context);
        }
    }

    /// Acts on a click of one of the menu's buttons. Call it in `Plugin::on_ui_message`.
    pub fn handle_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) {
        let controller = self.controller.as_mut();
        if let Some(action) = controller.and_then(|it| it.screens.handle_message(message, ui)) {
            self.act(action, context);
        }
    }

    /// Saves and says goodbye when the window is closed. Call it in `Plugin::on_os_event`.
    pub fn handle_os_event(&mut self, context: &mut PluginContext, event: &Event<()>) {
        if !helpers::is_last_event(event) {
            return;
        }
        let Some(flow) = &mut self.flow else { return };
        // No more frames will come, so the session must end before this returns.
        flow.quit();
        while flow.phase() != Phase::Done {
            flow.update(context);
            thread::sleep(Duration::from_millis(2));
        }
        self.pass_on_events();
        self.exit(context);
    }

    fn act(&mut self, action: Action, context: &PluginContext) {
        if let (Some(flow), Some(controller)) = (&mut self.flow, &mut self.controller) {
            controller.act(action, flow, context);
        }
        self.pass_on_events();
    }

    fn pass_on_events(&mut self) {
        let Some(flow) = &mut self.flow else { return };
        for event in flow.take_events() {
            if let Some(controller) = &mut self.controller {
                controller.follow(&event, flow);
            }
            if let MenuEvent::Failed(findings) = &event
                && self.owns_process
            {
                for finding in findings {
                    output::print_problem(&finding.to_string());
                }
            }
            if self.events.len() == MAX_QUEUED {
                self.events.pop_front();
            }
            self.events.push_back(event);
        }
    }

    fn exit(&mut self, context: &PluginContext) {
        if self.owns_process {
            // Dropping Driftlands waits for what is left of the last save.
            let has_failed = self.flow.take().is_some_and(|flow| flow.has_failed());
            output::flush();
            // Fyrox's executor has no way to return a failure.
            if has_failed {
                process::exit(1);
            }
        }
        context.loop_controller.exit();
    }

    /// Driftlands, while a session is running. Between two sessions it is `None` after at least one update.
    pub fn playing(&mut self) -> Option<&mut Driftlands<G>> {
        self.flow.as_mut()?.playing()
    }

    /// Driftlands, with or without a session. It is `None` if the project did not open.
    pub fn lands(&self) -> Option<&Driftlands<G>> {
        self.flow.as_ref()?.lands.as_ref()
    }

    /// The same, to change. Leave `update`, `start` and `leave` to the menu.
    pub fn lands_mut(&mut self) -> Option<&mut Driftlands<G>> {
        self.flow.as_mut()?.lands.as_mut()
    }

    /// Whether a page is showing. Ignore your player's keys meanwhile.
    pub fn is_open(&self) -> bool {
        let controller = self.controller.as_ref();
        controller.is_some_and(|controller| controller.screens.has_page())
    }

    /// Whether the program is about to exit.
    pub fn is_done(&self) -> bool {
        let flow = self.flow.as_ref();
        flow.is_none_or(|flow| flow.phase() == Phase::Done)
    }

    /// The next thing that the menu has done. A game need not ask.
    pub fn poll(&mut self) -> Option<MenuEvent> {
        self.events.pop_front()
    }

    /// Shows `text` for a few seconds, as the menu does each notice and refusal.
    pub fn notify(&mut self, text: &str) {
        if let Some(controller) = &mut self.controller {
            controller.screens.overlay.notices.add(text);
        }
    }

    /// Keeps `text` at the top left during play, for a game that has no HUD yet.
    pub fn set_status(&mut self, text: &str) {
        if let Some(controller) = &mut self.controller {
            text.clone_into(&mut controller.screens.overlay.status);
        }
    }

    /// Adds a row to the pause menu. Its buttons come back as [`MenuEvent::Pressed`].
    pub fn add_row(&mut self, text: &str, buttons: &[&str]) -> RowId {
        let Some(Controller { rows, .. }) = &mut self.controller else {
            return RowId(0);
        };
        let id = RowId(rows.len());
        let buttons = buttons.iter().enumerate();
        let buttons = buttons.map(|(index, label)| Button::new(label, Action::Press(id, index)));
        rows.push(Row::new(text, "", buttons.collect()));
        id
    }

    /// Changes the words of one of your rows.
    pub fn set_row_text(&mut self, row: RowId, text: &str) {
        let controller = self.controller.as_mut();
        if let Some(row) = controller.and_then(|controller| controller.rows.get_mut(row.0)) {
            text.clone_into(&mut row.name.text);
        }
    }

    /// Does what the pause menu's Copy does, on a host.
    pub fn copy_invitation(&mut self, context: &PluginContext) {
        self.act(Action::CopyInvitation, context);
    }

    /// Ends the session, and goes back to the main menu. A game whose flags skipped that quits.
    pub fn leave(&mut self) {
        self.with_flow(Flow::leave);
    }

    /// Ends the session, and then the program.
    pub fn quit(&mut self) {
        self.with_flow(Flow::quit);
    }

    /// Ends the session, and shows `findings` on the fatal screen.
    pub fn fail(&mut self, findings: Vec<Finding>) {
        self.with_flow(|flow| flow.fail(findings));
    }

    fn with_flow(&mut self, change: impl FnOnce(&mut Flow<G>)) {
        if let Some(flow) = &mut self.flow {
            change(flow);
        }
        self.pass_on_events();
    }

    /// By default the menu ends the session on Ctrl+C, prints findings to stderr, and exits with 1
    /// if the program ends on one. After this call it only stops the engine's loop, and the rest is
    /// yours. Make it before the first update.
    pub fn leave_process_to_game(&mut self) {
        self.owns_process = false;
    }
}

impl<G: Game> Default for Menu<G> {
    fn default() -> Self {
        Self {
            flow: None,
            controller: None,
            events: VecDeque::new(),
            owns_process: false,
        }
    }
}

impl<G: Game> fmt::Debug for Menu<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Menu")
            .field("phase", &self.flow.as_ref().map(Flow::phase))
            .finish_non_exhaustive()
    }
}
