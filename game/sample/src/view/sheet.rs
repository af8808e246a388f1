//! Reads `sprites.json`, which says where each sprite is in the actors' texture.

use super::batch::TextureRect;
use driftlands::{Clip, rules::Finding};
use driftlands_project::files;
use fyrox::{core::math::Rect, resource::texture::TextureResource};
use std::{collections::HashMap, io::ErrorKind, path::Path};

const FILE: &str = "data/actors/sprites.json";

/// The place of every sprite in one texture.
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    /// From `kind_name` to the left, top, width and height of the first frame, and the number of
    /// frames. The frames run to the right.
    sprites: HashMap<String, [u16; 5]>,
}

impl SpriteSheet {
    /// Reads the sheet of the project in the folder `root`.
    pub fn read(root: &Path) -> Result<Self, Box<Finding>> {
        let text = files::read_text(&root.join(FILE)).map_err(|cause| {
            let message = format!("The file cannot be read: {cause}.");
            match cause.kind() {
                ErrorKind::InvalidData => file_error("config.json", message),
                _ => file_error("config.missing", message + " Restore it."),
            }
        })?;
        if let Some(conflict) = files::conflict_finding(FILE, text.as_bytes()) {
            return Err(Box::new(conflict));
        }
        match serde_json::from_str(&text) {
            Ok(sprites) => Ok(Self { sprites }),
            Err(cause) if cause.is_data() => {
                let message = format!("A field is wrong: {cause}. Correct it there.");
                Err(file_error("config.field", message))
            }
            Err(cause) => {
                let message = format!("This is not valid JSON: {cause}. Correct it there.");
                Err(file_error("config.json", message))
            }
        }
    }

    /// Where one frame of the sprite `kind_name` is. Frame numbers wrap round.
    ///
    /// A designer can name any node or enemy, so a name with no art gets the first sprite of its
    /// kind. It is `None` if there is no such sprite, or if the sprite has no frames.
    pub fn frame_rect(&self, kind: &str, name: &str, frame: u32) -> Option<TextureRect> {
        let [left, top, width, height, frame_count] = self.find(kind, name)?.map(u32::from);
        let frame = frame.checked_rem(frame_count)?;
        Some(TextureRect {
            left: left + frame * width,
            top,
            width,
            height,
        })
    }

    /// All the frames of the sprite that [`frame_rect`](Self::frame_rect) would find.
    pub fn clip(&self, kind: &str, name: &str, frames_per_second: f32) -> Option<Clip> {
        let [left, top, width, height, frames] = self.find(kind, name)?.map(u32::from);
        Some(Clip::new(
            Rect::new(left, top, width, height),
            frames.max(1),
            frames_per_second,
        ))
    }

    /// Whether there is a sprite of exactly this kind and name.
    pub fn has(&self, kind: &str, name: &str) -> bool {
        self.sprites.contains_key(&format!("{kind}_{name}"))
    }

    fn find(&self, kind: &str, name: &str) -> Option<&[u16; 5]> {
        if let Some(sprite) = self.sprites.get(&format!("{kind}_{name}")) {
            return Some(sprite);
        }
        let names = self.sprites.keys();
        let first_name = names.filter(|name| name.starts_with(kind)).min()?;
        self.sprites.get(first_name)
    }
}

fn file_error(rule: &str, message: impl Into<String>) -> Box<Finding> {
    Box::new(Finding::error(rule, message).file(FILE))
}

/// The sprites in the form that an image widget needs: a texture, and a part of it for each.
#[derive(Clone, Debug)]
pub struct Icons {
    pub texture: TextureResource,
    pub(super) sheet: SpriteSheet,
}

impl Icons {
    pub(super) fn new(texture: TextureResource, sheet: SpriteSheet) -> Self {
        Self { texture, sheet }
    }

    /// One frame of a sprite, in texture coordinates. It is `None` until the texture loads.
    pub fn uv_rect(&self, kind: &str, name: &str, frame: u32) -> Option<Rect<f32>> {
        let texture_kind = self.texture.state().data_ref()?.kind();
        let texture_size = texture_kind.rectangle_size()?.cast::<f32>();
        let pixels = self.sheet.frame_rect(kind, name, frame)?;
        Some(Rect::new(
            pixels.left as f32 / texture_size.x,
            pixels.top as f32 / texture_size.y,
            pixels.width as f32 / texture_size.x,
            pixels.height as f32 / texture_size.y,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<SpriteSheet, Box<Finding>> {
        let root = tempfile::tempdir().unwrap();
        files::write(&root.path().join(FILE), bytes).unwrap();
        SpriteSheet::read(root.path())
    }

    #[test]
    fn a_byte_order_mark_is_allowed() {
        let text = "\u{feff}{\"enemy_crab\": [10, 0, 32, 32, 4]}";
        let sheet = read(text.as_bytes()).unwrap();
        assert_eq!(sheet.frame_rect("enemy", "crab", 5).unwrap().left, 42);
    }

    #[test]
    fn an_error_names_the_file_and_the_cause() {
        let cases: [(&[u8], &str, &str); 4] = [
            (b"{\0}\0", "config.json", "UTF-16"),
            (b"{\xff}", "config.json", "not UTF-8"),
            (b"{,", "config.json", "line 1 column 2"),
            (b"{\"poof_\": [1]}", "config.field", "length 5"),
        ];
        for (bytes, rule, cause) in cases {
            let finding = read(bytes).unwrap_err();
            assert_eq!(finding.rule, rule);
            assert_eq!(finding.file.as_deref(), Some(FILE));
            assert!(finding.message.contains(cause), "{finding}");
        }
    }
}
