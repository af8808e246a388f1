//! The panels that show trouble with the connection, and each recent notice for a few seconds.

use super::MARGIN;
use crate::menu::{
    Style,
    widgets::{self, Label, TextPanel, Widget},
};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    text::TextBuilder, widget::WidgetBuilder,
};

const NOTICE_SECONDS: f32 = 10.0;
const MAX_NOTICES: usize = 5;
const WIDTH: f32 = 420.0;
/// The room that is left for a game's HUD in each top corner.
const CORNER_WIDTH: f32 = 310.0;
const CORNER_HEIGHT: f32 = 180.0;

/// The recent notices, oldest first.
#[derive(Debug)]
pub struct Notices {
    pub root: Widget,
    trouble: TextPanel,
    panel: TextPanel,
    notices: Vec<Notice>,
}

#[derive(Debug)]
struct Notice {
    text: String,
    seconds_left: f32,
}

impl Notices {
    pub fn new(ctx: &mut BuildContext, style: &Style) -> Self {
        let [trouble, panel] = [20.0, 15.0].map(|size| {
            let text = TextBuilder::new(TextPanel::padding())
                .with_horizontal_text_alignment(HorizontalAlignment::Center);
            let text = widgets::wrapped(ctx, text, size);
            let placement = WidgetBuilder::new()
                .with_margin(Thickness::bottom(4.0))
                .with_visibility(false)
                .with_child(text);
            TextPanel {
                root: widgets::panel(ctx, placement, style.panel),
                label: Label::new(text),
            }
        });
        let column = WidgetBuilder::new()
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_hit_test_visibility(false);
        Self {
            root: widgets::column(ctx, column, [trouble.root, panel.root]),
            trouble,
            panel,
            notices: Vec::new(),
        }
    }

    /// Adds a notice. One that is already showing moves to the end, and its time starts again.
    pub fn add(&mut self, text: &str) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice {
            text: text.to_owned(),
            seconds_left: NOTICE_SECONDS,
        });
        if self.notices.len() > MAX_NOTICES {
            self.notices.remove(0);
        }
    }

    /// Puts them in the middle of what is free, when so much of the `left` and `right` is covered.
    pub fn place(&self, ui: &mut UserInterface, window_width: f32, left: f32, right: f32) {
        let side = ((window_width - left - right - WIDTH) / 2.0).max(MARGIN);
        let is_between_corners = side + left.min(right) >= CORNER_WIDTH;
        let margin = Thickness {
            left: left + side,
            top: if is_between_corners {
                MARGIN
            } else {
                CORNER_HEIGHT
            },
            right: right + side,
            bottom: 0.0,
        };
        let root = &mut ui[self.root];
        if root.margin() != margin {
            root.set_margin(margin);
            root.invalidate_layout();
        }
    }

    /// Drops the notices whose time is up, and shows the rest under `trouble`. Call it on each frame.
    pub fn update(&mut self, ui: &UserInterface, trouble: &str, dt: f32, style: &Style) {
        for notice in &mut self.notices {
            notice.seconds_left -= dt;
        }
        self.notices.retain(|notice| notice.seconds_left > 0.0);

        let lines = Vec::from_iter(self.notices.iter().map(|notice| notice.text.as_str()));
        self.panel.show(ui, &lines.join("\n"), style.text);
        self.trouble.show(ui, trouble, style.warning);
    }
}
