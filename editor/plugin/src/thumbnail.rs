//! The pictures on the buttons of lands, biomes and kinds.

use driftlands_pipeline::Island;
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    resource::texture::TextureResource,
};
use std::{collections::BTreeMap, fmt};

#[derive(Clone, PartialEq)]
pub struct Thumbnail {
    pub texture: TextureResource,
    pub uv_rect: Rect<f32>,
    /// Only its proportions count.
    pub size: Vector2<f32>,
}

// A section's key is its `Debug` text, and a texture's would list its pixels.
impl fmt::Debug for Thumbnail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texture = self.texture.resource_uuid();
        write!(f, "{texture} {:?} {:?}", self.uv_rect, self.size)
    }
}

/// What has no picture, or none yet, is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThumbnailSet {
    pub lands: BTreeMap<Island, Thumbnail>,
    pub biomes: BTreeMap<Island, Thumbnail>,
    pub kinds: BTreeMap<String, Thumbnail>,
}
