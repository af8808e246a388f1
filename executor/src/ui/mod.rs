//! The menu, the HUD and the fatal screen.

mod debug;
mod fatal;
mod hud;
mod menu;
mod sockets;
mod widgets;

use crate::play::Play;
use driftlands::{Driftlands, rules::Finding};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{UiNode, UserInterface, button::ButtonMessage, message::UiMessage, widget::WidgetMessage},
    plugin::PluginContext,
    scene::Scene,
};
use hud::Hud;

/// What a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Solo,
    Quit,
}

/// One screenful of widgets.
#[derive(Debug, Default)]
struct Page {
    root: Handle<UiNode>,
    /// The first is the one that Enter presses.
    buttons: Vec<(Handle<UiNode>, Choice)>,
}

/// The page that is showing.
#[derive(Debug)]
pub struct Screens {
    page: Page,
    hud: Option<Hud>,
}

impl Screens {
    pub fn new(context: &mut PluginContext) -> Self {
        context.user_interfaces.add(UserInterface::new(Vector2::new(1280.0, 720.0)));
        Self { page: Page::default(), hud: None }
    }

    fn show(&mut self, ui: &UserInterface, page: Page, hud: Option<Hud>) {
        if self.page.root.is_some() {
            ui.send(self.page.root, WidgetMessage::Remove);
        }
        (self.page, self.hud) = (page, hud);
    }

    pub fn show_menu(&mut self, context: &mut PluginContext) {
        let ui = context.user_interfaces.first_mut();
        let page = menu::build(&mut ui.build_ctx());
        self.show(ui, page, None);
    }

    pub fn show_hud(&mut self, context: &mut PluginContext) {
        let ui = context.user_interfaces.first_mut();
        let (root, hud) = Hud::new(&mut ui.build_ctx());
        self.show(ui, Page { root, buttons: Vec::new() }, Some(hud));
    }

    pub fn show_fatal(&mut self, context: &mut PluginContext, findings: &[Finding]) {
        let ui = context.user_interfaces.first_mut();
        let page = fatal::build(&mut ui.build_ctx(), findings);
        self.show(ui, page, None);
    }

    pub fn choice(&self, message: &UiMessage) -> Option<Choice> {
        let clicked = self
            .page
            .buttons
            .iter()
            .find(|(button, _)| matches!(message.data_from(*button), Some(ButtonMessage::Click)));
        clicked.map(|&(_, choice)| choice)
    }

    pub fn default_choice(&self) -> Option<Choice> {
        self.page.buttons.first().map(|&(_, choice)| choice)
    }

    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: Option<&Driftlands>,
        play: Option<&Play>,
    ) {
        if let (Some(hud), Some(lands), Some(play)) = (&mut self.hud, lands, play) {
            hud.update(context, scene, lands, play);
        }
    }
}
