//! The command buttons, and the prompt that takes their place to ask for a new land's id.

use super::{
    Action, Model, Prompt, Tone,
    form::{Form, Widget},
    section::Section,
};
use fyrox::{
    graph::SceneGraph,
    gui::{UserInterface, text_box::TextBox},
};

/// What the user typed in the prompt. Only an import has more than the id.
pub struct PromptAnswers {
    pub id: String,
    pub map_path: String,
    pub wall_tiles: String,
    pub wall_layers: String,
}

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let config_is_usable = model.config_problem.is_none();
    let island = model.island.as_ref().filter(|_| config_is_usable);
    let key = (&model.prompt, config_is_usable, island);
    section.show(ui, key, |form| match &model.prompt {
        Some(prompt) => build_prompt(form, prompt),
        None => build_buttons(form, model),
    });
}

fn build_buttons(form: &mut Form, model: &Model) -> Vec<Widget> {
    let has_config = model.config_problem.is_none();
    let has_island = has_config && model.island.is_some();
    let has_land = has_config && model.land().is_some();

    let new = form.button_if(has_config, "New land", Action::OpenPrompt(Prompt::New));
    let duplicate = match model.land() {
        Some(id) if has_config => {
            let prompt = Prompt::Duplicate(id.clone());
            form.button("Duplicate", Action::OpenPrompt(prompt))
        }
        _ => form.disabled_button("Duplicate"),
    };
    let import = form.button_if(has_config, "Import", Action::OpenPrompt(Prompt::Import));
    let export = form.button_if(has_island, "Export cells", Action::Export);
    let play = form.button_if(has_land, "Play this land", Action::Play);
    let budget = form.button_if(has_config, "Check budget", Action::CheckBudget);
    vec![
        form.even_row(&[new, duplicate, import]),
        form.even_row(&[export, play, budget]),
    ]
}

fn build_prompt(form: &mut Form, prompt: &Prompt) -> Vec<Widget> {
    let question = match prompt {
        Prompt::New => "An id for the new land, such as salt_flats:".to_owned(),
        Prompt::Import => "An id for the land, or that of an earlier import to update:".to_owned(),
        Prompt::Duplicate(original) => {
            format!("An id for the copy of {original}, as it was last saved:")
        }
    };
    let id_field = form.text_field("", "id", Action::SubmitPrompt);
    form.focus = Some(id_field);
    let mut widgets = vec![form.text(&question, Tone::Plain), id_field];

    if *prompt == Prompt::Import {
        // `read_answers` relies on this order.
        widgets.push(import_row(form, "Tiled map", "the path of a .tmx file"));
        widgets.push(import_row(form, "Wall tiles", "such as water, or 4-9"));
        widgets.push(import_row(form, "Wall layer", "if it has one"));
    }

    let submit = form.button("Make it", Action::SubmitPrompt);
    let back = form.button("Back", Action::ClosePrompt);
    widgets.push(form.even_row(&[submit, back]));
    widgets
}

fn import_row(form: &mut Form, label: &str, hint: &str) -> Widget {
    let field = form.text_field("", hint, Action::SubmitPrompt);
    form.labelled_row(label, &[field])
}

/// Reads the prompt's fields, from the top down. A field that it does not have reads as empty.
pub fn read_answers(section: &Section, ui: &UserInterface) -> PromptAnswers {
    let mut fields = Vec::new();
    for (_, node) in ui.traverse_iter(section.widget) {
        if let Some(field) = node.cast::<TextBox>() {
            fields.push(field);
        }
    }
    fields.sort_by(|a, b| a.screen_position().y.total_cmp(&b.screen_position().y));

    let answer = |index: usize| match fields.get(index) {
        // A path that is pasted from a file manager may be in quotes.
        Some(field) => field.text().trim().trim_matches('"').to_owned(),
        None => String::new(),
    };
    PromptAnswers {
        id: answer(0),
        map_path: answer(1),
        wall_tiles: answer(2),
        wall_layers: answer(3),
    }
}
