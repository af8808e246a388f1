//! Gives a new land its atlas, tile set and terrains: those of another island, or from a picture.

use crate::{
    Error, Island,
    commands::{create::StagedLand, duplicate, runner::Runner},
    formats::catalog::Catalog,
    scaffold::{self, Ids, TileSheet},
    terrains,
};
use driftlands::rules::defs::Config;
use driftlands_terrain::{FILE_NAME, FOREIGN_TILE, Terrains, Tile, definition::Definition};
use fyrox::core::uuid::Uuid;
use image::{GenericImageView, ImageReader, RgbaImage};
use std::path::Path;

const ATLAS_FILE: &str = "atlas.png";
const TILE_SET_FILE: &str = "tiles.tileset";
/// The most pixels along a side of a land's atlas.
const MAX_SIDE: u32 = 2048;

/// The art that a staged land has been given.
pub struct Sheet {
    pub terrains: Terrains,
    pub tile_set: Uuid,
}

/// Copies the art of `biome`, with new ids.
pub fn copy(
    runner: &mut Runner,
    land: &StagedLand,
    biome: &Island,
    config: &Config,
) -> Result<Sheet, Error> {
    let folder = biome.folder();
    let tile_set_file = format!("{folder}/{TILE_SET_FILE}");
    let (catalog, _) = Catalog::scan(&runner.root);
    let mut files = catalog.for_island(biome).into_iter();
    let Some((old_id, _)) = files.find(|(_, file)| *file == tile_set_file) else {
        return Err(Error::Refused(format!(
            "There is no {tile_set_file}, so `{biome}` cannot be a biome. Choose another."
        )));
    };
    let terrains = match terrains::of_island(&runner.root, biome)? {
        Some(terrains) => terrains,
        None => {
            let path = runner.root.join(&folder).join(ATLAS_FILE);
            plain_terrains(&path, &read_picture(&path, config)?, config)?
        }
    };
    let is_art = |name: &str| !name.contains(".rgs") && !name.ends_with(".json");
    let new_ids = duplicate::copy_files(runner, biome, land, config, is_art)?;
    scaffold::write_terrains(&land.folder(), &terrains)?;
    Ok(Sheet {
        terrains,
        tile_set: new_ids.of(&old_id.to_string()),
    })
}

/// Makes the picture at `path` the land's atlas, with the terrains that are declared beside it.
pub fn import(land: &StagedLand, path: &Path, config: &Config) -> Result<Sheet, Error> {
    let atlas = read_picture(path, config)?;
    let beside = path.with_file_name(FILE_NAME);
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new(".")).to_string_lossy();
    let terrains = match terrains::read(Path::new(""), &folder)? {
        Some(terrains) => terrains,
        None => plain_terrains(path, &atlas, config)?,
    };

    if let Some(problem) =
        terrains::sheet_problem(&terrains, atlas.dimensions(), config.tile_pixels)
    {
        let file = beside.display();
        return Err(Error::Refused(format!(
            "{file} {problem} Correct it, or move it away."
        )));
    }

    let sheet = TileSheet {
        solid: &terrains.solid_tiles(),
        standing: &terrains.standing_tiles(),
        ..TileSheet::new(&atlas, config.tile_pixels)
    };
    let tile_set = sheet.write(&land.folder(), Ids(Uuid::new_v4()))?;
    scaffold::write_terrains(&land.folder(), &terrains)?;
    Ok(Sheet { terrains, tile_set })
}

/// The picture at `path`, if it can be a land's atlas.
fn read_picture(path: &Path, config: &Config) -> Result<RgbaImage, Error> {
    let refusal = |problem: String| Error::Refused(format!("{}: {problem}", path.display()));
    let unreadable = |cause| refusal(format!("It cannot be read as a PNG: {cause}"));
    let open = || ImageReader::open(path).map_err(Error::file(path));
    let (width, height) = open()?.into_dimensions().map_err(unreadable)?;
    let side = config.tile_pixels;
    if width.max(height) > MAX_SIDE {
        return Err(refusal(format!(
            "It is {width}×{height}, and a land's atlas is at most {MAX_SIDE} a side. Take unused tiles out."
        )));
    }
    if !width.is_multiple_of(side) || !height.is_multiple_of(side) {
        return Err(refusal(format!(
            "It is {width}×{height}, which is no whole number of {side} px tiles. Crop it, or set `tilePixels` in the config."
        )));
    }
    if (width / side) * (height / side) >= u32::from(FOREIGN_TILE) {
        return Err(refusal(format!(
            "It has {FOREIGN_TILE} tiles or more. Take unused tiles out."
        )));
    }
    Ok(open()?.decode().map_err(unreadable)?.into_rgba8())
}

/// For a sheet that declares nothing: its land is the opaque tile whose colour is the most even.
fn plain_terrains(path: &Path, atlas: &RgbaImage, config: &Config) -> Result<Terrains, Error> {
    let side = config.tile_pixels;
    let columns = atlas.width() / side;
    let mut opaque_tiles = Vec::new();
    for index in 0..columns * (atlas.height() / side) {
        let tile = atlas.view(index % columns * side, index / columns * side, side, side);
        let first = tile.get_pixel(0, 0);
        if tile.pixels().all(|(_, _, pixel)| pixel[3] == u8::MAX) {
            let other_colours = tile.pixels().filter(|(_, _, pixel)| *pixel != first);
            opaque_tiles.push((other_colours.count(), index as Tile));
        }
    }
    let Some(&(_, ground)) = opaque_tiles.iter().min() else {
        return Err(Error::Refused(format!(
            "{}: It has no opaque tile to paint the ground with. Name one in a {FILE_NAME} beside it.",
            path.display()
        )));
    };
    Ok(Terrains::new(
        FILE_NAME,
        Definition::plain(columns as u16, ground),
    )?)
}
