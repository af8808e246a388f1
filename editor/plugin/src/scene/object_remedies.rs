//! Carries out a finding's remedy on an object of the current scene, as one step of undo.

use super::current;
use driftlands::{
    LandObject, PropertyValue,
    prefab::ObjectNode,
    rules::{Remedy, defs::Property},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use std::mem;

/// The id of the object that `remedy` changes, if it changes one.
pub fn object_of(remedy: &Remedy) -> Option<&str> {
    match remedy {
        Remedy::SetKind { object, .. }
        | Remedy::RenameProperty { object, .. }
        | Remedy::SetProperty { object, .. }
        | Remedy::RemoveProperty { object, .. } => Some(object),
        _ => None,
    }
}

pub fn apply(editor: &Editor, remedy: &Remedy) {
    if let Some(command) = command_for(editor, remedy) {
        editor.message_sender.do_command(command);
    }
}

/// `None` if an object has gone since the finding was made.
fn command_for(editor: &Editor, remedy: &Remedy) -> Option<MendObject> {
    let scene = current(editor)?;
    let graph = &editor.engine.scenes[scene.scene].graph;
    let objects = ObjectNode::read_all(graph, scene.scene_content_root);
    let node_of = |id: &str| Some(objects.iter().find(|it| it.object.id == id)?.node);
    let node = node_of(object_of(remedy)?)?;
    let mut script = graph[node].try_get_script::<LandObject>()?.clone();
    let position_of = |name: &str| {
        let mut properties = script.properties.iter();
        properties.position(|property| property.name.trim() == name)
    };
    match remedy {
        Remedy::SetKind { kind, .. } => (*script.kind).clone_from(kind),
        Remedy::RenameProperty { from, to, .. } => {
            let index = position_of(from)?;
            script.properties[index].name.clone_from(to);
        }
        Remedy::SetProperty { name, value, .. } => {
            let index = position_of(name)?;
            script.properties[index].value = match value {
                Property::Number(number) => PropertyValue::Number(*number),
                Property::Boolean(boolean) => PropertyValue::Boolean(*boolean),
                Property::Object { object } => PropertyValue::Object(node_of(object)?),
                _ => PropertyValue::Text(value.as_text()?.to_owned()),
            };
        }
        Remedy::RemoveProperty { name, .. } => {
            let index = position_of(name)?;
            script.properties.remove(index);
        }
        _ => return None,
    }
    Some(MendObject { node, script })
}

#[derive(Debug)]
struct MendObject {
    node: Handle<Node>,
    /// What the next swap puts in.
    script: LandObject,
}

impl MendObject {
    fn swap(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Ok(node) = graph.try_get_node_mut(self.node)
            && let Some(script) = node.try_get_script_mut::<LandObject>()
        {
            mem::swap(script, &mut self.script);
        }
    }
}

impl CommandTrait for MendObject {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Mend Object".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swap(context);
    }
}
