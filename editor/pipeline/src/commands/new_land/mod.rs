//! `lands new`: a small land made from the starter art, a biome or a sheet of tiles.

mod painted;
mod sheet;

use crate::{
    Created, Error, Island,
    commands::{
        art::{copy_record, start_record},
        create::StagedLand,
        runner::Runner,
    },
    scaffold::{self, Ids},
    sheet_file,
};
use driftlands::rules::{
    Cell,
    defs::{Config, EnemyKind, Template},
};
use driftlands_project::layers::LAND_TAG;
use fyrox::core::uuid::Uuid;
use std::path::Path;

const NODES_PER_BAND: u32 = 2;
const SCATTER_PER_BAND: u32 = 4;

/// What a new land has besides its nodes and scatter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extras {
    None,
    /// For the game that `lands init` makes.
    ChestAndSlimes,
}

/// What [`Pipeline::new_land`](crate::Pipeline::new_land) starts a land from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LandArt {
    /// The starter's meadow, in a shade of its own.
    #[default]
    Starter,
    /// A copy of the atlas, tile set and terrains of this land, or of `home`.
    Biome(String),
    /// This PNG. A `terrain.json` beside it says what its tiles are.
    Atlas(std::path::PathBuf),
    /// A PNG of which only the size of its tiles is known. The land has plain ground.
    BareSheet {
        /// The picture.
        png: std::path::PathBuf,
        /// The side of a tile in it, in pixels.
        tile_size: u32,
    },
}

/// Writes the files of the new land `id` into `land`, and gives its template.
pub fn stage(
    runner: &mut Runner,
    land: &StagedLand,
    id: &str,
    art: &LandArt,
) -> Result<Template, Error> {
    let (config, sources) = runner.read_sources()?;
    let template = match art {
        LandArt::Starter => write_starter(&land.folder(), id, &config, Extras::None)?,
        LandArt::Biome(name) => {
            let sheet = sheet::copy(runner, land, &Island::named(name, &sources)?, &config)?;
            painted::write(&land.folder(), id, &sheet, &config)?
        }
        LandArt::BareSheet { png, tile_size } => {
            let art = sheet_file::read_bare_sheet(png, *tile_size, &config)?;
            let sheet = sheet::import(land, art, &config)?;
            painted::write(&land.folder(), id, &sheet, &config)?
        }
        LandArt::Atlas(path) => {
            let sheet = sheet::import(land, sheet_file::read_sheet(path, &config)?, &config)?;
            painted::write(&land.folder(), id, &sheet, &config)?
        }
    };
    match art {
        LandArt::Biome(name) => copy_record(&runner.root, land, &Island::named(name, &sources)?)?,
        LandArt::Atlas(path) => start_record(&runner.root, land, Some(path))?,
        _ => start_record(&runner.root, land, None)?,
    }
    land.export(runner, &config)?;
    Ok(template)
}

pub fn run(runner: &mut Runner, id: &str, extras: Extras) -> Result<Created, Error> {
    let (config, _) = runner.read_sources()?;
    let land = StagedLand::new(runner, id, false)?;
    let template = write_starter(&land.folder(), id, &config, extras)?;
    land.export(runner, &config)?;
    land.install(runner, template)
}

fn write_starter(
    folder: &Path,
    id: &str,
    config: &Config,
    extras: Extras,
) -> Result<Template, Error> {
    let bands = &config.bands;
    let ids = Ids(Uuid::new_v4());
    let mut art = driftlands_art::starter();
    tint_greenery(&mut art.atlas.rgba, id);
    let mut layers = scaffold::write_art(folder, ids, &art, config.tile_pixels, false)?;
    let mut objects = Vec::new();
    if extras == Extras::ChestAndSlimes {
        objects = scaffold::objects_of(&art);
        objects.extend(scaffold::yard::around(objects[0].cell));
    }
    let is_free = |cell: &Cell| objects.iter().all(|object| object.cell != *cell);
    art.spawns.retain(is_free);
    for (_, cells) in &mut art.candidates {
        cells.retain(is_free);
    }

    let cells_by_band: Vec<_> = (0..bands.len())
        .map(|index| band_candidates(&art, index, bands.len()))
        .collect();
    let mut template = template_for(id, config, &cells_by_band);
    let band_ids = bands.iter().map(|band| band.id.as_str());
    let candidates: Vec<_> = band_ids.zip(cells_by_band).collect();
    layers.extend(scaffold::marker_layers(
        &candidates,
        &art.spawns,
        &art.docks,
    ));
    let mut scene = scaffold::island_scene(ids, LAND_TAG, &layers);
    scaffold::add_objects(&mut scene.graph, &objects);
    if extras == Extras::ChestAndSlimes {
        template.enemies.count = 2;
        template.enemies.kinds.push(EnemyKind {
            kind: "slime".into(),
            weight: 1,
        });
    }
    scaffold::write_scene(&folder.join("land.rgs"), ids, scene)?;
    Ok(template)
}

/// The template of a new land, which has these `candidates` for each band.
fn template_for(id: &str, config: &Config, candidates: &[Vec<Cell>]) -> Template {
    let mut template = Template::new(id);
    for (band, cells) in config.bands.iter().zip(candidates) {
        let nodes = NODES_PER_BAND.min(cells.len() as u32);
        template.node_counts.insert(band.id.clone(), nodes);
        template
            .scatter_counts
            .insert(band.id.clone(), SCATTER_PER_BAND);
    }
    template
}

/// The candidate cells for band `index` of a project with `band_count` bands.
///
/// The art has cells for a fixed number of bands. In a project with more, the cells of the art's
/// last band are dealt in turn to that band and all later ones.
fn band_candidates(art: &driftlands_art::Island, index: usize, band_count: usize) -> Vec<Cell> {
    let last = art.candidates.len() - 1;
    let (_, art_cells) = &art.candidates[index.min(last)];
    let cells = art_cells.clone();
    if index < last {
        return cells;
    }
    let turn = index - last;
    let sharing_bands = band_count - last;
    cells
        .into_iter()
        .skip(turn)
        .step_by(sharing_bands)
        .collect()
}

/// Gives the green pixels a shade that follows from `id`, so that new lands can be told apart.
fn tint_greenery(rgba: &mut [u8], id: &str) {
    let hash = blake3::hash(id.as_bytes());
    // Each is from −30 to 30.
    let shifts = hash.as_bytes().map(|byte| (byte % 61) as i8 - 30);
    for [red, green, blue, _] in rgba.as_chunks_mut::<4>().0 {
        let is_green = *green > (*red).max(*blue).saturating_add(20);
        if is_green {
            *red = red.saturating_add_signed(shifts[0]);
            *green = green.saturating_add_signed(shifts[1] / 3);
            *blue = blue.saturating_add_signed(shifts[2]);
        }
    }
}
