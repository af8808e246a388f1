//! The game's look, and short ways to build widgets in it.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        decorator::DecoratorBuilder,
        font::BUILT_IN_BOLD,
        formatted_text::WrapMode,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        style::StyledProperty,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

pub type Widget = Handle<UiNode>;

pub const INK: Color = Color::opaque(14, 22, 44);
pub const PANEL: Color = Color::from_rgba(14, 22, 44, 222);
pub const CREAM: Color = Color::opaque(255, 244, 214);
pub const MIST: Color = Color::opaque(168, 190, 220);
pub const SKY: Color = Color::opaque(110, 205, 255);
pub const GREEN: Color = Color::opaque(130, 225, 120);
pub const AMBER: Color = Color::opaque(255, 190, 70);
pub const VIOLET: Color = Color::opaque(200, 160, 255);
pub const CORAL: Color = Color::opaque(255, 125, 110);

pub fn brush(colour: Color) -> StyledProperty<Brush> {
    Brush::Solid(colour).into()
}

/// A widget that keeps to one corner, edge or the middle of its parent.
pub fn pinned(
    horizontal: HorizontalAlignment,
    vertical: VerticalAlignment,
    margin: f32,
) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(horizontal)
        .with_vertical_alignment(vertical)
        .with_uniform_margin(margin)
}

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

pub fn heading(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    let builder =
        TextBuilder::new(widget.with_foreground(brush(colour))).with_font(BUILT_IN_BOLD.resource());
    builder
        .with_text(text)
        .with_font_size(size.into())
        .build(ctx)
        .to_base()
}

pub fn paragraph(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    let builder = TextBuilder::new(widget.with_foreground(brush(colour))).with_wrap(WrapMode::Word);
    builder
        .with_text(text)
        .with_font_size(size.into())
        .build(ctx)
        .to_base()
}

fn flat(widget: WidgetBuilder, radius: f32) -> BorderBuilder {
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
}

pub fn block(ctx: &mut BuildContext, widget: WidgetBuilder, colour: Color) -> Widget {
    flat(widget.with_background(brush(colour)), 0.0)
        .build(ctx)
        .to_base()
}

pub fn panel(ctx: &mut BuildContext, widget: WidgetBuilder) -> Widget {
    flat(widget.with_background(brush(PANEL)), 8.0)
        .build(ctx)
        .to_base()
}

pub fn column(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    children: impl IntoIterator<Item = Widget>,
) -> Widget {
    StackPanelBuilder::new(widget.with_children(children))
        .build(ctx)
        .to_base()
}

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

/// `child` at its own size. A text would take all the room that it is offered.
pub fn snug(ctx: &mut BuildContext, widget: WidgetBuilder, child: Widget) -> Widget {
    let inner = row(ctx, WidgetBuilder::new(), [child]);
    column(ctx, widget, [inner])
}

/// The root of a page: it always has the window's size.
pub fn screen(ctx: &mut BuildContext, children: impl IntoIterator<Item = Widget>) -> Widget {
    ScreenBuilder::new(WidgetBuilder::new().with_children(children))
        .build(ctx)
        .to_base()
}

pub fn button(ctx: &mut BuildContext, label: &str) -> Widget {
    let back = DecoratorBuilder::new(flat(WidgetBuilder::new(), 6.0))
        .with_normal_brush(brush(Color::opaque(40, 92, 156)))
        .with_hover_brush(brush(Color::opaque(58, 124, 198)))
        .with_pressed_brush(brush(Color::opaque(30, 70, 122)))
        .build(ctx);
    let label = heading(ctx, WidgetBuilder::new(), label, 18.0, CREAM);
    let label = snug(
        ctx,
        pinned(HorizontalAlignment::Center, VerticalAlignment::Center, 0.0),
        label,
    );
    let widget = WidgetBuilder::new()
        .with_min_size(Vector2::new(180.0, 0.0))
        .with_height(42.0)
        .with_margin(Thickness::top(10.0));
    ButtonBuilder::new(widget)
        .with_back(back)
        .with_content(label)
        .build(ctx)
        .to_base()
}

/// A text that is laid out again only when it changes.
#[derive(Debug)]
pub struct Label {
    pub widget: Widget,
    shown: (String, Color),
}

impl Label {
    pub fn new(widget: Widget) -> Self {
        Self {
            widget,
            shown: (String::new(), Color::TRANSPARENT),
        }
    }

    pub fn set(&mut self, ui: &UserInterface, text: &str, colour: Color) {
        if (self.shown.0.as_str(), self.shown.1) != (text, colour) {
            self.shown = (text.to_owned(), colour);
            ui.send(self.widget, TextMessage::Text(text.to_owned()));
            ui.send(self.widget, WidgetMessage::Foreground(brush(colour)));
        }
    }
}

pub fn set_visible(ui: &UserInterface, widget: Widget, visible: bool) {
    if ui[widget].visibility() != visible {
        ui.send(widget, WidgetMessage::Visibility(visible));
    }
}

/// `meadow` as `Meadow`, and `salt_flats` as `Salt flats`.
pub fn title(id: &str) -> String {
    let mut letters = id
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A countdown, rounded up, so that it shows 0:00 only when the time has come.
pub fn countdown(ms: u64) -> String {
    let seconds = ms.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
