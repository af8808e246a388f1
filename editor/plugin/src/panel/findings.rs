//! The page of the open island's findings.

use super::{Action, Model, Tone, form::Section};
use fyrox::gui::UserInterface;

/// One stroke through the water can give thousands.
const LISTED: usize = 50;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let Some(verdict) = &model.verdict else {
        return section.show(ui, "checking", |form| {
            vec![form.text("Checking...", Tone::Faint)]
        });
    };
    let listed = &verdict.findings[..verdict.findings.len().min(LISTED)];
    section.show(
        ui,
        (listed, verdict.findings.len(), model.can_unshare),
        |form| {
            let mut widgets = Vec::from_iter(
                model
                    .can_unshare
                    .then(|| form.button("Unshare layers", Action::Unshare)),
            );
            for finding in listed {
                let place = finding.cell.map(|cell| format!(" at {cell}")).or_else(|| {
                    Some(format!(
                        " in {}",
                        finding.file.as_ref()?.rsplit('/').next()?
                    ))
                });
                let head = form.text(
                    &(finding.rule.clone() + &place.unwrap_or_default()),
                    if finding.is_error() {
                        Tone::Bad
                    } else {
                        Tone::Wary
                    },
                );
                let message = form.text(&finding.message, Tone::Plain);
                let content = form.column([head, message]);
                widgets.push(form.entry(content, false, Action::GoTo(finding.clone())));
            }
            widgets.push(match verdict.findings.len() {
                0 => form.text(
                    "Nothing is wrong. This list follows your painting.",
                    Tone::Good,
                ),
                count if count > LISTED => {
                    form.text(&format!("And {} more.", count - LISTED), Tone::Faint)
                }
                _ => form.text("Click a finding to go to it.", Tone::Faint),
            });
            widgets
        },
    );
}
