//! `lands import`: makes a land, or home, from a map of Tiled or LDtk.
//!
//! `driftlands_import` makes the island. This writes it as Fyrox's files, and puts those in the project.

mod context;
mod edits;
mod home;
mod kinds;
mod old_copy;
mod preview;

pub use preview::ImportPreview;

use crate::{
    Created, Error, Island, LandStatus,
    commands::{create::StagedLand, runner::Runner},
    files,
    formats::import_record::{Likeness, RECORD_FILE},
    scaffold::{self, Ids, LayerPlan, TileSheet},
};
use context::Context;
use driftlands::rules::defs::{Template, paths};
use driftlands_import::{ImportOptions, ImportedIsland, flip_y, template};
use driftlands_project as project;
use driftlands_project::layers::LAND_TAG;
use edits::Edits;
use std::{fs, io, path::Path};

/// The atlas's import options. A designer may have changed them, so an update keeps them.
const ATLAS_OPTIONS_FILE: &str = "atlas.png.options";

/// Does the work of [`Pipeline::import`](crate::Pipeline::import) and [`Pipeline::import_home`](crate::Pipeline::import_home).
pub(crate) fn import_map(
    runner: &mut Runner,
    map: &Path,
    island: &Island,
    options: &ImportOptions,
    status: LandStatus,
) -> Result<Created, Error> {
    let mut context = Context::read(runner, map, island, options)?;
    let config = context.config.clone();
    let is_update = context.is_update;
    let needs_copy = context.likeness != Likeness::Same || (*island == Island::Home && !is_update);
    let staged = match island {
        Island::Home => StagedLand::home(runner)?,
        Island::Land(id) => StagedLand::new(runner, id, is_update)?,
    };
    if is_update {
        context.edits = Edits::read(runner, island, &config, &context.record)?;
    }

    let for_thread = staged.clone();
    let (imported, template, mut first) =
        runner
            .progress
            .run_cancellable(staged.id(), move |cancel| {
                let mut imported = context.convert(cancel)?;
                context.check_new_kinds(&imported)?;
                let declarations = kinds::prepare(&mut context, &mut imported)?;
                cancel.check()?;
                let template = land_template(&mut imported, &mut context, for_thread.id())?;
                write_island(&imported, &context, &for_thread)?;
                Ok((imported, template, declarations))
            })?;
    let ImportedIsland {
        sockets,
        editor,
        mut notes,
        ..
    } = imported;
    if is_update {
        keep_atlas_options(&runner.root.join(island.folder()), &staged.folder())?;
    }
    staged
        .export(runner, &config)
        .map_err(|error| point_findings_at_map(error, map, editor))?;

    if needs_copy {
        notes.add(old_copy::keep(&runner.root, island, &mut first)?);
    }
    let mut created = match template {
        None => home::install(runner, &staged, sockets, is_update, first)?,
        Some(template) => staged
            .with_status(status)
            .after(first)
            .install(runner, template)?,
    };
    for line in created.notes {
        notes.add(line);
    }
    created.notes = notes.into_lines();
    Ok(created)
}

/// Does the work of [`Pipeline::preview_import`](crate::Pipeline::preview_import).
pub(crate) fn preview(
    runner: &mut Runner,
    map: &Path,
    island: &Island,
    options: &ImportOptions,
) -> Result<ImportPreview, Error> {
    let context = Context::read(runner, map, island, options)?;
    runner
        .progress
        .run_cancellable(&island.to_string(), move |cancel| {
            let imported = context.convert(cancel)?;
            preview::draw(imported).map_err(|cause| context.refusal(&cause))
        })
}

/// The settings of the land `id`, or `None` for home. The record learns which properties are the map's.
fn land_template(
    imported: &mut ImportedIsland,
    context: &mut Context,
    id: &str,
) -> Result<Option<Template>, Error> {
    let Some(markers) = &imported.markers else {
        return Ok(None);
    };
    let mut template: Template = if context.is_update {
        project::read_definition(&context.root, &paths::template(id))?
    } else {
        template::first(id, markers)
    };
    let notes = &mut imported.notes;
    template::lower_counts_to_fit(&mut template, markers, notes);
    let names = &mut context.record.properties;
    *names = template::replace_properties(&mut template, &imported.properties, names, notes);
    Ok(Some(template))
}

/// Writes the atlas, the prefab and the record into `staged`.
fn write_island(
    imported: &ImportedIsland,
    context: &Context,
    staged: &StagedLand,
) -> Result<(), Error> {
    let ids = Ids(context.record.ids);
    let atlas = &imported.atlas;
    let sheet = TileSheet {
        solid: &atlas.solid,
        standing: &atlas.standing,
        animations: &atlas.animations,
        in_use: &atlas.used,
        ..TileSheet::new(&atlas.picture, atlas.side)
    };
    sheet.write(&staged.folder(), ids)?;

    let layers = all_layers(imported, ids);
    let objects = &imported.objects;
    let tag = match context.island {
        Island::Home => "home",
        Island::Land(_) => LAND_TAG,
    };
    let mut scene = scaffold::island_scene(ids, tag, &layers);
    scaffold::add_objects_with_ids(&mut scene.graph, objects);
    let layer_names = Vec::from_iter(layers.iter().map(|layer| layer.name.as_str()));
    let object_ids = Vec::from_iter(objects.iter().map(|object| object.id.as_str()));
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
    record.set_objects(&imported.object_ids);
    record.kinds.clone_from(&imported.kinds.by_name);
    record.kept_kinds.clone_from(&imported.kinds.kept);
    record.set_sources(&context.root, &context.map, &imported.files);
    files::write_definition(&staged.folder().join(RECORD_FILE), &record)
}

/// The drawn layers, and then the marker layers.
fn all_layers(imported: &ImportedIsland, ids: Ids) -> Vec<LayerPlan> {
    let mut layers = Vec::new();
    for layer in &imported.layers {
        layers.push(LayerPlan {
            name: layer.name.clone(),
            z: layer.z,
            tiles: layer.tiles.clone(),
            columns: imported.atlas.columns,
            tile_set: ids.of("tile set"),
        });
    }
    if let Some(markers) = &imported.markers {
        let mut candidates = Vec::new();
        for band in &markers.bands {
            candidates.push((band.id.as_str(), band.candidates.clone()));
        }
        layers.extend(scaffold::marker_layers(
            &candidates,
            &markers.spawns,
            &imported.docks,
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
            let tile = flip_y(cell);
            finding.message += &format!(" In {editor}, that is tile {}, {}.", tile.x, tile.y);
        }
    }
    error
}
