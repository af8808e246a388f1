//! Builds the panel's kinds of widget in one call each, in the panel's style.

use crate::{
    model::{Action, Tone},
    paint::Atlas,
    thumbnail::Thumbnail,
};
use driftlands_terrain::{Cell, Tile, grid::Area};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        canvas::CanvasBuilder,
        check_box::CheckBoxBuilder,
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        image::ImageBuilder,
        numeric::NumericUpDownBuilder,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        text_box::{EmptyTextPlaceholder, TextBoxBuilder},
        widget::WidgetBuilder,
    },
    resource::texture::TextureResource,
};
use std::collections::HashMap;

pub type Widget = Handle<UiNode>;

const FONT_SIZE: f32 = 14.0;
const CONTROL_HEIGHT: f32 = 24.0;
const LABEL_WIDTH: f32 = 120.0;
const BUTTON_PICTURE_SIDE: f32 = 48.0;
const MAX_PICTURE_WIDTH: f32 = 320.0;
const ITEM_COLOUR: Color = Color::opaque(44, 46, 52);
const HOVERED_ITEM_COLOUR: Color = Color::opaque(66, 70, 80);
const SELECTED_ITEM_COLOUR: Color = Color::opaque(38, 86, 140);

impl Tone {
    fn colour(self) -> Color {
        match self {
            Self::Plain => Color::opaque(228, 230, 235),
            Self::Faint => Color::opaque(160, 166, 178),
            Self::Success => Color::opaque(125, 215, 130),
            Self::Warning => Color::opaque(255, 195, 90),
            Self::Error => Color::opaque(255, 115, 105),
        }
    }
}

/// Builds the widgets of one section, and records the action of each control.
pub struct Form<'a> {
    pub ctx: BuildContext<'a>,
    pub actions: HashMap<Widget, Action>,
    /// The widget that gets the keyboard's focus once the section is shown.
    pub focus: Option<Widget>,
}

impl<'a> Form<'a> {
    pub fn new(ctx: BuildContext<'a>) -> Self {
        Self {
            ctx,
            actions: HashMap::new(),
            focus: None,
        }
    }

    /// Text that wraps, and is as tall as its lines.
    pub fn text(&mut self, text: &str, tone: Tone) -> Widget {
        text_builder(tone)
            .with_text(text.replace('`', "'"))
            .with_wrap(WrapMode::Word)
            .build(&mut self.ctx)
            .to_base()
    }

    /// One line of text that is as wide as its words, and is centred vertically.
    pub fn label(&mut self, text: &str, tone: Tone) -> Widget {
        let text = text_builder(tone).with_text(text).build(&mut self.ctx);
        let row = self.row([text.to_base()]);
        let widget = WidgetBuilder::new()
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_child(row);
        StackPanelBuilder::new(widget)
            .build(&mut self.ctx)
            .to_base()
    }

    pub fn button(&mut self, label: &str, action: Action) -> Widget {
        let button = ButtonBuilder::new(control_builder())
            .with_text(label)
            .build(&mut self.ctx);
        self.bind(button.to_base(), action)
    }

    /// A button that is greyed out, and does nothing, unless it is `enabled`.
    pub fn button_if(&mut self, enabled: bool, label: &str, action: Action) -> Widget {
        if enabled {
            self.button(label, action)
        } else {
            self.disabled_button(label)
        }
    }

    pub fn disabled_button(&mut self, label: &str) -> Widget {
        ButtonBuilder::new(control_builder().with_enabled(false))
            .with_text(label)
            .build(&mut self.ctx)
            .to_base()
    }

    /// A flat button around `content`, for a row of a list or a tab.
    pub fn list_item(&mut self, content: Widget, selected: bool, action: Action) -> Widget {
        let mut normal = ITEM_COLOUR;
        let mut hovered = HOVERED_ITEM_COLOUR;
        if selected {
            normal = SELECTED_ITEM_COLOUR;
            hovered = SELECTED_ITEM_COLOUR;
        }
        let border = BorderBuilder::new(WidgetBuilder::new())
            .with_stroke_thickness(Thickness::zero().into());
        let background = DecoratorBuilder::new(border)
            .with_normal_brush(Brush::Solid(normal).into())
            .with_hover_brush(Brush::Solid(hovered).into())
            .build(&mut self.ctx);
        let button = ButtonBuilder::new(WidgetBuilder::new().with_uniform_margin(1.0))
            .with_back(background)
            .with_content(content)
            .build(&mut self.ctx);
        self.bind(button.to_base(), action)
    }

    /// A flat button with its `title` in the middle, which is lit while it `is_chosen`.
    pub fn choice(&mut self, title: &str, is_chosen: bool, action: Action) -> Widget {
        let label = self.label(title, Tone::Plain);
        self.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
        self.list_item(label, is_chosen, action)
    }

