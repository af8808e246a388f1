//! Small pieces of a Fyrox scene that the rest builds on: coordinates, a prefab's layers and objects, the
//! `LandNet` node, the nodes of other players and enemies, and what a far thing in a crowd does without.

pub mod arrivals;
mod clip_names;
pub mod flipbook;
pub mod instance;
pub mod land_net;
pub mod land_object;
pub mod object_nodes;
mod playback;
pub mod prefab;
pub mod remotes;
pub mod roster;
pub mod sorting_group;
pub mod space;
pub mod stowage;
pub mod swept_bodies;
pub mod watchers;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// Removes `node`, unless the game already has.
pub fn remove_node(graph: &mut Graph, node: Handle<Node>) {
    if graph.is_valid_handle(node) {
        graph.remove_node(node);
    }
}
