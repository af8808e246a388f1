//! The Lands panel: widgets that show a [`Model`], and turn clicks into [`Action`]s.

mod budget;
mod findings;
mod form;
mod header;
mod model;
mod overlays;
mod settings;

pub use form::{Input, Tone};
pub use model::{Action, Model, Prompt, Tab};

use driftlands_pipeline::{Island, Progress};
use form::{Section, Widget};
use fyrox::{
    graph::SceneGraph,
    gui::{
        Thickness, UserInterface,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        progress_bar::{ProgressBarBuilder, ProgressBarMessage},
        scroll_viewer::{ScrollViewerBuilder, ScrollViewerMessage},
        text::TextMessage,
        text_box::TextBox,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// The list of lands scrolls when it is taller.
const LIST_HEIGHT: f32 = 210.0;
const ROW_HEIGHT: f32 = 25.0;

pub struct Panel {
    list: Section,
    list_viewer: Widget,
    /// The island that the list was last scrolled to.
    in_view: Option<Island>,
    commands: Section,
    notice: Section,
    /// It is built once, and hidden when nothing runs.
    progress: Section,
    progress_parts: [Widget; 2],
    shown_progress: Option<(&'static str, Progress)>,
    tabs: Section,
    page: Section,
}

impl Panel {
    pub fn new(ui: &mut UserInterface) -> (Widget, Self) {
        let [list, commands, notice, mut progress, tabs, page] =
            [0, 1, 2, 3, 4, 0].map(|row| Section::new(ui, row));
        let mut progress_parts = [Widget::NONE; 2];
        progress.show(ui, (), |form| {
            let bar = ProgressBarBuilder::new(
                WidgetBuilder::new()
                    .with_height(10.0)
                    .with_uniform_margin(4.0),
            )
            .build(&mut form.ctx);
            progress_parts = [form.text("", Tone::Plain), bar.to_base()];
            let (left, cancel) = (
                form.column(progress_parts),
                form.button("Cancel", Action::Cancel),
            );
            vec![form.split(left, cancel, 70.0)]
        });
        ui.send(progress.widget, WidgetMessage::Visibility(false));
        let ctx = &mut ui.build_ctx();
        let lands = WidgetBuilder::new().with_height(LIST_HEIGHT);
        let [lands, pages] =
            [(lands, &list), (WidgetBuilder::new().on_row(5), &page)].map(|(widget, section)| {
                ScrollViewerBuilder::new(widget)
                    .with_content(section.widget)
                    .build(ctx)
                    .to_base()
            });
        let children = [
            lands,
            commands.widget,
            notice.widget,
            progress.widget,
            tabs.widget,
            pages,
        ];
        let grid = GridBuilder::new(
            WidgetBuilder::new()
                .with_margin(Thickness::uniform(4.0))
                .with_children(children),
        );
        let grid = grid
            .add_rows(vec![Row::auto(); 5])
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx);
        (
            grid.to_base(),
            Self {
                list,
                list_viewer: lands,
                in_view: None,
                commands,
                notice,
                progress,
                progress_parts,
                shown_progress: None,
                tabs,
                page,
            },
        )
    }

    /// Scrolls the list to an island that has just opened. It needs the list laid out, so call it each tick.
    pub fn follow_open_island(&mut self, ui: &UserInterface, model: &Model) {
        let index = model
            .islands
            .iter()
            .position(|island| model.island.as_ref() == Some(island));
        let row = index
            .and_then(|index| self.list.child(index))
            .map(|row| &ui[row]);
        if let Some(row) =
            row.filter(|row| self.in_view != model.island && row.actual_local_size().y > 0.0)
        {
            let (seen, top) = (
                ui[self.list_viewer].screen_bounds(),
                row.screen_bounds().y(),
            );
            if top < seen.y() || top + row.screen_bounds().h() > seen.y() + seen.h() {
                let middle = row.actual_local_position().y - LIST_HEIGHT / 2.0;
                ui.send(
                    self.list_viewer,
                    ScrollViewerMessage::VerticalScroll(middle),
                );
            }
            self.in_view.clone_from(&model.island);
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, model: &Model) {
        // Fyrox ignores a largest size in a row that fits its content, and the list would not scroll.
        let height = (ROW_HEIGHT * model.islands.len().max(1) as f32).min(LIST_HEIGHT);
        ui.send(self.list_viewer, WidgetMessage::Height(height));
        header::list(&mut self.list, ui, model);
        header::commands(&mut self.commands, ui, model);
        header::notice(&mut self.notice, ui, model);
        header::tabs(&mut self.tabs, ui, model);
        let page = &mut self.page;
        match (model.tab, model.why_no_page()) {
            (_, Some(why)) => page.show(ui, why, |form| vec![form.text(why, Tone::Plain)]),
            (Tab::Findings, _) => findings::show(page, ui, model),
            (Tab::Overlay, _) => overlays::toggles(page, ui, model),
            (Tab::Preview, _) => overlays::preview(page, ui, model),
            (Tab::Settings, _) => settings::show(page, ui, model),
            (Tab::Budget, _) => budget::show(page, ui, model),
        }
    }

    pub fn show_progress(&mut self, ui: &UserInterface, now: Option<(&'static str, Progress)>) {
        if self.shown_progress != now {
            ui.send(
                self.progress.widget,
                WidgetMessage::Visibility(now.is_some()),
            );
            if let Some((title, progress)) = &now {
                ui.send(
                    self.progress_parts[0],
                    TextMessage::Text(format!("{title}... {}", progress.reading)),
                );
                ui.send(
                    self.progress_parts[1],
                    ProgressBarMessage::Progress(
                        progress.done as f32 / progress.total.max(1) as f32,
                    ),
                );
            }
            self.shown_progress = now;
        }
    }

    pub fn action(&self, message: &UiMessage) -> Option<(Action, Input)> {
        [
            &self.list,
            &self.commands,
            &self.progress,
            &self.tabs,
            &self.page,
        ]
        .into_iter()
        .find_map(|section| section.action(message))
    }

    /// What has been typed in each field of the prompt, from the top.
    pub fn answers(&self, ui: &UserInterface) -> Vec<String> {
        let mut fields: Vec<_> = ui
            .traverse_iter(self.commands.widget)
            .filter_map(|(_, node)| node.cast::<TextBox>())
            .collect();
        fields.sort_by(|a, b| a.screen_position().y.total_cmp(&b.screen_position().y));
        fields
            .into_iter()
            .map(|field| field.text().trim().trim_matches('"').to_owned())
            .collect()
    }
}
