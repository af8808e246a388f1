//! `lands new`: a small land made from the starter art.

use crate::{
    Created, Error, Pipeline,
    commands::create::StagedLand,
    scaffold::{self, Ids},
};
use driftlands::{
    rules::{
        Cell,
        defs::{Config, EnemyKind, Template},
    },
    tooling::LAND_TAG,
};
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

pub fn run(pipeline: &mut Pipeline, id: &str, extras: Extras) -> Result<Created, Error> {
    let (config, _) = pipeline.read_sources()?;
    let land = StagedLand::new(pipeline, id, false)?;
    let template = write_starter(&land.folder(), id, &config, extras)?;
    land.export(pipeline, &config)?;
    land.install(pipeline, template)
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

    let mut template = Template::new(id);
    let mut candidates = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let cells = band_candidates(&art, index, bands.len());
        let nodes = NODES_PER_BAND.min(cells.len() as u32);
        template.node_counts.insert(band.id.clone(), nodes);
        template
            .scatter_counts
            .insert(band.id.clone(), SCATTER_PER_BAND);
        candidates.push((band.id.as_str(), cells));
    }
    let spawns = to_cells(&art.spawns);
    let docks = to_cells(&art.docks);
    layers.extend(scaffold::marker_layers(&candidates, &spawns, &docks));
    let mut scene = scaffold::island_scene(ids, LAND_TAG, &layers);
    if extras == Extras::ChestAndSlimes {
        scaffold::add_objects(&mut scene.graph, &scaffold::objects_of(&art));
        template.enemies.count = 2;
        template.enemies.kinds.push(EnemyKind {
            kind: "slime".into(),
            weight: 1,
        });
    }
    scaffold::write_scene(&folder.join("land.rgs"), ids, scene)?;
    Ok(template)
}

/// The candidate cells for band `index` of a project with `band_count` bands.
///
/// The art has cells for a fixed number of bands. In a project with more, the cells of the art's
/// last band are dealt in turn to that band and all later ones.
fn band_candidates(art: &driftlands_art::Island, index: usize, band_count: usize) -> Vec<Cell> {
    let last = art.candidates.len() - 1;
    let (_, art_cells) = &art.candidates[index.min(last)];
    let cells = to_cells(art_cells);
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

fn to_cells(cells: &[driftlands_art::Cell]) -> Vec<Cell> {
    cells.iter().map(|&(x, y)| Cell::new(x, y)).collect()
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
