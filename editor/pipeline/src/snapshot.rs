//! [`SceneSnapshot`]: checking and exporting an island as it is in the editor, saved or not.

use crate::{
    Error, Island, Transaction,
    checks::{
        cells::{DerivedCells, derive_cells},
        drafts, kind_uses, layers,
        pictures::UsedResources,
    },
};
use driftlands::prefab::{Layer, ObjectNode};
use driftlands::rules::{
    Cause, Cell, Finding, Severity,
    defs::{Band, Cells, Config, paths},
};
use driftlands_project as project;
use driftlands_project::layers::GROUND;
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::path::Path;

/// The starts of the names of the rules that read saved files, and so cannot run on a snapshot.
const RULES_OF_SAVED_FILES: [&str; 8] = [
    "terrain.",
    "atlas.",
    "budget.",
    "cells.stale",
    "kind.",
    "prefab.meta",
    "prefab.dependency",
    "prefab.pack",
];

/// A copy of the tile map layers and objects of an island that is open in an editor.
///
/// Make one after each edit, and call [`judge`](Self::judge) to show mistakes before the scene is
/// saved. It does not borrow the scene, so that can be done on another thread.
#[derive(Clone, Debug)]
pub struct SceneSnapshot {
    island: Island,
    pub(crate) layers: Vec<Layer>,
    pub(crate) objects: Vec<ObjectNode>,
    tag_finding: Option<Finding>,
    resources: Option<UsedResources>,
}

/// What [`SceneSnapshot::judge`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// What `lands check` would say of this island and of the config, once the scene is saved.
    /// Home's include all that are no land's. Those of a land that is not published are warnings.
    pub findings: Vec<Finding>,
    /// The `cells.json` that the layers describe. `None` if there is no ground, the island is too
    /// large or the config cannot be read.
    pub cells: Option<Cells>,
    /// The walkable cells that cannot be reached from every dock.
    pub unreachable: Vec<Cell>,
    /// Whether the project declares any kind. If not, few names of kinds can be judged.
    pub declares_kinds: bool,
}

impl SceneSnapshot {
    /// Copies `island` from `graph`: every tile map and object at or under `root`.
    pub fn new(island: Island, graph: &Graph, root: Handle<Node>) -> Self {
        Self {
            layers: Layer::read_all(graph, root),
            objects: ObjectNode::read_all(graph, root),
            tag_finding: layers::tag_finding(&island, graph, root),
            resources: None,
            island,
        }
    }

    /// Also notes the resources that the scene uses, which were loaded by `manager`. Then
    /// [`judge`](Self::judge) checks its pictures too, such as a sprite's that is not saved yet,
    /// and waits for any that is still loading.
    pub fn with_pictures(
        mut self,
        graph: &Graph,
        root: Handle<Node>,
        manager: &ResourceManager,
    ) -> Self {
        self.resources = Some(UsedResources::read(graph, root, manager));
        self
    }

    /// The island that this is a copy of.
    pub fn island(&self) -> &Island {
        &self.island
    }

    /// The layers that use the same tile data as an earlier layer, as a pasted copy does. Give each
    /// data of its own, or painting one paints both.
    pub fn shared_layers(&self) -> Vec<Handle<Node>> {
        let shared = layers::shared_tile_data(&self.layers);
        shared.iter().map(|shared| shared.layer.node).collect()
    }

    /// The node of the object that `finding` is about, if it is about one.
    pub fn object_of(&self, finding: &Finding) -> Option<Handle<Node>> {
        if !finding.rule.starts_with("object.") && !finding.rule.starts_with("kind.") {
            return None;
        }
        let cell = finding.cell?;
        let starts_there = self.objects.iter().find(|node| node.object.cell == cell);
        let covers_it = || self.objects.iter().find(|node| node.object.contains(cell));
        Some(starts_there.or_else(covers_it)?.node)
    }

    /// The layer to select when the user clicks on `finding`: the one that it names, or else
    /// `Ground` if it is about a cell.
    pub fn layer_of(&self, finding: &Finding) -> Option<Handle<Node>> {
        let named = finding
            .layer
            .as_ref()
            .and_then(|name| self.layer_named(name));
        if named.is_none() && finding.cell.is_some() {
            return self.layer_named(GROUND);
        }
        named
    }

