//! Keeps the game's bodies from crossing a wall in one step of the physics.
//!
//! After a slow frame Fyrox takes one step as long as that frame, and looks for contacts only at its
//! ends. Continuous collision detection (CCD) looks along the way, but is off in a new body.

use super::roster::Roster;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{dim2::rigidbody::RigidBody, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use std::collections::HashSet;

/// The bodies whose CCD was turned on here, and not by the game.
#[derive(Default)]
pub(crate) struct SweptBodies {
    bodies: HashSet<Handle<Node>>,
}

impl SweptBodies {
    /// Turns CCD on in each dynamic 2D body.
    pub fn update(&mut self, graph: &mut Graph, roster: &Roster) {
        self.bodies.retain(|&handle| {
            let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(handle) else {
                return false;
            };
            let is_dynamic = body.body_type() == RigidBodyType::Dynamic;
            // With CCD, a wall would stop a kinematic body too.
            if !is_dynamic {
                body.enable_ccd(false);
            }
            is_dynamic
        });
        for &handle in &roster.bodies {
            if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(handle)
                && body.body_type() == RigidBodyType::Dynamic
                && !body.is_ccd_enabled()
            {
                body.enable_ccd(true);
                self.bodies.insert(handle);
            }
        }
    }
}