    pub fn check_box(&mut self, checked: bool, content: Widget, action: Action) -> Widget {
        // Without a background, a click between two letters would miss it.
        let background = WidgetBuilder::new()
            .with_child(content)
            .with_background(Brush::Solid(Color::TRANSPARENT).into());
        let content = BorderBuilder::new(background)
            .with_stroke_thickness(Thickness::zero().into())
            .build(&mut self.ctx);
        let check_box = CheckBoxBuilder::new(control_builder())
            .checked(Some(checked))
            .with_content(content)
            .build(&mut self.ctx);
        self.bind(check_box.to_base(), action)
    }

    /// A field for a whole number from 0 to `max`, or to `value` if that is larger.
    pub fn number_field(&mut self, value: u32, max: u32, action: Action) -> Widget {
        let field = NumericUpDownBuilder::new(control_builder())
            .with_min_value(0)
            .with_max_value(max.max(value))
            .with_step(1)
            .with_value(value)
            .build(&mut self.ctx);
        self.bind(field.to_base(), action)
    }

    /// A field for text, which shows `hint` while it is empty.
    pub fn text_field(&mut self, text: &str, hint: &str, action: Action) -> Widget {
        let field = TextBoxBuilder::new(control_builder())
            .with_text(text)
            .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(&mut self.ctx);
        self.bind(field.to_base(), action)
    }

    /// A field for several lines of text, in which Enter starts another.
    pub fn text_area(&mut self, text: &str, hint: &str, height: f32, action: Action) -> Widget {
        let field = TextBoxBuilder::new(control_builder().with_height(height))
            .with_text(text)
            .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
            .with_multiline(true)
            .with_wrap(WrapMode::Word)
            .build(&mut self.ctx);
        self.bind(field.to_base(), action)
    }

    /// `content`, which scrolls if it is higher than `height`.
    pub fn scrolling(&mut self, content: Widget, height: f32) -> Widget {
        let widget = WidgetBuilder::new().with_max_size(Vector2::new(f32::INFINITY, height));
        ScrollViewerBuilder::new(widget)
            .with_content(content)
            .build(&mut self.ctx)
            .to_base()
    }

