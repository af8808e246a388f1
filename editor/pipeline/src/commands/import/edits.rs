//! What a designer has added to an imported island in the editor, which the next import keeps.
//!
//! The saved prefab stays the base. The import's own nodes are updated in it, added to it or taken
//! out of it, and no other node is touched.

use crate::{
    Error, Island,
    commands::runner::Runner,
    files,
    formats::{catalog::Catalog, import_record::Record, visitor_tree::VisitorTree},
    scaffold::{self, Ids},
    worker::{
        inspect::{Survey, Task},
        queue::{self, Job},
    },
};
use driftlands::rules::defs::Config;
use driftlands_import::{KeptTile, picture_file};
use image::imageops;
use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

#[derive(Default)]
pub struct Edits {
    survey: Survey,
    /// `None` for an island that has no prefab yet.
    prefab: Option<VisitorTree>,
    pub tiles: Vec<KeptTile>,
}

impl Edits {
    /// Reads the prefab of `island`, which was imported with `record`.
    pub fn read(
        runner: &mut Runner,
        island: &Island,
        config: &Config,
        record: &Record,
    ) -> Result<Self, Error> {
        if !runner.root.join(island.prefab()).exists() {
            return Ok(Self::default());
        }
        let (catalog, _) = Catalog::scan(&runner.root);
        let job = Job {
            task: Task::Survey(record.ids),
            config,
            catalog: &catalog,
        };
        let inspection = queue::inspect_one(runner.workers(), &job, island)?;
        let prefab = VisitorTree::from_saved_text(&inspection.output);
        let (Some(survey), Some(prefab)) = (inspection.survey, prefab) else {
            let cause = inspection
                .findings
                .first()
                .map(|finding| finding.message.as_str());
            return Err(Error::Refused(format!(
                "{} cannot be read, so an import would lose what was added in the editor. Mend it, or delete it to start anew. {}",
                island.prefab(),
                cause.unwrap_or_default()
            )));
        };
        let atlas = runner.root.join(island.folder()).join("atlas.png");
        Ok(Self {
            tiles: kept_tiles(&survey, &atlas)?,
            prefab: Some(prefab),
            survey,
        })
    }

    /// The ids of the objects that were added in the editor.
    pub fn own_object_ids(&self, last: &Record) -> Vec<String> {
        let imported: HashSet<&String> = last.objects.values().collect();
        let ids = self.survey.objects.keys();
        ids.filter(|id| !imported.contains(id)).cloned().collect()
    }

    /// Whether a layer of the designer's has the name `name`, or was imported under it and renamed.
    pub fn has_own_layer(&self, name: &str, ids: Ids) -> bool {
        let mut layers = self.survey.own_layers.iter();
        layers.any(|(own, data_id)| {
            own == name || *data_id == Some(scaffold::tile_data_id(ids, name))
        })
    }

    /// The text of the prefab: `fresh`, or the saved one with the nodes of `fresh`.
    ///
    /// The nodes of `fresh` after its root are `layers` and then `objects`. `last` is the record of
    /// the last import.
    pub fn merge(
        &self,
        fresh: String,
        layers: &[&str],
        objects: &[&str],
        last: &Record,
    ) -> Option<String> {
        let Some(mut prefab) = self.prefab.clone() else {
            return Some(fresh);
        };
        let mut old_layers = self.survey.imported_layers.clone();
        let mut old_objects = HashMap::new();
        for id in last.objects.values() {
            if let Some(&node) = self.survey.objects.get(id) {
                old_objects.insert(id.as_str(), node);
            }
        }
        let mut places = Vec::new();
        places.extend(layers.iter().map(|&name| old_layers.remove(name)));
        places.extend(objects.iter().map(|id| old_objects.remove(id)));
        let mut stale = Vec::from_iter(old_layers.into_values().chain(old_objects.into_values()));
        stale.sort_unstable();

        prefab.graft(
            VisitorTree::from_saved_text(fresh.as_bytes())?,
            &places,
            &stale,
        )?;
        Some(prefab.to_saved_text())
    }

    /// Copies the other files that the designer's nodes use from `root` to `staging`, so that the
    /// prefab loads there.
    pub fn copy_used_files(&self, root: &Path, staging: &Path) -> Result<(), Error> {
        for used in &self.survey.files {
            if staging.join(used).exists() {
                continue;
            }
            for suffix in ["", ".meta", ".options"] {
                let file = format!("{used}{suffix}");
                if root.join(&file).exists() {
                    let bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
                    files::write(&staging.join(&file), &bytes)?;
                }
            }
        }
        Ok(())
    }
}

fn kept_tiles(survey: &Survey, atlas: &Path) -> Result<Vec<KeptTile>, Error> {
    if survey.tiles.is_empty() {
        return Ok(Vec::new());
    }
    let picture = picture_file::read(atlas, crate::art::ATLAS_LIMIT)
        .map_err(|problem| Error::Refused(format!("{}: {problem}", atlas.display())))?;
    let mut tiles = Vec::new();
    for tile in &survey.tiles {
        let side = survey.tile_pixels;
        let [left, top] = tile.place.map(|tiles| tiles.saturating_mul(side));
        tiles.push(KeptTile {
            place: tile.place,
            picture: imageops::crop_imm(&picture, left, top, side, side).to_image(),
            is_solid: tile.is_solid,
            standing_row: tile.standing_row,
            frames: tile.frames.clone(),
            frame_rate: tile.frame_rate,
        });
    }
    Ok(tiles)
}
