//! The screen that lists why the game cannot go on.

use super::{
    page::{MenuAction, MenuButton, Page},
    palette,
    widgets::{self, Widget},
};
use driftlands::rules::{Cause, Finding};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness,
    grid::{Column, GridBuilder, Row},
    scroll_viewer::ScrollViewerBuilder,
    widget::WidgetBuilder,
};

/// The screen lists no more findings than this. The terminal has them all.
const MAX_SHOWN: usize = 100;

/// Builds the screen. If `has_menu`, it has a button to go back to the menu.
pub fn build(ctx: &mut BuildContext, findings: &[Finding], has_menu: bool) -> Page {
    let header = header(ctx, findings);

    let mut entries = Vec::new();
    for finding in findings.iter().take(MAX_SHOWN) {
        entries.push(entry(ctx, finding));
    }
    let list = widgets::column(ctx, WidgetBuilder::new(), entries);
    let scroll_viewer = ScrollViewerBuilder::new(WidgetBuilder::new().on_row(1))
        .with_content(list)
        .build(ctx);

    let mut buttons = Vec::new();
    if has_menu {
        buttons.push(MenuButton::new(
            ctx,
            "Back to the menu",
            MenuAction::ShowMenu,
        ));
    }
    buttons.push(MenuButton::new(ctx, "Quit", MenuAction::Quit));
    let bottom_left = WidgetBuilder::new()
        .on_row(2)
        .with_horizontal_alignment(HorizontalAlignment::Left)
        .with_width(220.0);
    let footer = widgets::column(ctx, bottom_left, buttons.iter().map(|button| button.widget));

    let content = WidgetBuilder::new()
        .with_uniform_margin(48.0)
        .with_child(header)
        .with_child(scroll_viewer)
        .with_child(footer);
    let grid = GridBuilder::new(content)
        .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx);
    let backdrop = widgets::block(
        ctx,
        WidgetBuilder::new().with_child(grid),
        palette::BACKDROP,
    );
    Page {
        root: widgets::screen(ctx, [backdrop]),
        buttons,
    }
}

fn header(ctx: &mut BuildContext, findings: &[Finding]) -> Widget {
    let title = "Driftlands cannot go on";
    let title = widgets::heading(ctx, WidgetBuilder::new(), title, 32.0, palette::TEXT);
    let gap_below = WidgetBuilder::new().with_margin(Thickness::bottom(16.0));
    let summary = widgets::text(ctx, gap_below, &summary(findings), 16.0, palette::DIM_TEXT);
    widgets::column(ctx, WidgetBuilder::new(), [title, summary])
}

fn summary(findings: &[Finding]) -> String {
    // The finding cannot give this advice itself, because the rules know nothing of our flags.
    let is_identity_in_use = findings
        .iter()
        .any(|finding| finding.cause == Some(Cause::IdentityInUse));
    if is_identity_in_use {
        return "For a second player on this machine, start the game with --identity FILE.".into();
    }

    let count = findings.len();
    if count == 1 {
        "This is why.".to_owned()
    } else if count > MAX_SHOWN {
        format!("{count} things must be mended first. These are the first {MAX_SHOWN}.")
    } else {
        format!("{count} things must be mended first.")
    }
}

/// One finding: its rule and its location on one line, and its message below.
fn entry(ctx: &mut BuildContext, finding: &Finding) -> Widget {
    let rule_colour = if finding.is_error() {
        palette::RED
    } else {
        palette::AMBER
    };
    let gap_right = WidgetBuilder::new().with_margin(Thickness::right(14.0));
    let rule = widgets::heading(ctx, gap_right, &finding.rule, 16.0, rule_colour);
    let place = location(finding);
    let place = widgets::text(ctx, WidgetBuilder::new(), &place, 16.0, palette::DIM_TEXT);
    let first_line = widgets::row(ctx, WidgetBuilder::new(), [rule, place]);

    let gap_above = WidgetBuilder::new().with_margin(Thickness::top(3.0));
    let message = widgets::paragraph(ctx, gap_above, &finding.message, 16.0, palette::TEXT);
    let gap_below = WidgetBuilder::new().with_margin(Thickness::bottom(16.0));
    widgets::column(ctx, gap_below, [first_line, message])
}

fn location(finding: &Finding) -> String {
    let mut parts = Vec::new();
    if let Some(template) = &finding.template {
        parts.push(template.clone());
    }
    if let Some(file) = &finding.file {
        parts.push(file.clone());
    }
    if let Some(cell) = finding.cell {
        parts.push(format!("cell {cell}"));
    }
    parts.join("  ·  ")
}
