//! The tiles of a Tiled layer in each of its encodings, and the limits on them.

use super::document::Layer;
use crate::read::{MAX_PLACED_TILES, check_side};
use base64::prelude::{BASE64_STANDARD, Engine};
use driftlands_rules::{Cell, limits};
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};
use std::{fmt, io::Read};

/// The most cells, empty or not, in all the layers of a map. It bounds the time to unpack them.
const MAX_STORED_CELLS: u64 = 64 << 20;
const MAX_LAYER_CELLS: usize = limits::LAND_SIDE_CELLS.pow(2) as usize;
/// Two to this power is the most memory that a zstd stream may ask for.
const MAX_ZSTD_WINDOW_LOG: u32 = 23;

/// Global tile ids, row by row, as the file has them.
pub enum TileData {
    Numbers(Vec<u32>),
    Csv(String),
    Base64(String),
}

/// A whole layer, or a chunk of an infinite one.
pub struct Block<'a> {
    pub top_left: Cell,
    pub width: u32,
    height: u32,
    data: &'a TileData,
    layer: &'a Layer,
}

pub fn blocks(layer: &Layer) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    if let Some(data) = &layer.data {
        blocks.push(Block {
            top_left: Cell::new(0, 0),
            width: layer.width,
            height: layer.height,
            data,
            layer,
        });
    }
    for chunk in &layer.chunks {
        blocks.push(Block {
            top_left: Cell::new(chunk.x, chunk.y),
            width: chunk.width,
            height: chunk.height,
            data: &chunk.data,
            layer,
        });
    }
    blocks
}

/// Refuses `layers` if they hold too much. It keeps no more than one block in memory.
pub fn check_sizes(layers: &[Layer]) -> Result<(), String> {
    let mut all_blocks = Vec::new();
    let mut to_visit = Vec::from_iter(layers.iter().rev());
    while let Some(layer) = to_visit.pop() {
        all_blocks.extend(blocks(layer));
        to_visit.extend(layer.layers.iter().rev());
    }

    let mut stored = 0;
    for block in &all_blocks {
        check_side(&block.name(), block.width, block.height)?;
        let far = block
            .top_left
            .x
            .unsigned_abs()
            .max(block.top_left.y.unsigned_abs());
        if far > limits::COORDINATE as u32 {
            return Err(format!(
                "{} has tiles {far} cells from the origin, past the limit of {}",
                block.name(),
                limits::COORDINATE
            ));
        }
        stored += block.cell_count() as u64;
    }
    if stored > MAX_STORED_CELLS {
        return Err(format!(
            "its layers have {stored} cells in all, past the limit of {MAX_STORED_CELLS}. Merge some"
        ));
    }
    if stored <= MAX_PLACED_TILES as u64 {
        return Ok(());
    }

    let mut placed = 0;
    for block in &all_blocks {
        placed += block.gids()?.iter().filter(|&&gid| gid != 0).count();
        if placed > MAX_PLACED_TILES {
            return Err(format!(
                "its layers have more tiles than the limit of {MAX_PLACED_TILES}. Merge some"
            ));
        }
    }
    Ok(())
}

impl Block<'_> {
    /// The global tile id of each cell. Call [`check_sizes`] first.
    pub fn gids(&self) -> Result<Vec<u32>, String> {
        let expected = self.cell_count();
        let gids = match self.data {
            TileData::Numbers(numbers) => numbers.clone(),
            TileData::Csv(text) => self.parse_csv(text)?,
            TileData::Base64(text) => self.unpack(text)?,
        };
        let size = format!("{}×{}", self.width, self.height);
        if gids.len() > expected {
            return Err(format!(
                "{} has more tiles than the {expected} of its size, {size}",
                self.name()
            ));
        }
        if gids.len() < expected {
            return Err(format!(
                "{} has {} tiles, and its size, {size}, needs {expected}",
                self.name(),
                gids.len()
            ));
        }
        Ok(gids)
    }

    /// It stops one past the number of tiles that the block should have.
    fn parse_csv(&self, text: &str) -> Result<Vec<u32>, String> {
        let mut gids = Vec::new();
        let fields = text.trim().split_terminator(',');
        for field in fields.take(self.cell_count() + 1) {
            let Ok(gid) = field.trim().parse() else {
                let start: String = field.trim().chars().take(20).collect();
                return Err(format!("{} has `{start}` for a tile", self.name()));
            };
            gids.push(gid);
        }
        Ok(gids)
    }

    /// It stops one past the number of tiles that the block should have.
    fn unpack(&self, text: &str) -> Result<Vec<u32>, String> {
        let damaged = |cause: &dyn fmt::Display| {
            let cause = cause.to_string();
            format!(
                "{} is damaged ({})",
                self.name(),
                cause.trim_end_matches('.')
            )
        };
        let compact: String = text.split_ascii_whitespace().collect();
        let packed = BASE64_STANDARD
            .decode(compact)
            .map_err(|cause| damaged(&cause))?;
        let packed = packed.as_slice();
        let reader: Box<dyn Read> = match self.layer.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            "zstd" => {
                let mut decoder = zstd::Decoder::new(packed).map_err(|cause| damaged(&cause))?;
                decoder
                    .window_log_max(MAX_ZSTD_WINDOW_LOG)
                    .map_err(|cause| damaged(&cause))?;
                Box::new(decoder)
            }
            other => {
                return Err(format!(
                    "{} has the unknown compression `{other}`",
                    self.name()
                ));
            }
        };
        let mut bytes = Vec::new();
        reader
            .take(4 * (self.cell_count() as u64 + 1))
            .read_to_end(&mut bytes)
            .map_err(|cause| damaged(&cause))?;
        let (words, _) = bytes.as_chunks::<4>();
        Ok(words.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    fn cell_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    fn name(&self) -> String {
        format!("its layer `{}`", self.layer.name)
    }
}

// An untagged enum would first copy the whole list, at 32 bytes a number.
impl<'de> Deserialize<'de> for TileData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TileDataVisitor)
    }
}

struct TileDataVisitor;

impl<'de> Visitor<'de> for TileDataVisitor {
    type Value = TileData;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of tiles, or base 64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<TileData, E> {
        Ok(TileData::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<TileData, A::Error> {
        let mut gids = Vec::new();
        while let Some(gid) = list.next_element()? {
            if gids.len() == MAX_LAYER_CELLS {
                let message = format!("a layer is past the limit of {MAX_LAYER_CELLS} tiles");
                return Err(de::Error::custom(message));
            }
            gids.push(gid);
        }
        gids.shrink_to_fit();
        Ok(TileData::Numbers(gids))
    }
}
