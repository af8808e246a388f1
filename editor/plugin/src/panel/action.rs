//! What the user can ask for in the panel.

use super::{Fix, Prompt, SettingsField, Tab, model::PreviewField};
use crate::{overlay::Part, paint::PaintAction, world::WorldAction};
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::Island;

/// What a widget is for. Each widget is given its action when it is built.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    OpenIsland(Island),
    OpenPrompt(Prompt),
    ClosePrompt,
    SubmitPrompt,
    Land(LandAction),
    Export,
    Play,
    CheckBudget,
    CancelJob,
    ShowTab(Tab),
    GoToFinding(Finding),
    Fix(Fix),
    Paint(PaintAction),
    World(WorldAction),
    ToggleOverlay(Part),
    EditPreview(PreviewField),
    EditSetting(SettingsField),
}

/// Something to do with a land as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum LandAction {
    /// Submits the prompt for a new land, with the starter's art.
    NewFromStarter,
    /// Submits the prompt for a new land, with the art of this island.
    NewLike(Island),
    /// Asks for the file that the prompt needs: a new land's sheet, or a map.
    Browse,
    PreviewImport,
    Publish(TemplateId),
    Remove(TemplateId),
    Recover(TemplateId),
}

/// What the user did to a widget, with its new value if it has one.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A click on a button, or Enter in a field of the prompt.
    Press,
    Checked(bool),
    Number(u32),
    Text(String),
}

/// Splits a typed list such as `water, lava` into its trimmed items, and drops empty ones.
pub fn split_commas(text: &str) -> Vec<String> {
    let mut items = Vec::new();
    for item in text.split(',').map(str::trim) {
        if !item.is_empty() {
            items.push(item.to_owned());
        }
    }
    items
}
