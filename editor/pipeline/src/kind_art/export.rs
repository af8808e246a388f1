//! Reads the JSON that Aseprite exports with a sprite sheet: hash or array, trimmed or not.

use super::{Animation, FRAME_MS, SIZE_LIMIT, Tag, check_size};
use driftlands_import::picture_file;
use image::{RgbaImage, imageops};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;
use std::{
    fmt,
    path::{Path, PathBuf},
};

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "frames_in_order")]
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies in the whole one.
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: u16,
    #[serde(default)]
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as text.
    #[serde(default)]
    repeat: Value,
}

/// A hash has its frames in the file's order, which a map would lose: `10` sorts before `2`.
fn frames_in_order<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array or a hash of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
            let mut frames = Vec::new();
            while let Some((IgnoredAny, frame)) = hash.next_entry()? {
                frames.push(frame);
            }
            Ok(frames)
        }
    }

    json.deserialize_any(Frames)
}

fn parse(bytes: &[u8]) -> Result<Export, String> {
    serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
        .map_err(|cause| format!("It is no JSON export of Aseprite: {cause}."))
}

impl Export {
    /// Some versions write the whole path that the picture had on the artist's machine.
    fn picture(&self, json: &Path) -> PathBuf {
        let Some(image) = &self.meta.image else {
            return json.with_extension("png");
        };
        let beside = json.with_file_name(image.rsplit(['/', '\\']).next().unwrap_or(image));
        let named = json.with_file_name(image);
        if !beside.exists() && named.exists() {
            named
        } else {
            beside
        }
    }
}

/// The picture of the export `bytes`, which were read from `json`.
pub fn picture_of(bytes: &[u8], json: &Path) -> Option<PathBuf> {
    Some(parse(bytes).ok()?.picture(json))
}

pub(super) fn read(bytes: &[u8], json: &Path) -> Result<Animation, String> {
    let export = parse(bytes)?;
    let file = export.picture(json);
    let sheet = picture_file::read(&file, SIZE_LIMIT)
        .map_err(|problem| format!("Its picture {} cannot be used. {problem}", file.display()))?;

    let sizes = (export.frames.iter()).map(|frame| frame.source_size.unwrap_or(frame.frame));
    let width = sizes.clone().map(|size| size.w).max().unwrap_or(1).into();
    let height = sizes.map(|size| size.h).max().unwrap_or(1).into();
    check_size(export.frames.len(), width, height)?;

    let mut animation = Animation {
        other_file: Some(file),
        ..Animation::default()
    };
    for (number, frame) in (1..).zip(&export.frames) {
        let area = frame.frame;
        let [left, top, across, down] = [area.x, area.y, area.w, area.h].map(u32::from);
        if frame.rotated {
            return Err(format!(
                "Frame {number} is rotated. Export it with no rotation."
            ));
        }
        if left + across > sheet.width() || top + down > sheet.height() {
            return Err(format!(
                "Frame {number} is outside its picture. Export both again."
            ));
        }
        let mut whole = RgbaImage::new(width, height);
        let (x, y) = frame.sprite_source_size.map_or((0, 0), |at| (at.x, at.y));
        let drawn = imageops::crop_imm(&sheet, left, top, across, down);
        imageops::replace(&mut whole, &*drawn, x.into(), y.into());
        (animation.frames).push((whole, frame.duration.unwrap_or(FRAME_MS)));
    }
    for tag in &export.meta.frame_tags {
        let repeats = (tag.repeat.as_u64()).or_else(|| tag.repeat.as_str()?.parse().ok());
        animation.tags.push(Tag {
            is_reversed: tag.direction.ends_with("reverse"),
            is_ping_pong: tag.direction.starts_with("pingpong"),
            repeats: repeats.unwrap_or(0) as usize,
            ..Tag::new(&tag.name, tag.from, tag.to)
        });
    }
    Ok(animation)
}
