//! Names what a map of any editor says and a land has no place for.

use super::{MAX_NAME_CHARS, MAX_PROPERTIES};
use crate::{
    conventions,
    map::{Content, MAX_FRAMES, Map, Properties},
    notes::quoted,
};
use driftlands_rules::defs::Property;

/// Adds to [`Map::dropped`] the frames and properties that were past a limit.
pub fn note(map: &mut Map) {
    for set in &map.tile_sets {
        if set.tiles.values().any(|it| it.frames.len() > MAX_FRAMES) {
            map.dropped.insert(format!(
                "the frames past {MAX_FRAMES} of the animations in `{}`",
                set.name
            ));
        }
    }
    let mut crowded = Vec::new();
    if is_cut_short(&map.properties) {
        crowded.push("the map".to_owned());
    }
    for layer in &map.layers {
        let Content::Objects(objects) = &layer.content else {
            continue;
        };
        for object in objects {
            if is_cut_short(&object.properties) {
                crowded.push(format!("object {}", object.key));
            }
        }
    }
    if !crowded.is_empty() {
        let owners = quoted(crowded.iter().map(String::as_str));
        map.dropped.insert(format!(
            "what {owners} may have past {MAX_PROPERTIES} properties, or past {MAX_NAME_CHARS} letters of one's name"
        ));
    }
}

/// The names of the `properties` that do not say whether their owner blocks.
pub fn unused_names(properties: &Properties) -> Vec<&str> {
    let mut names = Vec::new();
    for (name, value) in properties {
        let says_so = |value: Property| {
            let alone = Properties::from([(name.clone(), value)]);
            conventions::blocking_property(&alone).is_some()
                || conventions::water_property(&alone).is_some()
        };
        // `collides = false` is obeyed as much as `collides = true`.
        let opposite = conventions::truth(value).map(|truth| Property::Boolean(!truth));
        if !says_so(value.clone()) && !opposite.is_some_and(says_so) {
            names.push(name.as_str());
        }
    }
    names
}

fn is_cut_short(properties: &Properties) -> bool {
    let is_long = |name: &String| name.chars().nth(MAX_NAME_CHARS - 1).is_some();
    properties.len() >= MAX_PROPERTIES || properties.keys().any(is_long)
}
