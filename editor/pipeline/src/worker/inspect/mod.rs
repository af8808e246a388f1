//! All that is done to one island with the engine. It runs in a worker process.

mod atlas;
mod contents;
mod encode;
mod measure;
mod paint;
mod workbench;

pub use atlas::sampling;

use crate::{
    Island,
    checks::{cells::derive_cells, layer_names, layers},
    formats::report::Measurement,
};
use contents::Contents;
use driftlands::{
    rules::{
        Finding,
        defs::{Band, Cells},
    },
    tooling::{self, Loaded},
};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};
use workbench::Workbench;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    Export,
    /// Judge it, measure it and pack it.
    Build,
    /// Draw it, with at most this many pixels a side.
    Picture(u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub root: PathBuf,
    pub island: Island,
    pub task: Task,
    pub bands: Vec<Band>,
    /// The file of each id.
    pub files: BTreeMap<Uuid, String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    pub findings: Vec<Finding>,
    /// What the prefab exports, if it can and that is not what its `cells.json` has.
    pub cells: Option<Cells>,
    pub measure: Option<Measurement>,
    /// The pack, or the picture as a PNG.
    #[serde(skip)]
    pub output: Vec<u8>,
}

/// `reading` is told of each file before Fyrox sees it, and is told "" when all are read.
pub fn run(request: &Request, reading: &dyn Fn(&str)) -> Inspection {
    let mut inspection = Inspection::default();
    let island = &request.island;
    let mut contents = Contents::read(request, reading, &mut inspection.findings);
    let bench = Workbench::new(&request.root, contents.registry(), None);
    let loaded = contents.load(
        bench.resources(),
        &island.prefab(),
        reading,
        &mut inspection.findings,
    );
    reading("");
    let layers = loaded.layers();
    if !inspection.findings.is_empty() {
        // With a broken atlas or tile set, the layers can still be judged by their names and places.
        inspection.findings.extend(
            layers::findings(&layers)
                .into_iter()
                .filter(|finding| finding.rule != "prefab.tile"),
        );
        inspection.findings.extend(
            layer_names::findings(island, &layers, &request.bands)
                .into_iter()
                .filter(|_| !layers.is_empty()),
        );
    } else {
        let survey = derive_cells(island, &layers, &request.bands);
        let stored = tooling::read_definition::<Cells>(&request.root, &island.cells()).ok();
        inspection.cells = survey
            .cells
            .clone()
            .filter(|cells| survey.findings.is_empty() && stored.as_ref() != Some(cells));
        inspection.findings = survey.findings;
        match (request.task, survey.cells) {
            (Task::Build, cells) => {
                inspection.findings.extend(
                    inspection
                        .cells
                        .as_ref()
                        .filter(|_| stored.is_some())
                        .map(|_| stale(island)),
                );
                inspection.findings.extend(untagged(island, &loaded));
                inspection.findings.extend(layers::findings(&layers));
                contents.strip(&loaded);
                measure::build(request, &contents, &loaded, cells.as_ref(), &mut inspection);
            }
            (Task::Picture(side), Some(cells)) => {
                inspection.output = paint::png(&request.root, &loaded, cells.drawn(), side)
            }
            _ => {}
        }
    }
    inspection.findings = inspection
        .findings
        .into_iter()
        .map(|finding| island.label(finding))
        .collect();
    inspection
}

pub fn stale(island: &Island) -> Finding {
    let message = format!(
        "This is not what {} exports now. Run `lands export {island}`.",
        island.prefab()
    );
    Finding::error("cells.stale", message).file(island.cells())
}

fn untagged(island: &Island, loaded: &Loaded) -> Option<Finding> {
    let prefab = loaded.prefab.as_ref().ok()?.data_ref();
    let graph = &prefab.get_scene().graph;
    layers::tag_finding(island, graph, graph.get_root())
}
