//! `lands import`: makes a land, or home, from a map of Tiled or LDtk.
//!
//! [`convert`] runs these steps, and nothing is written until all have passed:
//!
//! 1. [`read`] parses the editor's files into one [`map`] model.
//! 2. [`roles`] decides what each layer is for, by the flags and the usual [`conventions`].
//! 3. [`bake`] cuts all that is drawn into pieces of one tile, and finds the walls and objects.
//! 4. [`plan`] chooses the walkable ground, the docks and the markers.
//! 5. [`art`] lays the pieces out as an atlas and tile map layers.
//!
//! A step fails with a clause, such as "its tiles have no size", that completes the sentence
//! "MAP cannot be imported: ".

mod art;
mod atlas;
mod bake;
mod context;
mod conventions;
mod convert;
mod edits;
mod geometry;
mod ground;
mod home;
mod map;
mod markers;
mod notes;
mod objects;
mod options;
mod pictures;
mod pieces;
mod plan;
mod preview;
mod read;
mod record;
mod roles;
mod sampler;
mod shapes;
mod template;
mod walls;

pub use options::ImportOptions;
pub use preview::ImportPreview;
pub use record::{ImportSource, RECORD_FILE, stale_findings};

use crate::{
    Created, Error, Island, LandStatus, Pipeline,
    commands::create::StagedLand,
    files,
    scaffold::{self, Ids, LayerPlan},
};
use context::Context;
use convert::Converted;
use driftlands::{
    rules::defs::{Template, paths},
    tooling::{self, LAND_TAG},
};
use edits::Edits;
use std::{fs, io, path::Path};

/// The atlas's import options. A designer may have changed them, so an update keeps them.
const ATLAS_OPTIONS_FILE: &str = "atlas.png.options";

/// Does the work of [`Pipeline::import`] and [`Pipeline::import_home`].
pub(crate) fn import_map(
    pipeline: &mut Pipeline,
    map: &Path,
    island: &Island,
    options: &ImportOptions,
    status: LandStatus,
) -> Result<Created, Error> {
    let mut context = Context::read(pipeline, map, island, options)?;
    let config = context.config.clone();
    let is_update = context.is_update;
    let staged = match island {
        Island::Home => StagedLand::home(pipeline)?,
        Island::Land(id) => StagedLand::new(pipeline, id, is_update)?,
    };
    if is_update {
        context.edits = Edits::read(pipeline, island, &config, &context.record)?;
    }

    let for_thread = staged.clone();
    let Converted {
        plan,
        editor,
        mut notes,
        ..
    } = pipeline.run_cancellable(staged.id(), move |cancel| {
        let converted = convert::convert(&context, cancel)?;
        cancel.check()?;
        write_island(&converted, &context, &for_thread)?;
        Ok(converted)
    })?;
    if is_update {
        keep_atlas_options(&pipeline.root.join(island.folder()), &staged.folder())?;
    }
    staged
        .export(pipeline, &config)
        .map_err(|error| point_findings_at_map(error, map, editor))?;

    let mut created = match &plan.markers {
        None => home::install(pipeline, &staged, plan.sockets, is_update)?,
        Some(markers) => {
            let mut template: Template = if is_update {
                tooling::read_definition(&pipeline.root, &paths::template(staged.id()))?
            } else {
                template::first(staged.id(), markers)
            };
            template::lower_counts_to_fit(&mut template, markers, &mut notes);
            staged.with_status(status).install(pipeline, template)?
        }
    };
    for line in created.notes {
        notes.add(line);
    }
    created.notes = notes.into_lines();
    Ok(created)
}

/// Does the work of [`Pipeline::preview_import`].
pub(crate) fn preview(
    pipeline: &mut Pipeline,
    map: &Path,
    island: &Island,
    options: &ImportOptions,
) -> Result<ImportPreview, Error> {
    let context = Context::read(pipeline, map, island, options)?;
    pipeline.run_cancellable(&island.to_string(), move |cancel| {
        let converted = convert::convert(&context, cancel)?;
        preview::draw(converted).map_err(|cause| context.refusal(&cause))
    })
}

/// Writes the atlas, the prefab and the record into `staged`.
fn write_island(
    converted: &Converted,
    context: &Context,
    staged: &StagedLand,
) -> Result<(), Error> {
    let ids = Ids(context.record.ids);
    converted.art.atlas.sheet().write(&staged.folder(), ids)?;

    let layers = all_layers(converted);
    let objects = &converted.plan.objects;
    let tag = match context.island {
        Island::Home => "home",
        Island::Land(_) => LAND_TAG,
    };
    let mut scene = scaffold::island_scene(ids, tag, &layers);
    scaffold::add_objects_with_ids(&mut scene.graph, &objects.list);
    let layer_names = Vec::from_iter(layers.iter().map(|layer| layer.name.as_str()));
    let object_ids = Vec::from_iter(objects.list.iter().map(|object| object.id.as_str()));
    let fresh = scaffold::scene_text(ids, scene);
    let prefab = context.island.prefab();
    let Some(text) = context
        .edits
        .merge(fresh, &layer_names, &object_ids, &context.record)
    else {
        return Err(context.refusal(&format!("{prefab} is not laid out as Fyrox saves a scene")));
    };
    scaffold::write_resource(
        &staged.root().join(prefab),
        ids.of("prefab"),
        text.as_bytes(),
    )?;
    context
        .edits
        .copy_used_files(&context.root, staged.root())?;

    let mut record = context.record.clone();
    record.set_objects(&objects.ids);
    record.set_sources(&context.root, &context.map, &converted.files);
    files::write_definition(&staged.folder().join(RECORD_FILE), &record)
}

/// The drawn layers, and then the marker layers.
fn all_layers(converted: &Converted) -> Vec<LayerPlan> {
    let mut layers = converted.art.layers.clone();
    if let Some(markers) = &converted.plan.markers {
        let mut candidates = Vec::new();
        for band in &markers.bands {
            candidates.push((band.id.as_str(), band.candidates.clone()));
        }
        layers.extend(scaffold::marker_layers(
            &candidates,
            &markers.spawns,
            &converted.plan.docks,
        ));
    }
    layers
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

/// Points findings about the island, which was not made after all, at the tiles of its `map`.
fn point_findings_at_map(mut error: Error, map: &Path, editor: &str) -> Error {
    let Error::Findings(findings) = &mut error else {
        return error;
    };
    for finding in findings {
        finding.file = Some(map.display().to_string());
        if let Some(cell) = finding.cell.take() {
            let tile = geometry::flip_y(cell);
            finding.message += &format!(" In {editor}, that is tile {}, {}.", tile.x, tile.y);
        }
    }
    error
}
