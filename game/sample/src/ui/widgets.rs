//! Builds Fyrox widgets in the game's style.
//!
//! Most functions take a `WidgetBuilder`, which carries the new widget's size, margin and alignment.

use super::palette;
use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        decorator::DecoratorBuilder,
        font::BUILT_IN_BOLD,
        formatted_text::WrapMode,
        image::ImageBuilder,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        style::StyledProperty,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    resource::texture::TextureResource,
};

/// A handle to a widget of any type.
pub type Widget = Handle<UiNode>;

/// A brush of one solid colour.
pub fn brush(colour: Color) -> StyledProperty<Brush> {
    Brush::Solid(colour).into()
}

/// Starts a widget that keeps to a corner, an edge or the middle of its parent.
pub fn anchored(
    horizontal: HorizontalAlignment,
    vertical: VerticalAlignment,
    margin: f32,
) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(horizontal)
        .with_vertical_alignment(vertical)
        .with_uniform_margin(margin)
}

/// Plain text that does not wrap.
pub fn text(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    TextBuilder::new(widget.with_foreground(brush(colour)))
        .with_text(text)
        .with_font_size(size.into())
        .build(ctx)
        .to_base()
}

/// Bold text that does not wrap.
pub fn heading(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    TextBuilder::new(widget.with_foreground(brush(colour)))
        .with_font(BUILT_IN_BOLD.resource())
        .with_text(text)
        .with_font_size(size.into())
        .build(ctx)
        .to_base()
}

/// Plain text that wraps between words.
pub fn paragraph(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    TextBuilder::new(widget.with_foreground(brush(colour)))
        .with_wrap(WrapMode::Word)
        .with_text(text)
        .with_font_size(size.into())
        .build(ctx)
        .to_base()
}

fn borderless(widget: WidgetBuilder, radius: f32) -> BorderBuilder {
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
}

/// A rectangle of one colour.
pub fn block(ctx: &mut BuildContext, widget: WidgetBuilder, colour: Color) -> Widget {
    borderless(widget.with_background(brush(colour)), 0.0)
        .build(ctx)
        .to_base()
}

/// A dark, translucent background with round corners.
pub fn panel(ctx: &mut BuildContext, widget: WidgetBuilder) -> Widget {
    borderless(widget.with_background(brush(palette::PANEL)), 8.0)
        .build(ctx)
        .to_base()
}

/// The side of an [`icon`].
pub const ICON_PIXELS: f32 = 32.0;

/// The part `uv_rect` of `texture`.
pub fn icon(ctx: &mut BuildContext, texture: &TextureResource, uv_rect: Rect<f32>) -> Widget {
    let widget = WidgetBuilder::new()
        .with_width(ICON_PIXELS)
        .with_height(ICON_PIXELS)
        .with_background(brush(Color::WHITE));
    ImageBuilder::new(widget)
        .with_texture(texture.clone())
        .with_uv_rect(uv_rect)
        .with_keep_aspect_ratio(false)
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}

/// Stacks `children` from top to bottom.
pub fn column(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    children: impl IntoIterator<Item = Widget>,
) -> Widget {
    StackPanelBuilder::new(widget.with_children(children))
        .build(ctx)
        .to_base()
}

/// Stacks `children` from left to right.
pub fn row(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    children: impl IntoIterator<Item = Widget>,
) -> Widget {
    StackPanelBuilder::new(widget.with_children(children))
        .with_orientation(Orientation::Horizontal)
        .build(ctx)
        .to_base()
}

/// Keeps `child` at its own size. Unwrapped, a text takes all the room that it is offered.
pub fn shrink_to_fit(ctx: &mut BuildContext, widget: WidgetBuilder, child: Widget) -> Widget {
    let inner = row(ctx, WidgetBuilder::new(), [child]);
    column(ctx, widget, [inner])
}

/// The root of a page: it always has the window's size.
pub fn screen(ctx: &mut BuildContext, children: impl IntoIterator<Item = Widget>) -> Widget {
    ScreenBuilder::new(WidgetBuilder::new().with_children(children))
        .build(ctx)
        .to_base()
}

