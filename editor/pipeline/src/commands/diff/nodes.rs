//! The objects, layers and other nodes that differ between two versions of a scene.

use super::{
    Change,
    values::{self, ValueChange, Values},
};
use crate::formats::{
    scene::{Node, Scene},
    visitor_tree::Part,
};
use driftlands::{
    from_world,
    rules::{Cell, Point},
};
use fyrox::core::algebra::Vector3;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeSet;

#[derive(Debug, Serialize)]
pub struct NodeChange {
    /// `object`, `layer` or `node`.
    pub what: &'static str,
    /// An object's id, or another node's name.
    pub name: String,
    pub change: Change,
    /// The south-west cell that an object had.
    pub from: Option<Cell>,
    /// The one that it has now.
    pub to: Option<Cell>,
    /// Of an object that was added or removed, its kind and its properties.
    pub values: Vec<ValueChange>,
    #[serde(skip)]
    pub size: [u32; 2],
}

pub fn compare(old: &Scene, new: &Scene) -> Vec<NodeChange> {
    let mut changes = Vec::new();
    for id in BTreeSet::from_iter(old.nodes.keys().chain(new.nodes.keys())) {
        let (was, is) = (old.nodes.get(id), new.nodes.get(id));
        let (node, change) = match (was, is) {
            (Some(_), Some(node)) => (node, Change::Changed),
            (None, Some(node)) => (node, Change::Added),
            (Some(node), None) => (node, Change::Removed),
            (None, None) => continue,
        };
        let from = was.and_then(|node| cell_of(old, node));
        let to = is.and_then(|node| cell_of(new, node));
        let [before, after] = [(old, was), (new, is)]
            .map(|(scene, node)| node.map(|node| values_of(scene, node)).unwrap_or_default());
        let mut values = values::compare(&before, &after);
        if change != Change::Changed {
            values.retain(|value| value.name == "kind" || value.name.starts_with("properties."));
        } else if from != to {
            values.retain(|value| value.name != "Transform.LocalPosition");
        } else if values.is_empty() {
            continue;
        }
        changes.push(NodeChange {
            what: match (node.object_script(), &node.tiles) {
                (Some(_), _) => "object",
                (None, Some(_)) => "layer",
                (None, None) => "node",
            },
            name: name_of(node),
            change,
            from,
            to,
            values,
            size: size_of(node),
        });
    }
    changes.sort_by(|a, b| (a.what, &a.name).cmp(&(b.what, &b.name)));
    changes
}

/// What differs outside the nodes, such as the lighting.
pub fn compare_rest(old: &Scene, new: &Scene) -> Vec<ValueChange> {
    let [old, new] = [old, new].map(|scene| {
        let mut values = Values::new();
        if let Some(part) = scene.rest.at(&["__ROOT__"]) {
            values::add_part(part, "", &mut values);
        }
        // Stock Fyrox saves these from the editor's camera and the scene's sound nodes.
        values.retain(|name, _| !name.contains(".Listener.") && !name.contains(".Sources."));
        values
    });
    values::compare(&old, &new)
}

fn name_of(node: &Node) -> String {
    let in_bytes = || node.base()?.text_in_bytes("Name");
    let name = node.object_id().or_else(in_bytes);
    name.unwrap_or_else(|| node.name().to_owned())
}

/// An object's values have the names that they have in `cells.json`, and all else has Fyrox's.
fn values_of(scene: &Scene, node: &Node) -> Values {
    let mut values = Values::new();
    let mut rest = node.clone();
    if let Some(script) = node.object_script() {
        values.insert("id".to_owned(), name_of(node).into());
        for field in ["Kind", "Size", "Solid"] {
            if let Some(part) = script.at(&[field]) {
                values::add_part(part, &field.to_lowercase(), &mut values);
            }
        }
        let properties = script.at(&["Properties", "Value"]);
        for property in properties.into_iter().flat_map(|list| &list.children) {
            let name = property.text("Name").map(String::from);
            let name = name.or_else(|| property.text_in_bytes("Name"));
            let name = format!("properties.{}", name.unwrap_or_default());
            values.insert(name, property_value(property).unwrap_or_default());
        }
        if let Some(scripts) = rest.base_mut().and_then(|base| base.at_mut(&["Scripts"])) {
            (scripts.children).retain(|other| other.at(&["ScriptData", "Data"]) != Some(script));
        }
    }
    values::add_part(&rest.body, "", &mut values);
    // A handle holds the id of a node, which is no use to a reader.
    for value in values.values_mut() {
        if let Some(id) = value.as_str()
            && let Some(node) = scene.nodes.get(&format!("uuid:{id}"))
        {
            *value = name_of(node).into();
        }
    }
    values.retain(|name, _| name != "InstanceId");
    (values.into_iter())
        .map(|(name, value)| (name.replace(".<node>", ""), value))
        .collect()
}

fn property_value(property: &Part) -> Option<Value> {
    let variant = property.at(&["Value"])?;
    if let Some(text) = variant.text_in_bytes("0") {
        return Some(text.into());
    }
    let field = match variant.children.first() {
        Some(handle) if handle.fields.len() == 1 => &handle.fields[0].1,
        Some(_) => return None,
        None => variant.field("0")?,
    };
    Some(values::of_field(field))
}

fn size_of(node: &Node) -> [u32; 2] {
    let size = node.object_script().and_then(|script| script.at(&["Size"]));
    let size = size
        .and_then(|size| size.field("Value"))
        .map(values::of_field);
    serde_json::from_value(size.unwrap_or_default()).unwrap_or([1, 1])
}

/// The south-west cell of `node`, if it is an object. Its parents' turns and scales are not counted.
fn cell_of(scene: &Scene, node: &Node) -> Option<Cell> {
    node.object_script()?;
    let mut middle = Vector3::zeros();
    let parents = std::iter::successors(Some(node), |node| scene.nodes.get(node.parent()?));
    for step in parents.take(scene.nodes.len()) {
        let position = step.position().map(values::of_field).unwrap_or_default();
        middle += Vector3::from(serde_json::from_value::<[f32; 3]>(position).unwrap_or_default());
    }
    let [width, height] = size_of(node).map(|cells| cells as f32 - 1.0);
    Some((from_world(middle) - Point::new(width, height) * 0.5).cell())
}
