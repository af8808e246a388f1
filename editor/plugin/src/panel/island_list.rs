//! The list of the project's islands, each with its count of errors or warnings.

use super::{form::Widget, section::Section};
use crate::model::{Action, CheckState, Model, Tone};
use driftlands::rules::Finding;
use driftlands_pipeline::Island;
use fyrox::gui::{
    UserInterface,
    scroll_viewer::{ScrollViewerBuilder, ScrollViewerMessage},
    widget::WidgetBuilder,
};

/// The list scrolls when its rows need more than this.
const MAX_HEIGHT: f32 = 210.0;
const ROW_HEIGHT: f32 = 25.0;
const STATUS_WIDTH: f32 = 160.0;

pub struct IslandList {
    /// The scroll viewer around the rows.
    pub viewer: Widget,
    pub section: Section,
    /// The island that the list was last scrolled to.
    scrolled_to: Option<Island>,
}

#[derive(Debug)]
struct Row<'a> {
    island: &'a Island,
    is_current: bool,
    is_draft: bool,
    status: Status,
}

#[derive(Debug)]
struct Status {
    text: String,
    tone: Tone,
}

impl IslandList {
    pub fn new(ui: &mut UserInterface) -> Self {
        let section = Section::new(ui);
        let viewer = ScrollViewerBuilder::new(WidgetBuilder::new().with_height(MAX_HEIGHT))
            .with_content(section.widget)
            .build(&mut ui.build_ctx());
        Self {
            viewer: viewer.to_base(),
            section,
            scrolled_to: None,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, model: &Model) {
        // Fyrox ignores a maximum size in a grid row that fits its content, so set the height here.
        let full_height = ROW_HEIGHT * model.islands.len().max(1) as f32;
        // At once, so that a new row can be clicked as soon as it is there.
        ui[self.viewer].set_height(full_height.min(MAX_HEIGHT));
        ui[self.viewer].invalidate_layout();

        let mut rows = Vec::new();
        for island in &model.islands {
            rows.push(Row {
                island,
                is_current: model.island.as_ref() == Some(island),
                is_draft: model.drafts.contains(island),
                status: status_of(model, island),
            });
        }
        self.section.show(ui, &rows, |form| {
            let mut widgets = Vec::new();
            for row in &rows {
                let mut name = form.label(&row.island.to_string(), Tone::Plain);
                if row.is_draft {
                    let mark = form.label("draft", Tone::Faint);
                    name = form.row([name, mark]);
                }
                let status = form.label(&row.status.text, row.status.tone);
                let content = form.split_row(name, status, STATUS_WIDTH);
                let action = Action::OpenIsland(row.island.clone());
                widgets.push(form.list_item(content, row.is_current, action));
            }
            widgets
        });
    }

    /// Brings the current island's row into view, once after each change of island.
    pub fn scroll_to_open_island(&mut self, ui: &UserInterface, model: &Model) {
        if self.scrolled_to == model.island {
            return;
        }
        let Some(row) = self.current_row(model) else {
            return;
        };
        let row = &ui[row];
        let is_laid_out = row.actual_local_size().y > 0.0;
        if !is_laid_out {
            return;
        }
        let view = ui[self.viewer].screen_bounds();
        let bounds = row.screen_bounds();
        let is_above = bounds.y() < view.y();
        let is_below = bounds.y() + bounds.h() > view.y() + view.h();
        if is_above || is_below {
            let centred = row.actual_local_position().y - MAX_HEIGHT / 2.0;
            ui.send(self.viewer, ScrollViewerMessage::VerticalScroll(centred));
        }
        self.scrolled_to.clone_from(&model.island);
    }

    fn current_row(&self, model: &Model) -> Option<Widget> {
        let current = model.island.as_ref()?;
        let index = model.islands.iter().position(|island| island == current)?;
        self.section.child(index)
    }
}

fn status_of(model: &Model, island: &Island) -> Status {
    let Some(findings) = freshest_findings(model, island) else {
        let is_due = model.check_state != CheckState::Failed && model.config_problem.is_none();
        return Status {
            text: if is_due { "checking" } else { "not checked" }.into(),
            tone: Tone::Faint,
        };
    };
    let mut errors = 0;
    let mut warnings = 0;
    for finding in findings {
        if Island::answering_for(finding, &model.islands) != *island {
            continue;
        }
        if finding.is_error() {
            errors += 1;
        } else {
            warnings += 1;
        }
    }
    let mut status = if errors > 0 {
        Status {
            text: count_of(errors, "error"),
            tone: Tone::Error,
        }
    } else if warnings > 0 {
        Status {
            text: count_of(warnings, "warning"),
            tone: Tone::Warning,
        }
    } else {
        Status {
            text: "ok".into(),
            tone: Tone::Success,
        }
    };
    if model.unsaved.contains(island) {
        status.text.push_str(", unsaved");
    }
    status
}

/// The live check's findings for an island that is being edited, and the saved files' for the rest.
fn freshest_findings<'a>(model: &'a Model, island: &Island) -> Option<&'a [Finding]> {
    let is_current_and_checked = model.island.as_ref() == Some(island) && model.verdict.is_some();
    if (is_current_and_checked || model.unsaved.contains(island))
        && let Some(findings) = model.live_findings.get(island)
    {
        return Some(findings);
    }
    // With no config, a check stops before it reaches any land.
    let was_reached = model.config_problem.is_none() || *island == Island::Home;
    if model.check_state != CheckState::Current || !was_reached {
        return None;
    }
    model.saved_findings.as_deref()
}

/// Such as "1 error" or "2 errors".
fn count_of(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
