//! Counts the `LandNet` nodes and land colliders in the scene, for the ledger.
//!
//! It hears from the graph and trusts no list of what was built, so a node that outlives its land
//! still counts, whoever made it.

use super::colliders::LAND_COLLIDER_TAG;
use crate::{LandNet, scene::arrivals::Arrivals};
use driftlands_rules::Ledger;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

#[derive(Default)]
pub struct NodeCount {
    land_nets: Vec<Handle<Node>>,
    land_colliders: Vec<Handle<Node>>,
    arrivals: Arrivals,
}

impl NodeCount {
    /// Fills in the ledger's `LandNet` nodes and land colliders.
    pub fn count(&mut self, graph: &mut Graph, ledger: &mut Ledger) {
        let has_changed = self.arrivals.poll(graph, |handle, node| {
            if node.cast::<LandNet>().is_some() {
                self.land_nets.push(handle);
            } else if node.tag() == LAND_COLLIDER_TAG {
                self.land_colliders.push(handle);
            }
        });
        if has_changed {
            self.land_nets.retain(|&node| graph.is_valid_handle(node));
            self.land_colliders
                .retain(|&node| graph.is_valid_handle(node));
        }
        ledger.land_nets = self.land_nets.len();
        ledger.land_colliders = self.land_colliders.len();
    }
}
