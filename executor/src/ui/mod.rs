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
    gui::{
        BuildContext, UiNode, UserInterface, button::ButtonMessage, copypasta::ClipboardProvider,
        message::UiMessage, text::TextMessage, text_box::TextBox, widget::WidgetMessage,
    },
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::Scene,
};
use hud::Hud;

/// What a button asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Start(Start),
    Menu,
    AskToJoin,
    Paste,
    Quit,
}

/// One screenful of widgets.
#[derive(Debug, Default)]
struct Page {
    root: Handle<UiNode>,
    /// Enter presses the first, and Escape the last.
    buttons: Vec<(Handle<UiNode>, Choice)>,
    /// The address and the code, on the page that asks for them.
    fields: Option<[Handle<TextBox>; 2]>,
    /// The line under a menu's title.
    motto: Handle<UiNode>,
    hud: Option<Hud>,
}

/// The page that is showing.
#[derive(Debug)]
pub struct Screens(Page);

impl Screens {
    pub fn new(context: &mut PluginContext) -> Self {
        context
            .user_interfaces
            .add(UserInterface::new(Vector2::new(1280.0, 720.0)));
        Self(Page::default())
    }

    fn show(&mut self, context: &mut PluginContext, build: impl FnOnce(&mut BuildContext) -> Page) {
        let ui = context.user_interfaces.first_mut();
        if self.0.root.is_some() {
            ui.send(self.0.root, WidgetMessage::Remove);
        }
        self.0 = build(&mut ui.build_ctx());
    }

    pub fn show_menu(&mut self, context: &mut PluginContext, has_save: bool, host_left: bool) {
        self.show(context, |ctx| menu::main(ctx, has_save, host_left));
    }

    pub fn show_join(&mut self, context: &mut PluginContext) {
        self.show(context, menu::join);
        self.0.fields.iter().for_each(|[address, _]| {
            context
                .user_interfaces
                .first()
                .send(*address, WidgetMessage::Focus)
        });
    }

    /// Fills the fields from an invitation on the clipboard.
    pub fn paste(&self, context: &PluginContext) {
        let ui = context.user_interfaces.first();
        let text = ui
            .clipboard_mut()
            .and_then(|mut clipboard| clipboard.get_contents().ok())
            .unwrap_or_default();
        match (self.0.fields, menu::invitation(&text)) {
            (Some(fields), Some(parts)) => fields
                .into_iter()
                .zip(parts)
                .for_each(|(field, part)| ui.send(field, TextMessage::Text(part))),
            _ => ui.send(
                self.0.motto,
                TextMessage::Text("The clipboard holds no address and code.".into()),
            ),
        }
    }

    /// `choice`, with what has been typed if it is to join.
    fn filled(&self, context: &PluginContext, choice: &Choice) -> Option<Choice> {
        let (Choice::Start(Start::Join(..)), Some(fields)) = (choice, self.0.fields) else {
            return Some(choice.clone());
        };
        // A whole invitation may have been pasted into either field.
        let typed = fields
            .map(|field| context.user_interfaces.first()[field].text())
            .join(" ");
        let as_typed = || {
            typed
                .trim()
                .split_once(' ')
                .map(|(address, code)| [address.into(), code.into()])
        };
        let Some([address, code]) = menu::invitation(&typed).or_else(as_typed) else {
            context.user_interfaces.first().send(
                self.0.motto,
                TextMessage::Text("Both the address and the code are needed.".into()),
            );
            return None;
        };
        Some(Choice::Start(Start::Join(address, code)))
    }

    pub fn show_hud(&mut self, context: &mut PluginContext, view: &View, started: &Started) {
        self.show(context, |ctx| Hud::page(ctx, view, started));
    }

    pub fn show_fatal(
        &mut self,
        context: &mut PluginContext,
        findings: &[Finding],
        has_menu: bool,
    ) {
        self.show(context, |ctx| fatal::build(ctx, findings, has_menu));
    }

    /// Shows `notice` for a while, during play.
    pub fn tell(&mut self, notice: &str) {
        self.0.hud.iter_mut().for_each(|hud| hud.tell(notice));
    }

    pub fn choice(&self, context: &PluginContext, message: &UiMessage) -> Option<Choice> {
        let clicked =
            self.0.buttons.iter().find(|(button, _)| {
                matches!(message.data_from(*button), Some(ButtonMessage::Click))
            });
        self.filled(context, &clicked?.1)
    }

    pub fn default_choice(&self, context: &PluginContext) -> Option<Choice> {
        self.filled(context, &self.0.buttons.first()?.1)
    }

    pub fn back(&self) -> Option<Choice> {
        self.0.buttons.last().map(|(_, choice)| choice.clone())
    }

    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        play: Option<&Play>,
    ) {
        if let Some([address, code]) = self
            .0
            .fields
            .filter(|_| context.input_state.is_key_pressed(KeyCode::Tab))
        {
            let ui = context.user_interfaces.first();
            ui.send(
                if ui[address].has_focus { code } else { address },
                WidgetMessage::Focus,
            );
        }
        if let (Some(hud), Some(play)) = (&mut self.0.hud, play) {
            hud.update(context, scene, lands, play);
        }
    }
}
