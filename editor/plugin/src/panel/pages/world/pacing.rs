//! The Pacing page: whether lands repeat, and each pooled land's own rules.

use super::controls::{choice, field};
use crate::{
    model::Tone,
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel},
};
use driftlands::rules::{defs::Config, tide::Repeats};
use driftlands_pipeline::world::WorldEdit;
use fyrox::gui::VerticalAlignment;

const RULES_WIDTH: f32 = 264.0;

pub fn build(form: &mut Form, world: &WorldModel, config: &Config) -> Vec<Widget> {
    let repeats = [(Repeats::Allow, "Allow"), (Repeats::Avoid, "Avoid")].map(|(value, title)| {
        let action = WorldAction::Edit(WorldEdit::SetRepeats(value));
        choice(form, title, config.repeats == value, action)
    });
    let label = form.label("Repeats", Tone::Plain);
    let repeats = form.even_row(&repeats);
    let mut rows = vec![form.split_row(label, repeats, RULES_WIDTH)];

    let headings = ["Land", "From cycle", "Rest cycles", "Piers at once"];
    let headings = headings.map(|text| form.label(text, Tone::Faint));
    rows.push(build_row(form, headings));
    let mut entries = Vec::from_iter(&config.pool);
    entries.sort_by_key(|entry| &entry.template);
    for entry in entries {
        let id = &entry.template;
        let name = form.label(id, Tone::Plain);
        let from = field(form, world, WorldField::FromCycle(id.clone()), "");
        let rest = field(form, world, WorldField::RestCycles(id.clone()), "");
        let toggle = WorldAction::Edit(WorldEdit::SetUnique(id.clone(), !entry.unique));
        let unique = choice(form, "Only one", entry.unique, toggle);
        for widget in [from, rest, unique] {
            form.ctx[widget].set_vertical_alignment(VerticalAlignment::Center);
        }
        rows.push(build_row(form, [name, from, rest, unique]));
    }
    rows
}

fn build_row(form: &mut Form, [name, rules @ ..]: [Widget; 4]) -> Widget {
    let rules = form.even_row(&rules);
    form.split_row(name, rules, RULES_WIDTH)
}
