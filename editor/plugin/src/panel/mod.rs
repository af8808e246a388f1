//! The Lands panel's widgets. They show a [`Model`], and turn the user's input into [`Action`]s.
//!
//! From the top, the panel has the list of islands, the command buttons, the tabs, the open tab's
//! page and the status. It changes nothing itself: the controller does that.

mod commands;
mod fix;
mod form;
mod island_list;
mod notice;
mod pages;
mod progress;
mod prompt;
mod question;
mod section;
mod status;
mod window;

pub use progress::JobProgress;
pub use window::PanelWindow;

use crate::model::{Action, Input, Model, PromptAnswers};
use form::Widget;
use fyrox::fxhash::FxHashSet;
use fyrox::gui::{
    Thickness, UiUpdateSwitches, UserInterface,
    grid::{Column, GridBuilder, Row},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    widget::WidgetBuilder,
};
use island_list::IslandList;
use progress::ProgressRow;
use question::QuestionWindow;
use section::Section;

/// The ticks that the editor takes to act on a message to a widget.
pub const UI_DELAY_TICKS: u8 = 3;

pub struct Panel {
    root: Widget,
    islands: IslandList,
    commands: Section,
    notice: Section,
    notice_buttons: Section,
    progress: ProgressRow,
    tabs: Section,
    page: Section,
    /// Under the page. It can be built again while a field of the page keeps the focus.
    page_results: Section,
    question: QuestionWindow,
}

impl Panel {
    pub fn new(ui: &mut UserInterface) -> Self {
        let islands = IslandList::new(ui);
        let commands = Section::new(ui);
        let notice = Section::new(ui);
        let notice_buttons = Section::new(ui);
        let progress = ProgressRow::new(ui);
        let tabs = Section::new(ui);
        let page = Section::new(ui);
        let page_results = Section::new(ui);

        let ctx = &mut ui.build_ctx();
        let page_parts = WidgetBuilder::new().with_children([page.widget, page_results.widget]);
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
            islands.viewer,
            commands.widget,
            tabs.widget,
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
            islands,
            commands,
            notice,
            notice_buttons,
            progress,
            tabs,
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
        self.islands.show(ui, model);
        commands::show(&mut self.commands, ui, model);
        notice::show(&mut self.notice, &mut self.notice_buttons, ui, model);
        pages::show_tabs(&mut self.tabs, ui, model);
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

    /// Scrolls the list to an island that has just opened. That must wait for the list's layout, so
    /// call it on each tick.
    pub fn scroll_to_open_island(&mut self, ui: &UserInterface, model: &Model) {
        self.islands.scroll_to_open_island(ui, model);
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
    fn sections(&self) -> [&Section; 7] {
        [
            &self.islands.section,
            &self.commands,
            &self.notice_buttons,
            &self.progress.section,
            &self.tabs,
            &self.page,
            &self.question.section,
        ]
    }

    /// What the user has typed in the prompt.
    pub fn prompt_answers(&self, ui: &UserInterface) -> PromptAnswers {
        prompt::read_answers(&self.commands, ui)
    }
}
