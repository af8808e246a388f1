//! Keeps a land a mere picture until it is activated: nothing of it runs, moves or expires.
//!
//! Fyrox draws nothing under a node that is disabled, so the land cannot be disabled as a whole.

use crate::{Flipbook, LandObject};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        animation::{AnimationPlayer, absm::AnimationBlendingStateMachine},
        collider, dim2,
        graph::Graph,
        node::Node,
        particle_system::ParticleSystem,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyType},
        sound::Sound,
    },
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

/// What was taken from a node to still it.
enum Held {
    Scripts,
    /// The seconds that it has to live.
    Lifetime(f32),
    Body2d(RigidBodyType),
    Body3d(RigidBodyType),
    Animations,
    /// The player that a state machine drives.
    StateMachine(Handle<AnimationPlayer>),
    Particles,
    /// Fyrox removes a stopped sound that plays once, even a disabled one that a script would start.
    PlayOnce,
}

/// The nodes of one land that would do something.
#[derive(Default)]
pub struct Dormancy {
    held: Vec<(Handle<Node>, Held)>,
    /// The colliders, sounds and ragdolls that the prefabs have enabled.
    switched: Vec<Handle<Node>>,
}

impl Dormancy {
    /// Stills `root` and all under it. Call it in the tick that adds them to the scene.
    pub fn put_to_sleep(&mut self, graph: &mut Graph, root: Handle<Node>) {
        let handles: Vec<_> = graph.traverse_handle_iter(root).collect();
        for handle in handles {
            let node = &mut graph[handle];
            hold(node, |held| self.held.push((handle, held)));
            if is_stilled_by_disabling(node) && node.is_enabled() {
                node.set_enabled(false);
                self.switched.push(handle);
            }
        }
        graph.update_hierarchical_data_for_descendants(root);
    }

    /// Lets it all run. The scripts get `on_init` and `on_start` in this frame.
    pub fn wake(&mut self, graph: &mut Graph) {
        for (handle, held) in self.held.drain(..) {
            if let Ok(node) = graph.try_get_node_mut(handle) {
                release(node, held);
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

/// These draw nothing. A ragdoll would make its bodies dynamic again in each update.
fn is_stilled_by_disabling(node: &Node) -> bool {
    node.component_ref::<dim2::collider::Collider>().is_some()
        || node.component_ref::<collider::Collider>().is_some()
        || node.component_ref::<Sound>().is_some()
        || node.component_ref::<Ragdoll>().is_some()
}

/// Stops all that Fyrox's update of `node` would advance, and gives each such thing to `keep`.
fn hold(node: &mut Node, mut keep: impl FnMut(Held)) {
    if hold_scripts(node) {
        keep(Held::Scripts);
    }
    if let Some(seconds) = node.lifetime() {
        // With none at all it could be stowed, and would miss its waking.
        node.set_lifetime(Some(f32::INFINITY));
        keep(Held::Lifetime(seconds));
    }
    if let Some(body) = node.component_mut::<dim2::rigidbody::RigidBody>()
        && body.body_type() != RigidBodyType::Static
    {
        keep(Held::Body2d(body.set_body_type(RigidBodyType::Static)));
    }
    if let Some(body) = node.component_mut::<RigidBody>()
        && body.body_type() != RigidBodyType::Static
    {
        keep(Held::Body3d(body.set_body_type(RigidBodyType::Static)));
    }
    if let Some(player) = node.component_mut::<AnimationPlayer>()
        && player.is_auto_apply()
    {
        player.set_auto_apply(false);
        keep(Held::Animations);
    }
    if let Some(machine) = node.component_mut::<AnimationBlendingStateMachine>() {
        keep(Held::StateMachine(machine.animation_player()));
        machine.set_animation_player(Handle::NONE);
    }
    if let Some(particles) = node.component_mut::<ParticleSystem>()
        && particles.is_playing()
    {
        particles.play(false);
        keep(Held::Particles);
    }
    if let Some(sound) = node.component_mut::<Sound>()
        && sound.is_play_once()
    {
        sound.set_play_once(false);
        keep(Held::PlayOnce);
    }
}

fn release(node: &mut Node, held: Held) {
    match held {
        Held::Scripts => release_scripts(node),
        Held::Lifetime(seconds) => {
            node.set_lifetime(Some(seconds));
        }
        Held::Body2d(body_type) => {
            if let Some(body) = node.component_mut::<dim2::rigidbody::RigidBody>() {
                body.set_body_type(body_type);
            }
        }
        Held::Body3d(body_type) => {
            if let Some(body) = node.component_mut::<RigidBody>() {
                body.set_body_type(body_type);
            }
        }
        Held::Animations => {
            if let Some(player) = node.component_mut::<AnimationPlayer>() {
                player.set_auto_apply(true);
            }
        }
        Held::StateMachine(player) => {
            if let Some(machine) = node.component_mut::<AnimationBlendingStateMachine>() {
                machine.set_animation_player(player);
            }
        }
        Held::Particles => {
            if let Some(particles) = node.component_mut::<ParticleSystem>() {
                particles.play(true);
            }
        }
        Held::PlayOnce => {
            if let Some(sound) = node.component_mut::<Sound>() {
                sound.set_play_once(true);
            }
        }
    }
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
