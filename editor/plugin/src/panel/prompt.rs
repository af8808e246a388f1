//! The prompts: what the panel asks before it makes, renames, removes or recovers a land.

use super::{
    form::{Form, Widget},
    section::Section,
};
use crate::{
    model::{Action, LandAction, Model, Prompt, PromptAnswers, Tone},
    paint::has_brushes,
};
use driftlands::rules::TemplateId;
use driftlands_pipeline::Island;
use fyrox::{
    graph::SceneGraph,
    gui::{UserInterface, text_box::TextBox},
};

const CHOICES_IN_A_ROW: usize = 3;
const BROWSE_WIDTH: f32 = 70.0;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let has_config = model.config_problem.is_none();
    let lands = (&model.islands, &model.removed, model.is_draft());
    let import = (&model.import_form, &model.map_preview);
    let key = (&model.prompt, has_config, lands, import, &model.new_kind);
    section.show(ui, key, |form| match &model.prompt {
        Some(prompt) => build(form, prompt, model),
        None => Vec::new(),
    });
}

fn build(form: &mut Form, prompt: &Prompt, model: &Model) -> Vec<Widget> {
    match prompt {
        Prompt::New => build_new(form, model),
        Prompt::Duplicate(original) => {
            let question = format!("An id for the copy of {original}, as it was last saved:");
            let mut widgets = ask_for_id(form, &question, "id");
            widgets.push(submit_row(form, "Make it"));
            widgets
        }
        Prompt::NewKind => super::new_kind::build(form, &model.new_kind),
        Prompt::Import => build_import(form, model),
        Prompt::Rename(old) => build_rename(form, old, model),
        Prompt::Remove(id) => build_remove(form, id, model),
        Prompt::Recover => build_recover(form, model),
    }
}

/// A click on an art makes the land at once, and the id can be left out.
fn build_new(form: &mut Form, model: &Model) -> Vec<Widget> {
    let question = "An id for the new land, such as salt_flats:";
    let mut widgets = ask_for_id(form, question, &model.spare_id());
    widgets.push(form.text("Click the art to paint it with:", Tone::Plain));
    let starter = form.button("Starter art", Action::Land(LandAction::NewFromStarter));
    let mut choices = Vec::new();
    for island in &model.islands {
        let action = Action::Land(LandAction::NewLike(island.clone()));
        let picture = model.pictures.biomes.get(island);
        choices.push(form.picture_button(picture, &format!("Like {island}"), action));
    }
    widgets.push(form.grid(&choices, CHOICES_IN_A_ROW));
    widgets.push(starter);
    let plain = model.islands.iter().filter(|island| !has_brushes(island));
    let plain: Vec<String> = plain.map(ToString::to_string).collect();
    if !plain.is_empty() {
        let text = format!(
            "Plain ground only, for lack of a terrain.json: {}.",
            plain.join(", ")
        );
        widgets.push(form.text(&text, Tone::Faint));
    }

    let sheet = form.text_field("", "a .png or a .tsx", Action::SubmitPrompt);
    let browse = form.button("Browse", Action::Land(LandAction::Browse));
    let sheet = form.split_row(sheet, browse, BROWSE_WIDTH);
    widgets.push(form.labelled_row("Or your own sheet", &[sheet]));
    widgets.push(submit_row(form, "Make it"));
    widgets
}

fn build_import(form: &mut Form, model: &Model) -> Vec<Widget> {
    let answers = &model.import_form;
    let id = form.text_field(
        &answers.id,
        "a new id, an imported land, or home",
        Action::SubmitPrompt,
    );
    let map = form.text_field(&answers.path, "Tiled or LDtk", Action::SubmitPrompt);
    let browse = form.button("Browse", Action::Land(LandAction::Browse));
    let map = form.split_row(map, browse, BROWSE_WIDTH);
    // `read_answers` relies on this order.
    let mut widgets = vec![
        form.labelled_row("Land", &[id]),
        form.labelled_row("Map file", &[map]),
    ];
    for (label, answer, hint) in [
        ("LDtk level", &answers.level, "if there are several"),
        ("Wall tiles", &answers.wall_tiles, "such as water, or 4-9"),
        (
            "Wall layers",
            &answers.wall_layers,
            "besides the usual names",
        ),
        (
            "Layer roles",
            &answers.layer_roles,
            "such as Trees=overhead",
        ),
        ("Ground at", &answers.ground_at, "the map's column,row"),
    ] {
        let field = form.text_field(answer, hint, Action::SubmitPrompt);
        widgets.push(form.labelled_row(label, &[field]));
    }
    let preview = form.button("Preview it", Action::Land(LandAction::PreviewImport));
    let submit = form.button("Make it", Action::SubmitPrompt);
    let back = form.button("Back", Action::ClosePrompt);
    let buttons = form.even_row(&[preview, submit, back]);
    if let Some(preview) = &model.map_preview {
        // It goes above the fields that its clicks fill in, where a small screen has it in view.
        let preview = super::map_preview::build(form, preview);
        widgets.splice(2..2, [buttons, preview]);
    } else {
        form.focus = Some(id);
        widgets.push(buttons);
    }
    widgets
}

fn build_rename(form: &mut Form, old: &TemplateId, model: &Model) -> Vec<Widget> {
    let mut widgets = ask_for_id(form, &format!("A new id for {old}:"), "id");
    if is_published(old, model) {
        let text = format!(
            "Players' saves will follow it, but game code that names {old} must be changed."
        );
        widgets.push(form.text(&text, Tone::Warning));
    }
    widgets.push(submit_row(form, "Rename it"));
    widgets
}

fn build_remove(form: &mut Form, id: &TemplateId, model: &Model) -> Vec<Widget> {
    let question =
        format!("Take {id} out of the project? It is saved first, and can be recovered.");
    let mut widgets = vec![form.text(&question, Tone::Plain)];
    if is_published(id, model) {
        let text = "A player's world that has it docked will lose it.";
        widgets.push(form.text(text, Tone::Warning));
    }
    let remove = form.button("Remove it", Action::Land(LandAction::Remove(id.clone())));
    let back = form.button("Back", Action::ClosePrompt);
    form.focus = Some(back);
    widgets.push(form.even_row(&[remove, back]));
    widgets
}

fn build_recover(form: &mut Form, model: &Model) -> Vec<Widget> {
    let mut choices = Vec::new();
    for id in &model.removed {
        choices.push(form.button(id, Action::Land(LandAction::Recover(id.clone()))));
    }
    let back = form.button("Back", Action::ClosePrompt);
    form.focus = Some(back);
    vec![
        form.text("Click the land to bring back:", Tone::Plain),
        form.grid(&choices, CHOICES_IN_A_ROW),
        back,
    ]
}

fn is_published(id: &TemplateId, model: &Model) -> bool {
    !model.drafts.contains(&Island::Land(id.clone()))
}

fn ask_for_id(form: &mut Form, question: &str, hint: &str) -> Vec<Widget> {
    let field = form.text_field("", hint, Action::SubmitPrompt);
    form.focus = Some(field);
    vec![form.text(question, Tone::Plain), field]
}

fn submit_row(form: &mut Form, label: &str) -> Widget {
    let submit = form.button(label, Action::SubmitPrompt);
    let back = form.button("Back", Action::ClosePrompt);
    form.even_row(&[submit, back])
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
        path: answer(1),
        level: answer(2),
        wall_tiles: answer(3),
        wall_layers: answer(4),
        layer_roles: answer(5),
        ground_at: answer(6),
    }
}
