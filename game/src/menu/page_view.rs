//! The widgets that show a [`Page`].

use super::{
    Style,
    controls::{self, ScrollList},
    page::{Action, Button, Layout, Line, Page, Row, Tone},
    widgets::{self, Label, Widget},
};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        grid::{Column, GridBuilder, GridDimension},
        text::{TextBuilder, TextMessage},
        text_box::TextBox,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// How far a page's panel reaches from the left of the window.
pub const PANEL_EDGE: f32 = MARGIN + PANEL_WIDTH;
const PANEL_WIDTH: f32 = 500.0;
const FATAL_WIDTH: f32 = 760.0;
/// Around the panel.
const MARGIN: f32 = 20.0;
/// Inside it.
const PADDING: f32 = 24.0;
const GAP: f32 = 8.0;

#[derive(Debug)]
pub struct PageView {
    pub page: Page,
    pub root: Widget,
    /// The widget that last took the keyboard, which Fyrox does not tell.
    pub focused: Widget,
    header: Widget,
    list: ScrollList,
    footer: Widget,
    parts: Parts,
}

/// The widgets that change or take input, each in the order of the page.
#[derive(Debug, Default)]
struct Parts {
    texts: Vec<(Widget, Label)>,
    fields: Vec<Handle<TextBox>>,
    buttons: Vec<(Widget, Action)>,
}

impl PageView {
    pub fn new(ctx: &mut BuildContext, page: Page, style: &Style) -> Self {
        let mut parts = Parts::default();
        let header = parts.header(ctx, &page, style);
        let rows = page.rows.iter().map(|row| parts.row(ctx, row, style));
        let rows = rows.collect();
        let list = ScrollList::new(ctx, rows, style);
        let lines = page.buttons.iter().map(|it| parts.line(ctx, it, style));
        let lines: Vec<Widget> = lines.collect();
        let footer = widgets::column(ctx, WidgetBuilder::new(), lines);

        let padding = WidgetBuilder::new().with_uniform_margin(PADDING);
        let content = widgets::column(ctx, padding, [header, list.root, footer]);
        let (side, width) = match page.layout {
            Layout::Fatal => (HorizontalAlignment::Center, FATAL_WIDTH),
            _ => (HorizontalAlignment::Left, PANEL_WIDTH),
        };
        let placement = widgets::anchored(side, VerticalAlignment::Center, MARGIN);
        let placement = placement.with_width(width).with_child(content);
        let panel = widgets::panel(ctx, placement, style.panel);
        let backdrop = match page.layout {
            Layout::Panel | Layout::Main => style.backdrop,
            Layout::InPlay => Color::from_rgba(0, 0, 0, 110),
            Layout::Fatal => style.backdrop.to_opaque(),
        };
        Self {
            root: widgets::block(ctx, WidgetBuilder::new().with_child(panel), backdrop),
            page,
            focused: Widget::NONE,
            header,
            list,
            footer,
            parts,
        }
    }

    /// Shows the words of [`page`](Self::page), in a window that is `height` tall.
    pub fn update(&mut self, ui: &mut UserInterface, height: f32, style: &Style) {
        let title = Tone::Plain.line(&self.page.title);
        let mut lines = vec![&title, &self.page.message];
        for row in &self.page.rows {
            lines.extend([&row.name, &row.detail]);
        }
        for ((widget, label), line) in self.parts.texts.iter_mut().zip(lines) {
            widgets::set_visible(ui, *widget, !line.text.is_empty());
            label.set(ui, &line.text, colour(line.tone, style));
        }
        let taken = ui[self.header].desired_size().y + ui[self.footer].desired_size().y;
        self.list.fit(ui, height - taken - 2.0 * (MARGIN + PADDING));
    }

    /// What `widget` asks for, if it is one of the page's buttons.
    pub fn action_of(&self, widget: Widget) -> Option<Action> {
        let mut buttons = self.parts.buttons.iter();
        let (_, action) = buttons.find(|(button, _)| *button == widget)?;
        Some(action.clone())
    }

    /// What Enter asks for. A button that has the focus takes the key itself.
    pub fn enter_action(&self, ui: &UserInterface) -> Option<Action> {
        let mut buttons = self.parts.buttons.iter();
        if buttons.any(|(button, _)| self.has_focus(ui, *button)) {
            return None;
        }
        self.page.on_enter.clone()
    }

    /// Moves the focus to the next field or button, or to the first.
    pub fn focus_next(&self, ui: &UserInterface) {
        let mut stops = Vec::from_iter(self.parts.fields.iter().map(|field| field.to_base()));
        stops.extend(self.parts.buttons.iter().map(|(button, _)| *button));
        let focused = stops.iter().position(|stop| self.has_focus(ui, *stop));
        let next = focused.map_or(0, |index| (index + 1) % stops.len());
        if let Some(&stop) = stops.get(next) {
            ui.send(stop, WidgetMessage::Focus);
            self.list.reveal(ui, stop);
            for (button, _) in &self.parts.buttons {
                controls::highlight(ui, *button, *button == stop);
            }
        }
    }

    fn has_focus(&self, ui: &UserInterface, widget: Widget) -> bool {
        widget == self.focused || ui[widget].has_descendant(self.focused, ui)
    }

