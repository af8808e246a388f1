//! The main menu, and the layout that the join page shares with it.

use super::{
    page::{MenuAction, MenuButton, Page},
    palette,
    widgets::{self, Widget},
};
use crate::start_mode::StartMode;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, VerticalAlignment, widget::WidgetBuilder,
};

/// What decides which buttons the main menu has.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuOptions {
    pub has_save: bool,
    /// Whether the saved world has a join code.
    pub has_code: bool,
}

/// Builds the main menu, with `message` under its title if there is news.
pub fn build(ctx: &mut BuildContext, options: MenuOptions, message: Option<&str>) -> Page {
    let mut buttons = Vec::new();
    let mut add_button = |label, action| buttons.push(MenuButton::new(ctx, label, action));
    if options.has_save {
        add_button("Continue", MenuAction::Start(StartMode::Continue));
    }
    add_button("New world", MenuAction::Start(StartMode::NewWorld));
    let host = StartMode::Host {
        address: "0.0.0.0".to_owned(),
    };
    add_button("Host for friends", MenuAction::Start(host));
    if options.has_code {
        add_button("New join code", MenuAction::NewCode);
    }
    add_button("Join a friend", MenuAction::ShowJoinPage);
    add_button("Quit", MenuAction::Quit);

    let message = message.unwrap_or("The tide brings islands, and takes them away.");
    let rows = [subtitle(ctx, message)];
    layout(ctx, "Driftlands", &rows, buttons)
}

/// The line that goes under a page's title.
pub fn subtitle(ctx: &mut BuildContext, text: &str) -> Widget {
    let widget = WidgetBuilder::new().with_margin(Thickness::bottom(14.0));
    widgets::paragraph(ctx, widget, text, 16.0, palette::DIM_TEXT)
}

/// A page with one panel on the left, which holds the title, then `rows`, then the buttons.
pub fn layout(
    ctx: &mut BuildContext,
    title: &str,
    rows: &[Widget],
    buttons: Vec<MenuButton>,
) -> Page {
    let title = widgets::heading(ctx, WidgetBuilder::new(), title, 52.0, palette::TEXT);
    let mut children = vec![title];
    children.extend_from_slice(rows);
    for button in &buttons {
        children.push(button.widget);
    }
    let padding = WidgetBuilder::new().with_uniform_margin(28.0);
    let content = widgets::column(ctx, padding, children);

    let placement = widgets::anchored(HorizontalAlignment::Left, VerticalAlignment::Center, 40.0);
    let panel = widgets::panel(ctx, placement.with_width(400.0).with_child(content));
    Page {
        root: widgets::screen(ctx, [panel]),
        buttons,
    }
}
