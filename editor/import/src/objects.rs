//! Turns a map's objects and entities into a land's, with ids that last from one import to the next.

use crate::{
    conventions,
    geometry::flip_y,
    map,
    notes::{Notes, quoted},
};
use driftlands_rules::{
    Cell, Mask,
    defs::{OUT_OF_REACH, Object, Property},
    limits,
};
use std::collections::{BTreeMap, HashMap, HashSet};

/// It leaves room for a number within [`limits::ID_CHARS`].
const MAX_NAME_CHARS: usize = 56;
/// For a name that has no letter that an id may have.
const PLAIN_NAME: &str = "object";

/// An object, with its top left and bottom right cells.
pub struct PlacedObject<'a> {
    pub object: &'a map::Object,
    pub span: [Cell; 2],
}

/// The objects of a land.
#[derive(Default)]
pub struct Objects {
    pub list: Vec<Object>,
    /// The id of each, by [`map::Object::key`].
    pub ids: BTreeMap<String, String>,
}

/// Its class, or else its name, as an id. `None` if it is only a shape or a picture.
pub fn kind_of(object: &map::Object) -> Option<String> {
    if !object.class.trim().is_empty() {
        return Some(to_id(&object.class));
    }
    if object.name.trim().is_empty() && object.properties.is_empty() {
        return None;
    }
    Some(to_id(&object.name))
}

/// `last_ids` are the [`Objects::ids`] of the last import, and `taken` those of the editor's objects and of lost ones.
pub fn convert(
    placed: &[PlacedObject],
    last_ids: &BTreeMap<String, String>,
    taken: &[String],
    notes: &mut Notes,
) -> Result<Objects, String> {
    if placed.len() > limits::OBJECTS {
        return Err(format!(
            "it has {} objects, past the limit of {}. Leave a layer out with --layer NAME=skip",
            placed.len(),
            limits::OBJECTS
        ));
    }
    let mut objects = Objects::default();
    let ids = choose_ids(placed, last_ids, taken);
    for (placed, id) in placed.iter().zip(&ids) {
        objects
            .ids
            .entry(placed.object.key.clone())
            .or_insert_with(|| id.clone());
    }

    let mut with_lost_targets = Vec::new();
    for (
        &PlacedObject {
            object: source,
            span: [first, last],
        },
        id,
    ) in placed.iter().zip(&ids)
    {
        let kind = kind_of(source).unwrap_or_default();
        let mut object = Object::new(id, kind, flip_y(Cell::new(first.x, last.y)));
        object.size = [last.x.abs_diff(first.x), last.y.abs_diff(first.y)]
            .map(|cells| (cells + 1).min(limits::OBJECT_SIDE_CELLS));
        object.solid = conventions::blocking_property(&source.properties).is_some();
        for (name, value) in &source.properties {
            match convert_property(value, &objects.ids) {
                Some(value) if !name.trim().is_empty() => {
                    object.properties.insert(name.trim().to_owned(), value);
                }
                _ => with_lost_targets.push(id.as_str()),
            }
        }
        objects.list.push(object);
    }
    if !with_lost_targets.is_empty() {
        notes.add(format!(
            "Dropped properties of {} that have no name, or refer to no object of this land.",
            quoted(with_lost_targets)
        ));
    }
    if !placed.is_empty() {
        let kinds = quoted(objects.list.iter().map(|object| object.kind.as_str()));
        notes.add(format!(
            "Made {} objects, of the kinds {kinds}. --layer NAME=skip leaves a layer's out.",
            placed.len()
        ));
    }
    Ok(objects)
}

/// Tells validation of the objects that nobody on `ground` can get to, as a map's lamps and music
/// triggers often are.
pub fn mark_out_of_reach(objects: &mut [Object], ground: &Mask, notes: &mut Notes) {
    let mut ids = Vec::new();
    for object in objects {
        if !object.touches(ground) {
            object
                .properties
                .insert(OUT_OF_REACH.to_owned(), Property::Boolean(true));
            ids.push(object.id.as_str());
        }
    }
    if !ids.is_empty() {
        notes.add(format!(
            "No one can walk to {}, so each has the property `{OUT_OF_REACH}`.",
            quoted(ids)
        ));
    }
}

fn convert_property(value: &Property, ids: &BTreeMap<String, String>) -> Option<Property> {
    match value.as_object() {
        Some(key) => Some(Property::Object {
            object: ids.get(key)?.clone(),
        }),
        None => Some(value.clone()),
    }
}

/// An object keeps the id that it had. A new one is called after its name or kind, and takes no id
/// that the last import used: a save would mistake it for the old one.
fn choose_ids(
    placed: &[PlacedObject],
    last_ids: &BTreeMap<String, String>,
    taken: &[String],
) -> Vec<String> {
    let mut used: HashSet<String> = taken.iter().chain(last_ids.values()).cloned().collect();
    let mut unclaimed = last_ids.clone();
    let mut counts: HashMap<String, u32> = HashMap::new();
    let mut ids = Vec::new();
    for PlacedObject { object, .. } in placed {
        if let Some(id) = unclaimed.remove(&object.key) {
            ids.push(id);
            continue;
        }
        let name = to_id(if object.name.trim().is_empty() {
            &object.class
        } else {
            &object.name
        });
        let count = counts.entry(name.clone()).or_insert(1);
        let mut id = name.clone();
        while !used.insert(id.clone()) {
            *count += 1;
            id = format!("{name}_{count}");
        }
        ids.push(id);
    }
    ids
}

/// `Old Chest` and `OldChest` give `old_chest`.
fn to_id(name: &str) -> String {
    let mut words = Vec::new();
    for part in name
        .replace('\'', "")
        .split(|letter: char| !letter.is_ascii_alphanumeric())
    {
        words.extend(conventions::split_camel_case(part));
    }
    if words
        .first()
        .is_none_or(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        words.insert(0, PLAIN_NAME.to_owned());
    }
    let mut id = words.join("_");
    id.truncate(MAX_NAME_CHARS);
    id.trim_end_matches('_').to_owned()
}
