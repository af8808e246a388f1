//! Reads a picture, an Aseprite file or its JSON export as the clips of a kind.
//!
//! Each reader gives an [`Animation`], which `strips` lays out as one picture for a `Flipbook`.

mod export;
mod picture;
pub mod record;
mod strips;

use crate::{Error, files};
use driftlands::{
    Clip,
    rules::{defs::Role, limits},
};
use driftlands_import::picture_file::{Aseprite, SizeLimit, Tag};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The longest side of a picture that is read or made.
const MAX_SIDE: u32 = 4096;
const SIZE_LIMIT: SizeLimit = SizeLimit::Side(MAX_SIDE);
const MAX_FRAMES: usize = 4096;
/// How long a frame lasts if its file does not say.
const FRAME_MS: u32 = 125;

/// How to read a kind's art, besides what its file says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ArtOptions {
    /// The side of the tiles that it was drawn for, which must divide the project's. With none, art
    /// that is at most 16 pixels wide is taken to be for tiles of 16.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile_size: Option<u32>,
    /// The width and height of a plain picture's frames. With none, it is one frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<[u32; 2]>,
    /// The names of a plain picture's clips: one for each row, or for each frame of its only row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clips: Vec<String>,
}

impl ArtOptions {
    /// Reads a frame's size as a user types it: `16x24`, or `16` for a square.
    ///
    /// # Errors
    /// A sentence for the user, if it is neither.
    pub fn parse_frame(text: &str) -> Result<[u32; 2], String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match [width, height].map(|side| side.trim().parse()) {
            [Ok(width @ 1..), Ok(height @ 1..)] => Ok([width, height]),
            _ => Err(format!("`{text}` is no size of a frame, as 16x24 is.")),
        }
    }
}

/// The clips of a kind, and the picture that they are cut from.
#[derive(Clone, Debug)]
pub struct KindArt {
    /// Every clip's frames side by side, each with a clear border.
    pub picture: RgbaImage,
    /// There is at least one, and all their frames have one size.
    pub clips: Vec<Clip>,
    /// The side of the tiles that it was drawn for.
    pub tile_size: u32,
    /// The files that it was read from, the one that was asked for first.
    pub files: Vec<PathBuf>,
}

/// Frames of one size, with how long each lasts, and the tags that name runs of them.
#[derive(Default)]
struct Animation {
    frames: Vec<(RgbaImage, u32)>,
    tags: Vec<Tag>,
    /// The picture that an export names.
    other_file: Option<PathBuf>,
}

impl KindArt {
    /// Reads `source` for a kind that `is` so, in a project with tiles of `tile_pixels`.
    ///
    /// # Errors
    /// If the file cannot be read or is too large, or `options` do not fit it.
    pub fn read(
        source: &Path,
        options: &ArtOptions,
        is: Role,
        tile_pixels: u32,
    ) -> Result<Self, Error> {
        let bytes = read_file(source).map_err(Error::file(source))?;
        let read = Self::from_bytes(source, &bytes, options, is, tile_pixels);
        read.map_err(|problem| Error::Refused(format!("{}: {problem}", source.display())))
    }

    fn from_bytes(
        source: &Path,
        bytes: &[u8],
        options: &ArtOptions,
        is: Role,
        tile_pixels: u32,
    ) -> Result<Self, String> {
        let is_cut = options.frame.is_some() || !options.clips.is_empty();
        let mut animation = match files::extension(&source.to_string_lossy()).as_str() {
            "png" => picture::read(bytes, options, is)?,
            "aseprite" | "ase" | "json" if is_cut => {
                return Err(
                    "It has frames and tags of its own. Give no frame size or clip names.".into(),
                );
            }
            "aseprite" | "ase" => read_aseprite(bytes)?,
            "json" => export::read(bytes, source)?,
            _ => {
                return Err("A kind is made from a .png, an .aseprite or its .json export.".into());
            }
        };
        let Some((first, _)) = animation.frames.first() else {
            return Err("It has no frames.".into());
        };
        let is_small = first.width() <= 16 && tile_pixels.is_multiple_of(16);
        let tile_size = (options.tile_size).unwrap_or(if is_small { 16 } else { tile_pixels });
        if tile_size == 0 || !tile_pixels.is_multiple_of(tile_size) {
            return Err(format!(
                "Art for tiles of {tile_size} px cannot be scaled to the project's {tile_pixels} px by a whole number."
            ));
        }
        if animation.tags.is_empty() {
            let count = animation.frames.len();
            animation.tags = if has_stills(is) {
                (0..count).map(|it| Tag::new("", it, it)).collect()
            } else {
                vec![Tag::new("idle", 0, count - 1)]
            };
        }
        let (picture, clips) = strips::lay_out(&animation)?;
        let mut files = vec![source.to_owned()];
        files.extend(animation.other_file);
        Ok(Self {
            picture,
            clips,
            tile_size,
            files,
        })
    }

