//! `lands import`: a land from a Tiled map.

mod bake;
mod load;
mod pieces;
mod plan;
mod propose;
mod shapes;
mod walls;
mod write;

use crate::{
    Created, Error, Pipeline,
    commands::create::create_land,
    files,
    scaffold::{self, Ids},
};
use driftlands::{
    rules::defs::{self, Cells, Template, paths},
    tooling::{self, LAND_TAG},
};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{fs, panic, path::Path};

const RECORD: &str = "import.json";
/// What an import makes anew. Every other file of the land is kept.
const MADE: [&str; 5] = [
    "land.rgs",
    "tiles.tileset",
    "atlas.png",
    "cells.json",
    RECORD,
];
/// Nodes and scatter of each band on a land that is imported for the first time.
const COUNTS: (u32, u32) = (4, 6);

/// What blocks a walker, besides tiles with collision shapes and layers called `Walls` or `Collision`.
/// If both lists are empty, those of the land's last import apply. A blank name clears those.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Names of layers.
    pub wall_layers: Vec<String>,
    /// Each a class, a terrain, a boolean property, a tile id or a range such as `4-9`, after `TILESET:` for one tile set only.
    pub wall_tiles: Vec<String>,
}

impl ImportOptions {
    fn trimmed(&self) -> Self {
        let trim = |names: &[String]| {
            names
                .iter()
                .map(|name| name.trim().to_owned())
                .filter(|name| !name.is_empty())
                .collect()
        };
        Self {
            wall_layers: trim(&self.wall_layers),
            wall_tiles: trim(&self.wall_tiles),
        }
    }
}

/// `import.json`: what the next import of a land needs to know of this one.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    version: u32,
    /// The seed of the land's ids.
    ids: Uuid,
    options: ImportOptions,
}

fn too_many_tiles(count: impl std::fmt::Display) -> String {
    format!(
        "it needs {count} different tiles, past the limit of {} in one atlas. Use fewer, or put objects on the grid",
        write::SIDE * write::SIDE
    )
}

/// Does the work of [`Pipeline::import`].
pub(crate) fn import_map(
    pipeline: &mut Pipeline,
    map: &Path,
    id: &str,
    options: &ImportOptions,
) -> Result<Created, Error> {
    let (config, _) = pipeline.read_sources()?;
    let (root, folder) = (pipeline.root.clone(), paths::folder(id));
    let again = defs::id_problem(id).is_none() && root.join(&folder).join(RECORD).exists();
    let earlier: Option<Record> = again
        .then(|| tooling::read_definition(&root, &format!("{folder}/{RECORD}")))
        .transpose()?;
    let record = match earlier {
        Some(earlier) if *options == ImportOptions::default() => earlier,
        _ => Record {
            version: 1,
            ids: earlier.map_or_else(Uuid::new_v4, |earlier| earlier.ids),
            options: options.trimmed(),
        },
    };
    let cells = again
        .then(|| tooling::read_definition::<Cells>(&root, &paths::cells(id)).ok())
        .flatten();
    let template = again
        .then(|| tooling::read_definition::<Template>(&root, &paths::template(id)))
        .transpose()?;

    let refused = |cause| Error::Refused(format!("{} cannot be imported: {cause}.", map.display()));
    // The `tiled` crate trusts a layer to have as many tiles as it says.
    let baked = panic::catch_unwind(|| bake::bake(&load::map(map)?, &record.options));
    let baked = baked
        .unwrap_or_else(|_| {
            Err("it is damaged: a layer or a tile set is not of the size that it says".into())
        })
        .map_err(refused)?;
    let mut notes: Vec<_> = baked
        .dropped
        .iter()
        .map(|what| format!("Dropped {what}."))
        .collect();
    let plan = plan::plan(&baked, &config, cells.as_ref(), &mut notes).map_err(refused)?;
    let ids = Ids(record.ids);
    let mut art = write::art(baked, &plan, ids.of("tile set")).map_err(refused)?;
    let candidates: Vec<_> = config
        .bands
        .iter()
        .map(|band| band.id.as_str())
        .zip(plan.candidates.clone())
        .collect();
    art.layers.extend(scaffold::marker_layers(
        &candidates,
        &plan.spawns,
        &plan.docks,
    ));

    let mut template = template.unwrap_or_else(|| {
        let mut template = Template::new(id);
        template.node_counts = candidates
            .iter()
            .map(|(band, cells)| ((*band).to_owned(), COUNTS.0.min(cells.len() as u32)))
            .collect();
        template.scatter_counts = candidates
            .iter()
            .map(|(band, _)| ((*band).to_owned(), COUNTS.1))
            .collect();
        template
    });
    let room = |band: &str| {
        candidates
            .iter()
            .find(|(id, _)| *id == band)
            .map_or(u32::MAX, |(_, cells)| cells.len() as u32)
    };
    let counts = template
        .node_counts
        .iter_mut()
        .map(|(band, count)| (format!("`{band}` nodes"), room(band), count));
    for (what, room, count) in counts
        .chain([(
            "enemies".into(),
            plan.spawns.len() as u32,
            &mut template.enemies.count,
        )])
        .filter(|(_, room, count)| **count > *room)
    {
        notes.push(format!(
            "Lowered the {what} from {} to {room}, as there is room for no more.",
            std::mem::replace(count, room)
        ));
    }
    let created = create_land(pipeline, id, again, |draft| {
        scaffold::write_tile_set(draft, ids, &art.atlas, &art.solid, false)?;
        scaffold::write_prefab(&draft.join("land.rgs"), ids, LAND_TAG, &art.layers)?;
        files::write(&draft.join(RECORD), defs::to_json(&record).as_bytes())?;
        for file in files::walk(&root, &folder) {
            let name = &file[folder.len() + 1..];
            if !MADE.contains(&name.trim_end_matches(".meta")) {
                files::write(
                    &draft.join(name),
                    &fs::read(root.join(&file)).map_err(Error::file(&file))?,
                )?;
            }
        }
        Ok(template)
    });
    let created = created.map_err(|error| in_map(error, map, id))?;
    Ok(Created {
        notes: [notes, created.notes].concat(),
        ..created
    })
}

/// Points findings about the land `id`, which was not made after all, at the tiles of its `map`.
fn in_map(mut error: Error, map: &Path, id: &str) -> Error {
    if let Error::Findings(findings) = &mut error {
        for finding in findings
            .iter_mut()
            .filter(|finding| finding.template.as_deref() == Some(id))
        {
            finding.file = Some(map.display().to_string());
            let tile = finding.cell.take().map(plan::upright);
            finding.message.extend(
                tile.map(|tile| format!(" In Tiled, that is tile {}, {}.", tile.x, tile.y)),
            );
        }
    }
    error
}
