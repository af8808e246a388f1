//! The Lands panel's widgets. They show a [`Model`], and turn the user's input into [`Action`]s.
//!
//! From the top, the panel has the list of islands, the command buttons, a notice, a progress bar,
//! the tabs and the open tab's page. It changes nothing itself: the controller does that.

mod commands;
mod fix;
mod form;
mod island_list;
mod notice;
mod pages;
mod progress;
mod prompt;
mod section;
mod window;

pub use progress::JobProgress;
pub use window::PanelWindow;

use crate::model::{Action, Input, Model, PromptAnswers};
use form::Widget;
use fyrox::gui::{
    Thickness, UserInterface,
    grid::{Column, GridBuilder, Row},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    widget::WidgetBuilder,
};
use island_list::IslandList;
use progress::ProgressRow;
use section::Section;

/// The ticks that the editor takes to act on a message to a widget.
pub const UI_DELAY_TICKS: u8 = 3;

pub struct Panel {
    root: Widget,
    islands: IslandList,
    commands: Section,
    notice: Section,
    progress: ProgressRow,
    tabs: Section,
    page: Section,
    /// Under the page. It can be built again while a field of the page keeps the focus.
    page_results: Section,
}

impl Panel {
    pub fn new(ui: &mut UserInterface) -> Self {
        let islands = IslandList::new(ui);
        let commands = Section::new(ui);
        let notice = Section::new(ui);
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
        let rows = [
            islands.viewer,
            commands.widget,
            notice.widget,
            progress.section.widget,
            tabs.widget,
            page_viewer.to_base(),
        ];
        for (index, &widget) in rows.iter().enumerate() {
            ctx[widget].set_row(index);
        }
        let widget = WidgetBuilder::new()
            .with_margin(Thickness::uniform(4.0))
            .with_children(rows);
        // The page gets the height that the other rows leave.
        let grid = GridBuilder::new(widget)
            .add_rows(vec![Row::auto(); rows.len() - 1])
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx);
        Self {
            root: grid.to_base(),
            islands,
            commands,
            notice,
            progress,
            tabs,
            page,
            page_results,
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
        notice::show(&mut self.notice, ui, model);
        pages::show_tabs(&mut self.tabs, ui, model);
        pages::show_page(&mut self.page, ui, model);
        pages::show_results(&mut self.page_results, ui, model);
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
        let sections = [
            &self.islands.section,
            &self.commands,
            &self.notice,
            &self.progress.section,
            &self.tabs,
            &self.page,
        ];
        sections
            .iter()
            .find_map(|section| section.action_for(message))
    }

    /// What the user has typed in the prompt.
    pub fn prompt_answers(&self, ui: &UserInterface) -> PromptAnswers {
        prompt::read_answers(&self.commands, ui)
    }
}
