//! The page of the open land's settings. Each change is written at once.

use super::{Action, Input, Model, Tone, form::Section};
use driftlands::rules::defs::EnemyKind;
use driftlands_pipeline::Settings;
use fyrox::gui::UserInterface;

/// Where a number's arrows stop. The rules say what is valid.
const MOST: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Pooled,
    Weight,
    Nodes(String),
    Scatter(String),
    Enemies,
    /// One past the last adds a kind.
    Kind(usize),
    KindWeight(usize),
    Speed,
    Tags,
}

impl Field {
    pub fn set(self, settings: &mut Settings, input: Input) {
        let template = &mut settings.template;
        let kinds = &mut template.enemies.kinds;
        match (self, input) {
            (Self::Weight, Input::Number(weight)) if settings.weight > 0 => {
                settings.weight = weight.max(1)
            }
            (Self::Pooled, Input::Flag(pooled)) => {
                settings.weight = settings.weight.max(1) * u32::from(pooled)
            }
            (Self::Nodes(band), Input::Number(count)) => {
                _ = template.node_counts.insert(band, count)
            }
            (Self::Scatter(band), Input::Number(count)) => {
                _ = template.scatter_counts.insert(band, count)
            }
            (Self::Enemies, Input::Number(count)) => template.enemies.count = count,
            (Self::Kind(index), Input::Text(name)) => {
                match kinds.get_mut(index) {
                    Some(kind) => name.trim().clone_into(&mut kind.kind),
                    None => kinds.push(EnemyKind {
                        kind: name.trim().into(),
                        weight: 1,
                    }),
                }
                kinds.retain(|kind| !kind.kind.is_empty());
            }
            (Self::KindWeight(index), Input::Number(weight)) => kinds
                .get_mut(index)
                .into_iter()
                .for_each(|kind| kind.weight = weight),
            (Self::Speed, Input::Number(permille)) => template.traversal.speed_permille = permille,
            (Self::Tags, Input::Text(tags)) => {
                template.traversal.tags = tags
                    .split(',')
                    .map(str::trim)
                    .filter(|tag| !tag.is_empty())
                    .map(str::to_owned)
                    .collect();
            }
            _ => {}
        }
    }
}

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let settings = match &model.settings {
        Some(Ok(settings)) => settings,
        Some(Err(problem)) => {
            return section.show(ui, problem, |form| vec![form.text(problem, Tone::Bad)]);
        }
        None => return,
    };
    let template = &settings.template;
    // A value that was just typed is on the screen already, and building again would take its focus.
    section.show(
        ui,
        (
            &model.island,
            &settings.bands,
            template.enemies.kinds.len(),
            settings.weight > 0,
            model.outside_edits,
        ),
        |form| {
            let weight = form.number(settings.weight, MOST, Action::Set(Field::Weight));
            form.ctx[weight].set_enabled(settings.weight > 0);
            let pooled = form.label("In the pool", Tone::Plain);
            let pooled = form.check_box(settings.weight > 0, pooled, Action::Set(Field::Pooled));
            let heads = ["Nodes", "Scatter"].map(|head| form.label(head, Tone::Faint));
            let mut widgets = vec![
                form.line("Pool weight", [weight, pooled]),
                form.line("", heads),
            ];
            for band in settings.bands.iter().map(|band| &band.id) {
                let counts = [
                    (&template.node_counts, Field::Nodes(band.clone())),
                    (&template.scatter_counts, Field::Scatter(band.clone())),
                ];
                let counts = counts.map(|(counts, field)| {
                    form.number(
                        counts.get(band).copied().unwrap_or(0),
                        MOST,
                        Action::Set(field),
                    )
                });
                widgets.push(form.line(band, counts));
            }
            let enemies = form.number(template.enemies.count, MOST, Action::Set(Field::Enemies));
            widgets.push(form.line("Enemies", [enemies]));
            for (index, kind) in template.enemies.kinds.iter().enumerate() {
                let controls = [
                    form.field(&kind.kind, "", Action::Set(Field::Kind(index))),
                    form.number(kind.weight, MOST, Action::Set(Field::KindWeight(index))),
                ];
                widgets.push(form.line("    Kind, weight", controls));
            }
            let kind = form.field(
                "",
                "such as crab",
                Action::Set(Field::Kind(template.enemies.kinds.len())),
            );
            let speed = [
                form.number(
                    template.traversal.speed_permille,
                    MOST,
                    Action::Set(Field::Speed),
                ),
                form.label("1000 at home", Tone::Faint),
            ];
            let tags = form.field(
                &template.traversal.tags.join(", "),
                "between commas",
                Action::Set(Field::Tags),
            );
            widgets.extend([
                form.line("    Add a kind", [kind]),
                form.line("Walking speed", speed),
                form.line("Traversal tags", [tags]),
            ]);
            widgets
        },
    );
}
