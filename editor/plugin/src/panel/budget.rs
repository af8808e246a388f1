//! The page of the budget: a bar a land.

use super::{
    Model, Tone,
    form::{Form, Section, Widget},
};
use driftlands_pipeline::{Charge, megabytes};
use fyrox::{
    core::color::Color,
    gui::{HorizontalAlignment, UserInterface, widget::WidgetBuilder},
};

const BAR_WIDTH: f32 = 280.0;
const LISTED_ASSETS: usize = 2;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    section.show(ui, (&model.budget, &model.unsaved), |form| {
        let Some((budget, unsaved_then)) = &model.budget else {
            return vec![form.text("Press Check budget to measure every land.", Tone::Plain)];
        };
        let mut lands: Vec<_> = budget.templates.iter().collect();
        lands.sort_by_key(|land| std::cmp::Reverse(land.bytes()));
        let over: Vec<_> = lands
            .iter()
            .filter(|land| land.bytes() > budget.budget_bytes)
            .map(|land| &*land.template)
            .collect();
        let mut widgets = vec![match &over[..] {
            [] => form.text(
                &format!(
                    "Every land below is within the budget of {}.",
                    megabytes(budget.budget_bytes)
                ),
                Tone::Good,
            ),
            _ => form.text(
                &format!(
                    "Over the budget of {}: {}.",
                    megabytes(budget.budget_bytes),
                    over.join(", ")
                ),
                Tone::Bad,
            ),
        }];
        let unsaved: std::collections::BTreeSet<_> = unsaved_then
            .iter()
            .chain(&model.unsaved)
            .map(ToString::to_string)
            .collect();
        if !unsaved.is_empty() {
            let names = Vec::from_iter(unsaved).join(", ");
            widgets.push(form.text(
                &format!("Unsaved edits are not counted: {names}. Save, and check again."),
                Tone::Wary,
            ));
        }
        let others = budget
            .findings
            .iter()
            .filter(|finding| finding.is_error() && finding.rule != "budget.land");
        let (count, first) = (others.clone().count(), others.clone().next());
        widgets.extend(first.map(|first| {
            form.text(
                &format!("The check fails for other reasons ({count}). The first: {first}"),
                Tone::Bad,
            )
        }));
        widgets.push(form.text(
            &format!(
                "Peak: {} of {}.",
                megabytes(budget.peak_bytes),
                megabytes(budget.peak_limit_bytes)
            ),
            Tone::Faint,
        ));
        let longest = lands
            .first()
            .map_or(0, |land| land.bytes())
            .max(budget.budget_bytes)
            .max(1);
        widgets.extend(lands.into_iter().map(|land| {
            bar(form, land, budget.budget_bytes, |bytes| {
                BAR_WIDTH * bytes as f32 / longest as f32
            })
        }));
        widgets
    });
}

fn bar(form: &mut Form, land: &Charge, budget_bytes: u64, width: impl Fn(u64) -> f32) -> Widget {
    let over = land.bytes() > budget_bytes;
    let name = format!(
        "{}: {}{}",
        land.template,
        megabytes(land.bytes()),
        if over { ", over budget" } else { "" }
    );
    let name = form.text(&name, if over { Tone::Bad } else { Tone::Plain });
    let left = || WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Left);
    let fill = form.block(
        left().with_width(width(land.bytes()).max(2.0)),
        if over {
            Color::opaque(220, 60, 50)
        } else {
            Color::opaque(70, 150, 235)
        },
    );
    let line = form.block(
        left()
            .with_width(2.0)
            .with_margin(fyrox::gui::Thickness::left(width(budget_bytes) - 2.0)),
        Color::WHITE,
    );
    let track = left()
        .with_width(BAR_WIDTH)
        .with_height(10.0)
        .with_margin(fyrox::gui::Thickness::left(3.0))
        .with_children([fill, line]);
    let track = form.block(track, Color::opaque(24, 25, 30));
    let assets = land
        .assets
        .iter()
        .take(LISTED_ASSETS)
        .map(|asset| format!("{} {}", asset.name(), megabytes(asset.bytes())));
    let assets = form.text(&assets.collect::<Vec<_>>().join(", "), Tone::Faint);
    form.column([name, track, assets])
}
