//! The Lands panel's widgets. They show a [`Model`], and turn the user's input into [`Action`]s.
//!
//! From the top, the panel has the open island, the tabs, the selected object, the open tab's page
//! and the status. A drawer or a prompt takes the page's place. The panel changes nothing itself: the
//! controller does that.

mod clip_picture;
mod commands;
mod fix;
mod form;
mod island_list;
mod map_preview;
mod new_kind;
mod notice;
mod number_fields;
mod object;
mod pages;
mod progress;
mod prompt;
mod question;
mod section;
mod sheet_window;
mod status;
mod window;

pub use progress::JobProgress;
pub use sheet_window::SheetWindow;
pub use window::PanelWindow;

use crate::{
    change::Seen,
    model::{Action, Drawer, Input, Model, Prompt, PromptAnswers, Tab},
};
use form::Widget;
use fyrox::core::algebra::Vector2;
use fyrox::fxhash::FxHashSet;
use fyrox::gui::{
    Thickness, UiUpdateSwitches, UserInterface,
    grid::{Column, GridBuilder, Row},
    message::UiMessage,
    scroll_viewer::{ScrollViewerBuilder, ScrollViewerMessage},
    stack_panel::StackPanelBuilder,
    widget::WidgetBuilder,
};
use progress::ProgressRow;
use question::QuestionWindow;
use section::Section;

/// The ticks that the editor takes to act on a message to a widget.
pub const UI_DELAY_TICKS: u8 = 3;

pub struct Panel {
    root: Widget,
    header: Section,
    /// It scrolls the page, and what takes the page's place.
    body_viewer: Widget,
    body: Seen<(Option<Prompt>, Option<Drawer>, Tab)>,
    prompt: Section,
    islands: Section,
    commands: Section,
    notice: Section,
    notice_buttons: Section,
    progress: ProgressRow,
    tabs: Section,
    /// The fields of the selected object, over the page.
    object: Section,
    page: Section,
    /// Under the page. It can be built again while a field of the page keeps the focus.
    page_results: Section,
    question: QuestionWindow,
}

impl Panel {
    pub fn new(ui: &mut UserInterface) -> Self {
        let header = Section::new(ui);
        let prompt = Section::new(ui);
        let islands = Section::new(ui);
        ui[islands.widget].set_name("LandsDrawer");
        let commands = Section::new(ui);
        ui[commands.widget].set_name("MoreDrawer");
        let notice = Section::new(ui);
        let notice_buttons = Section::new(ui);
        let progress = ProgressRow::new(ui);
        let tabs = Section::new(ui);
        let object = Section::new(ui);
        let page = Section::new(ui);
        let page_results = Section::new(ui);

        let ctx = &mut ui.build_ctx();
        let body = [&prompt, &commands, &page, &page_results, &islands];
        let page_parts = WidgetBuilder::new().with_children(body.map(|section| section.widget));
        let page_column = StackPanelBuilder::new(page_parts).build(ctx);
        let page_viewer = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(page_column)
            .build(ctx);
        let status = status::build(
            ctx,
            progress.section.widget,
            notice.widget,
            notice_buttons.widget,
        );
        let rows = [
            header.widget,
            tabs.widget,
            object.widget,
            page_viewer.to_base(),
            status,
        ];
        for (index, &widget) in rows.iter().enumerate() {
            ctx[widget].set_row(index);
        }
        let widget = WidgetBuilder::new()
            .with_margin(Thickness::uniform(4.0))
            .with_children(rows);
        // The page gets the height that the other rows leave.
        let grid = GridBuilder::new(widget)
            .add_rows(vec![Row::auto(); rows.len() - 2])
            .add_row(Row::stretch())
            .add_row(Row::strict(status::HEIGHT))
            .add_column(Column::stretch())
            .build(ctx);
        Self {
            root: grid.to_base(),
            header,
            body_viewer: page_viewer.to_base(),
            body: Seen::default(),
            prompt,
            islands,
            commands,
            notice,
            notice_buttons,
            progress,
            tabs,
            object,
            page,
            page_results,
            question: QuestionWindow::new(ui),
        }
    }

