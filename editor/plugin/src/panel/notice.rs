//! The lines at the foot of the panel: how the last command went, and errors of the whole project.

use super::section::Section;
use crate::model::{CheckState, Model, Notice, Tone};
use fyrox::gui::UserInterface;

const MAX_PROJECT_ERRORS: usize = 2;

pub fn show(section: &mut Section, buttons: &mut Section, ui: &mut UserInterface, model: &Model) {
    let notices = notices_to_show(model);
    section.show(ui, &notices, |form| {
        let mut widgets = Vec::new();
        for notice in &notices {
            widgets.push(form.text(&notice.text, notice.tone));
            if !notice.notes.is_empty() {
                widgets.push(form.text(&notice.notes.join("\n"), Tone::Plain));
            }
        }
        widgets
    });
    buttons.show(ui, &notices, |form| {
        let offered = notices.iter().filter_map(|notice| notice.button.as_ref());
        offered
            .map(|(label, action)| form.button(label, action.clone()))
            .collect()
    });
}

fn notices_to_show(model: &Model) -> Vec<Notice> {
    if let Some(problem) = &model.config_problem {
        return vec![Notice::new(Tone::Error, problem)];
    }
    let mut notices = Vec::new();
    if let Some(notice) = &model.notice {
        notices.push(notice.clone());
    }
    if model.check_state != CheckState::Current {
        return notices;
    }
    // An error of the whole project is shown whichever scene is open.
    let findings = model.saved_findings.as_deref().unwrap_or_default();
    let project_errors = findings.iter().filter(|finding| {
        finding.is_error() && !model.islands.iter().any(|island| island.owns(finding))
    });
    for finding in project_errors.take(MAX_PROJECT_ERRORS) {
        notices.push(Notice::new(Tone::Error, finding.to_string()));
    }
    notices
}
