//! What the menu pages are made of: a root widget, and buttons that each ask for an action.

use super::widgets::{self, Widget};
use crate::{moderation::Moderation, start_mode::StartMode};
use driftlands::rules::PlayerId;
use fyrox::gui::BuildContext;

/// What a button asks the game to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Start(StartMode),
    ShowMenu,
    ShowJoinPage,
    PasteInvitation,
    /// Ends every invitation to the saved world.
    NewCode,
    /// Shows the host's players, from this one of the list on.
    ShowPlayers {
        first: usize,
    },
    Moderate(Moderation, PlayerId),
    /// Closes the pause menu.
    Resume,
    /// By this many percent.
    ChangeVolume(i8),
    /// Ends the session.
    Leave,
    Quit,
}

/// One screenful of widgets.
#[derive(Debug, Default)]
pub struct Page {
    pub root: Widget,
    /// Enter presses the first, and Escape the last.
    pub buttons: Vec<MenuButton>,
}

/// A button, and what it does when it is pressed.
#[derive(Debug)]
pub struct MenuButton {
    pub widget: Widget,
    pub action: MenuAction,
}

impl MenuButton {
    /// Builds the button. It works once it is in a page's `buttons`.
    pub fn new(ctx: &mut BuildContext, label: &str, action: MenuAction) -> Self {
        Self {
            widget: widgets::button(ctx, label),
            action,
        }
    }
}
