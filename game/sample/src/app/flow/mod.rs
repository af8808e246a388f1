//! The game's state machine: from boot to the menu, into a session, and out again.

mod menus;

use super::{
    boot::{self, Presentation},
    cycles, session,
};
use crate::{
    Lands,
    args::Args,
    console,
    host_console::HostConsole,
    hosting, interrupt,
    player::LocalPlayer,
    report::Report,
    save_path, start,
    start_mode::StartMode,
    ui::{MenuOptions, Screens},
};
use driftlands::rules::{Ending, Finding};
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};
use std::{
    cell::RefCell,
    mem,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

/// How long to wait for loads that cannot be cancelled, once a session has ended.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);
/// The wait when the process is about to be killed. It leaves time to write the report.
const URGENT_DRAIN_TIMEOUT: Duration = Duration::from_millis(2_500);

#[derive(Debug)]
enum Phase {
    /// There is no session. A menu or the fatal screen is showing.
    Menu,
    /// A session is running. A dedicated host has no player.
    Playing { player: Option<LocalPlayer> },
    /// The session has ended, and its lands are being unloaded.
    Leaving { since: Instant, then: AfterLeaving },
    /// The program should exit.
    Done,
}

impl Phase {
    fn player(&mut self) -> Option<&mut LocalPlayer> {
        match self {
            Self::Playing { player } => player.as_mut(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AfterLeaving {
    ShowMenu,
    Quit,
}

/// Owns every part of the game, and moves it from one phase to the next.
#[derive(Debug)]
pub struct GameFlow {
    args: Args,
    report: Rc<RefCell<Report>>,
    scene: Handle<Scene>,
    phase: Phase,
    /// It is `None` if boot failed.
    lands: Option<Lands>,
    /// It is `None` if boot failed, and in a headless run.
    presentation: Option<Presentation>,
    /// It is `None` in a headless run.
    screens: Option<Screens>,
    /// It is `Some` on a headless host.
    host_console: Option<HostConsole>,
    /// Whether opening the pause menu is what paused the world.
    is_paused_by_menu: bool,
}

impl GameFlow {
    /// A game that has loaded nothing. Call [`Self::boot`] next.
    pub fn new(args: Args, report: Rc<RefCell<Report>>) -> Self {
        Self {
            args,
            report,
            scene: Handle::NONE,
            phase: Phase::Menu,
            lands: None,
            presentation: None,
            screens: None,
            host_console: None,
            is_paused_by_menu: false,
        }
    }

    /// Loads the project, then shows the menu or starts the session that the flags ask for.
    pub fn boot(&mut self, context: &mut PluginContext) {
        if !self.args.headless {
            self.screens = Some(Screens::new(context));
        }
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let loaded = boot::load(&self.args, &mut scene, context.resource_manager);
        self.scene = context.scenes.add(scene);

        match loaded {
            Ok(loaded) => {
                self.lands = Some(loaded.lands);
                self.presentation = loaded.presentation;
                match self.args.start_mode() {
                    Some(mode) => self.start_session(&mode, context),
                    None => self.show_menu(context),
                }
            }
            Err(findings) => self.fail(&findings, context),
        }
    }

    /// Runs one frame.
    pub fn update(&mut self, context: &mut PluginContext) {
        self.update_world(context);
        self.update_phase(context);
        self.draw(context);
        self.handle_keys(context);
    }

    /// Ends the session and waits for it to unload. Call it when no more frames will come.
    pub fn quit_blocking(&mut self, context: &mut PluginContext) {
        while !self.is_done() {
            self.leave(AfterLeaving::Quit, context);
            self.update_world(context);
            self.update_phase(context);
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Does what dropping the game and returning from `main` would, for an exit that does neither.
    pub fn finish_without_main(&mut self) {
        self.drop_lands();
        self.report.borrow().finish();
    }

    fn drop_lands(&mut self) {
        if let Some(lands) = self.lands.take()
            && lands.world().is_some()
        {
            console::print_ledger(&lands.ledger());
        }
    }

    /// Whether the program should exit.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    fn update_world(&mut self, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else {
            return;
        };
        if let Some(host_console) = &self.host_console {
            host_console.update(lands);
        }
        session::update(
            lands,
            self.phase.player(),
            self.presentation.as_mut(),
            self.screens.as_mut(),
            &mut self.report.borrow_mut(),
            self.scene,
            context,
        );
    }

    fn update_phase(&mut self, context: &mut PluginContext) {
        match self.phase {
            Phase::Menu | Phase::Playing { .. } if interrupt::is_requested() => {
                self.leave(AfterLeaving::Quit, context);
            }
            Phase::Playing { .. } => self.leave_if_over(context),
            Phase::Leaving { since, then } => {
                let is_drained = self.lands.as_ref().is_none_or(Lands::is_drained);
                let timeout = if interrupt::is_urgent() {
                    URGENT_DRAIN_TIMEOUT
                } else {
                    DRAIN_TIMEOUT
                };
                if is_drained || since.elapsed() > timeout {
                    self.finish_leaving(then, context);
                }
            }
            Phase::Menu | Phase::Done => {}
        }
    }

    fn draw(&mut self, context: &mut PluginContext) {
        if let Some(screens) = &mut self.screens
            && let Some(Presentation { view, audio }) = &mut self.presentation
            && let Some(lands) = &self.lands
        {
            let player = self.phase.player();
            view.update(context, self.scene, lands, player.as_deref());
            screens.update(context, self.scene, lands, view, player.as_deref());
            screens.show_volume(context.user_interfaces.first(), audio.volume_percent());
            audio.update(&mut context.scenes[self.scene].graph);
        }
    }

    fn show_menu(&mut self, context: &mut PluginContext) {
        let host_left = self.ending() == Some(&Ending::HostLeft);
        self.show_menu_saying(host_left.then_some("The host ended the session."), context);
    }

    fn show_menu_saying(&mut self, message: Option<&str>, context: &mut PluginContext) {
        self.report.borrow_mut().clear_failure();
        let Some(screens) = &mut self.screens else {
            return;
        };
        let mut options = MenuOptions::default();
        if let Some(lands) = &self.lands {
            options.has_save = save_path::has_save(&self.args, lands.project());
            options.has_code = hosting::has_kept_code(&self.args, lands.project());
        }
        screens.show_menu(context, options, message);
    }

    fn start_session(&mut self, mode: &StartMode, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else {
            return;
        };
        self.report.borrow_mut().record_role(mode);
        let session = match start::start_session(lands, &self.args, mode) {
            Ok(session) => session,
            Err(finding) => {
                self.fail(&[*finding], context);
                return;
            }
        };

        if let Some(screens) = &mut self.screens
            && let Some(Presentation { view, .. }) = &self.presentation
        {
            screens.show_hud(context, view.icons(), session.invitation);
        }
        if self.args.headless && matches!(mode, StartMode::Host { .. }) {
            self.host_console = Some(HostConsole::open());
        }
        for warning in &session.warnings {
            self.report.borrow_mut().record_notice(warning);
            if let Some(screens) = &mut self.screens {
                screens.show_notice(warning);
            }
        }
        let graph = &mut context.scenes[self.scene].graph;
        let player = session
            .player
            .map(|id| LocalPlayer::new(id, graph, &self.args));
        self.phase = Phase::Playing { player };
    }

    fn leave_if_over(&mut self, context: &mut PluginContext) {
        if self.failure().is_some() {
            // A window stays open, to show the fatal screen.
            let then = if self.args.headless {
                AfterLeaving::Quit
            } else {
                AfterLeaving::ShowMenu
            };
            self.leave(then, context);
        } else if let Some(ending) = self.ending() {
            console::print_line(&ending.to_string());
            self.leave(self.after_normal_end(), context);
        } else if let Some(count) = self.args.cycles
            && let Some(lands) = &self.lands
            && let Some(machine) = lands.machine()
            && cycles::are_complete(machine.world(), count)
        {
            self.leave(AfterLeaving::Quit, context);
        }
    }

    /// A game whose flags skipped the menu does not go back to it.
    fn after_normal_end(&self) -> AfterLeaving {
        if self.args.start_mode().is_some() {
            AfterLeaving::Quit
        } else {
            AfterLeaving::ShowMenu
        }
    }

    /// Ends the session. With no session, it quits at once.
    fn leave(&mut self, then: AfterLeaving, context: &mut PluginContext) {
        match mem::replace(&mut self.phase, Phase::Done) {
            Phase::Playing { player } => {
                if let Some(lands) = &mut self.lands {
                    lands.leave();
                }
                if let Some(player) = player {
                    player.body.remove(&mut context.scenes[self.scene].graph);
                }
                let since = Instant::now();
                self.phase = Phase::Leaving { since, then };
            }
            Phase::Leaving { since, .. } if then == AfterLeaving::Quit => {
                self.phase = Phase::Leaving { since, then };
            }
            unchanged @ Phase::Leaving { .. } => self.phase = unchanged,
            Phase::Menu | Phase::Done => {}
        }
    }

    fn finish_leaving(&mut self, then: AfterLeaving, context: &mut PluginContext) {
        self.phase = Phase::Menu;
        match self.failure().cloned() {
            Some(finding) => self.fail(&[finding], context),
            None => self.show_menu(context),
        }
        if then == AfterLeaving::Quit {
            self.phase = Phase::Done;
        }
    }

    /// Shows the fatal screen, or quits if there is no window. Call it when no session is running.
    fn fail(&mut self, findings: &[Finding], context: &mut PluginContext) {
        let lines: Vec<_> = findings.iter().map(Finding::to_string).collect();
        self.report.borrow_mut().fail(&lines);

        let Some(screens) = &mut self.screens else {
            self.phase = Phase::Done;
            return;
        };
        let has_menu = self.lands.is_some();
        screens.show_fatal(context, findings, has_menu);
        // The screen stays until someone closes it, and they may do so by killing the process.
        self.report.borrow().write();
    }

    /// Why the game cannot go on, if it cannot.
    fn failure(&self) -> Option<&Finding> {
        if let Some(finding) = self.lands.as_ref()?.failure() {
            return Some(finding);
        }
        self.presentation.as_ref()?.view.failure()
    }

    /// How the latest session ended, if it has.
    fn ending(&self) -> Option<&Ending> {
        self.lands.as_ref()?.machine()?.ending()
    }
}

impl Drop for GameFlow {
    fn drop(&mut self) {
        self.drop_lands();
    }
}
