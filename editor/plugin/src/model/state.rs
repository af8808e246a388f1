//! All the state that the panel shows.

use super::{
    Coop, Drawer, Input, MapPreview, Notice, PreviewField, Prompt, PromptAnswers, Question, Tab,
    Tone,
};
use crate::{
    change::Shared, objects::ObjectsModel, overlay::Part, paint::PaintModel,
    thumbnail::ThumbnailSet, world::WorldModel,
};
use driftlands::rules::{
    DockingId, Finding, LandInstance, TemplateId,
    defs::{Band, Cells, Config},
};
use driftlands_pipeline::{Budget, Island, Settings, Verdict};
use fyrox::core::uuid::Uuid;
use std::collections::BTreeMap;

/// The controller shows it whenever it differs from the copy that was last shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    // The project.
    /// How often its files have been read. A check holds for the revision that it began at.
    pub revision: u64,
    pub islands: Vec<Island>,
    /// The lands that are not published.
    pub drafts: Vec<Island>,
    /// The lands that can be recovered, the latest first.
    pub removed: Vec<TemplateId>,
    pub config: Option<Config>,
    /// Why the config cannot be read, if it cannot.
    pub config_problem: Option<String>,
    /// The findings of the last check of the saved files. It is `None` until the first one ends.
    pub saved_findings: Option<Shared<[Finding]>>,
    pub check_state: CheckState,
    /// Each island's findings when it was last the current scene, with its unsaved edits.
    pub live_findings: BTreeMap<Island, Vec<Finding>>,
    pub budget_report: Option<Shared<BudgetReport>>,
    /// The open islands that have unsaved edits.
    pub unsaved: Vec<Island>,

    // The current scene.
    pub scene: Uuid,
    pub has_scene: bool,
    /// The island that the scene is the prefab of, if any.
    pub island: Option<Island>,
    /// The result of the last live check of the scene.
    pub verdict: Option<Shared<Verdict>>,
    /// The land's settings, or why they cannot be read. It is `None` if the scene is not a land.
    pub settings: Option<Result<Settings, String>>,
    /// How often `settings` has been changed by something other than the settings page.
    pub settings_reloads: u32,

    // The panel itself.
    pub tab: Tab,
    pub drawer: Option<Drawer>,
    pub pictures: ThumbnailSet,
    pub prompt: Option<Prompt>,
    pub question: Option<Question>,
    /// What the Import form held when it was last read.
    pub import_form: PromptAnswers,
    pub map_preview: Option<MapPreview>,
    pub new_kind: super::NewKindForm,
    pub notice: Option<Notice>,
    pub hidden_parts: Vec<Part>,
    pub preview: Preview,
    pub art: super::ArtModel,
    pub coop: Coop,
    pub objects: ObjectsModel,
    pub paint: PaintModel,
    pub world: WorldModel,
}

impl Model {
    pub fn bands(&self) -> &[Band] {
        self.config.as_ref().map_or(&[], |config| &config.bands)
    }

    /// The id of the land in the current scene. Home is an island, but not a land.
    pub fn land(&self) -> Option<&TemplateId> {
        match &self.island {
            Some(Island::Land(id)) => Some(id),
            _ => None,
        }
    }

    /// Whether the current scene is a land that is not published.
    pub fn is_draft(&self) -> bool {
        self.island
            .as_ref()
            .is_some_and(|island| self.drafts.contains(island))
    }

    /// The id that a new land gets if the user types none.
    pub fn spare_id(&self) -> String {
        let mut number = 1;
        loop {
            let id = TemplateId::from(format!("land_{number}"));
            if !self.removed.contains(&id) && !self.islands.contains(&Island::Land(id.clone())) {
                return id.into();
            }
            number += 1;
        }
    }

    /// Stops showing any island's status until it has been checked again.
    pub fn outdate_checks(&mut self) {
        self.check_state = CheckState::Outdated;
        self.live_findings.clear();
    }

    /// Opens `prompt` with an empty form, or with `None` closes the one that is open.
    pub fn set_prompt(&mut self, prompt: Option<Prompt>) {
        self.prompt = prompt;
        self.import_form = PromptAnswers::default();
        self.map_preview = None;
        self.new_kind = super::NewKindForm::default();
        self.notice = None;
    }

    /// Opens `drawer`, or shuts it if it is open.
    pub fn toggle_drawer(&mut self, drawer: Drawer) {
        self.leave_prompt();
        self.drawer = Some(drawer).filter(|_| self.drawer != Some(drawer));
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.leave_prompt();
        self.tab = tab;
    }

    fn leave_prompt(&mut self) {
        if self.prompt.is_some() {
            self.set_prompt(None);
        }
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some(Notice::new(tone, text));
    }

    pub fn show_part(&mut self, part: Part, is_shown: bool) {
        self.hidden_parts.retain(|hidden| *hidden != part);
        if !is_shown {
            self.hidden_parts.push(part);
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
            let instance = LandInstance::new(self.bands(), &settings.template, cells, seed);
            self.preview.instance = Some(instance);
        }
    }
}

/// Whether the last check of the saved files still holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CheckState {
    /// The config or the set of lands has changed since, and another check is due.
    #[default]
    Outdated,
    Current,
    /// The last check could not finish.
    Failed,
}

/// The result of the last "Check budget".
#[derive(Debug)]
pub struct BudgetReport {
    pub budget: Budget,
    /// The islands that had unsaved edits then, which the figures leave out.
    pub unsaved_when_checked: Vec<Island>,
}

/// The docking that the preview page shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub world_seed: u64,
    pub docking: DockingId,
    pub socket_count: usize,
    /// Where things fall in that docking. It is `None` while the land has no cells or no settings.
    pub instance: Option<LandInstance>,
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
