//! Moves the nodes that the game has bound to other players, enemies and spawned entities.

use super::{flipbook::ClipFollower, remove_node, space::to_world};
use driftlands_rules::{CLIP_NAME, EntityId, EntityKind, Machine, Pose};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeMap;

/// The node of one entity.
struct Binding {
    node: Handle<Node>,
    /// `None` until the entity has been placed.
    shown: Option<Pose>,
    /// `None` until the first update.
    kind: Option<EntityKind>,
    /// Whether the node is an instance of the kind's prefab, and not the game's own.
    is_prefab: bool,
    clips: ClipFollower,
}

impl Binding {
    fn show(&mut self, pose: Pose, graph: &mut Graph) {
        // The game may move a node of its own, which is then put back.
        if self.is_prefab && self.shown == Some(pose) {
            return;
        }
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        let current = **node.local_transform().position();
        let position = to_world(pose.at, current.z);
        if position != current {
            node.local_transform_mut().set_position(position);
        }
        if let Some(last) = self.shown.filter(|last| last.snaps == pose.snaps) {
            self.clips.walk(graph, pose.at - last.at);
        }
        self.shown = Some(pose);
    }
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
            shown: None,
            kind: None,
            is_prefab,
            clips: ClipFollower::default(),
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

    pub fn pose(&self, id: EntityId) -> Option<Pose> {
        self.bindings.get(&id)?.shown
    }

    /// Removes the nodes of entities that have gone, places the new ones, and moves each node.
    pub fn update(&mut self, machine: &mut Machine, graph: &mut Graph) {
        for node in self.replaced.drain(..) {
            remove_node(graph, node);
        }
        self.bindings.retain(|&id, binding| {
            // After a host's restart, an id can be another entity's.
            let entity = machine.world().entity(id);
            let exists = entity
                .is_some_and(|entity| *binding.kind.get_or_insert(entity.kind) == entity.kind);
            if !exists {
                remove_node(graph, binding.node);
            }
            exists
        });
        machine
            .driver()
            .pump(|id, pose| self.place(id, pose, graph));
        for (&id, binding) in &mut self.bindings {
            // No position of a fixed entity is ever pumped.
            if (binding.shown.is_some() || machine.world().built(id).is_some())
                && let Some(pose) = machine.drawn_pose(id)
            {
                if binding.shown.is_none()
                    && let Ok(node) = graph.try_get_node_mut(binding.node)
                {
                    node.set_enabled(true);
                }
                let name = || machine.world().value(id, CLIP_NAME);
                binding.clips.show(graph, binding.node, pose.look, name);
                binding.show(pose, graph);
            }
        }
    }

    /// Enables the node of `id` at `pose`, if it is new. Gives `false` if it has no node yet.
    fn place(&mut self, id: EntityId, pose: Pose, graph: &mut Graph) -> bool {
        let Some(binding) = self.bindings.get_mut(&id) else {
            return false;
        };
        let Ok(node) = graph.try_get_node_mut(binding.node) else {
            return false;
        };
        if binding.shown.is_none() {
            node.set_enabled(true);
            binding.show(pose, graph);
        }
        true
    }

    /// Counts the entities that were placed, and whose node is missing, disabled or hidden.
    pub fn parked(&self, graph: &Graph) -> usize {
        self.bindings
            .values()
            .filter(|binding| binding.shown.is_some() && !is_in_world(graph, binding.node))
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
