//! The menu that Escape opens during play.

use super::{
    menu,
    page::{MenuAction, MenuButton, Page},
    palette,
    widgets::{self, Label},
};
use fyrox::gui::{
    BuildContext, Thickness, UserInterface,
    widget::{WidgetBuilder, WidgetMessage},
};

const VOLUME_STEP_PERCENT: i8 = 10;

#[derive(Debug)]
pub struct PauseMenu {
    pub page: Page,
    /// It is `None` on another page than the first.
    volume: Option<Label>,
}

impl PauseMenu {
    /// `is_paused` says whether the world stands still behind it.
    pub fn new(ctx: &mut BuildContext, is_paused: bool, is_hosting: bool) -> Self {
        let (title, subtitle) = if is_paused {
            ("Paused", "The tide waits for you.")
        } else {
            ("Menu", "The tide goes on for everyone.")
        };
        let margin = WidgetBuilder::new().with_margin(Thickness::bottom(2.0));
        let volume = widgets::heading(ctx, margin, "", 18.0, palette::TEXT);
        let rows = [menu::subtitle(ctx, subtitle), volume];
        let mut buttons = vec![
            MenuButton::new(ctx, "Resume", MenuAction::Resume),
            MenuButton::new(ctx, "Louder", MenuAction::ChangeVolume(VOLUME_STEP_PERCENT)),
            MenuButton::new(
                ctx,
                "Quieter",
                MenuAction::ChangeVolume(-VOLUME_STEP_PERCENT),
            ),
            MenuButton::new(ctx, "Leave", MenuAction::Leave),
        ];
        if is_hosting {
            let action = MenuAction::ShowPlayers { first: 0 };
            buttons.insert(1, MenuButton::new(ctx, "Players", action));
        }
        Self {
            page: menu::layout(ctx, title, &rows, buttons),
            volume: Some(Label::new(volume)),
        }
    }

    pub fn show_volume(&mut self, ui: &UserInterface, percent: u8) {
        if let Some(volume) = &mut self.volume {
            volume.set(ui, &format!("Volume: {percent}%"), palette::TEXT);
        }
    }

    /// Shows `page` in place of the one that is open.
    pub fn turn_to(&mut self, ui: &UserInterface, page: Page) {
        ui.send(self.page.root, WidgetMessage::Remove);
        self.page = page;
        self.volume = None;
    }
}