    /// `texture`, fitted into `height` and centred.
    pub fn picture(&mut self, texture: &TextureResource, height: f32) -> Widget {
        let size = texture.data_ref().kind().rectangle_size();
        let size = size.unwrap_or(Vector2::repeat(1)).cast::<f32>();
        let scale = (height / size.y).min(MAX_PICTURE_WIDTH / size.x);
        let widget = WidgetBuilder::new()
            .with_width(size.x * scale)
            .with_height(size.y * scale)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_uniform_margin(2.0);
        let image = ImageBuilder::new(widget)
            .with_texture(texture.clone())
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false);
        image.build(&mut self.ctx).to_base()
    }

    /// `thumbnail`, fitted into a square of `side` pixels, which stays empty for `None`.
    pub fn thumbnail(&mut self, thumbnail: Option<&Thumbnail>, side: f32) -> Widget {
        let mut square = WidgetBuilder::new()
            .with_width(side)
            .with_height(side)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_uniform_margin(2.0);
        if let Some(thumbnail) = thumbnail {
            let size = thumbnail.size * side / thumbnail.size.max();
            let widget = WidgetBuilder::new()
                .with_desired_position((Vector2::repeat(side) - size) / 2.0)
                .with_width(size.x)
                .with_height(size.y);
            let image = ImageBuilder::new(widget)
                .with_texture(thumbnail.texture.clone())
                .with_uv_rect(thumbnail.uv_rect)
                .with_keep_aspect_ratio(false)
                .with_sync_with_texture_size(false);
            square = square.with_child(image.build(&mut self.ctx));
        }
        CanvasBuilder::new(square).build(&mut self.ctx).to_base()
    }

    /// A flat button with `picture` over its `label`.
    pub fn picture_button(
        &mut self,
        picture: Option<&Thumbnail>,
        label: &str,
        action: Action,
    ) -> Widget {
        let picture = self.thumbnail(picture, BUTTON_PICTURE_SIDE);
        let label = self.label(label, Tone::Plain);
        self.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
        let content = self.column([picture, label]);
        self.list_item(content, false, action)
    }

    /// A solid rectangle, with the size and place that `widget` gives.
    pub fn rectangle(&mut self, widget: WidgetBuilder, colour: Color) -> Widget {
        BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()))
            .with_stroke_thickness(Thickness::zero().into())
            .build(&mut self.ctx)
            .to_base()
    }

    /// `tiles` of `atlas`, drawn at their cells and fitted into a square of `side` pixels.
    pub fn tile_picture(&mut self, atlas: &Atlas, tiles: &[(Cell, Tile)], side: f32) -> Widget {
        let mut canvas = WidgetBuilder::new()
            .with_width(side)
            .with_height(side)
            .with_uniform_margin(2.0);
        if let Some(area) = Area::around(tiles.iter().map(|&(cell, _)| cell)) {
            let size = Vector2::new(area.width() as f32, area.height() as f32);
            let cell_side = (side / size.max()).floor();
            let margin = (Vector2::repeat(side) - size * cell_side) / 2.0;
            for &(cell, tile) in tiles {
                let place = Vector2::new(cell.x - area.low.x, area.high.y - cell.y).cast::<f32>();
                let widget = WidgetBuilder::new()
                    .with_desired_position(margin.map(f32::floor) + place * cell_side)
                    .with_width(cell_side)
                    .with_height(cell_side);
                let image = ImageBuilder::new(widget)
                    .with_texture(atlas.texture.clone())
                    .with_uv_rect(atlas.uv_rect(tile))
                    .with_keep_aspect_ratio(false)
                    .with_sync_with_texture_size(false);
                canvas = canvas.with_child(image.build(&mut self.ctx));
            }
        }
        CanvasBuilder::new(canvas).build(&mut self.ctx).to_base()
    }

    /// A square of `colour`, and what it means.
    pub fn legend(&mut self, colour: Color, meaning: &str) -> Widget {
        let square = WidgetBuilder::new()
            .with_width(14.0)
            .with_height(14.0)
            .with_uniform_margin(4.0)
            .with_vertical_alignment(VerticalAlignment::Center);
        let square = self.rectangle(square, colour);
        let label = self.label(meaning, Tone::Plain);
        self.row([square, label])
    }

    /// Stacks `children` from the top down.
    pub fn column(&mut self, children: impl IntoIterator<Item = Widget>) -> Widget {
        StackPanelBuilder::new(WidgetBuilder::new().with_children(children))
            .build(&mut self.ctx)
            .to_base()
    }

    /// Puts `children` side by side, each as wide as it needs.
    pub fn row(&mut self, children: impl IntoIterator<Item = Widget>) -> Widget {
        StackPanelBuilder::new(WidgetBuilder::new().with_children(children))
            .with_orientation(Orientation::Horizontal)
            .build(&mut self.ctx)
            .to_base()
    }

    /// Puts `children` side by side, all equally wide.
    pub fn even_row(&mut self, children: &[Widget]) -> Widget {
        self.grid_row(children, vec![Column::stretch(); children.len()])
    }

    /// Puts `children` in rows of `columns`, all equally wide.
    pub fn grid(&mut self, children: &[Widget], columns: usize) -> Widget {
        let mut rows = Vec::new();
        for row in children.chunks(columns) {
            rows.push(self.grid_row(row, vec![Column::stretch(); columns]));
        }
        self.column(rows)
    }

    /// Gives `right` a fixed width, and `left` the rest.
    pub fn split_row(&mut self, left: Widget, right: Widget, right_width: f32) -> Widget {
        let columns = vec![Column::stretch(), Column::strict(right_width)];
        self.grid_row(&[left, right], columns)
    }

    /// Gives `left` a fixed width, and `right` the rest.
    pub fn headed_row(&mut self, left: Widget, left_width: f32, right: Widget) -> Widget {
        let columns = vec![Column::strict(left_width), Column::stretch()];
        self.grid_row(&[left, right], columns)
    }

    /// Puts `label` at the left, and shares the rest of the row among `controls`.
    pub fn labelled_row(&mut self, label: &str, controls: &[Widget]) -> Widget {
        let label = self.label(label, Tone::Plain);
        let controls = self.even_row(controls);
        let columns = vec![Column::strict(LABEL_WIDTH), Column::stretch()];
        self.grid_row(&[label, controls], columns)
    }

    fn grid_row(&mut self, children: &[Widget], columns: Vec<Column>) -> Widget {
        for (index, &child) in children.iter().enumerate() {
            self.ctx[child].set_column(index);
        }
        GridBuilder::new(WidgetBuilder::new().with_children(children.iter().copied()))
            .add_columns(columns)
            .add_row(Row::auto())
            .build(&mut self.ctx)
            .to_base()
    }

    /// Records that input to `widget` asks for `action`.
    pub fn bind(&mut self, widget: Widget, action: Action) -> Widget {
        self.actions.insert(widget, action);
        widget
    }
}

fn text_builder(tone: Tone) -> TextBuilder {
    let widget = WidgetBuilder::new()
        .with_foreground(Brush::Solid(tone.colour()).into())
        .with_uniform_margin(3.0);
    TextBuilder::new(widget).with_font_size(FONT_SIZE.into())
}

fn control_builder() -> WidgetBuilder {
    WidgetBuilder::new()
        .with_height(CONTROL_HEIGHT)
        .with_uniform_margin(2.0)
}
