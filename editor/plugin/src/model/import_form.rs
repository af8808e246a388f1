//! What a prompt holds: the typed answers, and the picture of a map.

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
}

/// The preview of a map.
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
