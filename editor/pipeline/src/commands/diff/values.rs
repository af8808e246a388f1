//! Flattens JSON and the parts of a scene into named values, and compares those.

use crate::formats::visitor_tree::{ITEM, Part};
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// An entry of a JSON list goes by the first of these that it has, and otherwise by its place.
const ENTRY_NAMES: [&str; 3] = ["template", "id", "kind"];

/// Each value by its name, such as `enemies.count`.
pub type Values = BTreeMap<String, Value>;

#[derive(Debug, Serialize)]
pub struct ValueChange {
    pub name: String,
    /// `None` if it is new.
    pub from: Option<Value>,
    /// `None` if it is gone.
    pub to: Option<Value>,
}

pub fn compare(old: &Values, new: &Values) -> Vec<ValueChange> {
    let mut changes = Vec::new();
    for name in BTreeSet::from_iter(old.keys().chain(new.keys())) {
        if old.get(name) != new.get(name) {
            changes.push(ValueChange {
                name: name.clone(),
                from: old.get(name).cloned(),
                to: new.get(name).cloned(),
            });
        }
    }
    changes
}

pub fn of_json(json: &Value) -> Values {
    let mut values = Values::new();
    add_json(json, "", &mut values);
    values
}

fn add_json(json: &Value, name: &str, values: &mut Values) {
    match json {
        Value::Null => {}
        Value::Object(fields) => {
            for (key, value) in fields {
                add_json(value, &join(name, key), values);
            }
        }
        Value::Array(entries) if entries.iter().all(Value::is_object) => {
            let mut seen = BTreeSet::new();
            for (index, entry) in entries.iter().enumerate() {
                let mut entry = entry.clone();
                let own_name = take_name(&mut entry, &mut seen).unwrap_or(index.to_string());
                add_json(&entry, &join(name, &own_name), values);
            }
        }
        _ => _ = values.insert(name.to_owned(), json.clone()),
    }
}

/// Takes its name out of an `entry` that has more than that, unless the name has been `seen`.
fn take_name(entry: &mut Value, seen: &mut BTreeSet<String>) -> Option<String> {
    let fields = entry.as_object_mut()?;
    let key = ENTRY_NAMES
        .into_iter()
        .find(|key| fields.contains_key(*key))?;
    let name = fields[key].as_str()?.to_owned();
    if !seen.insert(name.clone()) {
        return None;
    }
    if fields.len() > 1 {
        fields.remove(key);
    }
    Some(name)
}

/// Adds each field at or under `part`. Its name leaves out the wrappers that Fyrox puts around values.
pub fn add_part(part: &Part, name: &str, values: &mut Values) {
    const WRAPPERS: [&str; 6] = ["Value", "Data", "NodeData", "Base", "ScriptData", "ArcData"];
    let inner_name = |inner: &str| {
        if WRAPPERS.contains(&inner) {
            name.to_owned()
        } else {
            join(name, inner)
        }
    };
    for (field, value) in &part.fields {
        if field != "Flags" && !field.starts_with("<pointer") {
            values.insert(inner_name(field), of_field(value));
        }
    }
    for (index, child) in part.children.iter().enumerate() {
        let child_name = if child.name == ITEM {
            join(name, &index.to_string())
        } else {
            inner_name(&child.name)
        };
        add_part(child, &child_name, values);
    }
}

/// A field's `type:value` as JSON.
pub fn of_field(field: &str) -> Value {
    let (kind, text) = field.split_once(':').unwrap_or(("", field));
    let json = match kind {
        "str" => {
            let text = text.get(1..text.len().saturating_sub(1)).unwrap_or(text);
            return text.replace("\\\"", "\"").replace("\\n", "\n").into();
        }
        "data" | "podarray" => {
            return format!("data {}", &blake3::hash(text.as_bytes()).to_hex()[..8]).into();
        }
        _ if text.contains(';') => format!("[{}]", text.replace(';', ",")),
        _ => text.to_owned(),
    };
    serde_json::from_str(&json).unwrap_or_else(|_| text.into())
}

fn join(name: &str, inner: &str) -> String {
    if name.is_empty() {
        return inner.to_owned();
    }
    format!("{name}.{inner}")
}
