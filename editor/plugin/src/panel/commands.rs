//! The command buttons, or the prompt that takes their place.

use super::{
    form::{Form, Widget},
    prompt,
    section::Section,
};
use crate::model::{Action, LandAction, Model, Prompt};
use driftlands::rules::TemplateId;
use fyrox::gui::UserInterface;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let config_is_usable = model.config_problem.is_none();
    let island = model.island.as_ref().filter(|_| config_is_usable);
    let lands = (&model.islands, &model.removed);
    let key = (
        &model.prompt,
        config_is_usable,
        island,
        model.is_draft(),
        lands,
        (&model.import_form, &model.map_picture),
    );
    section.show(ui, key, |form| match &model.prompt {
        Some(asked) => prompt::build(form, asked, model),
        None => build_buttons(form, model),
    });
}

fn build_buttons(form: &mut Form, model: &Model) -> Vec<Widget> {
    let has_config = model.config_problem.is_none();
    let has_island = has_config && model.island.is_some();
    let land = model.land().filter(|_| has_config);
    let draft = land.filter(|_| model.is_draft());

    let new = form.button_if(has_config, "New land", Action::OpenPrompt(Prompt::New));
    let duplicate = land_button(form, "Duplicate", land, |id| {
        Action::OpenPrompt(Prompt::Duplicate(id))
    });
    let import = form.button_if(has_config, "Import", Action::OpenPrompt(Prompt::Import));
    let export = form.button_if(has_island, "Export cells", Action::Export);
    let play = form.button_if(land.is_some(), "Play this land", Action::Play);
    let budget = form.button_if(has_config, "Check budget", Action::CheckBudget);
    let publish = land_button(form, "Publish", draft, |id| {
        Action::Land(LandAction::Publish(id))
    });
    let rename = land_button(form, "Rename", land, |id| {
        Action::OpenPrompt(Prompt::Rename(id))
    });
    let remove = land_button(form, "Remove", land, |id| {
        Action::OpenPrompt(Prompt::Remove(id))
    });
    let can_recover = has_config && !model.removed.is_empty();
    let recover = form.button_if(can_recover, "Recover", Action::OpenPrompt(Prompt::Recover));
    vec![
        form.even_row(&[new, duplicate, import]),
        form.even_row(&[export, play, budget]),
        form.even_row(&[publish, rename, remove, recover]),
    ]
}

/// A button that acts on `land`, and is greyed out if there is none.
fn land_button(
    form: &mut Form,
    label: &str,
    land: Option<&TemplateId>,
    action: fn(TemplateId) -> Action,
) -> Widget {
    match land {
        Some(id) => form.button(label, action(id.clone())),
        None => form.disabled_button(label),
    }
}
