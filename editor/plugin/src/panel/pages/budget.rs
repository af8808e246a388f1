//! The Budget page: a bar for the memory that each land needs, against the budget.

use crate::{
    model::{BudgetReport, Model, Tone},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands_pipeline::{Budget, Charge, Island, megabytes};
use fyrox::{
    core::color::Color,
    gui::{HorizontalAlignment, Thickness, UserInterface, widget::WidgetBuilder},
};
use std::{cmp::Reverse, collections::BTreeSet};

const BAR_WIDTH: f32 = 280.0;
const BUDGET_MARK_WIDTH: f32 = 2.0;
const TRACK_COLOUR: Color = Color::opaque(24, 25, 30);
const WITHIN_BUDGET_COLOUR: Color = Color::opaque(70, 150, 235);
const OVER_BUDGET_COLOUR: Color = Color::opaque(220, 60, 50);
/// How many of a land's assets are named under its bar.
const LISTED_ASSETS: usize = 2;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let key = (&model.budget_report, &model.unsaved);
    section.show(ui, key, |form| match &model.budget_report {
        Some(report) => build_report(form, report, &model.unsaved),
        None => vec![form.text("Press Check budget to measure every land.", Tone::Plain)],
    });
}

fn build_report(form: &mut Form, report: &BudgetReport, unsaved_now: &[Island]) -> Vec<Widget> {
    let budget = &report.budget;
    let mut lands: Vec<&Charge> = budget.templates.iter().collect();
    lands.sort_by_key(|land| Reverse(land.bytes()));

    let mut widgets = vec![build_summary(form, &lands, budget.budget_bytes)];
    if let Some(warning) = unsaved_warning(report, unsaved_now) {
        widgets.push(form.text(&warning, Tone::Warning));
    }
    if let Some(errors) = other_errors(budget) {
        widgets.push(form.text(&errors, Tone::Error));
    }
    let peak = megabytes(budget.peak_bytes);
    let peak_limit = megabytes(budget.peak_limit_bytes);
    widgets.push(form.text(&format!("Peak: {peak} of {peak_limit}."), Tone::Faint));

    let largest_bytes = lands.first().map_or(0, |land| land.bytes());
    let full_bar_bytes = largest_bytes.max(budget.budget_bytes).max(1);
    for land in lands {
        widgets.push(build_land(form, land, budget.budget_bytes, full_bar_bytes));
    }
    widgets
}

/// The line that names the lands over the budget, or says that there are none.
fn build_summary(form: &mut Form, lands: &[&Charge], budget_bytes: u64) -> Widget {
    let mut over_budget: Vec<&str> = Vec::new();
    for land in lands {
        if land.bytes() > budget_bytes {
            over_budget.push(&land.template);
        }
    }
    let budget = megabytes(budget_bytes);
    if over_budget.is_empty() {
        let text = format!("Every land below is within the budget of {budget}.");
        form.text(&text, Tone::Success)
    } else {
        let text = format!("Over the budget of {budget}: {}.", over_budget.join(", "));
        form.text(&text, Tone::Error)
    }
}

/// Names the islands that have edits which the report leaves out, if there are any.
fn unsaved_warning(report: &BudgetReport, unsaved_now: &[Island]) -> Option<String> {
    let mut names = BTreeSet::new();
    for island in report.unsaved_when_checked.iter().chain(unsaved_now) {
        names.insert(island.to_string());
    }
    if names.is_empty() {
        return None;
    }
    let names = Vec::from_iter(names).join(", ");
    Some(format!(
        "Unsaved edits are not counted: {names}. Save, and check again."
    ))
}

/// Sums up the errors that no bar shows, if there are any.
fn other_errors(budget: &Budget) -> Option<String> {
    let mut errors = Vec::new();
    for finding in &budget.findings {
        if finding.is_error() && finding.rule != "budget.land" {
            errors.push(finding);
        }
    }
    let first = errors.first()?;
    let count = errors.len();
    Some(format!(
        "The check fails for other reasons ({count}). The first: {first}"
    ))
}

/// One land's name and size, its bar, and its first assets.
fn build_land(form: &mut Form, land: &Charge, budget_bytes: u64, full_bar_bytes: u64) -> Widget {
    let mut title = format!("{}: {}", land.template, megabytes(land.bytes()));
    let mut tone = Tone::Plain;
    let mut fill_colour = WITHIN_BUDGET_COLOUR;
    if land.bytes() > budget_bytes {
        title.push_str(", over budget");
        tone = Tone::Error;
        fill_colour = OVER_BUDGET_COLOUR;
    }
    let title = form.text(&title, tone);

    let width_of = |bytes: u64| BAR_WIDTH * bytes as f32 / full_bar_bytes as f32;
    let fill = left_aligned(width_of(land.bytes()).max(2.0));
    let fill = form.rectangle(fill, fill_colour);
    let mark_offset = width_of(budget_bytes) - BUDGET_MARK_WIDTH;
    let budget_mark = left_aligned(BUDGET_MARK_WIDTH).with_margin(Thickness::left(mark_offset));
    let budget_mark = form.rectangle(budget_mark, Color::WHITE);
    let track = left_aligned(BAR_WIDTH)
        .with_height(10.0)
        .with_margin(Thickness::left(3.0))
        .with_children([fill, budget_mark]);
    let track = form.rectangle(track, TRACK_COLOUR);

    let mut assets = Vec::new();
    for asset in land.assets.iter().take(LISTED_ASSETS) {
        assets.push(format!("{} {}", asset.name(), megabytes(asset.bytes())));
    }
    let assets = form.text(&assets.join(", "), Tone::Faint);
    form.column([title, track, assets])
}

fn left_aligned(width: f32) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(HorizontalAlignment::Left)
        .with_width(width)
}
