//! The screen that lists why the game cannot go on.

use super::{Choice, Page, widgets::*};
use driftlands::rules::Finding;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness,
    grid::{Column, GridBuilder, Row},
    scroll_viewer::ScrollViewerBuilder,
    widget::WidgetBuilder,
};

/// The terminal has them all.
const SHOWN: usize = 100;

pub fn build(ctx: &mut BuildContext, findings: &[Finding], has_menu: bool) -> Page {
    let title = heading(
        ctx,
        WidgetBuilder::new(),
        "Driftlands cannot go on",
        32.0,
        CREAM,
    );
    let summary = match findings.len() {
        1 => "This is why.".to_owned(),
        count if count > SHOWN => {
            format!("{count} things must be mended first. These are the first {SHOWN}.")
        }
        count => format!("{count} things must be mended first."),
    };
    // The rules know nothing of this game's flags.
    let is_twin = |finding: &Finding| {
        finding.message.contains("identity is") || finding.message.contains("same player")
    };
    let summary = if findings.iter().any(is_twin) {
        "For a second player on this machine, start the game with --identity FILE.".into()
    } else {
        summary
    };
    let summary = text(
        ctx,
        WidgetBuilder::new().with_margin(Thickness::bottom(16.0)),
        &summary,
        16.0,
        MIST,
    );
    let top = column(ctx, WidgetBuilder::new(), [title, summary]);

    let entries: Vec<_> = findings
        .iter()
        .take(SHOWN)
        .map(|finding| entry(ctx, finding))
        .collect();
    let list = column(ctx, WidgetBuilder::new(), entries);
    let list = ScrollViewerBuilder::new(WidgetBuilder::new().on_row(1))
        .with_content(list)
        .build(ctx);
    let choices = has_menu
        .then_some(("Back to the menu", Choice::Menu))
        .into_iter()
        .chain([("Quit", Choice::Quit)]);
    let buttons: Vec<_> = choices
        .map(|(label, choice)| (button(ctx, label), choice))
        .collect();
    let bottom = column(
        ctx,
        WidgetBuilder::new()
            .on_row(2)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_width(220.0),
        buttons.iter().map(|(button, _)| *button),
    );

    let grid = WidgetBuilder::new()
        .with_uniform_margin(48.0)
        .with_child(top)
        .with_child(list)
        .with_child(bottom);
    let grid = GridBuilder::new(grid)
        .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx);
    let backdrop = block(ctx, WidgetBuilder::new().with_child(grid), INK);
    Page {
        root: screen(ctx, [backdrop]),
        buttons,
        ..Page::default()
    }
}

fn entry(ctx: &mut BuildContext, finding: &Finding) -> Widget {
    let cell = finding.cell.map(|cell| format!("cell {cell}"));
    let place: Vec<_> = [&finding.template, &finding.file, &cell]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect();
    let rule = heading(
        ctx,
        WidgetBuilder::new().with_margin(Thickness::right(14.0)),
        &finding.rule,
        16.0,
        if finding.is_error() { CORAL } else { AMBER },
    );
    let place = text(ctx, WidgetBuilder::new(), &place.join("  ·  "), 16.0, MIST);
    let head = row(ctx, WidgetBuilder::new(), [rule, place]);
    let message = paragraph(
        ctx,
        WidgetBuilder::new().with_margin(Thickness::top(3.0)),
        &finding.message,
        16.0,
        CREAM,
    );
    column(
        ctx,
        WidgetBuilder::new().with_margin(Thickness::bottom(16.0)),
        [head, message],
    )
}
