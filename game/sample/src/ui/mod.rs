//! The user interface: the menu, the join page, the HUD, the pause menu and the fatal screen.

mod fatal;
mod format;
mod hud;
mod join;
mod menu;
mod page;
mod palette;
mod pause;
mod players;
mod widgets;

pub use menu::MenuOptions;
pub use page::MenuAction;

use crate::{
    Lands,
    player::LocalPlayer,
    start_mode::StartMode,
    view::{Icons, View},
};
use driftlands::rules::Finding;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{UserInterface, button::ButtonMessage, message::UiMessage, widget::WidgetMessage},
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::Scene,
};
use hud::Hud;
use join::JoinForm;
use page::{MenuButton, Page};
use pause::PauseMenu;

/// Shows one page at a time, and turns its clicks and keys into [`MenuAction`]s.
#[derive(Debug, Default)]
pub struct Screens {
    page: Page,
    /// It is `Some` while the join page is showing.
    join_form: Option<JoinForm>,
    /// It is `Some` while the HUD is showing.
    hud: Option<Hud>,
    /// It is `Some` while it is open, over the HUD.
    pause_menu: Option<PauseMenu>,
}

impl Screens {
    /// Adds an empty user interface to the engine. Call it once, at boot.
    pub fn new(context: &mut PluginContext) -> Self {
        let ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        context.user_interfaces.add(ui);
        Self::default()
    }

    /// Shows the main menu. `message` goes under its title.
    pub fn show_menu(
        &mut self,
        context: &mut PluginContext,
        options: MenuOptions,
        message: Option<&str>,
    ) {
        let ui = context.user_interfaces.first_mut();
        self.clear(ui);
        self.page = menu::build(&mut ui.build_ctx(), options, message);
    }

    /// Shows the page that asks for a host's address and join code.
    pub fn show_join(&mut self, context: &mut PluginContext) {
        let ui = context.user_interfaces.first_mut();
        self.clear(ui);
        let (page, form) = join::build(&mut ui.build_ctx());
        form.focus_address(ui);
        self.page = page;
        self.join_form = Some(form);
    }

    /// Shows the HUD. A host passes the `invitation` that its friends need in order to join.
    pub fn show_hud(
        &mut self,
        context: &mut PluginContext,
        icons: Icons,
        invitation: Option<String>,
    ) {
        let ui = context.user_interfaces.first_mut();
        self.clear(ui);
        let hud = Hud::new(&mut ui.build_ctx(), icons, invitation);
        self.page.root = hud.root;
        self.hud = Some(hud);
    }

    /// Shows why the game cannot go on. If `has_menu`, the player can go back to the menu.
    pub fn show_fatal(
        &mut self,
        context: &mut PluginContext,
        findings: &[Finding],
        has_menu: bool,
    ) {
        let ui = context.user_interfaces.first_mut();
        self.clear(ui);
        self.page = fatal::build(&mut ui.build_ctx(), findings, has_menu);
    }

    /// Opens the pause menu. `is_paused` says whether the world stands still behind it.
    pub fn open_pause_menu(&mut self, context: &mut PluginContext, is_paused: bool) {
        let ui = context.user_interfaces.first_mut();
        let is_hosting = self.hud.as_ref().is_some_and(Hud::is_hosting);
        self.pause_menu = Some(PauseMenu::new(&mut ui.build_ctx(), is_paused, is_hosting));
    }

    /// Turns the pause menu into the list of the host's players, from the one at `first` on.
    pub fn show_players(&mut self, context: &mut PluginContext, lands: &Lands, first: usize) {
        let ui = context.user_interfaces.first_mut();
        if let Some(menu) = &mut self.pause_menu {
            let page = players::build(&mut ui.build_ctx(), lands, first);
            menu.turn_to(ui, page);
        }
    }

    pub fn close_pause_menu(&mut self, ui: &UserInterface) {
        if let Some(menu) = self.pause_menu.take() {
            ui.send(menu.page.root, WidgetMessage::Remove);
        }
    }

    pub fn is_pause_menu_open(&self) -> bool {
        self.pause_menu.is_some()
    }

    /// Shows the volume in the pause menu, if that is open.
    pub fn show_volume(&mut self, ui: &UserInterface, percent: u8) {
        if let Some(menu) = &mut self.pause_menu {
            menu.show_volume(ui, percent);
        }
    }

    /// The buttons that take clicks and keys.
    fn buttons(&self) -> &[MenuButton] {
        match &self.pause_menu {
            Some(menu) => &menu.page.buttons,
            None => &self.page.buttons,
        }
    }

    fn clear(&mut self, ui: &UserInterface) {
        self.close_pause_menu(ui);
        if self.page.root.is_some() {
            ui.send(self.page.root, WidgetMessage::Remove);
        }
        *self = Self::default();
    }

    /// Shows `notice` on the HUD for a while. On any other page, it does nothing.
    pub fn show_notice(&mut self, notice: &str) {
        if let Some(hud) = &mut self.hud {
            hud.show_notice(notice);
        }
    }

    /// Fills the join page's fields from an invitation on the clipboard.
    pub fn paste_invitation(&self, context: &PluginContext) {
        if let Some(form) = &self.join_form {
            form.paste_invitation(context.user_interfaces.first());
        }
    }

    /// What to do, if `message` is a click on one of the page's buttons.
    pub fn clicked_action(
        &self,
        context: &PluginContext,
        message: &UiMessage,
    ) -> Option<MenuAction> {
        for button in self.buttons() {
            if let Some(ButtonMessage::Click) = message.data_from(button.widget) {
                return self.press(context, button);
            }
        }
        None
    }

    /// What the Enter key does: it presses the page's first button.
    pub fn enter_action(&self, context: &PluginContext) -> Option<MenuAction> {
        self.press(context, self.buttons().first()?)
    }

    /// What the Escape key does: it presses the page's last button.
    pub fn escape_action(&self) -> Option<MenuAction> {
        let button = self.page.buttons.last()?;
        Some(button.action.clone())
    }

    /// The button's action. The Join button takes its address and code from the form.
    fn press(&self, context: &PluginContext, button: &MenuButton) -> Option<MenuAction> {
        if let MenuAction::Start(StartMode::Join { .. }) = button.action
            && let Some(form) = &self.join_form
        {
            let mode = form.submit(context.user_interfaces.first())?;
            return Some(MenuAction::Start(mode));
        }
        Some(button.action.clone())
    }

    /// Updates the page that is showing. Call it on each frame, after the world's update.
    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        view: &View,
        player: Option<&LocalPlayer>,
    ) {
        if let Some(form) = &self.join_form
            && context.input_state.is_key_pressed(KeyCode::Tab)
        {
            form.focus_other_field(context.user_interfaces.first());
        }
        if let Some(hud) = &mut self.hud
            && let Some(player) = player
        {
            hud.update(context, scene, lands, view, player);
        }
    }
}