    /// The bytes of [`picture`](Self::picture) as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        crate::scaffold::png(&self.picture)
    }

    /// The width and height of a frame as it was drawn, in pixels.
    pub fn frame_size(&self) -> [u32; 2] {
        let size = self.clips[0].first_frame.size;
        [size.x, size.y].map(|side| side - 2 * strips::BORDER)
    }

    /// The size of the sprite in cells, with its border.
    pub(crate) fn cells(&self) -> [f32; 2] {
        let size = self.clips[0].first_frame.size;
        [size.x, size.y].map(|side| side as f32 / self.tile_size as f32)
    }

    /// What is drawn in the first frame: its size, and how far below the frame's middle it ends, in cells.
    pub(crate) fn figure(&self) -> ([f32; 2], f32) {
        let frame = self.clips[0].first_frame;
        let is_drawn = |x, y| self.picture.get_pixel(frame.x() + x, frame.y() + y)[3] > 0;
        let columns = (0..frame.w()).filter(|&x| (0..frame.h()).any(|y| is_drawn(x, y)));
        let rows = (0..frame.h()).filter(|&y| (0..frame.w()).any(|x| is_drawn(x, y)));
        let end = rows.clone().next_back().unwrap_or(frame.h() - 2) + 1;
        let tile = self.tile_size as f32;
        let size = [columns.count(), rows.count()].map(|pixels| pixels as f32 / tile);
        (size, (end as f32 - frame.h() as f32 / 2.0) / tile)
    }
}

/// The export that `source` is the picture of, if that lies beside it, and else `source`.
pub fn with_its_export(source: &Path, options: &ArtOptions) -> PathBuf {
    let json = source.with_extension("json");
    let is_cut = options.frame.is_some() || !options.clips.is_empty();
    let picture = read_file(&json)
        .ok()
        .and_then(|it| export::picture_of(&it, &json));
    if !is_cut && picture.is_some_and(|it| it.file_name() == source.file_name()) {
        return json;
    }
    source.to_owned()
}

/// Whether frames with no tag are a node's stages of wear, or variants, and not an animation.
fn has_stills(is: Role) -> bool {
    matches!(is, Role::Node | Role::Scatter)
}

fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    driftlands_project::files::read(path, limits::FILE_BYTES)
}

fn read_aseprite(bytes: &[u8]) -> Result<Animation, String> {
    let (count, [width, height]) = Aseprite::measure(bytes)?;
    check_size(count, width, height)?;
    let Aseprite { frames, tags } = Aseprite::read(bytes.to_vec(), count)?;
    Ok(Animation {
        frames,
        tags,
        other_file: None,
    })
}

/// Fails for frames that no one picture could hold, before any is made.
fn check_size(count: usize, width: u32, height: u32) -> Result<(), String> {
    if width == 0 || height == 0 {
        return Err("Its frames have no size.".into());
    }
    let is_too_large = width.max(height) > MAX_SIDE
        || count > MAX_FRAMES
        || count as u64 * u64::from(width * height) > u64::from(MAX_SIDE * MAX_SIDE);
    if is_too_large {
        return Err(format!(
            "It has {count} frames of {width}×{height}, and a kind has at most {MAX_FRAMES} that fit in {MAX_SIDE}×{MAX_SIDE}."
        ));
    }
    Ok(())
}
