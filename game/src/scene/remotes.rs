//! Moves the nodes that the game has bound to other players, enemies and spawned entities.

use super::{remove_node, space::to_world};
use crate::Flipbook;
use driftlands_rules::{EntityId, Machine, Point, Pose};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeMap;

/// Real time to glide to a new position. It is a little over the time between packets, so that
/// jitter does not make a walker stop and start.
const GLIDE_MS: f32 = 120.0;

/// A straight move to the last position that was received.
struct Glide {
    from: Point,
    to: Pose,
    since_ms: u64,
}

impl Glide {
    fn position(&self, real_ms: u64) -> Point {
        let elapsed_ms = real_ms.saturating_sub(self.since_ms) as f32;
        let progress = (elapsed_ms / GLIDE_MS).min(1.0);
        self.from + (self.to.at - self.from) * progress
    }
}

/// The node of one entity.
struct Binding {
    node: Handle<Node>,
    /// `None` until the entity has been placed.
    glide: Option<Glide>,
    /// Whether the node is an instance of the kind's prefab, and not the game's own.
    is_prefab: bool,
}

#[derive(Default)]
pub(crate) struct Remotes {
    bindings: BTreeMap<EntityId, Binding>,
    /// Instances that the game has bound a node of its own in place of.
    replaced: Vec<Handle<Node>>,
}

impl Remotes {
    pub fn bind(&mut self, id: EntityId, node: Handle<Node>) {
        self.insert(id, node, false);
    }

    pub fn bind_prefab(&mut self, id: EntityId, node: Handle<Node>) {
        self.insert(id, node, true);
    }

    fn insert(&mut self, id: EntityId, node: Handle<Node>, is_prefab: bool) {
        let binding = Binding {
            node,
            glide: None,
            is_prefab,
        };
        if let Some(old) = self.bindings.insert(id, binding)
            && old.is_prefab
            && old.node != node
        {
            self.replaced.push(old.node);
        }
    }

    pub fn remove_all(self, graph: &mut Graph) {
        let bound = self.bindings.values().map(|binding| binding.node);
        for node in bound.chain(self.replaced) {
            remove_node(graph, node);
        }
    }

    pub fn node(&self, id: EntityId) -> Option<Handle<Node>> {
        Some(self.bindings.get(&id)?.node)
    }

    pub fn pose(&self, id: EntityId, real_ms: u64) -> Option<Pose> {
        let glide = self.bindings.get(&id)?.glide.as_ref()?;
        let mut pose = glide.to;
        pose.at = glide.position(real_ms);
        Some(pose)
    }

    /// Removes the nodes of entities that have gone, takes new positions, and moves each node.
    pub fn update(&mut self, machine: &mut Machine, graph: &mut Graph, real_ms: u64) {
        for node in self.replaced.drain(..) {
            remove_node(graph, node);
        }
        self.bindings.retain(|&id, binding| {
            let exists = machine.world().entity(id).is_some();
            if !exists {
                remove_node(graph, binding.node);
            }
            exists
        });
        machine.pump(|id, to| self.start_glide(id, to, graph, real_ms));
        for binding in self.bindings.values() {
            if let Some(glide) = &binding.glide
                && let Ok(node) = graph.try_get_node_mut(binding.node)
            {
                let current = **node.local_transform().position();
                let position = to_world(glide.position(real_ms), current.z);
                if position != current {
                    node.local_transform_mut().set_position(position);
                }
            }
        }
    }

    /// Sends the node of `id` toward `to`. Gives `false` if it has no node yet.
    fn start_glide(&mut self, id: EntityId, to: Pose, graph: &mut Graph, real_ms: u64) -> bool {
        let Some(binding) = self.bindings.get_mut(&id) else {
            return false;
        };
        let Ok(node) = graph.try_get_node_mut(binding.node) else {
            return false;
        };
        if binding.glide.is_none() {
            node.set_enabled(true);
        }
        if binding
            .glide
            .as_ref()
            .is_none_or(|glide| glide.to.look != to.look)
        {
            Flipbook::play(graph, binding.node, to.look.into());
        }
        let from = match &binding.glide {
            Some(glide) if glide.to.snaps == to.snaps => glide.position(real_ms),
            // It jumps to its first position, and across a snap.
            _ => to.at,
        };
        binding.glide = Some(Glide {
            from,
            to,
            since_ms: real_ms,
        });
        true
    }

    /// Counts the entities that were placed, and whose node is missing, disabled or hidden.
    pub fn parked(&self, graph: &Graph) -> usize {
        self.bindings
            .values()
            .filter(|binding| binding.glide.is_some() && !is_in_world(graph, binding.node))
            .count()
    }
}

/// Whether `node` exists, and is globally enabled and visible.
///
/// Fyrox refreshes a node's global flags only in its next update, and not at all when the node gets
/// a new parent. So this joins the node's own flags to its parent's global ones, as Fyrox does.
/// Otherwise each entity would count as parked in the frame that enables it.
fn is_in_world(graph: &Graph, node: Handle<Node>) -> bool {
    let Ok(node) = graph.try_get_node(node) else {
        return false;
    };
    if !node.is_enabled() || !node.visibility() {
        return false;
    }
    match graph.try_get_node(node.parent()) {
        Ok(parent) => parent.is_globally_enabled() && parent.global_visibility(),
        Err(_) => true,
    }
}
