//! `lands import`: its flags, and what it prints.

use super::{args::Import, printer::Printer, status};
use crate::{Error, ImportOptions, ImportSource, Island, Pipeline};
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, flags: &Import) -> Result<()> {
    let island = if flags.home {
        Island::Home
    } else {
        Island::Land(flags.id.as_deref().unwrap_or_default().into())
    };
    let map = match &flags.map {
        Some(map) => map.clone(),
        None => last_map(pipeline, &island)?,
    };
    let mut options = ImportOptions::default();
    options.wall_layers = flags.wall_layer.clone();
    options.wall_tiles = flags.wall_tiles.clone();
    options.open_tiles = flags.open_tiles.clone();
    options.layers = flags.layer.clone();
    options.ground_at = flags.ground_at.clone();
    options.level = flags.level.clone();

    if let Some(file) = &flags.preview {
        let preview = pipeline.preview_import(&map, &island, &options)?;
        preview.write(file)?;
        let done = format!(
            "Drew {}: walls are red, what is cut off is dark, docks are cyan, and objects have frames.",
            file.display()
        );
        return print(
            printer,
            "preview",
            &file.to_string_lossy(),
            &preview.notes,
            &done,
        );
    }
    let Island::Land(id) = &island else {
        let created = pipeline.import_home(&map, &options)?;
        let prefab = island.prefab();
        return print(
            printer,
            "prefab",
            &prefab,
            &created.notes,
            &format!("Made {prefab}."),
        );
    };
    let created = pipeline.import(&map, id, &options, status(flags.draft))?;
    Ok(printer.created("Made", id, &created)?)
}

fn last_map(pipeline: &Pipeline, island: &Island) -> Result<PathBuf, Error> {
    match ImportSource::of(pipeline.root(), island) {
        Some(source) => Ok(source.map().to_owned()),
        None => Err(Error::Refused(format!(
            "No map is remembered in {}. Name one: `lands import MAP …`.",
            island.folder()
        ))),
    }
}

/// In JSON, `file` is under `key`. In text, `done` ends the notes.
fn print(printer: &mut Printer, key: &str, file: &str, notes: &[String], done: &str) -> Result<()> {
    if printer.json {
        return Ok(printer.line(json!({ key: file, "notes": notes }))?);
    }
    for note in notes {
        printer.line(note)?;
    }
    Ok(printer.line(done)?)
}
