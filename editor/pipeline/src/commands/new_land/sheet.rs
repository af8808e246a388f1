//! Gives a new land its atlas, tile set and terrains: those of another island, or from a picture.

use crate::{
    Error, Island,
    commands::{create::StagedLand, duplicate, runner::Runner},
    formats::catalog::Catalog,
    scaffold::{self, Ids, TileSheet},
    sheet_file, terrains,
};
use driftlands::rules::defs::Config;
use driftlands_terrain::Terrains;
use fyrox::core::uuid::Uuid;
use image::RgbaImage;

const ATLAS_FILE: &str = "atlas.png";
const TILE_SET_FILE: &str = "tiles.tileset";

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
            sheet_file::read_bare_sheet(&path, config.tile_pixels, config)?.1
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

/// Makes a sheet's picture the land's atlas.
pub fn import(
    land: &StagedLand,
    (atlas, terrains): (RgbaImage, Terrains),
    config: &Config,
) -> Result<Sheet, Error> {
    let sheet = TileSheet {
        solid: &terrains.solid_tiles(),
        standing: &terrains.standing_tiles(),
        ..TileSheet::new(&atlas, config.tile_pixels)
    };
    let tile_set = sheet.write(&land.folder(), Ids(Uuid::new_v4()))?;
    scaffold::write_terrains(&land.folder(), &terrains)?;
    Ok(Sheet { terrains, tile_set })
}
