//! Previews the kind that the New kind prompt describes, and asks for it to be made.

use super::edits::{Edit, Edits};
use crate::{
    model::{KindPreview, MapPicture, Model, NewKindAction, PromptAnswers, Tone, describe_error},
    project::project_root,
};
use driftlands_pipeline::Error;
use fyrox::resource::texture::{TextureMagnificationFilter, TextureMinificationFilter};

pub fn perform(action: NewKindAction, answers: PromptAnswers, model: &mut Model) {
    let form = &mut model.new_kind;
    form.read(answers);
    match action {
        NewKindAction::Preview => {}
        NewKindAction::SetRole(role) => form.is = Some(role),
        NewKindAction::ToggleSolid => form.solid = !form.solid,
    }
    form.preview = None;
    model.notice = None;
    if form.path.is_empty() && action != NewKindAction::Preview {
        return;
    }
    match preview(model) {
        Ok(preview) => model.new_kind.preview = preview,
        Err(error) => model.say(Tone::Error, describe_error(&error)),
    }
}

pub fn submit(answers: PromptAnswers, model: &mut Model, edits: &mut Edits) {
    model.new_kind.read(answers);
    match model.new_kind.to_kind() {
        Ok(kind) => edits.push(Edit::NewKind(kind)),
        Err(error) => model.say(Tone::Error, describe_error(&error)),
    }
}

fn preview(model: &Model) -> Result<Option<KindPreview>, Error> {
    let (is, art) = model.new_kind.to_kind()?.preview(project_root())?;
    Ok(MapPicture::from_png(&art.png()).map(|picture| {
        let mut texture = picture.0.data_ref();
        texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
        texture.set_minification_filter(TextureMinificationFilter::Nearest);
        drop(texture);
        KindPreview {
            is,
            picture,
            is_plain: art.files.len() == 1,
            tile_size: art.tile_size,
            clips: art.clips,
        }
    }))
}
