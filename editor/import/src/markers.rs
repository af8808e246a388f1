//! Chooses the cells of a land's candidate and spawn layers. Y is up here.
//!
//! Each layer takes the first of these that there is: the map's own layer of that name, the cells
//! that the land had before this import, and a proposal.

use crate::{bake::BakedMap, geometry::flip_y, notes::Notes};
use driftlands_project::layers::{CANDIDATES, SPAWNS, is_marker};
use driftlands_rules::{
    Cell, Mask,
    defs::{Band, Cells},
};
use driftlands_terrain::markers as propose;
use std::collections::HashSet;

/// The cells where nodes may fall and enemies spawn.
pub struct Markers {
    /// In the order of the config's bands.
    pub bands: Vec<BandMarkers>,
    pub spawns: Vec<Cell>,
}

/// The candidates of one band.
pub struct BandMarkers {
    pub id: String,
    pub candidates: Vec<Cell>,
}

/// The three sets of cells that one marker layer can be given.
struct LayerChoices {
    name: String,
    from_map: Vec<Cell>,
    previous: Vec<Cell>,
    proposed: Vec<Cell>,
}

/// The cells of the map's marker layer `name`, in the land's grid. Empty if it has no such layer.
pub fn from_map(baked: &BakedMap, name: &str) -> Vec<Cell> {
    match baked.markers.get(name) {
        Some(cells) => cells.iter().map(|&cell| flip_y(cell)).collect(),
        None => Vec::new(),
    }
}

/// Chooses markers on `ground`. Those that it has to propose are among the cells of `free`.
pub fn choose(
    baked: &BakedMap,
    bands: &[Band],
    previous: Option<&Cells>,
    ground: &Mask,
    free: &HashSet<Cell>,
    docks: &[Cell],
    notes: &mut Notes,
) -> Markers {
    let coast_to_inland = propose::from_coast_inward(ground, free);
    let spawn_layer = LayerChoices {
        name: SPAWNS.to_owned(),
        from_map: from_map(baked, SPAWNS),
        previous: previous
            .map(|cells| cells.spawn_points.clone())
            .unwrap_or_default(),
        proposed: propose::spawns(&propose::away_from_docks(&coast_to_inland, docks)),
    };
    let band_layers = band_choices(baked, bands, previous, coast_to_inland);

    // A cell is in one band only, but may be a spawn point as well.
    let mut taken = HashSet::new();
    let mut band_markers = Vec::new();
    for (band, layer) in bands.iter().zip(band_layers) {
        band_markers.push(BandMarkers {
            id: band.id.clone(),
            candidates: layer.choose(ground, &mut taken, notes),
        });
    }
    Markers {
        bands: band_markers,
        spawns: spawn_layer.choose(ground, &mut HashSet::new(), notes),
    }
}

/// The choices for each of `bands`. The map's own markers have first claim on a cell, then those
/// that the land keeps, and then the proposed.
fn band_choices(
    baked: &BakedMap,
    bands: &[Band],
    previous: Option<&Cells>,
    mut coast_to_inland: Vec<Cell>,
) -> Vec<LayerChoices> {
    let mut layers = Vec::new();
    let mut claimed_by_map = HashSet::new();
    for band in bands {
        let name = format!("{CANDIDATES}{}", band.id);
        let from_map = from_map(baked, &name);
        claimed_by_map.extend(from_map.iter().copied());
        layers.push(LayerChoices {
            name,
            from_map,
            previous: match previous {
                Some(cells) => cells.candidates_of(&band.id).to_vec(),
                None => Vec::new(),
            },
            proposed: Vec::new(),
        });
    }

    let mut claimed = claimed_by_map.clone();
    for layer in &mut layers {
        layer.previous.retain(|cell| !claimed_by_map.contains(cell));
        if layer.from_map.is_empty() {
            claimed.extend(layer.previous.iter().copied());
        }
    }

    coast_to_inland.retain(|cell| !claimed.contains(cell));
    let proposals = propose::candidates(&coast_to_inland, bands.len());
    for (layer, proposed) in layers.iter_mut().zip(proposals) {
        layer.proposed = proposed;
    }
    layers
}

impl LayerChoices {
    /// Picks one set, less its cells that are off `ground` or `taken`, and adds it to `taken`.
    fn choose(self, ground: &Mask, taken: &mut HashSet<Cell>, notes: &mut Notes) -> Vec<Cell> {
        let name = self.name;
        let mut cells = if !self.from_map.is_empty() {
            self.from_map
        } else if self.previous.iter().any(|&cell| ground.contains(cell)) {
            notes.add(format!("Kept `{name}` as it was."));
            self.previous
        } else {
            notes.add(format!("Proposed `{name}`, to repaint as you like."));
            self.proposed
        };

        let unreachable = cells.iter().filter(|&&cell| !ground.contains(cell)).count();
        if unreachable > 0 {
            notes.add(format!(
                "Dropped {unreachable} markers of `{name}` that cannot be reached."
            ));
        }
        cells.retain(|&cell| ground.contains(cell));

        let shared = cells.iter().filter(|cell| taken.contains(cell)).count();
        if shared > 0 {
            notes.add(format!(
                "Dropped {shared} markers of `{name}` that are in an earlier band too."
            ));
        }
        cells.retain(|&cell| taken.insert(cell));
        cells
    }
}

/// Notes the layers of the map that look like marker layers, and are not used as such.
pub fn note_unused_layers(baked: &BakedMap, bands: &[Band], notes: &mut Notes) {
    for layer in baked
        .drawings
        .iter()
        .filter(|layer| layer.sheets().next().is_some())
    {
        let name = &layer.name;
        let proper = capitalised(name);
        if is_marker(&proper) {
            notes.add(format!(
                "`{name}` is drawn. If it holds markers, call it `{proper}`."
            ));
        }
    }
    for name in baked.markers.keys() {
        if let Some(id) = name.strip_prefix(CANDIDATES)
            && !bands.iter().any(|band| band.id == id)
        {
            notes.add(format!("Dropped `{name}`: the config has no such band."));
        }
    }
}

/// `name` in lower case, but for its first letter.
fn capitalised(name: &str) -> String {
    let Some(first) = name.chars().next() else {
        return String::new();
    };
    let rest: String = name.to_lowercase().chars().skip(1).collect();
    format!("{}{rest}", first.to_uppercase())
}
