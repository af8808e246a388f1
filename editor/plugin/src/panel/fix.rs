//! The findings that have one obvious fix, and the button of each.
//!
//! To add one, give [`FixButton::of`] an arm for the finding. Its action is any of the panel's, or a new
//! [`Fix`] that the controller's `fixes` carries out.

use crate::{
    model::{Action, ArtAction, Fix, SettingsField, Tab},
    paint::PaintAction,
};
use driftlands::rules::{
    Cause, Finding, Remedy,
    defs::{Property, paths},
};
use driftlands_pipeline::{Follow, Island};
use driftlands_project::layers::{DOCKS, is_marker};

/// A button that mends a finding.
pub struct FixButton {
    pub label: String,
    pub action: Action,
}

impl FixButton {
    /// The button for `finding`, when `island` is the current scene.
    pub fn of(finding: &Finding, island: &Island) -> Option<Self> {
        // Home lists what is no land's too, and a land lists the config's findings.
        let is_of_no_land = *island == Island::Home && finding.template.is_none();
        let file = finding.file.as_deref().unwrap_or_default();
        let is_of_band = finding.rule.starts_with("kind.") && file == paths::CONFIG;
        if !island.owns(finding) && !is_of_no_land && !is_of_band {
            return None;
        }
        let layer = finding.layer.clone();
        match (finding.rule.as_str(), &finding.cause) {
            (_, Some(Cause::Remedy(remedy))) => {
                fix(&label_of(remedy)?, Fix::Remedy((**remedy).clone()))
            }
            ("tileset.stale" | "sheet.behind", _) => button(
                "Follow it",
                Action::Art(ArtAction::Follow(Follow::KeepingOwnCopy)),
            ),
            ("sheet.changed", _) => button("Show the Art tab", Action::ShowTab(Tab::Art)),
            ("cells.stale", _) => button("Export it", Action::Export),
            ("config.missing" | "config.json" | "config.field", _) if file == island.cells() => {
                button("Export it", Action::Export)
            }
            ("template.key", _) if file == paths::template(&island.to_string()) => button(
                "Set the key",
                Action::EditSetting(SettingsField::Key(island.to_string())),
            ),
            ("cells.walkable" | "cells.reachable" | "cells.overlap", _)
                if layer.as_deref().is_some_and(is_candidates_or_spawns) =>
            {
                let erase = Action::Paint(PaintAction::EraseInvalidMarkers);
                button("Erase invalid markers", erase)
            }
            ("prefab.shared", None) => fix("Unshare layers", Fix::UnshareLayers),
            ("prefab.tag", _) => fix("Set the tag", Fix::SetLandTag),
            ("prefab.transform", _) => fix("Reset the layer", Fix::ResetLayer(layer?)),
            ("prefab.misspelt", Some(Cause::MisspellingOf(meant))) => {
                let rename = Fix::RenameLayer {
                    from: layer?,
                    to: meant.clone(),
                };
                fix(&format!("Call it {meant}"), rename)
            }
            ("prefab.layer", Some(Cause::MissingLayer)) => {
                let marker_layer = layer.filter(|name| is_marker(name))?;
                fix("Add the layer", Fix::AddMarkerLayer(marker_layer))
            }
            ("atlas.filter", _) => {
                let picture = file.strip_suffix(".options")?;
                fix("Set to Nearest", Fix::FilterNearest(picture.to_owned()))
            }
            _ => None,
        }
    }
}

fn label_of(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::SetKind { kind: to, .. }
        | Remedy::RenameEnemy { to, .. }
        | Remedy::RenameNode { to, .. } => format!("Make it {to}"),
        Remedy::RenameProperty { to, .. } => format!("Call it {to}"),
        Remedy::SetProperty { value, .. } => match value {
            Property::Object { object } => format!("Link it to {object}"),
            Property::Number(number) => format!("Set it to {number}"),
            Property::Boolean(boolean) => format!("Set it to {boolean}"),
            _ => format!("Set it to {}", value.as_text()?),
        },
        Remedy::RemoveProperty { name, .. } => format!("Remove {name}"),
        Remedy::DeclareKinds => "Declare the kinds in use".to_owned(),
        Remedy::DeclareProperty { kind, name, .. } => format!("Give every {kind} {name}"),
        Remedy::FitClips { .. } => "Fit the clips to the picture".to_owned(),
        _ => return None,
    })
}

fn is_candidates_or_spawns(layer: &str) -> bool {
    is_marker(layer) && layer != DOCKS
}

fn button(label: &str, action: Action) -> Option<FixButton> {
    let label = label.to_owned();
    Some(FixButton { label, action })
}

fn fix(label: &str, fix: Fix) -> Option<FixButton> {
    button(label, Action::Fix(fix))
}
