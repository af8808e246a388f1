//! The preview of a map, for the Import form.

use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
};
use std::fmt;

#[derive(Clone)]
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
