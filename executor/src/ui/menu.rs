//! The first screen.

use super::{Choice, Page, widgets::*};
use fyrox::gui::{BuildContext, HorizontalAlignment, Thickness, VerticalAlignment, widget::WidgetBuilder};

pub fn build(ctx: &mut BuildContext) -> Page {
    let name = heading(ctx, WidgetBuilder::new(), "Driftlands", 52.0, CREAM);
    let motto = WidgetBuilder::new().with_margin(Thickness::bottom(14.0));
    let motto = paragraph(ctx, motto, "The tide brings islands, and takes them away.", 16.0, MIST);
    let buttons =
        [("Play solo", Choice::Solo), ("Quit", Choice::Quit)].map(|(label, choice)| (button(ctx, label), choice));
    let content = column(
        ctx,
        WidgetBuilder::new().with_uniform_margin(28.0),
        [name, motto].into_iter().chain(buttons.map(|(button, _)| button)),
    );
    let card = panel(
        ctx,
        pinned(HorizontalAlignment::Left, VerticalAlignment::Center, 56.0).with_width(380.0).with_child(content),
    );
    Page { root: screen(ctx, [card]), buttons: buttons.into() }
}
