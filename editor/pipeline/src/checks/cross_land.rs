//! The rules that compare one island with another: no two may share a resource id or an atlas.

use crate::{
    Island,
    formats::{
        catalog::copied_folder_error,
        report::{self, Atlas, Measurement, Report},
    },
};
use driftlands::rules::Finding;
use fyrox::core::uuid::Uuid;
use std::{collections::HashMap, path::Path};

pub fn findings(root: &Path, report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut first_users = FirstUsers::default();
    for (island, measurement) in report.islands() {
        findings.extend(first_users.check_ids(&island, measurement));
        for atlas in &measurement.atlases {
            if let Some(finding) = first_users.check_atlas(&island, measurement, atlas) {
                // A land that is painted with a biome's terrains is meant to look like that biome.
                let terrains = root
                    .join(island.folder())
                    .join(driftlands_terrain::FILE_NAME);
                if finding.is_error() || !terrains.exists() {
                    findings.push(island.label(finding.file(&atlas.file)));
                }
            }
        }
    }
    findings
}

/// The first island that was seen to use each id and atlas.
#[derive(Default)]
struct FirstUsers {
    by_id: HashMap<Uuid, Island>,
    by_atlas_file: HashMap<String, Island>,
    by_atlas_hash: HashMap<String, AtlasUser>,
}

#[derive(Clone)]
struct AtlasUser {
    island: Island,
    file: String,
}

impl FirstUsers {
    /// Records the ids of the resources embedded in `island`. If an earlier island has any of them,
    /// it returns a finding for each of the two.
    fn check_ids(&mut self, island: &Island, measurement: &Measurement) -> Vec<Finding> {
        let mut shared = Vec::new();
        for (id, part) in &measurement.embedded {
            if let Some(other) = self.by_id.get(id) {
                shared.push((part, other.clone()));
            } else {
                self.by_id.insert(*id, island.clone());
            }
        }
        let Some((part, other)) = shared.first() else {
            return Vec::new();
        };
        let more = match shared.len() - 1 {
            0 => String::new(),
            count => format!(", and so do {count} more of its parts"),
        };
        let finding_for = |island: &Island, other: &Island| {
            let problem = format!(
                "`{island}` shares the id of {part} with `{other}`{more}, so whichever loads second shows the other's."
            );
            let mut finding = copied_folder_error("prefab.shared", &problem);
            if let Some(layer) = report::layer_of_part(part) {
                finding = finding.layer(layer);
            }
            island.label(finding)
        };
        vec![finding_for(island, other), finding_for(other, island)]
    }

    /// Records `atlas`. It returns a finding if an earlier island uses the same file, or a copy of it.
    fn check_atlas(
        &mut self,
        island: &Island,
        measurement: &Measurement,
        atlas: &Atlas,
    ) -> Option<Finding> {
        let mut same_bytes = None;
        if let Some(hash) = measurement.sources.get(&atlas.file) {
            let user = AtlasUser {
                island: island.clone(),
                file: atlas.file.clone(),
            };
            same_bytes = Some(
                self.by_atlas_hash
                    .entry(hash.clone())
                    .or_insert(user)
                    .clone(),
            );
        }

        if let Some(other) = self.by_atlas_file.get(&atlas.file) {
            let message = format!(
                "`{island}` and `{other}` both use {}, so neither can unload it. Give each an atlas and a tile set of its own.",
                atlas.file
            );
            return Some(Finding::error("atlas.duplicate", message));
        }
        self.by_atlas_file
            .insert(atlas.file.clone(), island.clone());

        let first = same_bytes?;
        if *island == Island::Home || first.island == *island {
            return None;
        }
        let message = format!(
            "The atlas of `{island}` has the same bytes as {} of `{}`, so both are paid for. Repaint one, if that was not meant.",
            first.file, first.island
        );
        Some(Finding::warning("atlas.duplicate", message))
    }
}
