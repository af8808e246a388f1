//! Adds objects to a prefab.

use driftlands::{
    LandObject, ObjectProperty, PropertyValue,
    rules::defs::{Object, Property},
    to_world,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use std::collections::HashMap;

/// Adds a node for each of `objects` to `graph`, as a designer would, and gives the nodes.
pub fn add_objects(graph: &mut Graph, objects: &[Object]) -> Vec<Handle<Node>> {
    let mut nodes: Vec<Handle<Node>> = Vec::new();
    let mut nodes_by_id = HashMap::new();
    for object in objects {
        let node = graph.add_node(object_node(object));
        nodes.push(node);
        nodes_by_id.insert(object.id.as_str(), node);
    }
    for (object, &node) in objects.iter().zip(&nodes) {
        let mut properties = Vec::new();
        for (name, property) in &object.properties {
            properties.push(ObjectProperty {
                name: name.clone(),
                value: property_value(&nodes_by_id, property),
            });
        }
        if !properties.is_empty()
            && let Some(script) = graph[node].try_get_script_mut::<LandObject>()
        {
            *script.properties = properties;
        }
    }
    nodes
}

/// Like [`add_objects`], but each id is written out and not left to the node's name.
///
/// Fyrox tells names apart by a weak hash alone, so among many such as `chest_219` and `chest_292`,
/// some nodes come back with another's name.
pub fn add_objects_with_ids(graph: &mut Graph, objects: &[Object]) {
    let nodes = add_objects(graph, objects);
    for (object, node) in objects.iter().zip(nodes) {
        if let Some(script) = graph[node].try_get_script_mut::<LandObject>() {
            *script.id = object.id.clone();
        }
    }
}

/// A node for `object`, without its properties, which is in no graph yet.
pub fn object_node(object: &Object) -> Node {
    let mut script = LandObject::default();
    *script.kind = object.kind.clone();
    *script.size = object.size.into();
    *script.solid = object.solid;
    let transform = TransformBuilder::new()
        .with_local_position(to_world(object.middle(), 0.0))
        .build();
    let base = BaseBuilder::new()
        .with_name(&object.id)
        .with_local_transform(transform)
        .with_script(script);
    PivotBuilder::new(base).build_node()
}

fn property_value(nodes_by_id: &HashMap<&str, Handle<Node>>, property: &Property) -> PropertyValue {
    match property {
        Property::Number(number) => PropertyValue::Number(*number),
        Property::Boolean(boolean) => PropertyValue::Boolean(*boolean),
        Property::Object { object } => PropertyValue::Object(
            nodes_by_id
                .get(object.as_str())
                .copied()
                .unwrap_or_default(),
        ),
        _ => PropertyValue::Text(property.as_text().unwrap_or_default().to_owned()),
    }
}
