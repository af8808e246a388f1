//! Keeps a land a mere picture until it is activated: no script, sound, collider or sensor runs.
//!
//! Fyrox draws nothing under a node that is disabled, so the land cannot be disabled as a whole.

use crate::{Flipbook, LandObject};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::{SceneGraph, SceneGraphNode},
    scene::{collider, dim2, graph::Graph, node::Node, rigidbody::RigidBodyType, sound::Sound},
    script::{Script, ScriptTrait},
};
use std::mem;

/// Takes the place of a script, and keeps it from starting.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "61c7f3a8-2e94-4d0b-b385-7a0d5e19c6f2")]
pub struct DormantScript {
    #[reflect(hidden)]
    #[visit(skip)]
    script: Option<Script>,
}

impl ScriptTrait for DormantScript {}

/// The nodes of one land that would do something.
#[derive(Default)]
pub struct Dormancy {
    scripted: Vec<Handle<Node>>,
    /// The colliders and sounds that the prefabs have enabled.
    switched: Vec<Handle<Node>>,
    /// Each body that would move by itself, with its own type.
    bodies: Vec<(Handle<Node>, RigidBodyType)>,
}

impl Dormancy {
    /// Stills `root` and all under it. Call it in the tick that adds them to the scene.
    pub fn put_to_sleep(&mut self, graph: &mut Graph, root: Handle<Node>) {
        let handles: Vec<_> = graph.traverse_handle_iter(root).collect();
        for handle in handles {
            let node = &mut graph[handle];
            if hold_scripts(node) {
                self.scripted.push(handle);
            }
            if is_collider_or_sound(node) && node.is_enabled() {
                node.set_enabled(false);
                self.switched.push(handle);
            }
            if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>()
                && body.body_type() != RigidBodyType::Static
            {
                self.bodies.push((handle, body.body_type()));
                body.set_body_type(RigidBodyType::Static);
            }
        }
        graph.update_hierarchical_data_for_descendants(root);
    }

    /// Lets it all run. The scripts get `on_init` and `on_start` in this frame.
    pub fn wake(&mut self, graph: &mut Graph) {
        for handle in self.scripted.drain(..) {
            if let Ok(node) = graph.try_get_node_mut(handle) {
                release_scripts(node);
            }
        }
        for (handle, body_type) in self.bodies.drain(..) {
            if let Ok(body) = graph.try_get_mut_of_type::<dim2::rigidbody::RigidBody>(handle) {
                body.set_body_type(body_type);
            }
        }
        self.set_enabled(graph, true);
    }

    /// Stops the colliders and sounds. The scripts run on, to hear of the teardown.
    pub fn silence(&self, graph: &mut Graph) {
        self.set_enabled(graph, false);
    }

    fn set_enabled(&self, graph: &mut Graph, is_enabled: bool) {
        for &handle in &self.switched {
            if let Ok(node) = graph.try_get_node_mut(handle) {
                node.set_enabled(is_enabled);
            }
        }
    }
}

fn is_collider_or_sound(node: &Node) -> bool {
    node.component_ref::<dim2::collider::Collider>().is_some()
        || node.component_ref::<collider::Collider>().is_some()
        || node.component_ref::<Sound>().is_some()
}

/// Says whether `node` had a script to hold. Those that are part of the picture are left.
fn hold_scripts(node: &mut Node) -> bool {
    let mut has_held = false;
    for place in node.scripts_mut() {
        if place.cast::<LandObject>().is_some() || place.cast::<Flipbook>().is_some() {
            continue;
        }
        // `Base::replace_script` would destroy it.
        let script = mem::replace(place, Script::new(DormantScript::default()));
        *place = Script::new(DormantScript {
            script: Some(script),
        });
        has_held = true;
    }
    has_held
}

fn release_scripts(node: &mut Node) {
    for place in node.scripts_mut() {
        if let Some(dormant) = place.cast_mut::<DormantScript>()
            && let Some(script) = dormant.script.take()
        {
            *place = script;
        }
    }
}
