//! The settings of an imported land.

use crate::{
    map::Properties,
    markers::Markers,
    notes::{Notes, quoted},
    request::Request,
};
use driftlands_rules::defs::{Property, Template};
use std::collections::{BTreeMap, BTreeSet};

/// Nodes of each band on a land that is imported for the first time.
const DEFAULT_NODE_COUNT: u32 = 4;
/// Scatter of each band on a land that is imported for the first time.
const DEFAULT_SCATTER_COUNT: u32 = 6;

/// The settings of a land that is imported for the first time.
pub fn first(id: &str, markers: &Markers) -> Template {
    let mut template = Template::new(id);
    for band in &markers.bands {
        let nodes = DEFAULT_NODE_COUNT.min(band.candidates.len() as u32);
        template.node_counts.insert(band.id.clone(), nodes);
        template
            .scatter_counts
            .insert(band.id.clone(), DEFAULT_SCATTER_COUNT);
    }
    template
}

/// Lowers the counts of nodes and enemies to the number of markers that the land has for them.
pub fn lower_counts_to_fit(template: &mut Template, markers: &Markers, notes: &mut Notes) {
    let mut lower = |what: &str, count: &mut u32, room: usize| {
        let room = room as u32;
        if *count > room {
            notes.add(format!(
                "Lowered the {what} from {count} to {room}, as there is room for no more."
            ));
            *count = room;
        }
    };
    for (id, count) in &mut template.node_counts {
        if let Some(band) = markers.bands.iter().find(|band| band.id == *id) {
            lower(&format!("`{id}` nodes"), count, band.candidates.len());
        }
    }
    lower("enemies", &mut template.enemies.count, markers.spawns.len());
}

/// The land's properties, from the map's own. `ids` has the id of each object, by its key in the map.
pub(crate) fn properties(
    of_map: &Properties,
    ids: &BTreeMap<String, String>,
    request: &Request,
    notes: &mut Notes,
) -> BTreeMap<String, Property> {
    let mut properties = BTreeMap::new();
    let mut dropped = Vec::new();
    for (name, value) in of_map {
        let value = match value.as_object() {
            Some(key) => (ids.get(key).cloned()).map(|object| Property::Object { object }),
            None => Some(value.clone()),
        };
        match value {
            Some(value) if !request.is_home && !name.trim().is_empty() => {
                properties.insert(name.trim().to_owned(), value);
            }
            _ => dropped.push(name.as_str()),
        }
    }
    if !dropped.is_empty() {
        let cause = if request.is_home {
            "as home has no template.json. Give them to an object"
        } else {
            "which have no name, or refer to no object of this land"
        };
        let names = quoted(dropped);
        notes.add(format!("Dropped the map's properties {names}, {cause}."));
    }
    properties
}

/// Puts the `imported` properties into `template`, in place of those that the `last` import put
/// there, and gives their names. Any other is the designer's, and stays.
pub fn replace_properties(
    template: &mut Template,
    imported: &BTreeMap<String, Property>,
    last: &BTreeSet<String>,
    notes: &mut Notes,
) -> BTreeSet<String> {
    template.properties.retain(|name, _| !last.contains(name));
    let mut names = BTreeSet::new();
    let mut own = Vec::new();
    for (name, value) in imported {
        if template.properties.get(name).is_some_and(|it| it != value) {
            own.push(name.as_str());
        } else {
            template.properties.insert(name.clone(), value.clone());
            names.insert(name.clone());
        }
    }
    if !names.is_empty() {
        let names = quoted(names.iter().map(String::as_str));
        notes.add(format!(
            "The map's properties {names} are in template.json."
        ));
    }
    if !own.is_empty() {
        notes.add(format!(
            "Kept your own {} in template.json. Remove one there to take the map's.",
            quoted(own)
        ));
    }
    names
}
