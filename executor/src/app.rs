//! The Fyrox plugin: boot, the menu, a session and the way out.

use crate::{
    Lands,
    args::Args,
    others,
    play::Play,
    report::{Report, say},
    start::{self, Start, Started},
    ui::{Choice, Screens},
    view::View,
};
use driftlands::{
    Frame, SaveFile,
    rules::{Ending, Finding, World},
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    gui::{UserInterface, message::UiMessage},
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};
use std::{
    cell::RefCell,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// How long to wait for loads that cannot be cancelled, once a session has ended.
const DRAIN_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct App {
    #[visit(skip)]
    #[reflect(hidden)]
    state: State,
}

#[derive(Debug)]
enum Phase {
    /// The menu or the fatal screen.
    Waiting,
    /// A dedicated host has no `Play`.
    Playing(Started, Option<Play>),
    /// The session has ended, and what it held is on its way out.
    Leaving {
        since: Instant,
        then_quit: bool,
    },
    Done,
}

#[derive(Debug)]
struct State {
    args: Args,
    report: Rc<RefCell<Report>>,
    interrupted: Arc<AtomicBool>,
    scene: Handle<Scene>,
    phase: Phase,
    /// `None` if boot failed.
    lands: Option<Lands>,
    /// These two are `None` in a headless run.
    view: Option<View>,
    screens: Option<Screens>,
}

impl App {
    pub fn new(args: Args, report: Rc<RefCell<Report>>, interrupted: Arc<AtomicBool>) -> Self {
        Self {
            state: State {
                args,
                report,
                interrupted,
                scene: Handle::NONE,
                phase: Phase::Waiting,
                lands: None,
                view: None,
                screens: None,
            },
        }
    }
}

// Nothing here returns an error to the engine, which would swallow it in a headless run.
impl Plugin for App {
    fn init(&mut self, _scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        self.state.boot(&mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.state.tick(context);
        self.state.show(context);
        if matches!(self.state.phase, Phase::Done) {
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        if let Some(choice) = self
            .state
            .screens
            .as_ref()
            .and_then(|screens| screens.choice(context, message))
        {
            self.state.choose(choice, context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        // The engine stops at once when the window closes, so the session is wound up here.
        if let Event::WindowEvent {
            event: WindowEvent::CloseRequested,
            ..
        } = event
        {
            while !matches!(self.state.phase, Phase::Done) {
                self.state.leave(true, &mut context);
                self.state.tick(&mut context);
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        Ok(())
    }
}

impl State {
    fn boot(&mut self, context: &mut PluginContext) {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        self.screens = (!self.args.headless).then(|| Screens::new(context));
        let booted = self.args.open_project().and_then(|project| {
            let lands = Lands::new(project, context.resource_manager);
            let view = (!self.args.headless)
                .then(|| View::new(&mut scene, context.resource_manager, &self.args.root()));
            Ok((lands, view.transpose().map_err(|finding| vec![*finding])?))
        });
        self.scene = context.scenes.add(scene);
        match booted {
            Ok((lands, view)) => {
                (self.lands, self.view) = (Some(lands), view);
                self.choose(
                    self.args.start().map_or(Choice::Menu, Choice::Start),
                    context,
                );
            }
            Err(findings) => self.fail(&findings, context),
        }
    }

    fn choose(&mut self, choice: Choice, context: &mut PluginContext) {
        match (choice, &self.phase) {
            (Choice::Quit, _) => self.leave(true, context),
            (Choice::Menu, Phase::Waiting) => {
                self.report.borrow_mut().fatal = None;
                let has_save =
                    start::save_path(&self.args).is_some_and(|path| SaveFile::exists(&path));
                let host_left = self
                    .lands
                    .as_ref()
                    .and_then(|lands| lands.machine()?.ending())
                    == Some(&Ending::HostLeft);
                self.screens
                    .iter_mut()
                    .for_each(|screens| screens.show_menu(context, has_save, host_left));
            }
            (Choice::AskToJoin, Phase::Waiting) => self
                .screens
                .iter_mut()
                .for_each(|screens| screens.show_join(context)),
            (Choice::Paste, Phase::Waiting) => self
                .screens
                .iter()
                .for_each(|screens| screens.paste(context)),
            (Choice::Start(start), Phase::Waiting) => self.begin(&start, context),
            _ => {}
        }
    }

    fn begin(&mut self, start: &Start, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else { return };
        self.report.borrow_mut().role = start.role();
        match start::begin(lands, &self.args, start) {
            Ok(started) => {
                if let (Some(screens), Some(view)) = (&mut self.screens, &self.view) {
                    screens.show_hud(context, view, &started);
                }
                started
                    .warning
                    .iter()
                    .for_each(|warning| self.tell(warning));
                let play = started
                    .player
                    .map(|_| Play::new(&mut context.scenes[self.scene].graph, self.args.bot));
                self.phase = Phase::Playing(started, play);
            }
            Err(finding) => self.fail(&[*finding], context),
        }
    }

    fn tell(&mut self, notice: &str) {
        self.report.borrow_mut().notice(notice);
        self.screens
            .iter_mut()
            .for_each(|screens| screens.tell(notice));
    }

    fn tick(&mut self, context: &mut PluginContext) {
        if let Some(lands) = &mut self.lands {
            let (player, mut play) = match &mut self.phase {
                Phase::Playing(started, play) => (started.player, play.as_mut()),
                _ => (None, None),
            };
            play.iter()
                .for_each(|play| play.report(lands, &context.scenes[self.scene].graph));
            lands.update(Frame::new(context, self.scene));
            let graph = &mut context.scenes[self.scene].graph;
            others::bind(lands, graph);
            play.iter_mut()
                .for_each(|play| play.act(lands, graph, context.input_state, context.dt));
            self.report
                .borrow_mut()
                .observe(lands, player.zip(play.as_deref()));
            while let Some(refusal) = lands.poll_refusal() {
                self.screens
                    .iter_mut()
                    .for_each(|screens| screens.tell(&format!("That swing missed: {refusal}.")));
            }
        }
        while let Some(notice) = self.lands.as_mut().and_then(Lands::poll_notice) {
            self.tell(&notice);
        }
        self.advance(context);
    }

    fn advance(&mut self, context: &mut PluginContext) {
        let machine = self.lands.as_ref().and_then(Lands::machine);
        let failure = self
            .lands
            .as_ref()
            .and_then(Lands::failure)
            .or(self.view.as_ref().and_then(View::failure))
            .cloned();
        match self.phase {
            Phase::Waiting | Phase::Playing(..) if self.interrupted.load(Ordering::Relaxed) => {
                self.leave(true, context)
            }
            Phase::Playing(..)
                if failure.is_some()
                    || machine.is_some_and(|machine| machine.ending().is_some()) =>
            {
                machine
                    .and_then(|machine| machine.ending())
                    .filter(|_| failure.is_none())
                    .into_iter()
                    .for_each(|ending| say(&ending.to_string()));
                self.leave(
                    self.screens.is_none() || failure.is_none() && self.args.start().is_some(),
                    context,
                );
            }
            Phase::Playing(..)
                if machine
                    .zip(self.args.cycles)
                    .is_some_and(|(machine, cycles)| is_over(machine.world(), cycles)) =>
            {
                self.leave(true, context)
            }
            Phase::Leaving { since, then_quit }
                if self.lands.as_ref().is_none_or(Lands::is_drained)
                    || since.elapsed() > DRAIN_PATIENCE =>
            {
                self.phase = Phase::Waiting;
                match failure {
                    Some(finding) => self.fail(&[finding], context),
                    None => self.choose(Choice::Menu, context),
                }
                if then_quit {
                    self.phase = Phase::Done;
                }
            }
            _ => {}
        }
    }

    fn show(&mut self, context: &mut PluginContext) {
        let (started, play) = match &self.phase {
            Phase::Playing(started, play) => (Some(started), play.as_ref()),
            _ => (None, None),
        };
        let Some(screens) = &mut self.screens else {
            return;
        };
        if let (Some(view), Some(lands)) = (&mut self.view, &self.lands) {
            view.update(context, self.scene, lands, play);
            screens.update(context, self.scene, lands, play);
        }
        if context.input_state.is_key_pressed(KeyCode::Escape) {
            match started {
                Some(_) => self.leave(self.args.start().is_some(), context),
                None => screens
                    .back()
                    .into_iter()
                    .for_each(|choice| self.choose(choice, context)),
            }
        } else if context.input_state.is_key_pressed(KeyCode::Enter) {
            screens
                .default_choice(context)
                .into_iter()
                .for_each(|choice| self.choose(choice, context));
        }
    }

    fn leave(&mut self, quit: bool, context: &mut PluginContext) {
        self.phase = match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Waiting | Phase::Done => Phase::Done,
            Phase::Leaving { since, then_quit } => Phase::Leaving {
                since,
                then_quit: then_quit || quit,
            },
            Phase::Playing(_, play) => {
                self.lands.iter_mut().for_each(Lands::leave);
                play.into_iter()
                    .for_each(|play| play.player.remove(&mut context.scenes[self.scene].graph));
                Phase::Leaving {
                    since: Instant::now(),
                    then_quit: quit,
                }
            }
        };
    }

    /// Call it with no session.
    fn fail(&mut self, findings: &[Finding], context: &mut PluginContext) {
        let lines: Vec<_> = findings.iter().map(Finding::to_string).collect();
        self.report.borrow_mut().fail(lines.join("\n"));
        match &mut self.screens {
            Some(screens) => {
                screens.show_fatal(context, findings, self.lands.is_some());
                // The screen stays until someone closes it, and they may do so by killing the process.
                self.report.borrow().write();
            }
            None => self.phase = Phase::Done,
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if let Some(lands) = self.lands.as_ref().filter(|lands| lands.world().is_some()) {
            let ledger = lands.ledger();
            say(&if ledger.is_zero() {
                "The ledger is at zero.".to_owned()
            } else {
                format!("The ledger is not at zero: {ledger:?}")
            });
        }
    }
}

/// Whether every socket has evicted its first `cycles` dockings.
fn is_over(world: &World, cycles: u64) -> bool {
    let schedule = world.schedule();
    let is_past = |socket| {
        schedule
            .upcoming(socket, world.now_ms())
            .next()
            .is_none_or(|next| next.id.cycle >= cycles)
    };
    // A client's clock can pass an evict before the host's word of it comes.
    !schedule.sockets().is_empty()
        && schedule.sockets().all(is_past)
        && world.lands().iter().all(|land| land.id().cycle >= cycles)
}