    /// The widget that holds all the others.
    pub fn root(&self) -> Widget {
        self.root
    }

    /// Rebuilds each section whose part of `model` has changed.
    pub fn show(&mut self, ui: &mut UserInterface, model: &Model) {
        self.show_body(ui, model);
        island_list::show_header(&mut self.header, ui, model);
        island_list::show_drawer(&mut self.islands, ui, model);
        prompt::show(&mut self.prompt, ui, model);
        commands::show(&mut self.commands, ui, model);
        notice::show(&mut self.notice, &mut self.notice_buttons, ui, model);
        pages::show_tabs(&mut self.tabs, ui, model);
        object::show(&mut self.object, ui, model);
        pages::show_page(&mut self.page, ui, model);
        pages::show_results(&mut self.page_results, ui, model);
        self.question.show(ui, model.question.as_ref());
        // Fyrox finds the widget under a click by what it last drew, and a click may come before
        // the next frame.
        let only_draw = UiUpdateSwitches {
            node_overrides: Some(FxHashSet::default()),
        };
        ui.update(ui.screen_size(), 0.0, &only_draw);
    }

    /// Shows a prompt, a drawer or the page. Each starts at its top.
    fn show_body(&mut self, ui: &mut UserInterface, model: &Model) {
        let drawer = model.drawer.filter(|_| model.prompt.is_none());
        let has_page = model.prompt.is_none() && drawer.is_none();
        let has_lands = drawer == Some(Drawer::Lands) || has_page && pages::wants_island(model);
        for (section, is_shown) in [
            (&self.prompt, model.prompt.is_some()),
            (&self.commands, drawer == Some(Drawer::More)),
            (&self.islands, has_lands),
            (&self.object, has_page),
            (&self.page, has_page),
            (&self.page_results, has_page),
        ] {
            ui[section.widget].set_visibility(is_shown);
        }
        if self.body.is_new((model.prompt.clone(), drawer, model.tab)) {
            ui.send(self.body_viewer, ScrollViewerMessage::VerticalScroll(0.0));
        }
    }

    /// Call it with every message of the editor's UI.
    pub fn on_ui_message(&self, message: &UiMessage, ui: &mut UserInterface) {
        number_fields::on_ui_message(message, self.root, ui);
    }

    /// Shows the progress bar, or hides it for `None`.
    pub fn show_progress(&mut self, ui: &UserInterface, job: Option<JobProgress>) {
        self.progress.show(ui, job);
    }

    /// What the user asked for, if `message` is their input to one of the panel's widgets.
    pub fn action_for(&self, message: &UiMessage) -> Option<(Action, Input)> {
        self.sections()
            .iter()
            .find_map(|section| section.action_for(message))
    }

    /// Whether a click on one of its widgets has begun, and not ended.
    pub fn is_pressed(&self, ui: &UserInterface) -> bool {
        self.sections().iter().any(|section| section.is_pressed(ui))
    }

    /// Those that take input.
    fn sections(&self) -> [&Section; 10] {
        [
            &self.header,
            &self.prompt,
            &self.islands,
            &self.commands,
            &self.notice_buttons,
            &self.progress.section,
            &self.tabs,
            &self.object,
            &self.page,
            &self.question.section,
        ]
    }

    /// Where the mouse is on the Import form's picture, in shares of its size.
    pub fn pointer_on_map(&self, ui: &UserInterface) -> Vector2<f32> {
        map_preview::pointer(&self.prompt, ui)
    }

    /// What the user has typed in the prompt.
    pub fn prompt_answers(&self, ui: &UserInterface) -> PromptAnswers {
        prompt::read_answers(&self.prompt, ui)
    }
}
