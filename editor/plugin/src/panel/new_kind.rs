//! The New kind prompt.

use super::{
    clip_picture,
    form::{Form, Widget},
};
use crate::model::{Action, KindPreview, LandAction, NewKindAction, NewKindForm, Tone};
use driftlands::rules::defs::Role;

const BROWSE_WIDTH: f32 = 70.0;
const CLIPS_IN_A_ROW: usize = 4;
const CLIP_SIDE: f32 = 56.0;

pub fn build(form: &mut Form, kind: &NewKindForm) -> Vec<Widget> {
    let preview = kind.preview.as_ref();
    let id = form.text_field(&kind.id, &kind.spare_id(), Action::SubmitPrompt);
    form.focus = Some(id);
    let hint = ".aseprite, .json or .png";
    let path = form.text_field(&kind.path, hint, Action::SubmitPrompt);
    let browse = form.button("Browse", Action::Land(LandAction::Browse));
    let path = form.split_row(path, browse, BROWSE_WIDTH);
    let hint = preview.map_or("pixels".to_owned(), |it| format!("{} px", it.tile_size));
    let tile_size = form.text_field(&kind.tile_size, &hint, Action::SubmitPrompt);
    // `NewKindForm::read` relies on this order.
    let mut widgets = vec![
        form.labelled_row("Kind's id", &[id]),
        form.labelled_row("Art file", &[path]),
        form.labelled_row("Drawn for tiles of", &[tile_size]),
    ];
    if kind.is_plain() {
        for (label, text, hint) in [
            ("Frame size", &kind.frame, "such as 16x24"),
            ("Clip names", &kind.clips, "such as idle, walk_left"),
        ] {
            let field = form.text_field(text, hint, Action::SubmitPrompt);
            widgets.push(form.labelled_row(label, &[field]));
        }
    }

    let is = kind.is.or(preview.map(|it| it.is));
    let roles = Role::ALL.map(|role| {
        let label = form.label(role.name(), Tone::Plain);
        let action = Action::NewKind(NewKindAction::SetRole(role));
        form.list_item(label, is == Some(role), action)
    });
    widgets.push(form.even_row(&roles));
    if preview.is_some_and(|it| it.is == Role::Object) {
        let label = form.label("Solid", Tone::Plain);
        let toggle = Action::NewKind(NewKindAction::ToggleSolid);
        widgets.push(form.check_box(kind.solid, label, toggle));
    }
    let show = form.button("Preview it", Action::NewKind(NewKindAction::Preview));
    let submit = form.button("Make it", Action::SubmitPrompt);
    let back = form.button("Back", Action::ClosePrompt);
    widgets.push(form.even_row(&[show, submit, back]));
    widgets.extend(preview.map(|preview| clips(form, preview)));
    widgets
}

fn clips(form: &mut Form, preview: &KindPreview) -> Widget {
    let mut cells = Vec::new();
    for (number, clip) in preview.clips.iter().enumerate() {
        let picture = clip_picture::build(form, &preview.picture.0, clip, CLIP_SIDE);
        let name = Some(clip.name.replace('_', " ")).filter(|name| !name.is_empty());
        let name = form.text(&name.unwrap_or_else(|| number.to_string()), Tone::Faint);
        cells.push(form.column([picture, name]));
    }
    form.grid(&cells, CLIPS_IN_A_ROW)
}
