//! The Tide page's fields. The timeline is under them.

use super::controls::field;
use crate::{
    model::{Action, Model, PreviewField, Tone},
    panel::form::{Form, Widget},
    world::{TideField, WorldField},
};

const HINT_WIDTH: f32 = 160.0;

pub fn build(form: &mut Form, model: &Model) -> Vec<Widget> {
    let mut rows = Vec::new();
    for length in TideField::ALL {
        let hint = match length {
            TideField::Period => "s, from dock to dock",
            TideField::Window => "s, open to players",
            TideField::Grace => "s, from close to gone",
            TideField::Lead => "s, loading before it docks",
        };
        let value = field(form, &model.world, WorldField::Tide(length), "");
        rows.push(build_row(form, length.label(), value, hint));
    }
    let seed = model.preview.world_seed.to_string();
    let seed = form.text_field(&seed, "", Action::EditPreview(PreviewField::Seed));
    rows.push(build_row(form, "Seed", seed, "for this timeline only"));
    rows
}

fn build_row(form: &mut Form, label: &str, value: Widget, hint: &str) -> Widget {
    let hint = form.label(hint, Tone::Faint);
    let controls = form.split_row(value, hint, HINT_WIDTH);
    form.labelled_row(label, &[controls])
}
