//! The More drawer: the pages that have no tab of their own, and the commands for the open land.

use super::{
    form::{Form, Widget},
    pages,
    section::Section,
};
use crate::model::{Action, LandAction, Model, Prompt, Tone};
use driftlands::rules::TemplateId;
use fyrox::gui::UserInterface;

const BUTTONS_IN_A_ROW: usize = 3;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let has_config = model.config_problem.is_none();
    let key = (has_config, &model.island, model.is_draft(), model.tab);
    section.show(ui, key, |form| {
        let tabs = pages::build_other_tabs(form, model);
        let buttons = build_buttons(form, model);
        vec![
            form.text("Other pages", Tone::Faint),
            form.grid(&tabs, BUTTONS_IN_A_ROW),
            form.text("Commands", Tone::Faint),
            form.grid(&buttons, BUTTONS_IN_A_ROW),
        ]
    });
}

fn build_buttons(form: &mut Form, model: &Model) -> Vec<Widget> {
    let has_config = model.config_problem.is_none();
    let has_island = has_config && model.island.is_some();
    let land = model.land().filter(|_| has_config);
    let draft = land.filter(|_| model.is_draft());
    vec![
        land_button(form, "Publish", draft, |id| {
            Action::Land(LandAction::Publish(id))
        }),
        form.button_if(has_island, "Export cells", Action::Export),
        form.button_if(has_config, "Check budget", Action::CheckBudget),
        land_button(form, "Duplicate", land, |id| {
            Action::OpenPrompt(Prompt::Duplicate(id))
        }),
        land_button(form, "Rename", land, |id| {
            Action::OpenPrompt(Prompt::Rename(id))
        }),
        land_button(form, "Remove", land, |id| {
            Action::OpenPrompt(Prompt::Remove(id))
        }),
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
