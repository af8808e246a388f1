//! Where each sprite is in the actors' texture.

use super::batch::Quad;
use driftlands::rules::{Finding, Point, defs};
use fyrox::{
    core::{color::Color, math::Rect},
    resource::texture::TextureResource,
};
use std::{collections::HashMap, fs, path::Path};

pub const PIXELS_PER_CELL: f32 = 32.0;
const FILE: &str = "data/actors/sprites.json";

/// Each sprite's left, top, width, height and frames. Its frames run to the right.
#[derive(Clone, Debug)]
pub struct Sheet(HashMap<String, [u16; 5]>);

impl Sheet {
    pub fn read(root: &Path) -> Result<Self, Box<Finding>> {
        let bytes = fs::read(root.join(FILE));
        let bytes = bytes.map_err(|cause| {
            Finding::error(
                "config.missing",
                format!("The file cannot be read: {cause}. Restore it."),
            )
            .file(FILE)
        })?;
        defs::parse(FILE, &bytes).map(Self)
    }

    /// Frame `frame` of the sprite `kind_name`, with the middle of its bottom edge at `foot`. A
    /// designer can name any kind of node or enemy, so one with no art gets the first of its kind.
    pub fn quad(
        &self,
        kind: &str,
        name: &str,
        frame: u32,
        foot: Point,
        colour: Color,
    ) -> Option<Quad> {
        let stand_in = || {
            self.0
                .iter()
                .filter(|(name, _)| name.starts_with(kind))
                .min()
                .map(|(_, sprite)| sprite)
        };
        let [left, top, width, height, frames] = self
            .0
            .get(&format!("{kind}_{name}"))
            .or_else(stand_in)?
            .map(u32::from);
        let corner = foot - Point::new(width as f32 / 2.0 / PIXELS_PER_CELL, 0.0);
        Some(Quad {
            corner,
            source: [
                left + frame.checked_rem(frames)? * width,
                top,
                width,
                height,
            ],
            colour,
        })
    }
}

/// The same sprites, for the HUD.
#[derive(Debug)]
pub struct Icons {
    pub texture: TextureResource,
    pub(super) sheet: Sheet,
}

impl Icons {
    /// The first frame of a sprite, as a part of the texture.
    pub fn rect(&self, kind: &str, name: &str) -> Option<Rect<f32>> {
        let size = self
            .texture
            .state()
            .data_ref()?
            .kind()
            .rectangle_size()?
            .cast::<f32>();
        let [left, top, width, height] = self
            .sheet
            .quad(kind, name, 0, Point::default(), Color::WHITE)?
            .source
            .map(|pixels| pixels as f32);
        Some(Rect::new(
            left / size.x,
            top / size.y,
            width / size.x,
            height / size.y,
        ))
    }
}
