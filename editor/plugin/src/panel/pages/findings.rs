//! The Findings page: what is wrong with the open island.

use crate::{
    model::{Action, Fix, Model, Tone},
    panel::{
        fix::FixButton,
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands::rules::{Finding, Remedy};
use fyrox::gui::UserInterface;

/// One brush stroke through the water can give thousands of findings.
const MAX_LISTED: usize = 50;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let Some(verdict) = &model.verdict else {
        section.show(ui, "checking", |form| {
            vec![form.text("Checking...", Tone::Faint)]
        });
        return;
    };
    let total = verdict.findings.len();
    let listed = &verdict.findings[..total.min(MAX_LISTED)];
    let shown = (
        listed,
        total,
        &model.island,
        model.is_draft(),
        verdict.declares_kinds,
    );
    section.show(ui, shown, |form| {
        let mut widgets = Vec::new();
        // One fix often mends many findings. Its button goes under the first.
        let mut offered = Vec::new();
        for finding in listed {
            widgets.push(build_finding(form, finding));
            if let Some(island) = &model.island
                && let Some(fix) = FixButton::of(finding, island)
                && !offered.contains(&fix.action)
            {
                widgets.push(form.button(&fix.label, fix.action.clone()));
                offered.push(fix.action);
            }
        }
        widgets.push(build_footer(form, total));
        if !verdict.declares_kinds {
            let text = "This project declares no kinds, so misspelt kinds and properties can pass.";
            let declare = Action::Fix(Fix::Remedy(Remedy::DeclareKinds));
            widgets.push(form.text(text, Tone::Faint));
            widgets.push(form.button("Declare the kinds in use", declare));
        }
        if model.is_draft() {
            let text = "This is a draft: it stays out of the game, and stops nothing, until you publish it.";
            widgets.push(form.text(text, Tone::Faint));
        }
        widgets
    });
}

fn build_finding(form: &mut Form, finding: &Finding) -> Widget {
    let tone = if finding.is_error() {
        Tone::Error
    } else {
        Tone::Warning
    };
    let heading = form.text(&heading_of(finding), tone);
    let message = form.text(&finding.message, Tone::Plain);
    let content = form.column([heading, message]);
    form.list_item(content, false, Action::GoToFinding(finding.clone()))
}

/// The finding's rule, with its cell or else the name of its file.
fn heading_of(finding: &Finding) -> String {
    let rule = &finding.rule;
    if let Some(cell) = finding.cell {
        format!("{rule} at {cell}")
    } else if let Some(path) = &finding.file {
        let file_name = path.rsplit('/').next().unwrap_or(path);
        format!("{rule} in {file_name}")
    } else {
        rule.clone()
    }
}

fn build_footer(form: &mut Form, total: usize) -> Widget {
    if total == 0 {
        form.text(
            "Nothing is wrong. This list follows your painting.",
            Tone::Success,
        )
    } else if total > MAX_LISTED {
        form.text(&format!("And {} more.", total - MAX_LISTED), Tone::Faint)
    } else {
        form.text("Click a finding to go to it.", Tone::Faint)
    }
}
