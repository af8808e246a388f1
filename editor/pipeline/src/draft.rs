//! An island as it is in the editor, saved or not.

use crate::{
    Error, Island,
    checks::{cells::derive_cells, cross_land::COPIED_FOLDER_FIX, layers},
    files,
};
use driftlands::{
    rules::{
        Cell, Finding, Sources,
        defs::{self, Band, Cells, Config, paths},
    },
    tooling::{self, Layer},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::path::Path;

/// A copy of an open island's layers, which another thread can judge.
#[derive(Clone, Debug)]
pub struct Draft {
    island: Island,
    layers: Vec<Layer>,
    untagged: Option<Finding>,
}

/// What [`Draft::judge`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// What `lands check` would say of this island and of the config, once it is saved.
    pub findings: Vec<Finding>,
    /// What it would export.
    pub cells: Option<Cells>,
    /// The walkable cells that some dock does not lead to.
    pub unreachable: Vec<Cell>,
}

impl Draft {
    /// Copies the layers at and under `root`.
    pub fn new(island: Island, graph: &Graph, root: Handle<Node>) -> Self {
        Self {
            layers: Layer::read_all(graph, root),
            untagged: layers::tag_finding(&island, graph, root),
            island,
        }
    }

    /// The layers whose tile data is that of an earlier one.
    pub fn shared_layers(&self) -> Vec<Handle<Node>> {
        layers::sharing(&self.layers)
            .map(|(layer, _)| layer.node)
            .collect()
    }

    /// The layer that `finding` is about.
    pub fn layer_of(&self, finding: &Finding) -> Option<Handle<Node>> {
        let named = |name: &str| {
            self.layers
                .iter()
                .find(|layer| layer.name == name)
                .map(|layer| layer.node)
        };
        finding
            .message
            .split('`')
            .skip(1)
            .step_by(2)
            .find_map(named)
            .or_else(|| finding.cell.and(named(tooling::GROUND)))
    }

    /// Runs the rules of layers and definitions for the project in `root`. Those that need the files
    /// are taken from `saved`, the findings of the last [`check`](crate::Pipeline::check).
    pub fn judge(&self, root: &Path, saved: &[Finding]) -> Verdict {
        let (mut sources, mut findings) = tooling::read_sources(root);
        let Some(config) = &sources.config else {
            findings.retain(|finding| finding.file.as_deref() == Some(paths::CONFIG));
            return Verdict {
                findings,
                ..Verdict::default()
            };
        };
        let survey = derive_cells(&self.island, &self.layers, &config.bands);
        if let Some(cells) = survey.cells.clone().filter(|_| survey.findings.is_empty()) {
            self.island.set_cells(&mut sources, cells);
        }
        findings.extend(Sources::findings(&sources));
        findings.extend(survey.findings);
        findings.extend(
            self.untagged
                .iter()
                .cloned()
                .chain(layers::findings(&self.layers))
                .map(|finding| self.island.label(finding)),
        );
        findings.extend(saved.iter().filter(|finding| needs_files(finding)).cloned());
        findings.retain(|finding| self.island.is_concerned(finding));
        // The cell of an overlap is in the grid of the land that it is reported for.
        findings
            .iter_mut()
            .filter(|finding| finding.template.is_some() && !self.island.owns(finding))
            .for_each(|finding| finding.cell = None);
        findings.sort_by_key(|finding| finding.stage);
        Verdict {
            findings,
            unreachable: survey.cells.as_ref().map(unreachable).unwrap_or_default(),
            cells: survey.cells,
        }
    }

    /// Whether [`export`](Self::export) would take its layers.
    pub fn can_export(&self, bands: &[Band]) -> bool {
        derive_cells(&self.island, &self.layers, bands)
            .findings
            .is_empty()
    }

    /// Writes the island's `cells.json`, if it differs.
    ///
    /// # Errors
    /// If the config cannot be read, the layers cannot be exported or the file cannot be written.
    pub fn export(&self, root: &Path) -> Result<(), Error> {
        let config: Config = tooling::read_definition(root, paths::CONFIG)?;
        let survey = derive_cells(&self.island, &self.layers, &config.bands);
        let cells = survey
            .cells
            .filter(|_| survey.findings.is_empty())
            .ok_or(Error::Findings(survey.findings))?;
        if tooling::read_definition::<Cells>(root, &self.island.cells())
            .is_ok_and(|stored| stored == cells)
        {
            return Ok(());
        }
        files::write(
            &root.join(self.island.cells()),
            defs::to_json(&cells).as_bytes(),
        )
    }
}

fn needs_files(finding: &Finding) -> bool {
    let rules = [
        "atlas.",
        "budget.",
        "cells.stale",
        "prefab.meta",
        "prefab.dependency",
        "prefab.pack",
    ];
    rules.iter().any(|rule| finding.rule.starts_with(rule))
        || finding.message.ends_with(COPIED_FOLDER_FIX)
}

fn unreachable(cells: &Cells) -> Vec<Cell> {
    let docks = cells
        .docks
        .iter()
        .filter(|dock| cells.walkable.contains(dock.cell));
    let regions: Vec<_> = docks
        .map(|dock| cells.walkable.reachable_from(dock.cell))
        .collect();
    cells
        .walkable
        .cells()
        .filter(|&cell| regions.iter().any(|region| !region.contains(cell)))
        .collect()
}
