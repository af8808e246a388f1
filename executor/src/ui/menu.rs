//! The first screen.

use super::{Choice, Page, widgets::*};
use crate::start::Start;
use fyrox::core::color::Color;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, VerticalAlignment,
    text_box::{EmptyTextPlaceholder, TextBoxBuilder},
    widget::WidgetBuilder,
};

pub fn main(ctx: &mut BuildContext, has_save: bool, host_left: bool) -> Page {
    let resume = has_save.then_some(("Continue", Choice::Start(Start::Continue)));
    let buttons = resume.into_iter().chain([
        ("New world", Choice::Start(Start::NewWorld)),
        (
            "Host for friends",
            Choice::Start(Start::Host("0.0.0.0".into())),
        ),
        ("Join a friend", Choice::AskToJoin),
        ("Quit", Choice::Quit),
    ]);
    let motto = if host_left {
        "The host ended the session."
    } else {
        "The tide brings islands, and takes them away."
    };
    card(ctx, "Driftlands", motto, Vec::new(), buttons)
}

pub fn join(ctx: &mut BuildContext) -> Page {
    let fields = [(); 2].map(|()| {
        let widget = WidgetBuilder::new()
            .with_height(36.0)
            .with_margin(Thickness::bottom(8.0))
            .with_foreground(brush(CREAM));
        let field = TextBoxBuilder::new(widget.with_background(brush(Color::opaque(30, 44, 78))))
            .with_font_size(17.0.into());
        field
            .with_empty_text_placeholder(EmptyTextPlaceholder::None)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx)
    });
    let join = Choice::Start(Start::Join(String::new(), String::new()));
    let buttons = [
        ("Join", join),
        ("Paste an invitation", Choice::Paste),
        ("Back", Choice::Menu),
    ];
    let labels = ["Address, such as 192.168.1.20:47474", "Join code"].map(|label| {
        text(
            ctx,
            WidgetBuilder::new().with_margin(Thickness::bottom(4.0)),
            label,
            15.0,
            CREAM,
        )
    });
    let rows = labels
        .into_iter()
        .zip(fields)
        .flat_map(|(label, field)| [label, field.to_base()])
        .collect();
    let page = card(
        ctx,
        "Join",
        "Your host's screen shows both of these.",
        rows,
        buttons,
    );
    Page {
        fields: Some(fields),
        ..page
    }
}

fn card<'a>(
    ctx: &mut BuildContext,
    name: &str,
    motto: &str,
    fields: Vec<Widget>,
    buttons: impl IntoIterator<Item = (&'a str, Choice)>,
) -> Page {
    let name = heading(ctx, WidgetBuilder::new(), name, 52.0, CREAM);
    let motto = paragraph(
        ctx,
        WidgetBuilder::new().with_margin(Thickness::bottom(14.0)),
        motto,
        16.0,
        MIST,
    );
    let buttons: Vec<_> = buttons
        .into_iter()
        .map(|(label, choice)| (button(ctx, label), choice))
        .collect();
    let content = [name, motto]
        .into_iter()
        .chain(fields)
        .chain(buttons.iter().map(|(button, _)| *button));
    let content = column(ctx, WidgetBuilder::new().with_uniform_margin(28.0), content);
    let card = panel(
        ctx,
        pinned(HorizontalAlignment::Left, VerticalAlignment::Center, 40.0)
            .with_width(400.0)
            .with_child(content),
    );
    Page {
        root: screen(ctx, [card]),
        buttons,
        motto,
        ..Page::default()
    }
}

/// The address and the code in `text`, wherever they stand: an invitation, a host's output or a chat message.
pub fn invitation(text: &str) -> Option<[String; 2]> {
    let words = || {
        text.split_whitespace()
            .map(|word| word.trim_end_matches([',', '.']))
    };
    let address = words().find(|word| {
        word.rsplit_once(':')
            .is_some_and(|(_, port)| port.parse::<u16>().is_ok())
    })?;
    let code = words().find(|word| word.split('-').map(str::len).eq([5; 4]))?;
    Some([address.into(), code.into()])
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_invitation_is_found_in_a_hosts_output() {
        let found =
            super::invitation("listening on [::1]:47474\r\njoin code 7KQ2M-X0D4R-9TBNH-3WZ5E.");
        assert_eq!(
            found,
            Some(["[::1]:47474".into(), "7KQ2M-X0D4R-9TBNH-3WZ5E".into()])
        );
        assert_eq!(super::invitation("see you at 8:30"), None);
    }
}
