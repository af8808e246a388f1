//! All that the pipeline does to one island with the engine. It runs in a worker process.
//!
//! [`run`] loads the island's prefab, derives its cells, and then does the [`Task`] that was asked.

mod build;
mod contents;
mod encode;
mod headless;
mod kinds;
mod measure;
mod paint;
mod stand_ins;
mod survey;

pub use survey::Survey;

use crate::{
    Island,
    checks::{cells::derive_cells, conflicts, layer_names, layers},
    formats::report::Measurement,
    scaffold::Ids,
};
use contents::Contents;
use driftlands::loader::{self, Loaded};
use driftlands::prefab::Layer;
use driftlands::rules::{
    Finding,
    defs::{Band, Cells},
};
use driftlands_project as project;
use fyrox::core::uuid::Uuid;
use headless::HeadlessEngine;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

/// What to do with an island once it has loaded.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Only derive its cells.
    Export,
    /// Check it, pack it and measure it.
    Build,
    /// Draw it, with at most this many pixels a side.
    Picture(u32),
    /// Find what was added to it since an import whose ids had this seed.
    Survey(Uuid),
}

/// What a worker is asked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// The project's folder.
    pub root: PathBuf,
    pub island: Island,
    pub task: Task,
    /// The config's bands, each of which may have a layer of candidates.
    pub bands: Vec<Band>,
    /// The config's `tilePixels`.
    pub tile_pixels: u32,
    /// The file of each resource id, from the project's folder.
    pub files: BTreeMap<Uuid, String>,
}

/// What a worker answers.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    pub findings: Vec<Finding>,
    /// The cells that the prefab exports, if it can and they differ from its `cells.json`.
    pub cells: Option<Cells>,
    /// Only from [`Task::Build`], and only if the island's files load.
    pub measure: Option<Measurement>,
    /// Only from [`Task::Survey`], and only if the island's files load.
    pub survey: Option<Survey>,
    /// The pack, the picture as a PNG, or the surveyed prefab as text.
    #[serde(skip)]
    pub output: Vec<u8>,
}

/// Answers `request`.
///
/// `on_read` is called with each file's path before Fyrox sees that file, and with "" when all are
/// read. If Fyrox crashes, the last path names the file that is damaged.
pub fn run(request: &Request, on_read: &dyn Fn(&str)) -> Inspection {
    let island = &request.island;
    let mut load_findings = Vec::new();
    let prefab = island.prefab();
    let mut contents = Contents::read(
        request,
        std::slice::from_ref(&prefab),
        on_read,
        &mut load_findings,
    );
    contents.add_hash(&request.root, island.cells());
    let engine = contents.engine(&request.root);
    let _loaded_files = contents.load_each(&engine, on_read, &mut load_findings);
    let loaded = contents.load_prefab(&engine, &prefab, &mut load_findings);
    // A prefab whose nodes link to nothing loads well, and crashes only when it is walked.
    let layers = loaded.layers();
    on_read("");

    let mut inspection = if load_findings.is_empty() {
        do_task(request, &engine, &mut contents, &loaded, &layers)
    } else {
        load_findings.extend(findings_without_tiles(request, &layers));
        let conflicts = conflicts::in_folder(&request.root, &island.folder());
        conflicts::put_in_place(conflicts, &mut load_findings);
        Inspection {
            findings: load_findings,
            ..Inspection::default()
        }
    };
    inspection.findings = inspection
        .findings
        .into_iter()
        .map(|finding| island.label(finding))
        .collect();
    // The kinds are loaded with home, and stay as long.
    if *island == Island::Home && matches!(request.task, Task::Build) {
        kinds::inspect(request, on_read, &mut inspection);
    }
    inspection
}

/// The finding for a `cells.json` that differs from what the island's prefab exports.
pub fn stale(island: &Island) -> Finding {
    let message = format!(
        "This is not what {} exports now. Run `lands export {island}`.",
        island.prefab()
    );
    Finding::error("cells.stale", message).file(island.cells())
}

/// Does the task for an island whose files have all loaded.
fn do_task(
    request: &Request,
    engine: &HeadlessEngine,
    contents: &mut Contents,
    loaded: &Loaded,
    layers: &[Layer],
) -> Inspection {
    let island = &request.island;
    let derived = derive_cells(island, layers, &loaded.objects(), &request.bands);
    let stored = project::read_definition::<Cells>(&request.root, &island.cells()).ok();
    let mut inspection = Inspection {
        findings: derived.findings,
        ..Inspection::default()
    };
    if inspection.findings.is_empty() && derived.cells != stored {
        inspection.cells = derived.cells.clone();
    }

    match request.task {
        Task::Export => {}
        Task::Build => {
            // A `cells.json` that cannot be read has a finding of its own.
            if inspection.cells.is_some() && stored.is_some() {
                inspection.findings.push(stale(island));
            }
            if let Some(finding) = tag_finding(island, loaded) {
                inspection.findings.push(finding);
            }
            inspection.findings.extend(layers::findings(layers));
            contents.strip(loaded);
            build::run(
                request,
                engine,
                contents,
                loaded,
                derived.cells.as_ref(),
                &mut inspection,
            );
        }
        Task::Survey(seed) => {
            if let Some(tree) = contents
                .files
                .first()
                .and_then(|prefab| prefab.tree.as_ref())
            {
                inspection.output = tree.to_saved_text().into_bytes();
                inspection.survey = Some(survey::run(Ids(seed), contents, loaded, layers));
            }
        }
        Task::Picture(max_side) => {
            if let Some(cells) = &derived.cells {
                inspection.output = paint::png(&request.root, loaded, cells.drawn(), max_side);
            }
        }
    }
    inspection
}

/// With a broken atlas or tile set, the layers can still be checked for their names and places.
fn findings_without_tiles(request: &Request, layers: &[Layer]) -> Vec<Finding> {
    let mut findings = layers::findings(layers);
    findings.retain(|finding| finding.rule != "prefab.tile");
    if !layers.is_empty() {
        findings.extend(layer_names::findings(
            &request.island,
            layers,
            &request.bands,
        ));
    }
    findings
}

fn tag_finding(island: &Island, loaded: &Loaded) -> Option<Finding> {
    let prefab = loaded.prefab.as_ref().ok()?.data_ref();
    let graph = &prefab.get_scene().graph;
    layers::tag_finding(island, graph, graph.get_root())
}

/// The resource `id`, if the prefab depends on it.
fn dependency(loaded: &Loaded, id: Uuid) -> Option<&loader::Dependency> {
    loaded
        .dependencies
        .iter()
        .find(|dependency| dependency.resource.resource_uuid() == id)
}
