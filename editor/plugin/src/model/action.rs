//! What the user can ask for in the panel.

use super::{Answer, ArtAction, CoopAction, SettingsField, SheetAction};
use crate::{objects::ObjectAction, overlay::Part, paint::PaintAction, world::WorldAction};
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::Island;

/// What a widget is for. Each widget is given its action when it is built.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    OpenIsland(Island),
    OpenPrompt(Prompt),
    ClosePrompt,
    SubmitPrompt,
    Answer(Answer),
    Land(LandAction),
    Map(super::MapAction),
    NewKind(super::NewKindAction),
    Art(ArtAction),
    Export,
    Play,
    Coop(CoopAction),
    CheckBudget,
    CancelJob,
    ShowTab(Tab),
    ToggleDrawer(Drawer),
    GoToFinding(Finding),
    Fix(Fix),
    Object(ObjectAction),
    Paint(PaintAction),
    Sheet(SheetAction),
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Findings,
    Paint,
    World,
    Overlay,
    Preview,
    Settings,
    Art,
    Budget,
    Coop,
}

/// Choices that take the page's place until one is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawer {
    Lands,
    More,
}

/// The command that the panel is asking about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    New,
    NewKind,
    Duplicate(TemplateId),
    Import,
    Rename(TemplateId),
    Remove(TemplateId),
    Recover,
}

/// A control of the preview page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreviewField {
    Seed,
    Socket,
    Cycle,
    NextCycle,
}

/// A fix that no other control of the panel does. Those of the scene can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    UnshareLayers,
    SetLandTag,
    /// Puts the layer of this name, and its parents, back on the grid.
    ResetLayer(String),
    RenameLayer {
        from: String,
        to: String,
    },
    AddMarkerLayer(String),
    /// Sets the filters of this picture to Nearest.
    FilterNearest(String),
    /// What a finding about a kind or a property came with.
    Remedy(driftlands::rules::Remedy),
}
