//! The page on which a host sees its guests, and removes or bans them.

use super::{
    menu,
    page::{MenuAction, MenuButton, Page},
    palette,
    widgets::{self, Widget},
};
use crate::{Lands, moderation::Moderation, network_status};
use driftlands::rules::PlayerId;
use fyrox::gui::{BuildContext, Thickness, VerticalAlignment, widget::WidgetBuilder};

/// As many as fit the smallest window.
const ROWS_PER_PAGE: usize = 4;
const ROW_WIDTH: f32 = 344.0;
/// A row's button, with the space before it.
const BUTTON_WIDTH: f32 = 78.0;

struct Row {
    player: PlayerId,
    state: String,
    actions: &'static [(&'static str, Moderation)],
}

/// Builds the page, from the guest at `first` on.
pub fn build(ctx: &mut BuildContext, lands: &Lands, first: usize) -> Page {
    let rows = rows(lands);
    let message = if rows.is_empty() {
        "No one else is here."
    } else {
        "Someone who is banned stays out."
    };
    let mut lines = vec![menu::subtitle(ctx, message)];
    let mut row_buttons = Vec::new();
    for row in rows.iter().skip(first).take(ROWS_PER_PAGE) {
        let mut cells = vec![caption(ctx, lands, row)];
        for &(label, moderation) in row.actions {
            let widget = widgets::small_button(ctx, label, BUTTON_WIDTH);
            cells.push(widget);
            let action = MenuAction::Moderate(moderation, row.player);
            row_buttons.push(MenuButton { widget, action });
        }
        let line = WidgetBuilder::new().with_margin(Thickness::bottom(6.0));
        lines.push(widgets::row(ctx, line, cells));
    }

    let mut buttons = vec![MenuButton::new(ctx, "Resume", MenuAction::Resume)];
    if rows.len() > ROWS_PER_PAGE {
        let next = first + ROWS_PER_PAGE;
        let first = if next < rows.len() { next } else { 0 };
        buttons.push(MenuButton::new(
            ctx,
            "More",
            MenuAction::ShowPlayers { first },
        ));
    }
    let mut page = menu::layout(ctx, "Players", &lines, buttons);
    page.buttons.extend(row_buttons);
    page
}

fn rows(lands: &Lands) -> Vec<Row> {
    let mut rows = Vec::new();
    for status in lands.players().filter(|status| status.peer.is_some()) {
        let link = lands.link_to(&status).unwrap_or_default();
        let state = if status.is_away {
            "their game has stopped".to_owned()
        } else {
            format!(
                "{}, {} ms",
                network_status::path_text(&link),
                link.round_trip_ms
            )
        };
        rows.push(Row {
            player: status.player,
            state,
            actions: &[("Remove", Moderation::Remove), ("Ban", Moderation::Ban)],
        });
    }
    for player in lands.banned() {
        rows.push(Row {
            player,
            state: "banned".to_owned(),
            actions: &[("Unban", Moderation::Unban)],
        });
    }
    rows
}

/// The player's name, over their state.
fn caption(ctx: &mut BuildContext, lands: &Lands, row: &Row) -> Widget {
    let name = network_status::name_of(lands, row.player);
    let name = widgets::heading(ctx, WidgetBuilder::new(), &name, 16.0, palette::TEXT);
    let state = widgets::text(
        ctx,
        WidgetBuilder::new(),
        &row.state,
        13.0,
        palette::DIM_TEXT,
    );
    let widget = WidgetBuilder::new()
        .with_width(ROW_WIDTH - BUTTON_WIDTH * row.actions.len() as f32)
        .with_vertical_alignment(VerticalAlignment::Center);
    widgets::column(ctx, widget, [name, state])
}
