//! The game's state machine: from boot to the menu, into a session, and out again. It shows nothing.

use super::MenuEvent;
use crate::{Driftlands, Frame};
use driftlands_rules::{Ending, Finding, Game};
use driftlands_server::{Flags, Mode, ending_on_stop, output, signals};
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};
use std::{
    mem,
    time::{Duration, Instant},
};

/// How long to wait for loads that cannot be cancelled, once a session has ended.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);
/// The wait when the process is about to be killed. It leaves time to write a report.
const URGENT_DRAIN_TIMEOUT: Duration = Duration::from_millis(2_500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the first update, while the game may still set itself up.
    Booting,
    Menu,
    Playing,
    /// The session has ended, and its lands are being unloaded.
    Leaving {
        since: Instant,
        then_quits: bool,
    },
    /// The fatal screen is showing.
    Failed {
        has_menu: bool,
    },
    /// The program should exit.
    Done,
}

pub struct Flow<G: Game> {
    pub flags: Flags,
    /// It is `None` if the project did not open.
    pub lands: Option<Driftlands<G>>,
    /// What has happened since the menu last looked.
    pub events: Vec<MenuEvent>,
    new_game: Box<dyn Fn() -> G>,
    scene: Handle<Scene>,
    phase: Phase,
    /// Why the game cannot go on. It is empty again once the player is back at the menu.
    findings: Vec<Finding>,
}

impl<G: Game> Flow<G> {
    /// Opens the project.
    pub fn new(
        context: &PluginContext,
        scene: Handle<Scene>,
        flags: Flags,
        new_game: Box<dyn Fn() -> G>,
    ) -> Self {
        let (lands, findings) = match flags.open_project() {
            Ok(project) => (
                Some(Driftlands::new(project, context.resource_manager)),
                Vec::new(),
            ),
            Err(findings) => (None, findings),
        };
        Self {
            flags,
            lands,
            events: Vec::new(),
            new_game,
            scene,
            phase: Phase::Booting,
            findings,
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn has_failed(&self) -> bool {
        !self.findings.is_empty()
    }

    pub fn playing(&mut self) -> Option<&mut Driftlands<G>> {
        self.lands.as_mut().filter(|_| self.phase == Phase::Playing)
    }

    /// How the latest session ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.lands.as_ref()?.machine()?.ending()
    }

    /// Runs one frame of the world, and moves on to the next phase if it is time.
    pub fn update(&mut self, context: &mut PluginContext) {
        if self.phase == Phase::Booting {
            self.boot();
        }
        if let Some(lands) = &mut self.lands {
            lands.update(Frame::new(context, self.scene));
        }
        if signals::is_requested() {
            let ending = ending_on_stop(&self.flags);
            if let Some(session) = self.playing().and_then(Driftlands::session_mut) {
                session.end(ending);
            }
            self.quit();
        }
        match self.phase {
            Phase::Playing => self.leave_if_over(),
            Phase::Leaving { since, then_quits } if self.has_waited_enough(since) => {
                self.finish_leaving(then_quits);
            }
            _ => {}
        }
    }

    fn boot(&mut self) {
        if self.has_failed() {
            self.show_failure(false);
        } else if let Some(mode) = self.flags.mode() {
            self.start(mode);
        } else {
            self.show_menu();
        }
    }

    /// Call it when no session is running.
    pub fn show_menu(&mut self) {
        self.findings.clear();
        self.phase = Phase::Menu;
        self.events.push(MenuEvent::ShownMenu);
    }

    /// Call it when no session is running.
    pub fn start(&mut self, mode: Mode) {
        let Some(lands) = &mut self.lands else { return };
        let started = lands.start((self.new_game)(), &mode, &self.flags);
        self.events.push(MenuEvent::Starting(mode));
        match started {
            Ok(()) => {
                self.phase = Phase::Playing;
                self.events.push(MenuEvent::Started);
            }
            Err(finding) => {
                self.findings.push(*finding);
                self.show_failure(self.has_menu());
            }
        }
    }

    /// A game whose flags skipped the menu does not go back to it.
    fn has_menu(&self) -> bool {
        self.flags.mode().is_none()
    }

    fn leave_if_over(&mut self) {
        if self.lands.as_ref().and_then(Driftlands::failure).is_some() {
            // A window stays open, to show the fatal screen.
            self.end_session(false);
        } else if let Some(ending) = self.ending() {
            output::print_line(&ending.to_string());
            self.leave();
        }
    }

    pub fn leave(&mut self) {
        self.end_session(!self.has_menu());
    }

    /// Ends the session. With no session, it is done at once.
    pub fn quit(&mut self) {
        match &mut self.phase {
            Phase::Playing => self.end_session(true),
            Phase::Leaving { then_quits, .. } => *then_quits = true,
            _ => self.phase = Phase::Done,
        }
    }

    /// The first failure is the one that is shown.
    pub fn fail(&mut self, findings: Vec<Finding>) {
        if self.has_failed() || findings.is_empty() {
            return;
        }
        self.findings = findings;
        match self.phase {
            Phase::Playing => self.end_session(false),
            Phase::Menu => self.show_failure(true),
            _ => {}
        }
    }

    fn end_session(&mut self, then_quits: bool) {
        let Some(lands) = self.playing() else { return };
        lands.leave();
        let since = Instant::now();
        self.phase = Phase::Leaving { since, then_quits };
        self.events.push(MenuEvent::Left);
    }

    fn has_waited_enough(&self, since: Instant) -> bool {
        let timeout = if signals::is_urgent() {
            URGENT_DRAIN_TIMEOUT
        } else {
            DRAIN_TIMEOUT
        };
        self.lands.as_ref().is_none_or(Driftlands::is_drained) || since.elapsed() > timeout
    }

    fn finish_leaving(&mut self, then_quits: bool) {
        // The last save can fail too, so this is not read before.
        if let Some(failure) = self.lands.as_ref().and_then(Driftlands::failure) {
            self.findings.insert(0, failure.clone());
        }
        if self.has_failed() {
            self.show_failure(self.has_menu());
        } else if !then_quits {
            self.show_menu();
        }
        if then_quits {
            self.phase = Phase::Done;
        }
    }

    /// With no window, there is no one to close the fatal screen.
    fn show_failure(&mut self, has_menu: bool) {
        self.events.push(MenuEvent::Failed(self.findings.clone()));
        self.phase = if self.flags.headless {
            Phase::Done
        } else {
            Phase::Failed { has_menu }
        };
    }

    pub fn take_events(&mut self) -> Vec<MenuEvent> {
        mem::take(&mut self.events)
    }
}
