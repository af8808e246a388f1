//! One frame of the game: the calls that it makes to Driftlands, in the order that they need.

use super::{GameMenu, presentation::Presentation};
use crate::{
    args::Args,
    player::LocalPlayer,
    rules::{
        Beachcombing,
        cue::{CUE, Sound},
        health::KNOCKED_OUT,
        inventory,
    },
    ui,
    view::default_kinds,
};
use driftlands::{
    Event,
    menu::{Menu, MenuEvent},
    rules::{EventKind, Finding},
};
use driftlands_server::{Console, Report, cycles_are_complete, output};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::UserInterface,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};
use std::{cell::RefCell, rc::Rc};

/// Every part of the running game.
#[derive(Debug)]
pub struct Parts {
    pub menu: GameMenu,
    args: Args,
    report: Rc<RefCell<Report>>,
    scene: Handle<Scene>,
    /// It is `None` between sessions, and on a dedicated host.
    player: Option<LocalPlayer>,
    /// It is `None` if boot failed, and in a headless run.
    presentation: Option<Presentation>,
    /// It is `Some` on a headless host.
    console: Option<Console>,
}

impl Parts {
    /// Opens the project. The menu then shows itself, or starts the session that the flags ask for.
    pub fn new(args: Args, report: Rc<RefCell<Report>>, context: &mut PluginContext) -> Self {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let scene = context.scenes.add(scene);
        // The HUD's interface comes first, so that the menu is drawn over it.
        let hud = UserInterface::new(Vector2::new(1280.0, 720.0));
        context.user_interfaces.add(hud);
        let flags = args.flags.clone();
        let mut menu = Menu::new(
            context,
            scene,
            flags,
            ui::menu_style(),
            Beachcombing::default,
        );
        // The report prints failures, and is written before the process ends.
        menu.leave_process_to_game();

        let mut presentation = None;
        if !args.flags.headless && menu.lands().is_some() {
            match Presentation::new(&args.flags, &mut menu, scene, context) {
                Ok(made) => presentation = Some(made),
                Err(finding) => menu.fail(vec![*finding]),
            }
        }
        if let Some(lands) = menu.lands_mut() {
            let icons = presentation.as_ref().map(|it| it.view.icons());
            default_kinds::add_missing(lands, icons.as_ref());
        }
        Self {
            menu,
            args,
            report,
            scene,
            player: None,
            presentation,
            console: None,
        }
    }

    /// Runs one frame.
    pub fn update(&mut self, context: &mut PluginContext) {
        if let Some(lands) = self.menu.playing() {
            if let Some(player) = &self.player {
                player.send_position(lands, &context.scenes[self.scene].graph);
            }
            if let Some(console) = &self.console
                && let Some(session) = lands.session_mut()
            {
                console.update(session);
            }
        }
        self.menu.update(context);
        self.handle_events(context);
        self.update_player(context);
        if let Some(presentation) = &mut self.presentation {
            presentation.update(&mut self.menu, self.player.as_ref(), context);
        }
        if let Some(count) = self.args.flags.cycles
            && let Some(world) = self.menu.playing().and_then(|lands| lands.world())
            && cycles_are_complete(world, count)
        {
            self.menu.quit();
        }
    }

    /// Takes in all that Driftlands and the menu have done.
    pub fn handle_events(&mut self, context: &mut PluginContext) {
        while let Some(event) = self.menu.lands_mut().and_then(|lands| lands.poll()) {
            self.handle_world_event(event, &mut context.scenes[self.scene].graph);
        }
        if let Some(lands) = self.menu.lands() {
            let mut report = self.report.borrow_mut();
            report.record_frame(lands.session(), lands.ledger(), lands.leaks());
        }
        while let Some(event) = self.menu.poll() {
            if let Some(presentation) = &mut self.presentation {
                presentation.follow(&event, &self.menu, context);
            }
            self.handle_menu_event(event, &mut context.scenes[self.scene].graph);
        }
    }

    fn handle_world_event(&mut self, event: Event, graph: &mut Graph) {
        match event {
            Event::Land(step) => {
                self.report.borrow_mut().record_event(&step.event);
                if let EventKind::LandActivated { .. } = step.event.kind
                    && let Some(presentation) = &self.presentation
                {
                    presentation.audio.play(graph, Sound::Bell, 0.0);
                }
            }
            Event::Message(message) => {
                let Some(player) = &mut self.player else {
                    return;
                };
                if message.read(KNOCKED_OUT).is_some() {
                    player.is_knocked_out = true;
                } else if let Some(cue) = message.read(CUE)
                    && let Some(presentation) = &mut self.presentation
                {
                    presentation.present(cue, player, graph);
                }
            }
            Event::Notice(notice) => self.report.borrow_mut().record_notice(&notice),
            // The menu shows refusals, and the HUD reads the values that it shows in each frame.
            _ => {}
        }
    }

    fn handle_menu_event(&mut self, event: MenuEvent, graph: &mut Graph) {
        let mut report = self.report.borrow_mut();
        match event {
            MenuEvent::ShownMenu => report.clear_failure(),
            MenuEvent::Starting(mode) => report.record_role(&mode),
            MenuEvent::Started => {
                let id = self.menu.lands().and_then(|lands| lands.local_player());
                self.player = id.map(|id| LocalPlayer::new(id, graph, &self.args));
                if self.args.flags.headless && self.args.flags.host.is_some() {
                    self.console = Some(Console::open());
                }
            }
            MenuEvent::Left => {
                if let Some(player) = self.player.take() {
                    player.body.remove(graph);
                }
            }
            MenuEvent::Failed(findings) => {
                report.fail(&Vec::from_iter(findings.iter().map(Finding::to_string)));
                // The screen stays until someone closes it, and they may do so by killing the process.
                if !self.args.flags.headless {
                    report.write();
                }
            }
            _ => {}
        }
    }

    fn update_player(&mut self, context: &mut PluginContext) {
        let is_in_menu = self.menu.is_open();
        let (Some(lands), Some(player)) = (self.menu.playing(), &mut self.player) else {
            return;
        };
        let scene = &mut context.scenes[self.scene];
        player.is_in_menu = is_in_menu;
        player.update(lands, scene, context.input_state, context.dt);
        if let Some(presentation) = &self.presentation
            && player.seconds_since_swing == 0.0
        {
            presentation.audio.play(&mut scene.graph, Sound::Swing, 0.0);
        }
        if let Some(world) = lands.world() {
            let mut report = self.report.borrow_mut();
            report.set("inventory", &inventory::of(world, player.id));
            report.set("deposits", &player.deposits);
        }
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        if let Some(lands) = self.menu.lands()
            && let Some(session) = lands.session()
        {
            output::print_end(session, &lands.ledger());
        }
    }
}
