//! The rules for the names of a prefab's layers: none missing, repeated or misspelt.

use crate::Island;
use driftlands::prefab::Layer;
use driftlands::rules::{Cause, Finding, defs::Band, nearest_name};
use driftlands_project::layers::{CANDIDATES, DOCKS, GROUND, SPAWNS};

pub fn findings(island: &Island, layers: &[Layer], bands: &[Band]) -> Vec<Finding> {
    let known = known_layers(island, bands);
    let mut findings = Vec::new();
    let mut missing = Vec::new();
    for name in &known {
        let count = layers.iter().filter(|layer| layer.name == *name).count();
        if count == 0 {
            missing.push(name.as_str());
        } else if count > 1 {
            let message =
                format!("There are {count} layers called `{name}`. Rename or delete all but one.");
            findings.push(Finding::error("prefab.layer", message).layer(name));
        }
    }

    for layer in layers {
        let name = &layer.name;
        if known.contains(name) {
            continue;
        }
        if let Some(meant) = intended_name(name, &missing) {
            let message = format!(
                "The layer `{name}` is not one that Driftlands knows. Did you mean `{meant}`?"
            );
            let finding = Finding::error("prefab.misspelt", message).layer(name);
            findings.push(finding.cause(Cause::MisspellingOf(meant.to_owned())));
            missing.retain(|name| *name != meant);
        } else if let Some(band) = name.strip_prefix(CANDIDATES)
            && *island != Island::Home
        {
            let band_ids: Vec<&str> = bands.iter().map(|band| band.id.as_str()).collect();
            let message = format!(
                "The layer `{name}` is for a band `{band}`, but the bands are: {}. Rename or delete the layer, or add the band.",
                band_ids.join(", ")
            );
            findings.push(Finding::error("prefab.unknown", message).layer(name));
        }
    }

    // A band with no layer has no candidates on this land.
    missing.retain(|name| !name.starts_with(CANDIDATES));
    for name in missing {
        let message = format!("There is no layer `{name}`. Add a tile map of that name.");
        let finding = Finding::error("prefab.layer", message).layer(name);
        findings.push(finding.cause(Cause::MissingLayer));
    }
    findings
}

/// The names of the layers that have a meaning in the prefab of `island`.
fn known_layers(island: &Island, bands: &[Band]) -> Vec<String> {
    let mut names = vec![GROUND.to_owned()];
    if *island != Island::Home {
        for band in bands {
            names.push(format!("{CANDIDATES}{}", band.id));
        }
        names.push(SPAWNS.to_owned());
        names.push(DOCKS.to_owned());
    }
    names
}

/// The one of the `missing` layers that `name` is probably a misspelling of.
fn intended_name<'a>(name: &str, missing: &[&'a str]) -> Option<&'a str> {
    let meant = nearest_name(name, missing.iter().copied())?;
    // The long prefix would make any two short band ids look alike, so the ids must be close too.
    if let Some(band) = name.strip_prefix(CANDIDATES)
        && let Some(meant_band) = meant.strip_prefix(CANDIDATES)
        && nearest_name(band, [meant_band]).is_none()
    {
        return None;
    }
    Some(meant)
}