    /// Validates the layers, together with the definition files of the project in `root`.
    ///
    /// Some rules, such as the budget, can only run on saved files. Pass the findings of the last
    /// [`Pipeline::check`](crate::Pipeline::check) as `saved`, and those of such rules are carried over.
    pub fn judge(&self, root: &Path, saved: &[Finding]) -> Verdict {
        let mut unpublished = Vec::new();
        if self.island.is_draft(root) {
            unpublished.push(self.island.to_string());
        }
        let (mut sources, mut findings) = project::read_sources_with_drafts(root, &unpublished);
        let Some(config) = &sources.config else {
            findings.retain(is_in_config);
            return Verdict {
                findings,
                declares_kinds: !sources.kinds.is_empty(),
                ..Verdict::default()
            };
        };
        let derived = self.derive_cells(&config.bands);
        if let Some(cells) = &derived.cells
            && derived.findings.is_empty()
        {
            self.island.set_cells(&mut sources, cells.clone());
        }

        if let Some(id) = unpublished.first() {
            let published = drafts::as_published(&sources, id);
            findings.extend(drafts::definition_findings(&published, id));
            findings.extend(drafts::listed_warning(&sources, id));
        } else {
            findings.extend(sources.findings());
        }
        findings.extend(kind_uses::findings(root, &sources));
        findings.extend(derived.findings);
        if let Some(finding) = &self.tag_finding {
            findings.push(self.island.label(finding.clone()));
        }
        for finding in layers::findings(&self.layers) {
            findings.push(self.island.label(finding));
        }
        for finding in saved {
            if needs_saved_files(finding) {
                findings.push(finding.clone());
            }
        }
        if let Some(resources) = &self.resources {
            resources.update_findings(root, &self.island, &mut findings);
        }

        let islands = Island::list(root);
        findings.retain(|finding| self.is_relevant(finding, &islands));
        for finding in &mut findings {
            // The cell of an overlap is in the grid of the land that it is reported for.
            if finding.template.is_some() && !self.island.owns(finding) {
                finding.cell = None;
            }
            if !unpublished.is_empty() && self.island.owns(finding) {
                finding.severity = Severity::Warning;
            }
        }
        findings.sort_by_key(|finding| finding.stage);

        let unreachable = match &derived.cells {
            Some(cells) => unreachable_cells(cells),
            None => Vec::new(),
        };
        Verdict {
            findings,
            cells: derived.cells,
            unreachable,
            declares_kinds: !sources.kinds.is_empty(),
        }
    }

    /// Whether the layers are fit for [`prepare_export`](Self::prepare_export), in a project whose config has `bands`.
    pub fn can_export(&self, bands: &[Band]) -> bool {
        self.derive_cells(bands).findings.is_empty()
    }

    /// Prepares to write the island's `cells.json` in the project in `root`, if it differs from what
    /// the layers describe. Call it when the scene has been saved.
    ///
    /// # Errors
    /// If the config cannot be read, or the layers cannot be exported.
    pub fn prepare_export(&self, root: &Path) -> Result<Transaction, Error> {
        let config: Config = project::read_definition(root, paths::CONFIG)?;
        let derived = self.derive_cells(&config.bands);
        let cells = match derived.cells {
            Some(cells) if derived.findings.is_empty() => cells,
            _ => return Err(Error::Findings(derived.findings)),
        };
        let file = self.island.cells();
        let stored = project::read_definition::<Cells>(root, &file);
        let mut transaction = Transaction::default();
        if !stored.is_ok_and(|stored| stored == cells) {
            transaction.add_definition(file, &cells);
        }
        Ok(transaction)
    }

    pub(crate) fn derive_cells(&self, bands: &[Band]) -> DerivedCells {
        derive_cells(&self.island, &self.layers, &self.objects, bands)
    }

    fn layer_named(&self, name: &str) -> Option<Handle<Node>> {
        let layer = self.layers.iter().find(|layer| layer.name == name)?;
        Some(layer.node)
    }

    /// Whether `finding` is about this island, an overlap with it, or the config as a whole.
    fn is_relevant(&self, finding: &Finding, islands: &[Island]) -> bool {
        let is_project_wide = is_in_config(finding) && finding.template.is_none();
        is_project_wide
            || self.island.owns(finding)
            || Island::answering_for(finding, islands) == self.island
            || self.island.is_in_overlap(finding)
    }
}

fn is_in_config(finding: &Finding) -> bool {
    finding.file.as_deref() == Some(paths::CONFIG)
}

fn needs_saved_files(finding: &Finding) -> bool {
    if kind_uses::RULES.contains(&finding.rule.as_str()) {
        return false;
    }
    finding.cause == Some(Cause::CopiedFolder)
        || RULES_OF_SAVED_FILES
            .iter()
            .any(|rule| finding.rule.starts_with(rule))
}

fn unreachable_cells(cells: &Cells) -> Vec<Cell> {
    let mut regions = Vec::new();
    for dock in &cells.docks {
        if cells.walkable.contains(dock.cell) {
            regions.push(cells.walkable.reachable_from(dock.cell));
        }
    }
    let is_cut_off = |&cell: &Cell| regions.iter().any(|region| !region.contains(cell));
    cells.walkable.cells().filter(is_cut_off).collect()
}
