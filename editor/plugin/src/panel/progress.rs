//! The progress bar of a running job, with its Cancel button.

use super::{form::Widget, section::Section};
use crate::model::{Action, Tone};
use driftlands_pipeline::Progress;
use fyrox::gui::{
    UserInterface,
    progress_bar::{ProgressBarBuilder, ProgressBarMessage},
    text::TextMessage,
    widget::{WidgetBuilder, WidgetMessage},
};

const CANCEL_WIDTH: f32 = 70.0;

/// Which job is running, and how far it has got.
#[derive(PartialEq, Eq)]
pub struct JobProgress {
    pub title: &'static str,
    pub progress: Progress,
}

/// Unlike the other sections, it is built only once, and is hidden while no job runs.
pub struct ProgressRow {
    pub section: Section,
    caption: Widget,
    bar: Widget,
    shown: Option<JobProgress>,
}

impl ProgressRow {
    pub fn new(ui: &mut UserInterface) -> Self {
        let mut section = Section::new(ui);
        let mut caption = Widget::NONE;
        let mut bar = Widget::NONE;
        section.show(ui, (), |form| {
            let widget = WidgetBuilder::new()
                .with_height(10.0)
                .with_uniform_margin(4.0);
            bar = ProgressBarBuilder::new(widget)
                .build(&mut form.ctx)
                .to_base();
            caption = form.text("", Tone::Plain);
            let left = form.column([caption, bar]);
            let cancel = form.button("Cancel", Action::CancelJob);
            vec![form.split_row(left, cancel, CANCEL_WIDTH)]
        });
        ui.send(section.widget, WidgetMessage::Visibility(false));
        Self {
            section,
            caption,
            bar,
            shown: None,
        }
    }

    pub fn show(&mut self, ui: &UserInterface, job: Option<JobProgress>) {
        if self.shown == job {
            return;
        }
        ui.send(
            self.section.widget,
            WidgetMessage::Visibility(job.is_some()),
        );
        if let Some(JobProgress { title, progress }) = &job {
            let caption = if progress.waiting {
                format!("{title}... waiting for another command on this project")
            } else {
                format!("{title}... {}", progress.reading)
            };
            let fraction = progress.done as f32 / progress.total.max(1) as f32;
            ui.send(self.caption, TextMessage::Text(caption));
            ui.send(self.bar, ProgressBarMessage::Progress(fraction));
        }
        self.shown = job;
    }
}
