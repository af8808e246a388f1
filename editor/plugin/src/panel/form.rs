//! Short ways to build widgets that ask for an [`Action`].

use super::Action;
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::{KeyCode, UiMessage},
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        stack_panel::StackPanelBuilder,
        text::{TextBuilder, TextMessage},
        text_box::{EmptyTextPlaceholder, TextBoxBuilder},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use std::fmt::Debug;

pub type Widget = Handle<UiNode>;

const FONT_SIZE: f32 = 14.0;
const LINE: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Wary,
    Bad,
}

impl Tone {
    pub fn colour(self) -> Color {
        match self {
            Self::Plain => Color::opaque(228, 230, 235),
            Self::Faint => Color::opaque(160, 166, 178),
            Self::Good => Color::opaque(125, 215, 130),
            Self::Wary => Color::opaque(255, 195, 90),
            Self::Bad => Color::opaque(255, 115, 105),
        }
    }
}

/// What came with an action.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press,
    Flag(bool),
    Number(u32),
    Text(String),
}

/// A part of the panel that is built again whenever what it shows changes.
pub struct Section {
    pub widget: Widget,
    shown: Option<String>,
    children: Vec<Widget>,
    actions: Vec<(Widget, Action)>,
}

impl Section {
    pub fn new(ui: &mut UserInterface, row: usize) -> Self {
        let widget = StackPanelBuilder::new(
            WidgetBuilder::new()
                .on_row(row)
                .with_margin(Thickness::bottom(4.0)),
        )
        .build(&mut ui.build_ctx());
        Self {
            widget: widget.to_base(),
            shown: None,
            children: Vec::new(),
            actions: Vec::new(),
        }
    }

    /// `key` is all that `build` depends on. While it stays the same, the widgets keep their focus and state.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        key: impl Debug,
        build: impl FnOnce(&mut Form) -> Vec<Widget>,
    ) {
        let key = Some(format!("{key:?}"));
        if self.shown != key {
            let mut form = Form {
                ctx: ui.build_ctx(),
                actions: Vec::new(),
                focus: None,
            };
            let old = std::mem::replace(&mut self.children, build(&mut form));
            let focus = form.focus;
            (self.shown, self.actions) = (key, form.actions);
            old.into_iter()
                .for_each(|child| ui.send(child, WidgetMessage::Remove));
            self.children
                .iter()
                .for_each(|&child| ui.send(child, WidgetMessage::LinkWith(self.widget)));
            focus
                .into_iter()
                .for_each(|widget| ui.send(widget, WidgetMessage::Focus));
        }
    }

    pub fn child(&self, index: usize) -> Option<Widget> {
        self.children.get(index).copied()
    }

    pub fn action(&self, message: &UiMessage) -> Option<(Action, Input)> {
        let (widget, action) = self
            .actions
            .iter()
            .find(|(widget, _)| *widget == message.destination())?;
        let input = if let Some(ButtonMessage::Click) = message.data_from(*widget) {
            Input::Press
        } else if *action == Action::Answer {
            matches!(
                message.data(),
                Some(WidgetMessage::KeyDown(
                    KeyCode::Enter | KeyCode::NumpadEnter
                ))
            )
            .then_some(Input::Press)?
        } else if let Some(&CheckBoxMessage::Check(Some(checked))) = message.data_from(*widget) {
            Input::Flag(checked)
        } else if let Some(&NumericUpDownMessage::Value(value)) = message.data_from(*widget) {
            Input::Number(value)
        } else if let Some(TextMessage::Text(text)) = message.data_from(*widget) {
            Input::Text(text.clone())
        } else {
            return None;
        };
        Some((action.clone(), input))
    }
}

pub struct Form<'a> {
    pub ctx: BuildContext<'a>,
    actions: Vec<(Widget, Action)>,
    pub focus: Option<Widget>,
}

fn control() -> WidgetBuilder {
    WidgetBuilder::new()
        .with_height(LINE)
        .with_uniform_margin(2.0)
}

