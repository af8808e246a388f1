//! Merging the data of a node or a tile set, field by field.

use super::{Merger, Versions, by_key, keyed};
use crate::formats::visitor_tree::Part;

/// The names that Fyrox wraps data in, which tell a designer nothing.
const WRAPPERS: [&str; 12] = [
    "__ROOT__",
    "NodeData",
    "Base",
    "Transform",
    "Scripts",
    "ScriptData",
    "Embedded",
    "ArcData",
    "Data",
    "Value",
    "Flags",
    "0",
];

/// Where a part is, in words.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub owner: &'a str,
    pub path: Vec<String>,
}

impl Place<'_> {
    fn inside(&self, name: &str) -> Self {
        let mut place = self.clone();
        if !name.is_empty() && !WRAPPERS.contains(&name) {
            place.path.push(name.to_owned());
        }
        place
    }

    fn words(&self) -> String {
        if self.path.is_empty() {
            return self.owner.to_owned();
        }
        format!("{} of {}", self.path.join("."), self.owner)
    }
}

impl Merger {
    /// `None` stands for a part that is not there.
    pub(super) fn part(&mut self, parts: Versions<Option<&Part>>, place: &Place) -> Option<Part> {
        if let Some(agreed) = parts.agreed() {
            return agreed.cloned();
        }
        if let Some(all) = parts.transpose()
            && all.all().iter().all(|it| shape(it) == shape(all.base))
            && let Some(merged) = self.inside(all, place)
        {
            return Some(merged);
        }
        self.whole(parts, &place.words()).cloned()
    }

    /// Gives `None` for a list whose entries cannot be told apart.
    fn inside(&mut self, parts: Versions<&Part>, place: &Place) -> Option<Part> {
        let children = parts.map(|part| &part.children[..]);
        let mut merged = Part::new(&parts.ours.name, &[]);
        if parts.all().iter().all(|part| part.is_list()) {
            let mut items = Vec::new();
            for (key, item) in by_key(keyed(children, entry_key)?) {
                items.extend(self.part(item, &place.inside(&key_words(&key))));
            }
            merged.fields.clone_from(&parts.ours.fields);
            merged.set_items(items);
            return Some(merged);
        }
        // A list of plain values has them as fields, and the numbers of a handle go together.
        let is_one_value = |part: &&Part| part.field("Item0").or(part.field("Index")).is_some();
        if parts.all().iter().any(is_one_value) {
            return None;
        }
        let children = keyed(children, |child| Some(child.name.clone()))?;
        let fields = parts.map(|part| Vec::from_iter(part.fields.iter().map(|(a, b)| (a, b))));
        for (name, value) in by_key(fields) {
            if let Some(value) = self.whole(value, &place.inside(name).words()) {
                merged.fields.push((name.clone(), value.clone()));
            }
        }
        for (name, child) in by_key(children) {
            merged
                .children
                .extend(self.part(child, &place.inside(&name)));
        }
        Some(merged)
    }
}

/// What says which type, variant or resource a part is. Parts that differ in it have no common fields.
fn shape(part: &Part) -> [Option<&str>; 4] {
    let variant = part.field("Id").filter(|id| id.starts_with("u32:"));
    let [type_id, is_some, resource] = ["TypeUuid", "IsSome", "Uuid"].map(|it| part.field(it));
    [type_id, is_some, resource, variant]
}

/// A map's entries have keys, properties have names, and a node's scripts have types.
fn entry_key(item: &Part) -> Option<String> {
    let own = || item.field("Name").or(item.field("TypeUuid"));
    item.map_key().or_else(|| own().map(String::from))
}

fn key_words(key: &str) -> String {
    match key.split_once(':') {
        Some(("str", name)) => name.trim_matches('"').to_owned(),
        Some(("vec2i32", place)) => format!("[{}]", place.replace(';', ",")),
        _ => String::new(),
    }
}
