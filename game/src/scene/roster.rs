//! The scene's cameras and 2D bodies.

use super::arrivals::Arrivals;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraphNode,
    scene::{camera::Camera, dim2::rigidbody::RigidBody, graph::Graph, node::Node},
};

/// It serves one graph. A node that it lists may have left that graph.
#[derive(Default)]
pub(crate) struct Roster {
    pub cameras: Vec<Handle<Node>>,
    pub bodies: Vec<Handle<Node>>,
    arrivals: Arrivals,
}

impl Roster {
    pub fn update(&mut self, graph: &mut Graph) {
        let has_changed = self.arrivals.poll(graph, |handle, node| {
            if node.cast::<Camera>().is_some() {
                self.cameras.push(handle);
            } else if node.component_ref::<RigidBody>().is_some() {
                self.bodies.push(handle);
            }
        });
        if has_changed {
            // Fyrox does not tell when a node that was taken out is put back, so one stays listed
            // until another has its place.
            let has_place = |node: &Handle<Node>| graph.handle_from_index(node.index()) == *node;
            self.cameras.retain(has_place);
            self.bodies.retain(has_place);
        }
    }
}