    /// What each field holds.
    pub fn typed(&self, ui: &UserInterface) -> Vec<String> {
        let fields = self.parts.fields.iter();
        fields.map(|field| ui[*field].text()).collect()
    }

    pub fn fill_fields(&self, ui: &UserInterface, texts: [String; 2]) {
        for (field, text) in self.parts.fields.iter().zip(texts) {
            ui.send(*field, TextMessage::Text(text));
            // Enter then sends the form, and does not press the button that filled it.
            ui.send(*field, WidgetMessage::Focus);
        }
    }
}

fn colour(tone: Tone, style: &Style) -> Color {
    match tone {
        Tone::Plain => style.text,
        Tone::Dim => style.dim_text,
        Tone::Warning => style.warning,
        Tone::Error => style.error,
    }
}

/// How one of a page's texts is set.
struct Type {
    size: f32,
    is_bold: bool,
    gap_below: f32,
}

impl Type {
    const GAME_TITLE: Self = Self::new(46.0, true, 4.0);
    const TITLE: Self = Self::new(32.0, true, 6.0);
    const MESSAGE: Self = Self::new(16.0, false, 12.0);
    const NAME: Self = Self::new(17.0, true, 2.0);
    const DETAIL: Self = Self::new(15.0, false, 2.0);

    const fn new(size: f32, is_bold: bool, gap_below: f32) -> Self {
        Self {
            size,
            is_bold,
            gap_below,
        }
    }
}

impl Parts {
    fn text(&mut self, ctx: &mut BuildContext, line: &Line, kind: &Type, style: &Style) -> Widget {
        let widget = WidgetBuilder::new()
            .with_visibility(!line.text.is_empty())
            .with_foreground(widgets::brush(colour(line.tone, style)))
            .with_margin(Thickness::bottom(kind.gap_below));
        let text = TextBuilder::new(widget)
            .with_opt_font(kind.is_bold.then(|| widgets::bold_font(ctx)))
            .with_text(&line.text);
        let text = widgets::wrapped(ctx, text, kind.size);
        self.texts.push((text, Label::new(text)));
        text
    }

    fn header(&mut self, ctx: &mut BuildContext, page: &Page, style: &Style) -> Widget {
        let title_type = match page.layout {
            Layout::Main => Type::GAME_TITLE,
            _ => Type::TITLE,
        };
        let mut children = vec![
            self.text(ctx, &Tone::Plain.line(&page.title), &title_type, style),
            self.text(ctx, &page.message, &Type::MESSAGE, style),
        ];
        for field in &page.fields {
            let gap = WidgetBuilder::new().with_margin(Thickness::bottom(4.0));
            children.push(widgets::text(ctx, gap, field.label, 15.0, style.text));
            let text_box = controls::field(ctx, &field.text, style);
            children.push(text_box.to_base());
            self.fields.push(text_box);
        }
        widgets::column(ctx, WidgetBuilder::new(), children)
    }

    fn row(&mut self, ctx: &mut BuildContext, row: &Row, style: &Style) -> Widget {
        let words = [
            self.text(ctx, &row.name, &Type::NAME, style),
            self.text(ctx, &row.detail, &Type::DETAIL, style),
        ];
        let centred = || WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center);
        let words = widgets::column(ctx, centred(), words);
        let mut buttons = Vec::new();
        for button in &row.buttons {
            let widget = WidgetBuilder::new()
                .with_min_size(Vector2::new(44.0, 0.0))
                .with_height(34.0)
                .with_margin(Thickness::left(6.0));
            buttons.push(self.button(ctx, widget, button, 15.0, style));
        }
        let buttons = widgets::row(ctx, centred().on_column(1), buttons);
        let cells = WidgetBuilder::new()
            .with_uniform_margin(GAP)
            .with_children([words, buttons]);
        let grid = GridBuilder::new(cells)
            .add_row(GridDimension::auto())
            .add_columns(vec![Column::stretch(), Column::auto()])
            .build(ctx);
        let card = WidgetBuilder::new().with_margin(Thickness::bottom(4.0));
        widgets::panel(ctx, card.with_child(grid), style.button.with_new_alpha(48))
    }

    /// Buttons side by side, all of one width.
    fn line(&mut self, ctx: &mut BuildContext, buttons: &[Button], style: &Style) -> Widget {
        let mut cells = WidgetBuilder::new().with_margin(Thickness::top(GAP));
        for (index, button) in buttons.iter().enumerate() {
            let gap = if index == 0 { 0.0 } else { GAP };
            let widget = WidgetBuilder::new().with_margin(Thickness::left(gap));
            cells =
                cells.with_child(self.button(ctx, widget.on_column(index), button, 18.0, style));
        }
        GridBuilder::new(cells)
            .add_row(GridDimension::strict(42.0))
            .add_columns(vec![Column::stretch(); buttons.len()])
            .build(ctx)
            .to_base()
    }

    fn button(
        &mut self,
        ctx: &mut BuildContext,
        widget: WidgetBuilder,
        button: &Button,
        size: f32,
        style: &Style,
    ) -> Widget {
        let built = controls::button(ctx, widget, &button.label, size, style);
        self.buttons.push((built, button.action.clone()));
        built
    }
}
