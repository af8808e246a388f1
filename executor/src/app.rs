//! The Fyrox plugin: boot, the menu, a session and the way out.

use crate::{
    args::Args,
    play::Play,
    report::{Report, say},
    ui::{Choice, Screens},
    view::View,
};
use driftlands::{
    Driftlands, Frame, Project,
    rules::{Finding, HostOptions, NoGame, PlayerId, World},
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

/// How long to wait at exit for loads that cannot be cancelled.
const DRAIN_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct App {
    #[visit(skip)]
    #[reflect(hidden)]
    state: State,
}

#[derive(Debug)]
struct State {
    args: Args,
    report: Rc<RefCell<Report>>,
    interrupted: Arc<AtomicBool>,
    scene: Handle<Scene>,
    /// `None` if boot failed.
    lands: Option<Driftlands>,
    play: Option<Play>,
    /// These two are `None` in a headless run.
    view: Option<View>,
    screens: Option<Screens>,
    quitting: Option<Instant>,
}

impl App {
    pub fn new(args: Args, report: Rc<RefCell<Report>>, interrupted: Arc<AtomicBool>) -> Self {
        let state = State {
            args,
            report,
            interrupted,
            scene: Handle::NONE,
            lands: None,
            play: None,
            view: None,
            screens: None,
            quitting: None,
        };
        Self { state }
    }
}

// Nothing here returns an error to the engine, which would swallow it in a headless run.
impl Plugin for App {
    fn init(&mut self, _scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        self.state.boot(&mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.state.update(context);
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        if let Some(choice) = self.state.screens.as_ref().and_then(|screens| screens.choice(message)) {
            self.state.choose(choice, context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        // The engine stops at once when the window closes, so the session is wound up here.
        if let Event::WindowEvent { event: WindowEvent::CloseRequested, .. } = event {
            self.state.quit(&mut context);
            while !self.state.is_done() {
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
        let project = match (&self.args.override_scene, &self.args.packs) {
            (Some(scene), _) => Project::open_for_scene(&self.args.project, scene),
            (None, Some(packs)) => Project::open_packed(&self.args.project, packs),
            (None, None) => Project::open(&self.args.project),
        };
        let booted = project.and_then(|project| {
            let lands = Driftlands::new(project, context.resource_manager);
            let view =
                (!self.args.headless).then(|| View::new(&mut scene, context.resource_manager, &self.args.project));
            Ok((lands, view.transpose().map_err(|finding| vec![*finding])?))
        });
        self.scene = context.scenes.add(scene);
        match booted {
            Ok((lands, view)) => {
                (self.lands, self.view) = (Some(lands), view);
                if self.args.skips_menu() {
                    self.choose(Choice::Solo, context);
                } else if let Some(screens) = &mut self.screens {
                    screens.show_menu(context);
                }
            }
            Err(findings) => self.fail(&findings, context),
        }
    }

    fn choose(&mut self, choice: Choice, context: &mut PluginContext) {
        match (choice, &mut self.lands) {
            (Choice::Solo, Some(lands)) if self.play.is_none() => {
                let mut options =
                    HostOptions::new(self.args.seed.unwrap_or_else(fyrox::rand::random), Some(PlayerId(0)));
                options.speed = self.args.speed;
                lands.host(NoGame, &options);
                self.play = Some(Play::new(&mut context.scenes[self.scene].graph, self.args.bot));
                self.screens.iter_mut().for_each(|screens| screens.show_hud(context));
            }
            (Choice::Solo, _) => {}
            (Choice::Quit, _) => self.quit(context),
        }
    }

    fn update(&mut self, context: &mut PluginContext) {
        self.tick(context);
        let over = self
            .lands
            .as_ref()
            .and_then(Driftlands::world)
            .zip(self.args.cycles)
            .is_some_and(|(world, cycles)| is_over(world, cycles));
        if over || self.interrupted.load(Ordering::Relaxed) {
            self.quit(context);
        }
        let failure = self.lands.as_ref().and_then(Driftlands::failure).or(self.view.as_ref().and_then(View::failure));
        if let Some(finding) = failure.filter(|_| self.report.borrow().fatal.is_none()).cloned() {
            self.fail(&[finding], context);
        }

        if let (Some(view), Some(lands)) = (&mut self.view, &self.lands) {
            view.update(context, self.scene, lands, self.play.as_ref());
        }
        if let Some(screens) = &mut self.screens {
            screens.update(context, self.scene, self.lands.as_ref(), self.play.as_ref());
            if context.input_state.is_key_pressed(KeyCode::Escape) {
                self.quit(context);
            } else if context.input_state.is_key_pressed(KeyCode::Enter) {
                screens.default_choice().into_iter().for_each(|choice| self.choose(choice, context));
            }
        }
        if self.is_done() {
            context.loop_controller.exit();
        }
    }

    fn tick(&mut self, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else { return };
        self.play.iter().for_each(|play| play.report(lands, &context.scenes[self.scene].graph));
        lands.update(Frame::new(context, self.scene));
        if let Some(play) = &mut self.play {
            play.act(lands, &mut context.scenes[self.scene].graph, context.input_state, context.dt);
        }
        let mut report = self.report.borrow_mut();
        while let Some(event) = lands.poll_event() {
            report.record(&event.event);
        }
        report.observe(lands);
    }

    fn end_session(&mut self, context: &mut PluginContext) {
        self.lands.iter_mut().for_each(Driftlands::leave);
        if let Some(play) = self.play.take() {
            play.player.remove(&mut context.scenes[self.scene].graph);
        }
    }

    fn quit(&mut self, context: &mut PluginContext) {
        self.end_session(context);
        self.quitting.get_or_insert_with(Instant::now);
    }

    fn fail(&mut self, findings: &[Finding], context: &mut PluginContext) {
        self.end_session(context);
        let lines: Vec<_> = findings.iter().map(Finding::to_string).collect();
        self.report.borrow_mut().fail(lines.join("\n"));
        match &mut self.screens {
            Some(screens) => {
                screens.show_fatal(context, findings);
                // The screen stays until someone closes it, and they may do so by killing the process.
                self.report.borrow().write();
            }
            None => self.quit(context),
        }
    }

    fn is_done(&self) -> bool {
        self.quitting.is_some_and(|since| {
            self.lands.as_ref().is_none_or(Driftlands::is_drained) || since.elapsed() > DRAIN_PATIENCE
        })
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
    schedule
        .sockets()
        .all(|socket| schedule.upcoming(socket, world.now_ms()).next().is_none_or(|next| next.id.cycle >= cycles))
}
