//! `lands import`: makes a land from a Tiled map.
//!
//! An import runs four steps, and writes nothing until all have passed:
//!
//! 1. [`load`] parses the map.
//! 2. [`bake`] cuts all that it draws into pieces of one tile, and finds its walls and markers.
//! 3. [`plan`] chooses the walkable ground, the docks and the markers.
//! 4. [`art`] lays the pieces out as an atlas and tile map layers.
//!
//! A step fails with a clause, such as "its tiles have no size", that completes the sentence
//! "MAP cannot be imported: ".

mod art;
mod bake;
mod geometry;
mod load;
mod markers;
mod options;
mod pictures;
mod pieces;
mod plan;
mod shapes;
mod walls;
mod xml;

pub use options::ImportOptions;

use crate::{
    Created, Error, LandStatus, Pipeline,
    cancel::CancelFlag,
    commands::create::StagedLand,
    files,
    scaffold::{self, Ids},
};
use driftlands::{
    rules::defs::{self, Cells, Config, Template, paths},
    tooling::{self, LAND_TAG},
};
use options::{RECORD_FILE, Record};
use plan::Plan;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The atlas's import options. A designer may have changed them, so an update keeps them.
const ATLAS_OPTIONS_FILE: &str = "atlas.png.options";
/// Nodes of each band on a land that is imported for the first time.
const DEFAULT_NODE_COUNT: u32 = 4;
/// Scatter of each band on a land that is imported for the first time.
const DEFAULT_SCATTER_COUNT: u32 = 6;

/// What an earlier import left in the land's folder.
struct PreviousImport {
    record: Record,
    template: Template,
    /// `None` if `cells.json` cannot be read. The markers are then proposed again.
    cells: Option<Cells>,
}

impl PreviousImport {
    /// `None` if there is no land `id`, or it was not made by an import.
    fn read(root: &Path, id: &str) -> Result<Option<Self>, Error> {
        let record_file = format!("{}/{RECORD_FILE}", paths::folder(id));
        if defs::id_problem(id).is_some() || !root.join(&record_file).exists() {
            return Ok(None);
        }
        Ok(Some(Self {
            record: tooling::read_definition(root, &record_file)?,
            template: tooling::read_definition(root, &paths::template(id))?,
            cells: tooling::read_definition(root, &paths::cells(id)).ok(),
        }))
    }
}

/// Does the work of [`Pipeline::import`].
pub(crate) fn import_map(
    pipeline: &mut Pipeline,
    map: &Path,
    id: &str,
    options: &ImportOptions,
    status: LandStatus,
) -> Result<Created, Error> {
    let (config, _) = pipeline.read_sources()?;
    let previous = PreviousImport::read(&pipeline.root, id)?;
    let land = StagedLand::new(pipeline, id, previous.is_some())?;
    let import = Import {
        map: map.to_owned(),
        id: id.to_owned(),
        record: Record::new(options, previous.as_ref().map(|previous| &previous.record)),
        config: config.clone(),
        previous,
        land: land.clone(),
    };
    let (template, mut notes) = pipeline.run_cancellable(id, |cancel| convert(import, cancel))?;
    keep_atlas_options(&pipeline.root.join(paths::folder(id)), &land.folder())?;
    land.export(pipeline, &config)
        .map_err(|error| point_findings_at_map(error, map, id))?;

    let mut created = land.with_status(status).install(pipeline, template)?;
    notes.append(&mut created.notes);
    created.notes = notes;
    Ok(created)
}

/// All that [`convert`] needs, owned, because it runs on another thread.
struct Import {
    map: PathBuf,
    id: String,
    record: Record,
    config: Config,
    previous: Option<PreviousImport>,
    land: StagedLand,
}

