//! Tells of the nodes that are added to a graph, so that no frame has to look through them all.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{Graph, event::GraphEvent},
        node::Node,
    },
};
use std::sync::mpsc::{self, Receiver};

/// It serves one graph.
#[derive(Default)]
pub(crate) struct Arrivals {
    /// `None` until the first poll.
    events: Option<Receiver<GraphEvent>>,
}

impl Arrivals {
    /// Calls `meet` with each node that it has not met, and says whether any has come or gone.
    pub fn poll(&mut self, graph: &mut Graph, mut meet: impl FnMut(Handle<Node>, &Node)) -> bool {
        let events = self.events.get_or_insert_with(|| {
            for (handle, node) in graph.pair_iter() {
                meet(handle, node);
            }
            let (sender, events) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            events
        });
        let mut has_changed = false;
        for event in events.try_iter() {
            has_changed = true;
            if let GraphEvent::Added(handle) = event
                && let Ok(node) = graph.try_get_node(handle)
            {
                meet(handle, node);
            }
        }
        has_changed
    }
}
