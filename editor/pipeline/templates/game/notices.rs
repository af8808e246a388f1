//! What the player is told, in a panel at the top of the window.

use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox::gui::{
    Thickness, UiContainer, UiNode, UserInterface,
    border::BorderBuilder,
    brush::Brush,
    formatted_text::WrapMode,
    screen::ScreenBuilder,
    stack_panel::StackPanelBuilder,
    text::{TextBuilder, TextMessage},
    widget::{WidgetBuilder, WidgetMessage},
};

const SHOWN_SECONDS: f32 = 12.0;
const MAX_SHOWN: usize = 6;

#[derive(Debug, Default)]
pub struct Notices {
    ui: Handle<UserInterface>,
    panel: Handle<UiNode>,
    label: Handle<UiNode>,
    /// The oldest is first.
    recent: Vec<Notice>,
    /// What the label says.
    text: String,
}

#[derive(Debug)]
struct Notice {
    text: String,
    seconds_left: f32,
}

impl Notices {
    pub fn new(interfaces: &mut UiContainer) -> Self {
        // Fyrox gives it the size of the window.
        let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
        let ctx = &mut ui.build_ctx();
        let label = WidgetBuilder::new()
            .with_uniform_margin(10.0)
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let label = TextBuilder::new(label)
            .with_font_size(18.0.into())
            .with_wrap(WrapMode::Word)
            .build(ctx);
        let panel = WidgetBuilder::new()
            .with_visibility(false)
            .with_background(Brush::Solid(Color::from_rgba(0, 0, 0, 200)).into())
            .with_child(label);
        let panel = BorderBuilder::new(panel)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx);
        // A stack makes the panel only as tall as its text.
        let stack = StackPanelBuilder::new(WidgetBuilder::new().with_child(panel)).build(ctx);
        ScreenBuilder::new(WidgetBuilder::new().with_child(stack)).build(ctx);
        Self {
            ui: interfaces.add(ui),
            panel: panel.to_base(),
            label: label.to_base(),
            ..Self::default()
        }
    }

    /// Shows `text` for a while. If it is showing already, its time starts again.
    pub fn add(&mut self, text: String) {
        self.recent.retain(|notice| notice.text != text);
        if self.recent.len() == MAX_SHOWN {
            self.recent.remove(0);
        }
        self.recent.push(Notice {
            text,
            seconds_left: SHOWN_SECONDS,
        });
    }

    /// Shows the recent notices, under `status` if there is one. Call it in every frame.
    pub fn update(&mut self, interfaces: &UiContainer, status: Option<String>, dt: f32) {
        for notice in &mut self.recent {
            notice.seconds_left -= dt;
        }
        self.recent.retain(|notice| notice.seconds_left > 0.0);

        let recent = self.recent.iter().map(|notice| notice.text.clone());
        let lines: Vec<String> = status.into_iter().chain(recent).collect();
        let text = lines.join("\n");
        if text != self.text {
            let ui = &interfaces[self.ui];
            ui.send(self.panel, WidgetMessage::Visibility(!text.is_empty()));
            ui.send(self.label, TextMessage::Text(text.clone()));
            self.text = text;
        }
    }
}