/// A menu button.
pub fn button(ctx: &mut BuildContext, label: &str) -> Widget {
    let widget = WidgetBuilder::new()
        .with_min_size(Vector2::new(180.0, 0.0))
        .with_height(42.0)
        .with_margin(Thickness::top(10.0));
    styled_button(ctx, widget, label, 18.0)
}

/// A button in a row. `width` includes the space before it.
pub fn small_button(ctx: &mut BuildContext, label: &str, width: f32) -> Widget {
    let widget = WidgetBuilder::new()
        .with_width(width - 6.0)
        .with_height(34.0)
        .with_margin(Thickness::left(6.0));
    styled_button(ctx, widget, label, 14.0)
}

fn styled_button(ctx: &mut BuildContext, widget: WidgetBuilder, label: &str, size: f32) -> Widget {
    let background = DecoratorBuilder::new(borderless(WidgetBuilder::new(), 6.0))
        .with_normal_brush(brush(Color::opaque(40, 92, 156)))
        .with_hover_brush(brush(Color::opaque(58, 124, 198)))
        .with_pressed_brush(brush(Color::opaque(30, 70, 122)))
        .build(ctx);
    let label = heading(ctx, WidgetBuilder::new(), label, size, palette::TEXT);
    let centred = anchored(HorizontalAlignment::Center, VerticalAlignment::Center, 0.0);
    let content = shrink_to_fit(ctx, centred, label);
    ButtonBuilder::new(widget)
        .with_back(background)
        .with_content(content)
        .build(ctx)
        .to_base()
}

/// A text widget whose words change during play. It is laid out again only when they do.
#[derive(Debug)]
pub struct Label {
    widget: Widget,
    text: String,
    colour: Color,
}

impl Label {
    /// Wraps a widget that [`text`], [`heading`] or [`paragraph`] built.
    pub fn new(widget: Widget) -> Self {
        Self {
            widget,
            text: String::new(),
            colour: Color::TRANSPARENT,
        }
    }

    /// Sets the words and their colour. It is cheap to call on every frame.
    pub fn set(&mut self, ui: &UserInterface, text: &str, colour: Color) {
        if self.text == text && self.colour == colour {
            return;
        }
        self.text = text.to_owned();
        self.colour = colour;
        ui.send(self.widget, TextMessage::Text(text.to_owned()));
        ui.send(self.widget, WidgetMessage::Foreground(brush(colour)));
    }
}

/// A panel that fits around one text.
#[derive(Debug)]
pub struct TextPanel {
    pub root: Widget,
    pub label: Label,
}

impl TextPanel {
    /// Starts the text that goes in a panel, with the space that it needs around it.
    pub fn padding() -> WidgetBuilder {
        WidgetBuilder::new().with_margin(Thickness {
            left: 14.0,
            top: 7.0,
            right: 14.0,
            bottom: 8.0,
        })
    }

    /// Puts a panel around `text`, which should be built on [`Self::padding`].
    pub fn new(ctx: &mut BuildContext, placement: WidgetBuilder, text: Widget) -> Self {
        let content = shrink_to_fit(ctx, WidgetBuilder::new(), text);
        Self {
            root: panel(ctx, placement.with_child(content)),
            label: Label::new(text),
        }
    }
}

/// Shows or hides a widget. It sends a message only on a change, so it is cheap on every frame.
pub fn set_visible(ui: &UserInterface, widget: Widget, visible: bool) {
    if ui[widget].visibility() != visible {
        ui.send(widget, WidgetMessage::Visibility(visible));
    }
}

/// Flips a widget's visibility if `toggle` is true, and returns whether it will be visible.
pub fn toggle_visible(ui: &UserInterface, widget: Widget, toggle: bool) -> bool {
    let mut visible = ui[widget].visibility();
    if toggle {
        visible = !visible;
        ui.send(widget, WidgetMessage::Visibility(visible));
    }
    visible
}
