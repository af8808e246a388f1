//! The panel at the top of the HUD, which shows each recent notice for a few seconds.

use crate::ui::{
    palette,
    widgets::{self, TextPanel, Widget},
};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    widget::WidgetMessage,
};

const NOTICE_SECONDS: f32 = 10.0;
const MAX_NOTICES: usize = 5;
const MARGIN: f32 = 14.0;

/// The recent notices, oldest first. The panel is hidden while there are none.
#[derive(Debug)]
pub struct Notices {
    panel: TextPanel,
    notices: Vec<Notice>,
}

#[derive(Debug)]
struct Notice {
    text: String,
    seconds_left: f32,
}

impl Notices {
    /// Builds the panel, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let widget = TextPanel::padding().with_width(440.0);
        let text = widgets::paragraph(ctx, widget, "", 15.0, palette::TEXT);
        let placement =
            widgets::anchored(HorizontalAlignment::Center, VerticalAlignment::Top, MARGIN);
        Self {
            panel: TextPanel::new(ctx, placement.with_visibility(false), text),
            notices: Vec::new(),
        }
    }

    /// The widget to add to the HUD.
    pub fn root(&self) -> Widget {
        self.panel.root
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

    /// Moves the panel under `corner`, the one at the top left, if the window is too narrow for both.
    pub fn keep_clear_of(&self, ui: &UserInterface, corner: Widget) {
        let corner = ui[corner].actual_local_size();
        let panel = &ui[self.panel.root];
        let mut margin = Thickness::uniform(MARGIN);
        if panel.actual_local_size().x + 2.0 * corner.x > ui[ui.root()].actual_local_size().x {
            margin.top += corner.y;
        }
        if panel.margin() != margin {
            ui.send(self.panel.root, WidgetMessage::Margin(margin));
        }
    }

    /// Drops the notices whose time is up, and shows the rest. Call it on each frame.
    pub fn update(&mut self, ui: &UserInterface, dt: f32) {
        for notice in &mut self.notices {
            notice.seconds_left -= dt;
        }
        self.notices.retain(|notice| notice.seconds_left > 0.0);

        let lines: Vec<&str> = self
            .notices
            .iter()
            .map(|notice| notice.text.as_str())
            .collect();
        widgets::set_visible(ui, self.panel.root, !lines.is_empty());
        self.panel.label.set(ui, &lines.join("\n"), palette::TEXT);
    }
}
