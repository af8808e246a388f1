//! What the Paint tab shows, and what the user can ask for there.

use super::{
    Atlas,
    objects::{self, ObjectKind},
    select::{SelectAction, SelectModel},
};
use crate::project::project_root;
use driftlands_pipeline::{Island, terrains};
use driftlands_terrain::{Brush, BrushSize, Terrains};
use std::sync::Arc;

/// What the mouse does in the viewport.
#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Brush(Brush),
    /// The stamp with this index.
    Stamp(usize),
    Jetty,
    Object(ObjectKind),
    Select,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PaintAction {
    /// Takes the tool up, or puts it down if it is in hand.
    Choose(Tool),
    SetSize(BrushSize),
    Select(SelectAction),
    /// The user has typed a kind that is not in the list.
    AddKind,
    ProposeMarkers,
    EraseInvalidMarkers,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PaintModel {
    /// Those of the open island, if it declares any.
    pub terrains: Option<Arc<Terrains>>,
    /// Why its `terrain.json` cannot be used.
    pub problem: Option<String>,
    /// How often `terrains` has changed.
    pub revision: u32,
    pub atlas: Option<Atlas>,
    pub kinds: Vec<ObjectKind>,
    pub tool: Option<Tool>,
    pub size: BrushSize,
    pub select: SelectModel,
}

impl PaintModel {
    /// Reads the terrains of `island`, and the kinds of the project.
    pub fn read_files(&mut self, island: Option<&Island>) {
        self.problem = None;
        let mut read = None;
        if let Some(island) = island {
            match terrains::of_island(project_root(), island) {
                Ok(terrains) => read = terrains.map(Arc::new),
                Err(finding) => {
                    let file = finding.file.unwrap_or_default();
                    self.problem = Some(format!("{file}: {}", finding.message));
                }
            }
        }
        if read != self.terrains {
            self.terrains = read;
            self.revision += 1;
            // It may be an index into the old lists.
            self.tool = None;
        }
        self.kinds = objects::project_kinds();
        if let Some(Tool::Object(kind)) = &self.tool {
            // Its size or solidity may have changed.
            let kind = kind.clone();
            self.tool = Some(Tool::Object(self.list_kind(kind)));
        }
    }

    /// Adds `kind` to the list, unless that has one of its name, and returns the listed one.
    pub fn list_kind(&mut self, kind: ObjectKind) -> ObjectKind {
        if let Some(listed) = self.kinds.iter().find(|other| other.name == kind.name) {
            return listed.clone();
        }
        self.kinds.push(kind.clone());
        kind
    }
}

/// Whether `island` declares its terrains.
pub fn has_brushes(island: &Island) -> bool {
    let folder = project_root().join(island.folder());
    folder.join(driftlands_terrain::FILE_NAME).exists()
}
