//! Counts the `LandNet` nodes and land colliders in the scene, for the ledger.
//!
//! It searches the graph and trusts no list of what was built, so a node that outlives its land
//! still counts, whoever made it. To keep idle frames cheap, it searches only when a land has
//! changed. In between, it checks that the nodes which it found are still there.

use super::colliders::LAND_COLLIDER_TAG;
use crate::LandNet;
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
    must_search: bool,
}

impl NodeCount {
    /// Has the next count search the graph.
    pub fn land_changed(&mut self) {
        self.must_search = true;
    }

    /// Fills in the ledger's `LandNet` nodes and land colliders.
    pub fn count(&mut self, graph: &Graph, ledger: &mut Ledger) {
        if self.must_search {
            self.must_search = false;
            self.search(graph);
        } else {
            self.land_nets.retain(|&node| graph.is_valid_handle(node));
            self.land_colliders
                .retain(|&node| graph.is_valid_handle(node));
        }
        ledger.land_nets = self.land_nets.len();
        ledger.land_colliders = self.land_colliders.len();
    }

    fn search(&mut self, graph: &Graph) {
        self.land_nets.clear();
        self.land_colliders.clear();
        for (handle, node) in graph.pair_iter() {
            if node.cast::<LandNet>().is_some() {
                self.land_nets.push(handle);
            } else if node.tag() == LAND_COLLIDER_TAG {
                self.land_colliders.push(handle);
            }
        }
    }
}