impl Form<'_> {
    fn asks(&mut self, widget: Widget, action: Action) -> Widget {
        self.actions.push((widget, action));
        widget
    }

    /// It wraps, and is as tall as its lines.
    pub fn text(&mut self, text: &str, tone: Tone) -> Widget {
        let widget = WidgetBuilder::new()
            .with_foreground(Brush::Solid(tone.colour()).into())
            .with_uniform_margin(3.0);
        let text = TextBuilder::new(widget)
            .with_text(text.replace('`', "'"))
            .with_wrap(WrapMode::Word)
            .with_font_size(FONT_SIZE.into());
        text.build(&mut self.ctx).to_base()
    }

    /// One line, as wide as its words.
    pub fn label(&mut self, text: &str, tone: Tone) -> Widget {
        let widget = WidgetBuilder::new()
            .with_foreground(Brush::Solid(tone.colour()).into())
            .with_uniform_margin(3.0);
        let text = TextBuilder::new(widget)
            .with_text(text)
            .with_font_size(FONT_SIZE.into())
            .build(&mut self.ctx)
            .to_base();
        let row = self.row([text]);
        StackPanelBuilder::new(
            WidgetBuilder::new()
                .with_vertical_alignment(VerticalAlignment::Center)
                .with_child(row),
        )
        .build(&mut self.ctx)
        .to_base()
    }

    pub fn button(&mut self, label: &str, action: Action) -> Widget {
        let button = ButtonBuilder::new(control())
            .with_text(label)
            .build(&mut self.ctx);
        self.asks(button.to_base(), action)
    }

    pub fn button_if(&mut self, label: &str, action: Option<Action>) -> Widget {
        let button = ButtonBuilder::new(control().with_enabled(action.is_some()))
            .with_text(label)
            .build(&mut self.ctx)
            .to_base();
        action.map_or(button, |action| self.asks(button, action))
    }

    /// A flat button around `content`, as in a list.
    pub fn entry(&mut self, content: Widget, selected: bool, action: Action) -> Widget {
        let [normal, hover] = if selected {
            [[38, 86, 140]; 2]
        } else {
            [[44, 46, 52], [66, 70, 80]]
        };
        let brush =
            |[red, green, blue]: [u8; 3]| Brush::Solid(Color::opaque(red, green, blue)).into();
        let back = DecoratorBuilder::new(
            BorderBuilder::new(WidgetBuilder::new())
                .with_stroke_thickness(Thickness::zero().into()),
        );
        let back = back
            .with_normal_brush(brush(normal))
            .with_hover_brush(brush(hover))
            .build(&mut self.ctx);
        let button = ButtonBuilder::new(WidgetBuilder::new().with_uniform_margin(1.0))
            .with_back(back)
            .with_content(content);
        let button = button.build(&mut self.ctx);
        self.asks(button.to_base(), action)
    }

    pub fn check_box(&mut self, checked: bool, content: Widget, action: Action) -> Widget {
        let check_box = CheckBoxBuilder::new(control())
            .checked(Some(checked))
            .with_content(content)
            .build(&mut self.ctx);
        self.asks(check_box.to_base(), action)
    }

    pub fn number(&mut self, value: u32, most: u32, action: Action) -> Widget {
        let number = NumericUpDownBuilder::new(control())
            .with_min_value(0)
            .with_max_value(most.max(value))
            .with_step(1)
            .with_value(value);
        let number = number.build(&mut self.ctx);
        self.asks(number.to_base(), action)
    }

    pub fn field(&mut self, text: &str, hint: &str, action: Action) -> Widget {
        let field = TextBoxBuilder::new(control())
            .with_text(text)
            .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint));
        let field = field
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(&mut self.ctx);
        self.asks(field.to_base(), action)
    }

    pub fn block(&mut self, widget: WidgetBuilder, colour: Color) -> Widget {
        let border = BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()));
        border
            .with_stroke_thickness(Thickness::zero().into())
            .build(&mut self.ctx)
            .to_base()
    }

    /// A square of `colour` and its meaning.
    pub fn legend(&mut self, colour: Color, meaning: &str) -> Widget {
        let square = WidgetBuilder::new()
            .with_width(14.0)
            .with_height(14.0)
            .with_uniform_margin(4.0);
        let parts = [
            self.block(
                square.with_vertical_alignment(VerticalAlignment::Center),
                colour,
            ),
            self.label(meaning, Tone::Plain),
        ];
        self.row(parts)
    }

    pub fn column(&mut self, children: impl IntoIterator<Item = Widget>) -> Widget {
        StackPanelBuilder::new(WidgetBuilder::new().with_children(children))
            .build(&mut self.ctx)
            .to_base()
    }

    pub fn row(&mut self, children: impl IntoIterator<Item = Widget>) -> Widget {
        let row = StackPanelBuilder::new(WidgetBuilder::new().with_children(children));
        row.with_orientation(Orientation::Horizontal)
            .build(&mut self.ctx)
            .to_base()
    }

    fn grid(&mut self, cells: Vec<(Widget, Column)>) -> Widget {
        let (children, columns): (Vec<_>, _) = cells.into_iter().unzip();
        children
            .iter()
            .enumerate()
            .for_each(|(column, &child)| _ = self.ctx[child].set_column(column));
        GridBuilder::new(WidgetBuilder::new().with_children(children))
            .add_columns(columns)
            .add_row(Row::auto())
            .build(&mut self.ctx)
            .to_base()
    }

    /// Side by side, equally wide.
    pub fn even(&mut self, children: impl IntoIterator<Item = Widget>) -> Widget {
        self.grid(
            children
                .into_iter()
                .map(|child| (child, Column::stretch()))
                .collect(),
        )
    }

    /// `right` at `width`, and `left` in the rest.
    pub fn split(&mut self, left: Widget, right: Widget, width: f32) -> Widget {
        self.grid(vec![
            (left, Column::stretch()),
            (right, Column::strict(width)),
        ])
    }

    /// `label`, and then `controls`.
    pub fn line(&mut self, label: &str, controls: impl IntoIterator<Item = Widget>) -> Widget {
        let (label, controls) = (self.label(label, Tone::Plain), self.even(controls));
        self.grid(vec![
            (label, Column::strict(120.0)),
            (controls, Column::stretch()),
        ])
    }
}