/// Runs the four steps and fills the staged land. Returns its settings, and the notes for the user.
fn convert(import: Import, cancel: &CancelFlag) -> Result<(Template, Vec<String>), Error> {
    let Import {
        map,
        id,
        record,
        config,
        previous,
        land,
    } = import;
    let previous_cells = previous
        .as_ref()
        .and_then(|previous| previous.cells.as_ref());
    let ids = Ids(record.ids);
    let refused = |cause| Error::Refused(format!("{} cannot be imported: {cause}.", map.display()));

    let tiled_map = load::map(&map).map_err(refused)?;
    cancel.check()?;
    let baked = bake::bake(&tiled_map, &record.options, config.tile_pixels).map_err(refused)?;
    cancel.check()?;
    let mut notes = Vec::new();
    for feature in &baked.dropped {
        notes.push(format!("Dropped {feature}."));
    }
    let plan = plan::plan(&baked, &config, previous_cells, &mut notes).map_err(refused)?;
    cancel.check()?;
    let mut art = art::build(baked, &plan, ids.of("tile set")).map_err(refused)?;
    art.layers.extend(marker_layers(&plan));

    let mut template = match previous {
        Some(previous) => previous.template,
        None => default_template(&id, &plan),
    };
    lower_counts_to_fit(&mut template, &plan, &mut notes);

    cancel.check()?;
    let folder = land.folder();
    let sheet = scaffold::TileSheet {
        atlas: &art.atlas,
        tile_pixels: config.tile_pixels,
        solid: &art.solid,
        standing: &[],
        compressed: false,
    };
    sheet.write(&folder, ids)?;
    cancel.check()?;
    scaffold::write_prefab(&folder.join("land.rgs"), ids, LAND_TAG, &art.layers)?;
    files::write_definition(&folder.join(RECORD_FILE), &record)?;
    Ok((template, notes))
}

fn marker_layers(plan: &Plan) -> Vec<scaffold::LayerPlan> {
    let mut candidates = Vec::new();
    for band in &plan.markers.bands {
        candidates.push((band.id.as_str(), band.candidates.clone()));
    }
    scaffold::marker_layers(&candidates, &plan.markers.spawns, &plan.docks)
}

/// The settings of a land that is imported for the first time.
fn default_template(id: &str, plan: &Plan) -> Template {
    let mut template = Template::new(id);
    for band in &plan.markers.bands {
        let nodes = DEFAULT_NODE_COUNT.min(band.candidates.len() as u32);
        template.node_counts.insert(band.id.clone(), nodes);
        template
            .scatter_counts
            .insert(band.id.clone(), DEFAULT_SCATTER_COUNT);
    }
    template
}

/// Lowers the counts of nodes and enemies to the number of markers that the land has for them.
fn lower_counts_to_fit(template: &mut Template, plan: &Plan, notes: &mut Vec<String>) {
    let mut lower = |what: &str, count: &mut u32, room: usize| {
        let room = room as u32;
        if *count > room {
            notes.push(format!(
                "Lowered the {what} from {count} to {room}, as there is room for no more."
            ));
            *count = room;
        }
    };
    for (id, count) in &mut template.node_counts {
        if let Some(band) = plan.markers.bands.iter().find(|band| band.id == *id) {
            lower(&format!("`{id}` nodes"), count, band.candidates.len());
        }
    }
    lower(
        "enemies",
        &mut template.enemies.count,
        plan.markers.spawns.len(),
    );
}

/// Copies the atlas's options from the land's `folder`, if it has any, into the folder `staged`.
fn keep_atlas_options(folder: &Path, staged: &Path) -> Result<(), Error> {
    let path = folder.join(ATLAS_OPTIONS_FILE);
    match fs::read(&path) {
        Ok(bytes) => files::write(&staged.join(ATLAS_OPTIONS_FILE), &bytes),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(Error::File { path, cause }),
    }
}

/// Points findings about the land `id`, which was not made after all, at the tiles of its `map`.
fn point_findings_at_map(mut error: Error, map: &Path, id: &str) -> Error {
    let Error::Findings(findings) = &mut error else {
        return error;
    };
    for finding in findings {
        if finding.template.as_deref() != Some(id) {
            continue;
        }
        finding.file = Some(map.display().to_string());
        if let Some(cell) = finding.cell.take() {
            let tile = geometry::flip_y(cell);
            finding.message += &format!(" In Tiled, that is tile {}, {}.", tile.x, tile.y);
        }
    }
    error
}
