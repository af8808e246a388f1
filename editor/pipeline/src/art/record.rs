//! `art.json`: which sheet an island follows, and what its art was when it last followed.

use super::{Art, file_of};
use crate::{Error, Island};
use driftlands::rules::defs;
use driftlands_project as project;
use driftlands_terrain::{Terrains, Tile, definition::Definition};
use image::GenericImageView;
use serde::{Deserialize, Serialize};
use std::path::{Component, Path};

pub const FILE: &str = "art.json";
const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Link>,
    /// The first and the last of each run of tiles that were not blank.
    drawn: Vec<[Tile; 2]>,
    /// What the tile set and the painted stamps last followed. Where the tile set differs from this,
    /// it was edited by hand.
    terrains: Definition,
}

/// The sheet that an island's art is a copy of.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// From the project's folder.
    pub picture: String,
    /// The [`digest`] of what was copied.
    pub copied: String,
}

impl Link {
    /// To the sheet `picture`, which has `art` now.
    pub fn new(picture: &str, art: &Art) -> Self {
        Self {
            picture: picture.to_owned(),
            copied: digest(art),
        }
    }
}

impl Record {
    /// For an island whose tile set has just followed `art`.
    pub fn new(art: &Art, sheet: Option<Link>) -> Self {
        let mut drawn: Vec<[Tile; 2]> = Vec::new();
        for tile in drawn_tiles(art) {
            match drawn.last_mut() {
                Some([_, last]) if *last + 1 == tile => *last = tile,
                _ => drawn.push([tile, tile]),
            }
        }
        Self {
            version: VERSION,
            sheet,
            drawn,
            terrains: Definition::clone(&art.terrains),
        }
    }

    pub fn read(root: &Path, island: &Island) -> Result<Option<Self>, Error> {
        let file = file_of(island, FILE);
        if !root.join(&file).exists() {
            return Ok(None);
        }
        let record: Self = project::read_definition(root, &file)?;
        if let Some(link) = record.sheet.as_ref().filter(|it| !is_sheet(&it.picture)) {
            return Err(Error::Refused(format!(
                "{file} names {}, but a sheet is a PNG in the project and outside data/. Correct it.",
                link.picture
            )));
        }
        Ok(Some(record))
    }

    pub fn terrains(&self) -> Result<Terrains, Error> {
        Ok(Terrains::new(FILE, self.terrains.clone())?)
    }

    pub fn was_drawn(&self, tile: Tile) -> bool {
        (self.drawn.iter()).any(|&[first, last]| (first..=last).contains(&tile))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        defs::to_json(self).into_bytes()
    }
}

/// The picture of the sheet that `island` follows, as a path from `root`.
pub fn followed_sheet(root: &Path, island: &Island) -> Option<String> {
    Some(Record::read(root, island).ok()??.sheet?.picture)
}

/// Whether lands can follow `picture`, a path from the project's folder. Every checkout has such a
/// file, and no shipment does.
pub fn is_sheet(picture: &str) -> bool {
    let path = Path::new(picture);
    let is_inside = (path.components()).all(|part| matches!(part, Component::Normal(_)));
    is_inside && !path.starts_with("data") && crate::files::extension(picture) == "png"
}

/// It is the same for the same pixels and terrains, however their files were saved.
pub fn digest(art: &Art) -> String {
    let mut hasher = blake3::Hasher::new();
    hasher.update(defs::to_json(&*art.terrains).as_bytes());
    hasher.update(art.atlas.as_raw());
    hasher.finalize().to_hex()[..32].to_owned()
}

/// The tiles that have a pixel, in order.
pub fn drawn_tiles(art: &Art) -> Vec<Tile> {
    let columns = u32::from(art.terrains.columns);
    let side = (art.atlas.width() / columns).max(1);
    let count = Tile::try_from(columns * (art.atlas.height() / side)).unwrap_or(Tile::MAX);
    let is_drawn = |&tile: &Tile| {
        let (left, top) = (u32::from(tile) % columns, u32::from(tile) / columns);
        let pixels = art.atlas.view(left * side, top * side, side, side);
        pixels.pixels().any(|(_, _, pixel)| pixel[3] != 0)
    };
    (0..count).filter(is_drawn).collect()
}
