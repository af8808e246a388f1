//! Short ways to build Fyrox's widgets. The menu is made of them, and your HUD may be.
//!
//! Most functions take a `WidgetBuilder`, which carries the new widget's size, margin and alignment.

use fyrox::{
    core::{algebra::Matrix3, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        font::{BUILT_IN_BOLD, BUILT_IN_FONT, FontResource},
        formatted_text::WrapMode,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        style::StyledProperty,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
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
    text_builder(widget, text, size, colour)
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
    let builder = text_builder(widget, text, size, colour);
    builder.with_font(bold_font(ctx)).build(ctx).to_base()
}

fn text_builder(widget: WidgetBuilder, text: &str, size: f32, colour: Color) -> TextBuilder {
    TextBuilder::new(widget.with_foreground(brush(colour)))
        .with_text(text)
        .with_font_size(size.into())
}

/// An interface that has a font of its own uses that for headings too.
pub(super) fn bold_font(ctx: &BuildContext) -> FontResource {
    if ctx.default_font() == BUILT_IN_FONT.resource() {
        BUILT_IN_BOLD.resource()
    } else {
        ctx.default_font()
    }
}

/// Plain text that wraps between words.
pub fn paragraph(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    size: f32,
    colour: Color,
) -> Widget {
    wrapped(ctx, text_builder(widget, text, size, colour), size)
}

/// Builds a text that wraps, with room between its lines.
pub(crate) fn wrapped(ctx: &mut BuildContext, builder: TextBuilder, size: f32) -> Widget {
    let builder = builder.with_wrap(WrapMode::Word);
    let text = builder.with_font_size(size.into()).build(ctx);
    let line_space = (size / 5.0).round();
    ctx[text]
        .formatted_text
        .get_mut()
        .set_line_space(line_space);
    text.to_base()
}

pub(super) fn borderless(widget: WidgetBuilder, radius: f32) -> BorderBuilder {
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

/// A background with round corners.
pub fn panel(ctx: &mut BuildContext, widget: WidgetBuilder, colour: Color) -> Widget {
    borderless(widget.with_background(brush(colour)), 8.0)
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

/// Scales a [`screen`] with the window, and gives the factor. Call it in every frame.
///
/// The factor is 1 from 800×500 to 1280×720, and 3 at 3840×2160, so lay out for 800×500.
pub fn fit_to_window(ui: &UserInterface, screen: Widget) -> f32 {
    let window = ui.screen_size();
    let times = |width: f32, height: f32| (window.x / width).min(window.y / height);
    let exact = times(1280.0, 720.0).max(times(800.0, 500.0).min(1.0));
    // It goes in steps, because Fyrox keeps the glyphs of every size that it has drawn.
    let scale = ((exact * 8.0).floor() / 8.0).max(0.5);
    let transform = Matrix3::new_scaling(scale);
    if *ui[screen].render_transform() != transform {
        ui.send(screen, WidgetMessage::RenderTransform(transform));
    }
    scale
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
    /// The panel, to place and to hide.
    pub root: Widget,
    /// Its text.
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
    pub fn new(
        ctx: &mut BuildContext,
        placement: WidgetBuilder,
        text: Widget,
        colour: Color,
    ) -> Self {
        let content = shrink_to_fit(ctx, WidgetBuilder::new(), text);
        Self {
            root: panel(ctx, placement.with_child(content), colour),
            label: Label::new(text),
        }
    }

    /// Shows `text`, or hides the panel if that is empty. It is cheap to call on every frame.
    pub fn show(&mut self, ui: &UserInterface, text: &str, colour: Color) {
        set_visible(ui, self.root, !text.is_empty());
        self.label.set(ui, text, colour);
    }
}

/// Shows or hides a widget. It sends a message only on a change, so it is cheap on every frame.
pub fn set_visible(ui: &UserInterface, widget: Widget, visible: bool) {
    if ui[widget].visibility() != visible {
        ui.send(widget, WidgetMessage::Visibility(visible));
    }
}
