//! Keeps an island's art in step: its copy of a sheet with the sheet, and its tile set and its painted
//! stamps with that copy. It also paints a land in another biome.
//!
//! It reads the project, and gives the files to write.

pub mod biome;
pub mod follow;
mod layers;
pub mod record;
mod tile_set;

use crate::{Error, Island, files, terrains};
use driftlands_import::picture_file::{self, SizeLimit};
use driftlands_terrain::Terrains;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{futures::executor::block_on, uuid::Uuid},
};
use image::RgbaImage;
use std::path::Path;

pub const ATLAS_FILE: &str = "atlas.png";
/// The largest atlas that is read, which is far more than any command makes.
pub const ATLAS_LIMIT: SizeLimit = SizeLimit::Side(8192);
pub const TILE_SET_FILE: &str = "tiles.tileset";

/// The new contents of files, by their paths from the project's folder.
pub type Writes = Vec<(String, Vec<u8>)>;

/// A picture, and what its tiles are.
#[derive(Clone, PartialEq, Eq)]
pub struct Art {
    pub atlas: RgbaImage,
    pub terrains: Terrains,
}

impl Art {
    /// The island's own copy. It is `None` if it declares no terrains.
    pub fn of_island(root: &Path, island: &Island) -> Result<Option<Self>, Error> {
        let Some(terrains) = terrains::of_island(root, island)? else {
            return Ok(None);
        };
        let atlas = read_picture(root, &file_of(island, ATLAS_FILE))?;
        Ok(Some(Self { atlas, terrains }))
    }

    /// As [`of_island`](Self::of_island), for a command that needs terrains.
    pub fn required(root: &Path, island: &Island) -> Result<Self, Error> {
        Self::of_island(root, island)?.ok_or_else(|| {
            Error::Refused(format!(
                "{island} has no terrain.json, so nothing says what its tiles are."
            ))
        })
    }
}

/// The path of the file `name` in the island's folder.
pub fn file_of(island: &Island, name: &str) -> String {
    format!("{}/{name}", island.folder())
}

pub fn read(root: &Path, file: &str) -> Result<Vec<u8>, Error> {
    files::read(&root.join(file)).map_err(Error::file(file))
}

pub fn read_picture(root: &Path, file: &str) -> Result<RgbaImage, Error> {
    picture_file::read(&root.join(file), ATLAS_LIMIT)
        .map_err(|problem| Error::Refused(format!("{file} cannot be used. {problem}")))
}

/// The resource id of `file`.
pub fn id_of(root: &Path, file: &str) -> Result<Uuid, Error> {
    let meta = format!("{file}.meta");
    let path = root.join(&meta);
    let metadata = block_on(ResourceMetadata::load_from_file_async(&path, &FsResourceIo));
    Ok(metadata.map_err(unusable(&meta))?.resource_id)
}

/// For `map_err`: says that `file` cannot be used, and why.
fn unusable<Cause: std::fmt::Display>(file: &str) -> impl FnOnce(Cause) -> Error {
    move |cause| Error::Refused(format!("{file} cannot be used: {cause}."))
}
