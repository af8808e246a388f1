//! The findings that have one obvious fix, and the button of each.
//!
//! To add one, give [`FixButton::of`] an arm for the finding. Its action is any of the panel's, or a new
//! [`Fix`] that the controller's `fixes` carries out.

use crate::{
    model::{Action, Fix, SettingsField},
    paint::PaintAction,
};
use driftlands::rules::{Cause, Finding, defs::paths};
use driftlands_pipeline::Island;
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
        if !island.owns(finding) && !is_of_no_land {
            return None;
        }
        let file = finding.file.as_deref().unwrap_or_default();
        let layer = finding.layer.clone();
        match (finding.rule.as_str(), &finding.cause) {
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
