//! Reads Aseprite's own file, with its visible layers blended.
//!
//! `asefile` trusts every length in a file, and refuses some files that are fine. So [`prepare`]
//! goes over the chunks first. The offsets are those of Aseprite's `ase-file-specs.md`.

use asefile::AsepriteFile;
use flate2::read::ZlibDecoder;
use image::RgbaImage;
use std::{
    io::{self, Read},
    panic,
};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const OLD_PALETTES: [usize; 2] = [0x0004, 0x0011];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const TILE_SET: usize = 0x2023;
/// A type of chunk that `asefile` skips.
const SKIPPED: u16 = 0x2017;
const MAX_LAYERS: usize = 1024;
/// Of all cels together.
const MAX_CEL_PIXELS: usize = 64 << 20;
const DAMAGED: &str = "It is damaged or cut short. Save it again in Aseprite.";

/// The frames of an Aseprite file, and the tags that name runs of them.
pub struct Aseprite {
    /// Each with how many milliseconds it lasts.
    pub frames: Vec<(RgbaImage, u32)>,
    pub tags: Vec<Tag>,
}

/// A named run of frames.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// How often it plays, or 0 for ever.
    pub repeats: usize,
}

impl Tag {
    pub fn new(name: &str, first: usize, last: usize) -> Self {
        Self {
            name: name.to_owned(),
            first,
            last,
            ..Self::default()
        }
    }
}

impl Aseprite {
    pub(super) fn is_one(bytes: &[u8]) -> bool {
        number(bytes, 4, 2) == Some(0xa5e0)
    }

    /// How many frames the file has, and their width and height.
    ///
    /// # Errors
    /// If it is another kind of file.
    pub fn measure(bytes: &[u8]) -> Result<(usize, [u32; 2]), String> {
        if !Self::is_one(bytes) {
            return Err("It is no Aseprite file.".into());
        }
        let [count, width, height] = [6, 8, 10].map(|at| number(bytes, at, 2).unwrap_or(0));
        Ok((count, [width as u32, height as u32]))
    }

    /// Blends the first `count` frames. Judge what [`Self::measure`] gives first.
    ///
    /// # Errors
    /// If the file is damaged, or has a tilemap layer.
    pub fn read(mut bytes: Vec<u8>, count: usize) -> Result<Self, String> {
        let (_, [width, height]) = Self::measure(&bytes)?;
        let chunks = prepare(&mut bytes).ok_or(DAMAGED)?;
        if chunks.has_tile_set {
            return Err(
                "It has a tilemap layer. Convert that to a plain layer, or use an export.".into(),
            );
        }
        let blend = || {
            let file = AsepriteFile::read(&bytes[..])
                .map_err(|cause| format!("It cannot be read as an Aseprite file: {cause}"))?;
            let mut frames = Vec::new();
            for index in (0..file.num_frames()).take(count) {
                let frame = file.frame(index);
                let pixels = RgbaImage::from_raw(width, height, frame.image().into_raw());
                frames.push((pixels.ok_or(DAMAGED)?, frame.duration()));
            }
            Ok(frames)
        };
        Ok(Self {
            frames: panic::catch_unwind(blend).unwrap_or_else(|_| Err(DAMAGED.to_owned()))?,
            tags: chunks.tags,
        })
    }
}

/// What the chunks so far have held.
#[derive(Default)]
struct Chunks {
    tags: Vec<Tag>,
    has_tile_set: bool,
    layers: usize,
    cel_pixels: usize,
    frames: usize,
    pixel_bytes: usize,
}

/// Checks each length, reads the tags, and hides each chunk that no pixel depends on.
fn prepare(bytes: &mut [u8]) -> Option<Chunks> {
    let mut chunks = Chunks {
        frames: number(bytes, 6, 2)?,
        pixel_bytes: number(bytes, 12, 2)? / 8,
        ..Chunks::default()
    };
    let mut rest = bytes.get_mut(HEADER_BYTES..)?;
    for _ in 0..chunks.frames {
        let length = number(rest, 0, 4)?;
        let frame = rest.split_off_mut(..length)?;
        let mut body = frame.get_mut(FRAME_HEADER_BYTES..)?;
        while !body.is_empty() {
            let length = number(body, 0, 4)?;
            let chunk = body.split_off_mut(..length)?;
            if !chunks.read(number(chunk, 4, 2)?, &chunk[CHUNK_HEADER_BYTES..])? {
                chunk[4..6].copy_from_slice(&SKIPPED.to_le_bytes());
            }
        }
    }
    Some(chunks)
}

impl Chunks {
    /// Gives whether `asefile` needs the chunk, or `None` if it is damaged.
    fn read(&mut self, chunk_type: usize, data: &[u8]) -> Option<bool> {
        match chunk_type {
            LAYER => {
                let is_orphan = self.layers == 0 && number(data, 4, 2)? > 0;
                self.layers += 1;
                return (!is_orphan && self.layers <= MAX_LAYERS).then_some(true);
            }
            CEL => return self.check_cel(data).map(|()| true),
            PALETTE => return (number(data, 8, 4)? < 1 << 16).then_some(true),
            TAGS => self.tags = read_tags(data)?,
            TILE_SET => self.has_tile_set = true,
            _ => {}
        }
        Some(OLD_PALETTES.contains(&chunk_type))
    }

    fn check_cel(&mut self, data: &[u8]) -> Option<()> {
        let is_whole = match number(data, 7, 2)? {
            1 => number(data, 16, 2)? < self.frames,
            3 => self.has_tile_set,
            cel_type => {
                let pixels = number(data, 16, 2)? * number(data, 18, 2)?;
                self.cel_pixels += pixels;
                if self.cel_pixels > MAX_CEL_PIXELS {
                    return None;
                }
                let expected = (pixels * self.pixel_bytes) as u64;
                let mut length = data[20..].len() as u64;
                if cel_type != 0 {
                    let mut unpacked = ZlibDecoder::new(&data[20..]).take(expected + 1);
                    length = io::copy(&mut unpacked, &mut io::sink()).ok()?;
                }
                length == expected
            }
        };
        (is_whole && number(data, 0, 2)? < self.layers).then_some(())
    }
}

/// `asefile` refuses a tag that plays in reverse and back.
fn read_tags(data: &[u8]) -> Option<Vec<Tag>> {
    let mut tags = Vec::new();
    let mut rest = data.get(10..)?;
    for _ in 0..number(data, 0, 2)? {
        let tag = rest.split_off(..19 + number(rest, 17, 2)?)?;
        let name = String::from_utf8_lossy(&tag[19..]);
        tags.push(Tag {
            is_reversed: tag[4] & 1 != 0,
            is_ping_pong: tag[4] & 2 != 0,
            repeats: number(tag, 5, 2)?,
            ..Tag::new(&name, number(tag, 0, 2)?, number(tag, 2, 2)?)
        });
    }
    Some(tags)
}

/// The little-endian number of `length` bytes at `at`.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(at..at + length)?.iter().rev();
    Some(digits.fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}
