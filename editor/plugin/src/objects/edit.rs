//! The undo step that changes one field of an object.

use crate::paint::objects::can_name_a_node;
use driftlands::{LandObject, ObjectProperty, PropertyValue, rules::Point, to_world};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, transform::Transform},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

#[derive(Clone, Debug)]
pub enum ObjectEdit {
    Id(String),
    Kind {
        id: String,
        size: [u32; 2],
        solid: bool,
    },
    Size([u32; 2]),
    Solid(bool),
    /// With `None`, it falls back on its kind.
    Property(String, Option<PropertyValue>),
}

#[derive(Debug)]
pub struct EditObjectCommand {
    node: Handle<Node>,
    edit: ObjectEdit,
    name: String,
    before: Option<Before>,
}

#[derive(Debug)]
struct Before {
    script: LandObject,
    node_name: String,
    transform: Transform,
}

impl EditObjectCommand {
    /// `node` is that of the object `id`.
    pub fn new(node: Handle<Node>, id: &str, edit: ObjectEdit) -> Self {
        let name = match &edit {
            ObjectEdit::Id(new) => format!("Rename {id} to {new}"),
            ObjectEdit::Kind { .. } => format!("Set kind of {id}"),
            ObjectEdit::Size(_) => format!("Set size of {id}"),
            ObjectEdit::Solid(_) => format!("Set solid of {id}"),
            ObjectEdit::Property(name, Some(_)) => format!("Set {name} of {id}"),
            ObjectEdit::Property(name, None) => format!("Clear {name} of {id}"),
        };
        Self {
            node,
            edit,
            name,
            before: None,
        }
    }

    fn apply(&self, graph: &mut Graph) -> Option<Before> {
        let node = graph.try_get_node_mut(self.node).ok()?;
        let mut script = node.try_get_script::<LandObject>()?.clone();
        let before = Before {
            script: script.clone(),
            node_name: node.name_owned(),
            transform: node.local_transform().clone(),
        };
        match self.edit.clone() {
            ObjectEdit::Id(id) => {
                if can_name_a_node(&id) {
                    node.set_name(&id);
                }
                if script.id_on(node.name()) != id {
                    *script.id = id;
                }
            }
            ObjectEdit::Kind { id, size, solid } => {
                *script.kind = id;
                *script.size = size.into();
                *script.solid = solid;
            }
            ObjectEdit::Size(size) => *script.size = size.into(),
            ObjectEdit::Solid(solid) => *script.solid = solid,
            ObjectEdit::Property(name, value) => set_property(&mut script.properties, name, value),
        }
        let growth = script.size.cast::<f32>() - before.script.size.cast::<f32>();
        *node.try_get_script_mut()? = script;
        if growth != Vector2::zeros() {
            keep_corner(graph, self.node, growth);
        }
        Some(before)
    }
}

fn set_property(properties: &mut Vec<ObjectProperty>, name: String, value: Option<PropertyValue>) {
    let is_named = |property: &ObjectProperty| property.name.trim() == name;
    let place = properties.iter().position(is_named);
    properties.retain(|property| !is_named(property));
    if let Some(value) = value {
        let place = place.unwrap_or(properties.len());
        properties.insert(place, ObjectProperty { name, value });
    }
}

/// The node is at the object's middle, so it moves for the south-west cell to stay.
fn keep_corner(graph: &mut Graph, node: Handle<Node>, growth: Vector2<f32>) {
    let shift = to_world(Point::new(growth.x, growth.y) * 0.5, 0.0);
    let parent = graph[graph[node].parent()].global_transform();
    if let Some(to_local) = parent.try_inverse() {
        (graph[node].local_transform_mut()).offset(to_local.transform_vector(&shift));
    }
}

impl CommandTrait for EditObjectCommand {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.before = self.apply(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Some(before) = self.before.take()
            && let Ok(node) = graph.try_get_node_mut(self.node)
        {
            if node.name() != before.node_name {
                node.set_name(&before.node_name);
            }
            *node.local_transform_mut() = before.transform;
            if let Some(script) = node.try_get_script_mut() {
                *script = before.script;
            }
        }
    }
}
