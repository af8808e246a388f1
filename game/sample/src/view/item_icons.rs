//! Finds the picture of an item, so that a designer's new ore has one with no code.

use super::{batch::TextureRect, sheet::Icons};
use crate::{
    Lands,
    rules::inventory::{self, TROPHY},
};
use driftlands::rules::defs::Role;
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    resource::{model::ModelResource, texture::TextureResource},
    scene::dim2::rectangle::Rectangle,
};

/// A part of a texture that has loaded.
#[derive(Clone, Debug)]
pub struct ItemIcon {
    pub texture: TextureResource,
    pub uv_rect: Rect<f32>,
}

impl ItemIcon {
    /// The picture of the kind that a node which gives `item` names as its `icon`. With none, it is
    /// the sheet's sprite of that item, or else the node's own picture. It is `None` until that loads.
    pub fn of(item: &str, lands: &Lands, sheet: &Icons) -> Option<Self> {
        let project = lands.project();
        let mut kinds = project.definitions().kinds();
        let node = kinds.find(|&(name, kind)| {
            kind.is == Role::Node && inventory::loot_of(name, Some(kind)).0 == item
        });
        let has_prefab = |kind: &&str| project.kinds().iter().any(|other| other == kind);
        let named = node.and_then(|(_, kind)| kind.text("icon"));
        let mut kind = named.filter(has_prefab);
        if kind.is_none() && !sheet.sheet.has("item", item) {
            kind = Some(node.map_or(item, |(name, _)| name)).filter(has_prefab);
        }
        match kind {
            Some(kind) => Self::of_prefab(lands.prefab_of(kind)?),
            None => Self::of_sprite(item, sheet),
        }
    }

    /// Where it is in its texture, in pixels.
    pub(super) fn pixels(&self) -> Option<TextureRect> {
        let size = self.texture.state().data_ref()?.kind().rectangle_size()?;
        let [corner, size] = [self.uv_rect.position, self.uv_rect.size].map(|uv| {
            let pixels: Vector2<f32> = uv.component_mul(&size.cast());
            pixels.map(|length| length.round() as u32)
        });
        Some(TextureRect {
            left: corner.x,
            top: corner.y,
            width: size.x,
            height: size.y,
        })
    }

    fn of_prefab(prefab: &ModelResource) -> Option<Self> {
        let prefab = prefab.state();
        let mut nodes = prefab.data_ref()?.get_scene().graph.linear_iter();
        let sprite = nodes.find_map(|node| node.cast::<Rectangle>())?;
        let material = sprite.material().state();
        Some(Self {
            texture: material.data_ref()?.texture("diffuseTexture")?,
            uv_rect: sprite.uv_rect(),
        })
    }

    fn of_sprite(item: &str, sheet: &Icons) -> Option<Self> {
        let uv_rect = if item == TROPHY {
            // An older project's sheet has no trophy.
            let trophy = sheet.uv_rect("trophy", "", 0);
            trophy.or_else(|| sheet.uv_rect("poof", "", 1))?
        } else {
            sheet.uv_rect("item", item, 0)?
        };
        let texture = sheet.texture.clone();
        Some(Self { texture, uv_rect })
    }
}
