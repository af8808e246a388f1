//! The Settings page: the open land's template and pool weight. Each change is saved at once.

use crate::{
    model::{Action, Model, SettingsField, Tone},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands::rules::defs::Template;
use driftlands_pipeline::Settings;
use fyrox::gui::UserInterface;

/// Where a number field's arrows stop. The rules, not this page, say which values are valid.
const MAX_NUMBER: u32 = 100_000;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let settings = match &model.settings {
        Some(Ok(settings)) => settings,
        Some(Err(problem)) => {
            section.show(ui, problem, |form| vec![form.text(problem, Tone::Error)]);
            return;
        }
        None => return,
    };
    // The values are not in the key. One that was just typed is on the screen already, and
    // building its field again would take the focus from it.
    let key = (
        &model.island,
        &settings.bands,
        settings.template.enemies.kinds.len(),
        settings.weight > 0,
        model.is_draft(),
        model.settings_reloads,
    );
    section.show(ui, key, |form| {
        let pool_row = if model.is_draft() {
            form.text("A draft joins the pool when it is published.", Tone::Faint)
        } else {
            build_pool_row(form, settings.weight)
        };
        let mut rows = vec![pool_row];
        rows.extend(build_band_rows(form, settings));
        rows.extend(build_enemy_rows(form, &settings.template));
        rows.extend(build_traversal_rows(form, &settings.template));
        rows
    });
}

fn build_pool_row(form: &mut Form, weight: u32) -> Widget {
    let in_pool = weight > 0;
    let weight_field = number_field(form, weight, SettingsField::PoolWeight);
    form.ctx[weight_field].set_enabled(in_pool);
    let label = form.label("In the pool", Tone::Plain);
    let check_box = form.check_box(in_pool, label, Action::EditSetting(SettingsField::InPool));
    form.labelled_row("Pool weight", &[weight_field, check_box])
}

fn build_band_rows(form: &mut Form, settings: &Settings) -> Vec<Widget> {
    let template = &settings.template;
    let headings = [
        form.label("Nodes", Tone::Faint),
        form.label("Scatter", Tone::Faint),
    ];
    let mut rows = vec![form.labelled_row("", &headings)];
    for band in &settings.bands {
        let nodes = template.node_counts.get(&band.id).copied().unwrap_or(0);
        let scatter = template.scatter_counts.get(&band.id).copied().unwrap_or(0);
        let fields = [
            number_field(form, nodes, SettingsField::NodeCount(band.id.clone())),
            number_field(form, scatter, SettingsField::ScatterCount(band.id.clone())),
        ];
        rows.push(form.labelled_row(&band.id, &fields));
    }
    rows
}

fn build_enemy_rows(form: &mut Form, template: &Template) -> Vec<Widget> {
    let enemies = &template.enemies;
    let count = number_field(form, enemies.count, SettingsField::EnemyCount);
    let mut rows = vec![form.labelled_row("Enemies", &[count])];
    for (index, kind) in enemies.kinds.iter().enumerate() {
        let rename = Action::EditSetting(SettingsField::EnemyName(index));
        let name = form.text_field(&kind.kind, "", rename);
        let weight = number_field(form, kind.weight, SettingsField::EnemyWeight(index));
        rows.push(form.labelled_row("    Kind, weight", &[name, weight]));
    }
    let add = Action::EditSetting(SettingsField::EnemyName(enemies.kinds.len()));
    let new_name = form.text_field("", "such as crab", add);
    rows.push(form.labelled_row("    Add a kind", &[new_name]));
    rows
}

fn build_traversal_rows(form: &mut Form, template: &Template) -> Vec<Widget> {
    let traversal = &template.traversal;
    let speed = number_field(form, traversal.speed_permille, SettingsField::WalkingSpeed);
    let speed_hint = form.label("1000 at home", Tone::Faint);
    let edit_tags = Action::EditSetting(SettingsField::TraversalTags);
    let tags = form.text_field(&traversal.tags.join(", "), "between commas", edit_tags);
    vec![
        form.labelled_row("Walking speed", &[speed, speed_hint]),
        form.labelled_row("Traversal tags", &[tags]),
    ]
}

fn number_field(form: &mut Form, value: u32, field: SettingsField) -> Widget {
    form.number_field(value, MAX_NUMBER, Action::EditSetting(field))
}
