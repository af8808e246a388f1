//! The rules for the names of a prefab's layers.

use crate::Island;
use driftlands::{
    rules::{Finding, defs::Band, nearest_name},
    tooling::{CANDIDATES, DOCKS, GROUND, Layer, SPAWNS},
};

/// The layers that a prefab must have.
pub fn required_layers(island: &Island, bands: &[Band]) -> Vec<String> {
    let mut names = vec![GROUND.to_owned()];
    if *island != Island::Home {
        names.extend(bands.iter().map(|band| format!("{CANDIDATES}{}", band.id)));
        names.extend([SPAWNS, DOCKS].map(str::to_owned));
    }
    names
}

pub fn findings(island: &Island, layers: &[Layer], bands: &[Band]) -> Vec<Finding> {
    let required = required_layers(island, bands);
    let count = |name: &str| layers.iter().filter(|layer| layer.name == name).count();
    let mut missing: Vec<&str> = required
        .iter()
        .map(String::as_str)
        .filter(|name| count(name) == 0)
        .collect();
    let mut findings = Vec::new();
    for name in required.iter().filter(|name| count(name) > 1) {
        findings.push(Finding::error(
            "prefab.layer",
            format!(
                "There are {} layers called `{name}`. Rename or delete all but one.",
                count(name)
            ),
        ));
    }
    for name in layers
        .iter()
        .map(|layer| &layer.name)
        .filter(|name| !required.contains(name))
    {
        let band = name.strip_prefix(CANDIDATES);
        let meant = nearest_name(name, missing.iter().copied()).filter(|meant| {
            match (band, meant.strip_prefix(CANDIDATES)) {
                // The long prefix would make any two short band ids look alike.
                (Some(band), Some(meant)) => nearest_name(band, [meant]).is_some(),
                _ => true,
            }
        });
        if let Some(meant) = meant {
            findings.push(Finding::error(
                "prefab.misspelt",
                format!(
                    "The layer `{name}` is not one that Driftlands knows. Did you mean `{meant}`?"
                ),
            ));
            missing.retain(|name| *name != meant);
        } else if let Some(band) = band.filter(|_| *island != Island::Home) {
            let known: Vec<_> = bands.iter().map(|band| band.id.as_str()).collect();
            let message = format!(
                "The layer `{name}` is for a band `{band}`, but the bands are: {}. Rename or delete the layer, or add the band.",
                known.join(", ")
            );
            findings.push(Finding::error("prefab.unknown", message));
        }
    }
    findings.extend(missing.iter().map(|name| {
        Finding::error(
            "prefab.layer",
            format!("There is no layer `{name}`. Add a tile map of that name."),
        )
    }));
    findings
}
