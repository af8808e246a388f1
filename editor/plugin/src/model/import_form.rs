//! What a prompt holds: the typed answers, and the picture of a map.

use crate::change::Shared;
use driftlands_pipeline::ImportPreview;
use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
};
use std::fmt;

/// What the user typed in the prompt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PromptAnswers {
    pub id: String,
    /// An import's map, or a new land's sheet.
    pub path: String,
    pub level: String,
    pub wall_tiles: String,
    pub wall_layers: String,
    pub layer_roles: String,
    pub ground_at: String,
}

impl PromptAnswers {
    /// Each `NAME=ROLE` of `layer_roles`. A comma ends one only after its role, since a name may have commas.
    pub fn roles(&self) -> Vec<String> {
        let mut entries: Vec<String> = Vec::new();
        for part in self.layer_roles.split(',') {
            match entries.last_mut() {
                _ if part.trim().is_empty() => {}
                Some(last) if !last.contains('=') => *last += &format!(",{part}"),
                _ => entries.push(part.trim_start().to_owned()),
            }
        }
        entries
    }

    pub fn set_role(&mut self, layer: &str, role: &str) {
        let mut entries = self.roles();
        entries.retain(|entry| entry.rsplit_once('=').is_none_or(|(name, _)| name != layer));
        entries.push(format!("{layer}={role}"));
        self.layer_roles = entries.join(", ");
    }
}

/// A click in the preview of a map.
#[derive(Clone, Debug, PartialEq)]
pub enum MapAction {
    /// Picks the piece of ground that is under the mouse.
    PickGround,
    /// Offers the roles for the layer of this name, or stops offering them.
    ToggleLayer(String),
    SetRole(String, &'static str),
}

/// The preview in the Import form.
#[derive(Clone, PartialEq)]
pub struct MapPreview {
    pub picture: MapPicture,
    pub found: Shared<ImportPreview>,
    /// The layer whose roles are offered.
    pub open_layer: Option<String>,
}

// Each preview has a picture of its own, so that tells them apart.
impl fmt::Debug for MapPreview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.picture, self.open_layer)
    }
}

/// The picture of a preview.
#[derive(Clone, PartialEq)]
pub struct MapPicture(pub TextureResource);

impl MapPicture {
    pub fn from_png(png: &[u8]) -> Option<Self> {
        let options =
            TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
        let texture =
            TextureResource::load_from_memory(Uuid::new_v4(), ResourceKind::Embedded, png, options);
        texture.ok().map(Self)
    }
}

// A section's key is its `Debug` text, and a texture's would list its pixels.
impl fmt::Debug for MapPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.resource_uuid())
    }
}
