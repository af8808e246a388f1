//! The New kind prompt: what it holds, and what can be asked for there.

use super::{MapPicture, PromptAnswers, split_commas};
use driftlands::{Clip, rules::defs::Role};
use driftlands_pipeline::{ArtOptions, Error, NewKind};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewKindAction {
    Preview,
    SetRole(Role),
    ToggleSolid,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewKindForm {
    pub id: String,
    pub path: String,
    pub tile_size: String,
    pub frame: String,
    pub clips: String,
    /// What the user said that it is.
    pub is: Option<Role>,
    pub solid: bool,
    pub preview: Option<KindPreview>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KindPreview {
    pub is: Role,
    pub picture: MapPicture,
    pub clips: Vec<Clip>,
    pub tile_size: u32,
    /// Whether it is a picture with no frames or tags of its own.
    pub is_plain: bool,
}

impl NewKindForm {
    /// Takes what has been typed, which `answers` has from the top down.
    pub fn read(&mut self, answers: PromptAnswers) {
        self.id = answers.id;
        self.path = answers.path;
        self.tile_size = answers.level;
        self.frame = answers.wall_tiles;
        self.clips = answers.wall_layers;
    }

    /// Whether to ask how the file is cut into frames.
    pub fn is_plain(&self) -> bool {
        let is_png = self.path.to_lowercase().ends_with(".png");
        is_png && self.preview.as_ref().is_none_or(|preview| preview.is_plain)
    }

    /// The id that the kind gets if the user types none.
    pub fn spare_id(&self) -> String {
        let name = Path::new(&self.path).file_stem().unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    }

    pub fn to_kind(&self) -> Result<NewKind, Error> {
        if self.path.is_empty() {
            return Err(Error::Refused("Choose its file first.".into()));
        }
        let mut options = ArtOptions::default();
        if !self.tile_size.is_empty() {
            let refusal = format!("`{}` is no number of pixels.", self.tile_size);
            let size = self.tile_size.trim_end_matches("px").trim().parse();
            options.tile_size = Some(size.map_err(|_| Error::Refused(refusal))?);
        }
        if self.path.to_lowercase().ends_with(".png") {
            let frame = (!self.frame.is_empty()).then(|| ArtOptions::parse_frame(&self.frame));
            options.frame = frame.transpose().map_err(Error::Refused)?;
            options.clips = split_commas(&self.clips);
        }
        let id = Some(self.id.clone()).filter(|id| !id.is_empty());
        let is_object = (self.preview.as_ref()).is_some_and(|it| it.is == Role::Object);
        Ok(NewKind {
            id: id.unwrap_or_else(|| self.spare_id()),
            is: self.is,
            solid: self.solid && is_object,
            source: self.path.clone().into(),
            options,
        })
    }
}
