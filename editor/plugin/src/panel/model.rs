//! All that the panel shows, and all that can be asked of it.

use super::{Input, Tone, settings::Field};
use crate::overlay::Part;
use driftlands::rules::{DockingId, Finding, LandInstance, TemplateId, defs::Band};
use driftlands_pipeline::{Budget, Island, Settings, Verdict};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Findings,
    Overlay,
    Preview,
    Settings,
    Budget,
}

/// What an id is being asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    New,
    Duplicate(TemplateId),
    Import,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open(Island),
    Ask(Option<Prompt>),
    Answer,
    Export,
    Play,
    CheckBudget,
    Cancel,
    Show(Tab),
    GoTo(Finding),
    Unshare,
    Toggle(Part),
    Preview(PreviewField),
    Set(Field),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreviewField {
    Seed,
    Socket,
    Cycle,
    NextCycle,
}

#[derive(Debug, Default)]
pub struct Preview {
    pub seed: u64,
    pub docking: DockingId,
    pub sockets: usize,
    pub instance: Option<LandInstance>,
}

impl Preview {
    pub fn set(&mut self, field: PreviewField, input: &Input) {
        match (field, input) {
            (PreviewField::Seed, Input::Text(text)) => {
                self.seed = text.trim().parse().unwrap_or(self.seed)
            }
            (PreviewField::Socket, &Input::Number(socket)) => self.docking.socket = socket as u8,
            (PreviewField::Cycle, &Input::Number(cycle)) => self.docking.cycle = cycle.into(),
            (PreviewField::NextCycle, _) => self.docking.cycle += 1,
            _ => {}
        }
    }
}

#[derive(Debug, Default)]
pub struct Model {
    pub islands: Vec<Island>,
    pub bands: Vec<Band>,
    pub config_problem: Option<String>,
    /// The findings of the last check of the files.
    pub checked: Option<Vec<Finding>>,
    /// The last budget that was asked for, and the islands that were unsaved then.
    pub budget: Option<(Budget, Vec<Island>)>,
    pub unsaved: Vec<Island>,
    /// The findings of each island when it was last the current scene.
    pub live: BTreeMap<Island, Vec<Finding>>,

    pub has_scene: bool,
    /// The island in the current scene, and what follows from it.
    pub island: Option<Island>,
    pub verdict: Option<Verdict>,
    pub can_unshare: bool,
    pub settings: Option<Result<Settings, String>>,

    /// How often the settings were found changed by something other than the panel.
    pub outside_edits: u32,

    pub tab: Tab,
    pub prompt: Option<Prompt>,
    pub notice: Option<(Tone, String)>,
    pub hidden: Vec<Part>,
    pub preview: Preview,
}

impl Model {
    pub fn land(&self) -> Option<&TemplateId> {
        match &self.island {
            Some(Island::Land(id)) => Some(id),
            _ => None,
        }
    }

    pub fn why_no_page(&self) -> Option<&'static str> {
        match (self.tab, &self.island) {
            _ if self.config_problem.is_some() => {
                Some("Mend the config. It is read again when you come back to this window.")
            }
            (Tab::Budget, _) => None,
            (_, None) if self.has_scene => {
                Some("This scene is not a land. Click a land above to open it.")
            }
            (_, None) => {
                Some("No scene is open. Click a land above to open it, or make a new one.")
            }
            (Tab::Preview | Tab::Settings, Some(Island::Home)) => {
                Some("Home has no nodes, enemies or settings.")
            }
            _ => None,
        }
    }

    pub fn update_preview(&mut self) {
        let cells = self
            .verdict
            .as_ref()
            .and_then(|verdict| verdict.cells.as_ref());
        let settings = self
            .settings
            .as_ref()
            .and_then(|settings| settings.as_ref().ok());
        let seed = self.preview.docking.variation_seed(self.preview.seed);
        self.preview.instance = cells.zip(settings).map(|(cells, settings)| {
            LandInstance::new(&self.bands, &settings.template, cells, seed)
        });
    }
}
