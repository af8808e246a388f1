//! Reading a prefab's objects, as `cells.json` lists them.

use super::{
    land_object::{LandObject, PropertyValue},
    prefab::transform_in_prefab,
    space::from_world,
};
use driftlands_rules::{
    Finding, Point,
    defs::{Object, Property},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A copy of what one node's [`LandObject`] says.
#[derive(Clone, Debug)]
pub struct ObjectNode {
    /// The node, in the graph that it was read from.
    pub node: Handle<Node>,
    /// The object, without the properties that `findings` are about.
    pub object: Object,
    /// The mistakes that `cells.json` has no way to hold.
    pub findings: Vec<Finding>,
}

impl ObjectNode {
    /// Copies every object at or under `root`, sorted by id, so that the order of the nodes
    /// changes no export.
    pub fn read_all(graph: &Graph, root: Handle<Node>) -> Vec<Self> {
        let mut objects = Vec::new();
        for (handle, node) in graph.traverse_iter(root) {
            if let Some(script) = node.try_get_script::<LandObject>() {
                objects.push(Self::read(graph, root, handle, script));
            }
        }
        objects.sort_by(|first, second| first.object.id.cmp(&second.object.id));
        objects
    }

    fn read(graph: &Graph, root: Handle<Node>, node: Handle<Node>, script: &LandObject) -> Self {
        let middle = from_world(transform_in_prefab(graph, node, root).column(3).xyz());
        let size = *script.size;
        let to_corner_cell = Point::new(size.x as f32 - 1.0, size.y as f32 - 1.0) * 0.5;
        let id = script.id_on(graph[node].name());
        let mut object = Object::new(&id, script.kind.trim(), (middle - to_corner_cell).cell());
        object.size = size.into();
        object.solid = *script.solid;

        let mut findings = Vec::new();
        for property in script.properties.iter() {
            let name = property.name.trim();
            let Some(value) = read_value(graph, &property.value) else {
                let message = format!(
                    "The property `{name}` of the object `{id}` does not refer to an object. Choose a node that has the LandObject script."
                );
                findings.push(Finding::error("object.reference", message).cell(object.cell));
                continue;
            };
            if object.properties.insert(name.to_owned(), value).is_some() {
                let message = format!(
                    "The object `{id}` has two properties called `{name}`. Rename or remove one."
                );
                findings.push(Finding::error("object.property", message).cell(object.cell));
            }
        }
        Self {
            node,
            object,
            findings,
        }
    }
}

/// `None` for a reference to a node that is gone, or is no object.
fn read_value(graph: &Graph, value: &PropertyValue) -> Option<Property> {
    Some(match value {
        PropertyValue::Text(text) => Property::Text(text.clone()),
        PropertyValue::Number(number) => Property::Number(*number),
        PropertyValue::Boolean(boolean) => Property::Boolean(*boolean),
        PropertyValue::Object(handle) => {
            let node = graph.try_get_node(*handle).ok()?;
            let object = node.try_get_script::<LandObject>()?.id_on(node.name());
            Property::Object { object }
        }
    })
}
