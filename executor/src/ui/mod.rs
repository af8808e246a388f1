//! The menu, the HUD and the fatal screen.

mod chart;
mod debug;
mod fatal;
mod hud;
mod menu;
mod satchel;
mod sockets;
mod widgets;

use crate::{
    Lands,
    play::Play,
    start::{Start, Started},
    view::View,
};
use driftlands::rules::Finding;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{BuildContext, UiNode, UserInterface, button::ButtonMessage, message::UiMessage, widget::WidgetMessage},
    plugin::PluginContext,
    scene::Scene,
};
use hud::Hud;

/// What a button asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Start(Start),
    Menu,
    Quit,
}

/// One screenful of widgets.
#[derive(Debug, Default)]
struct Page {
    root: Handle<UiNode>,
    /// Enter presses the first, and Escape the last.
    buttons: Vec<(Handle<UiNode>, Choice)>,
    hud: Option<Hud>,
}

/// The page that is showing.
#[derive(Debug)]
pub struct Screens(Page);

impl Screens {
    pub fn new(context: &mut PluginContext) -> Self {
        context.user_interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0)));
        Self(Page::default())
    }

    fn show(&mut self, context: &mut PluginContext, build: impl FnOnce(&mut BuildContext) -> Page) {
        let ui = context.user_interfaces.first_mut();
        if self.0.root.is_some() {
            ui.send(self.0.root, WidgetMessage::Remove);
        }
        self.0 = build(&mut ui.build_ctx());
    }

    pub fn show_menu(&mut self, context: &mut PluginContext, has_save: bool) {
        self.show(context, |ctx| menu::main(ctx, has_save));
    }

    pub fn show_hud(&mut self, context: &mut PluginContext, view: &View, started: &Started) {
        self.show(context, |ctx| Hud::page(ctx, view, started));
    }

    pub fn show_fatal(&mut self, context: &mut PluginContext, findings: &[Finding], has_menu: bool) {
        self.show(context, |ctx| fatal::build(ctx, findings, has_menu));
    }

    /// Shows `notice` for a while, during play.
    pub fn tell(&mut self, notice: &str) {
        self.0.hud.iter_mut().for_each(|hud| hud.tell(notice));
    }

    pub fn choice(&self, message: &UiMessage) -> Option<Choice> {
        let clicked =
            self.0.buttons.iter().find(|(button, _)| matches!(message.data_from(*button), Some(ButtonMessage::Click)));
        clicked.map(|(_, choice)| choice.clone())
    }

    pub fn default_choice(&self) -> Option<Choice> {
        self.0.buttons.first().map(|(_, choice)| choice.clone())
    }

    pub fn back(&self) -> Option<Choice> {
        self.0.buttons.last().map(|(_, choice)| choice.clone())
    }

    pub fn update(&mut self, context: &mut PluginContext, scene: Handle<Scene>, lands: &Lands, play: Option<&Play>) {
        if let (Some(hud), Some(play)) = (&mut self.0.hud, play) {
            hud.update(context, scene, lands, play);
        }
    }
}
