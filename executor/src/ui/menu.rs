//! The first screen.

use super::{Choice, Page, widgets::*};
use crate::start::Start;
use fyrox::gui::{BuildContext, HorizontalAlignment, Thickness, VerticalAlignment, widget::WidgetBuilder};

pub fn main(ctx: &mut BuildContext, has_save: bool) -> Page {
    let resume = has_save.then_some(("Continue", Choice::Start(Start::Continue)));
    let buttons = resume.into_iter().chain([("New world", Choice::Start(Start::NewWorld)), ("Quit", Choice::Quit)]);
    card(ctx, "Driftlands", "The tide brings islands, and takes them away.", Vec::new(), buttons)
}

fn card<'a>(
    ctx: &mut BuildContext,
    name: &str,
    motto: &str,
    fields: Vec<Widget>,
    buttons: impl IntoIterator<Item = (&'a str, Choice)>,
) -> Page {
    let name = heading(ctx, WidgetBuilder::new(), name, 52.0, CREAM);
    let motto = paragraph(ctx, WidgetBuilder::new().with_margin(Thickness::bottom(14.0)), motto, 16.0, MIST);
    let buttons: Vec<_> = buttons.into_iter().map(|(label, choice)| (button(ctx, label), choice)).collect();
    let content = [name, motto].into_iter().chain(fields).chain(buttons.iter().map(|(button, _)| *button));
    let content = column(ctx, WidgetBuilder::new().with_uniform_margin(28.0), content);
    let card = panel(
        ctx,
        pinned(HorizontalAlignment::Left, VerticalAlignment::Center, 40.0).with_width(400.0).with_child(content),
    );
    Page { root: screen(ctx, [card]), buttons, ..Page::default() }
}
