//! All the state that the panel shows.

use super::{Input, Notice};
use crate::overlay::Part;
use driftlands::rules::{
    DockingId, Finding, LandInstance, TemplateId,
    defs::{Band, Cells},
};
use driftlands_pipeline::{Budget, Island, Settings, Verdict};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Model {
    // The project.
    pub islands: Vec<Island>,
    pub bands: Vec<Band>,
    /// Why the config cannot be read, if it cannot.
    pub config_problem: Option<String>,
    /// The findings of the last check of the saved files. It is `None` until the first one ends.
    pub saved_findings: Option<Vec<Finding>>,
    /// Each island's findings when it was last the current scene, with its unsaved edits.
    pub live_findings: BTreeMap<Island, Vec<Finding>>,
    pub budget_report: Option<BudgetReport>,
    /// The open islands that have unsaved edits.
    pub unsaved: Vec<Island>,

    // The current scene.
    pub has_scene: bool,
    /// The island that the scene is the prefab of, if any.
    pub island: Option<Island>,
    /// The result of the last live check of the scene.
    pub verdict: Option<Verdict>,
    /// Some of its layers share their tile data.
    pub can_unshare: bool,
    /// The land's settings, or why they cannot be read. It is `None` if the scene is not a land.
    pub settings: Option<Result<Settings, String>>,
    /// How often `settings` has been changed by something other than the settings page.
    pub settings_reloads: u32,

    // The panel itself.
    pub tab: Tab,
    pub prompt: Option<Prompt>,
    pub notice: Option<Notice>,
    pub hidden_parts: Vec<Part>,
    pub preview: Preview,
}

impl Model {
    /// The id of the land in the current scene. Home is an island, but not a land.
    pub fn land(&self) -> Option<&TemplateId> {
        match &self.island {
            Some(Island::Land(id)) => Some(id),
            _ => None,
        }
    }

    /// The cells that the current scene would export.
    pub fn cells(&self) -> Option<&Cells> {
        self.verdict.as_ref()?.cells.as_ref()
    }

    /// Lays out the current land again, for the seed, socket and cycle of the preview page.
    pub fn update_preview(&mut self) {
        self.preview.instance = None;
        if let Some(cells) = self.cells()
            && let Some(Ok(settings)) = &self.settings
        {
            let seed = self.preview.docking.variation_seed(self.preview.world_seed);
            let instance = LandInstance::new(&self.bands, &settings.template, cells, seed);
            self.preview.instance = Some(instance);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Findings,
    Overlay,
    Preview,
    Settings,
    Budget,
}

/// The command for which the panel is asking for a new land's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    New,
    Duplicate(TemplateId),
    Import,
}

/// The result of the last "Check budget".
#[derive(Debug)]
pub struct BudgetReport {
    pub budget: Budget,
    /// The islands that had unsaved edits then, which the figures leave out.
    pub unsaved_when_checked: Vec<Island>,
}

/// The docking that the preview page shows.
#[derive(Debug, Default)]
pub struct Preview {
    pub world_seed: u64,
    pub docking: DockingId,
    pub socket_count: usize,
    /// Where things fall in that docking. It is `None` while the land has no cells or no settings.
    pub instance: Option<LandInstance>,
}

/// A control of the preview page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreviewField {
    Seed,
    Socket,
    Cycle,
    NextCycle,
}

impl Preview {
    pub fn set(&mut self, field: PreviewField, input: &Input) {
        match (field, input) {
            (PreviewField::Seed, Input::Text(text)) => {
                if let Ok(seed) = text.trim().parse() {
                    self.world_seed = seed;
                }
            }
            (PreviewField::Socket, &Input::Number(socket)) => self.docking.socket = socket as u8,
            (PreviewField::Cycle, &Input::Number(cycle)) => self.docking.cycle = cycle.into(),
            (PreviewField::NextCycle, _) => self.docking.cycle += 1,
            _ => {}
        }
    }
}
