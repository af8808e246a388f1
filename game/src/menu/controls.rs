//! The widgets that take clicks and keys, in the menu's style.

use super::{
    Style,
    widgets::{self, Widget, borderless, brush},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        decorator::{DecoratorBuilder, DecoratorMessage},
        scroll_bar::ScrollBarBuilder,
        scroll_viewer::{ScrollViewerBuilder, ScrollViewerMessage},
        text_box::{TextBox, TextBoxBuilder},
        widget::WidgetBuilder,
    },
};

pub fn button(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    label: &str,
    size: f32,
    style: &Style,
) -> Widget {
    let background = pressable(ctx, borderless(WidgetBuilder::new(), 6.0), style);
    let padding = WidgetBuilder::new().with_margin(Thickness::left_right(12.0));
    let text = widgets::heading(ctx, padding, label, size, style.text);
    let centred = widgets::anchored(HorizontalAlignment::Center, VerticalAlignment::Center, 0.0);
    let content = widgets::shrink_to_fit(ctx, centred, text);
    ButtonBuilder::new(widget.with_name(label))
        .with_back(background)
        .with_content(content)
        .build(ctx)
        .to_base()
}

/// Lights a [`button`] up while it has the focus. Fyrox's own frame around it is faint.
pub fn highlight(ui: &UserInterface, button: Widget, is_lit: bool) {
    for background in ui[button].children() {
        ui.send(*background, DecoratorMessage::Select(is_lit));
    }
}

fn pressable(ctx: &mut BuildContext, shape: BorderBuilder, style: &Style) -> Widget {
    DecoratorBuilder::new(shape)
        .with_normal_brush(brush(style.button))
        .with_hover_brush(brush(style.button.lerp(Color::WHITE, 0.15)))
        .with_selected_brush(brush(style.button.lerp(Color::WHITE, 0.3)))
        .with_pressed_brush(brush(style.button.lerp(Color::BLACK, 0.25)))
        .build(ctx)
        .to_base()
}

/// One line to type in.
pub fn field(ctx: &mut BuildContext, text: &str, style: &Style) -> Handle<TextBox> {
    let widget = WidgetBuilder::new()
        .with_height(36.0)
        .with_margin(Thickness::bottom(8.0))
        .with_foreground(brush(style.text))
        .with_background(brush(style.panel.to_opaque().lerp(style.button, 0.4)));
    TextBoxBuilder::new(widget)
        .with_text(text)
        .with_font_size(17.0.into())
        .with_caret_brush(Brush::Solid(style.text))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
}

/// A column that is as tall as its content if there is room, and scrolls if there is not.
#[derive(Debug)]
pub struct ScrollList {
    pub root: Widget,
    content: Widget,
}

impl ScrollList {
    pub fn new(ctx: &mut BuildContext, children: Vec<Widget>, style: &Style) -> Self {
        let content = widgets::column(ctx, WidgetBuilder::new(), children);
        let [up, down] = [(); 2]
            .map(|()| ButtonBuilder::new(WidgetBuilder::new().with_visibility(false)).build(ctx));
        let thumb = pressable(ctx, borderless(WidgetBuilder::new(), 4.0), style);
        let track = widgets::block(ctx, WidgetBuilder::new(), Color::TRANSPARENT);
        let bar = WidgetBuilder::new()
            .with_width(8.0)
            .with_margin(Thickness::left(8.0));
        let bar = ScrollBarBuilder::new(bar)
            .with_orientation(Orientation::Vertical)
            .with_decrease(up)
            .with_increase(down)
            .with_indicator(thumb)
            .with_body(track)
            .build(ctx);
        let root = ScrollViewerBuilder::new(WidgetBuilder::new().with_height(1.0))
            .with_content(content)
            .with_vertical_scroll_bar(bar)
            .with_horizontal_scroll_allowed(false)
            .with_v_scroll_speed(48.0)
            .build(ctx)
            .to_base();
        Self { root, content }
    }

    /// Makes it no taller than `room`. Call it in every frame.
    pub fn fit(&self, ui: &mut UserInterface, room: f32) {
        let height = ui[self.content].desired_size().y.min(room).max(1.0);
        if ui[self.root].height() != height {
            ui[self.root].set_height(height);
            ui[self.root].invalidate_layout();
        }
    }

    /// Scrolls to `widget`, if it is in the list.
    pub fn reveal(&self, ui: &UserInterface, widget: Widget) {
        if ui[self.content].has_descendant(widget, ui) {
            ui.send(self.root, ScrollViewerMessage::BringIntoView(widget));
        }
    }
}
