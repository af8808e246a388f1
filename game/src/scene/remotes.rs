//! Moves the nodes that the game has bound to other players, enemies and spawned entities.

use super::{
    flipbook::ClipFollower,
    instance::{CROWD, Instance, Surroundings},
    space::to_world,
};
use driftlands_rules::{CLIP_NAME, Entity, EntityId, EntityKind, Machine, Point, Pose};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::mem;

/// The node of one entity.
struct Binding {
    id: EntityId,
    instance: Instance,
    /// `None` until the entity has been placed.
    shown: Option<Pose>,
    /// `None` until the first update.
    kind: Option<EntityKind>,
    /// Whether the node is an instance of the kind's prefab, and not the game's own.
    is_prefab: bool,
    clips: ClipFollower,
}

impl Binding {
    /// Enables the node at `pose`, if it is new. Gives `false` if the game has removed it.
    fn place(&mut self, pose: Pose, graph: &mut Graph) -> bool {
        let root = self.instance.root();
        if !graph.is_valid_handle(root) {
            return false;
        }
        if self.shown.is_none() {
            graph[root].set_enabled(true);
            self.move_to(pose, graph);
        }
        true
    }

    /// Gives how far it has walked.
    fn move_to(&mut self, pose: Pose, graph: &mut Graph) -> Point {
        // The game may move a node of its own, which is then put back.
        if self.is_prefab && self.shown == Some(pose) {
            return Point::default();
        }
        let Ok(node) = graph.try_get_node_mut(self.instance.root()) else {
            return Point::default();
        };
        let current = **node.local_transform().position();
        let position = to_world(pose.at, current.z);
        if position != current {
            node.local_transform_mut().set_position(position);
        }
        match self.shown.replace(pose) {
            Some(last) if last.snaps == pose.snaps => pose.at - last.at,
            _ => Point::default(),
        }
    }

    fn show(&mut self, pose: Pose, machine: &Machine, graph: &mut Graph) {
        let name = || machine.world().value(self.id, CLIP_NAME);
        self.clips.show(graph, &self.instance, pose.look, name);
        let step = self.move_to(pose, graph);
        self.clips.walk(graph, &self.instance, step);
    }
}

#[derive(Default)]
pub(crate) struct Remotes {
    /// Sorted by id, as the world's entities are, so that a frame goes through both side by side.
    bindings: Vec<Binding>,
    /// Instances that the game has bound a node of its own in place of.
    replaced: Vec<Instance>,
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
            id,
            instance: Instance::new(node),
            shown: None,
            kind: None,
            is_prefab,
            clips: ClipFollower::default(),
        };
        if !is_prefab {
            binding.instance.keep();
        }
        match self.search(id) {
            Ok(index) => {
                let old = mem::replace(&mut self.bindings[index], binding);
                if old.instance.root() == node {
                    // Its parts may still be stowed.
                    old.instance.keep();
                    self.bindings[index].instance = old.instance;
                } else if old.is_prefab {
                    self.replaced.push(old.instance);
                }
            }
            Err(index) => self.bindings.insert(index, binding),
        }
    }

    fn search(&self, id: EntityId) -> Result<usize, usize> {
        self.bindings
            .binary_search_by_key(&id, |binding| binding.id)
    }

    pub fn remove_all(self, graph: &mut Graph) {
        let bound = self.bindings.into_iter().map(|binding| binding.instance);
        for mut instance in bound.chain(self.replaced) {
            instance.remove(graph);
        }
    }

    pub fn instance(&self, id: EntityId) -> Option<&Instance> {
        Some(&self.bindings[self.search(id).ok()?].instance)
    }

    pub fn pose(&self, id: EntityId) -> Option<Pose> {
        self.bindings[self.search(id).ok()?].shown
    }

    /// Those of `entities`, which are sorted by id, that have no node.
    pub fn unbound<'a>(&self, entities: &'a [Entity]) -> impl Iterator<Item = &'a Entity> {
        let mut bound = self.bindings.iter().map(|binding| binding.id).peekable();
        entities.iter().filter(move |entity| {
            while bound.next_if(|&id| id < entity.id).is_some() {}
            bound.peek() != Some(&entity.id)
        })
    }

    /// Removes the nodes of entities that have gone, places the new ones, and moves each node.
    pub fn update(&mut self, machine: &mut Machine, graph: &mut Graph, around: &Surroundings) {
        self.remove_gone(machine, graph);
        let mut next = 0;
        machine.driver().pump(|id, pose| {
            let index = match self.bindings.get(next) {
                Some(binding) if binding.id == id => Ok(next),
                _ => self.search(id),
            };
            index.is_ok_and(|index| {
                next = index + 1;
                self.bindings[index].place(pose, graph)
            })
        });
        let is_crowd = self.bindings.len() > CROWD;
        for binding in &mut self.bindings {
            // No position of a fixed entity is ever pumped.
            if (binding.shown.is_some() || machine.world().built(binding.id).is_some())
                && let Some(pose) = machine.drawn_pose(binding.id)
            {
                if binding.shown.is_none() {
                    binding.place(pose, graph);
                }
                // It is whole in its first frame, in which a game would look for its parts.
                if binding.clips.has_shown() {
                    binding.instance.update(graph, pose.at, is_crowd, around);
                }
                binding.show(pose, machine, graph);
            }
        }
    }

    fn remove_gone(&mut self, machine: &Machine, graph: &mut Graph) {
        for mut instance in self.replaced.drain(..) {
            instance.remove(graph);
        }
        let world = machine.world();
        let mut moving = world.entities().iter().peekable();
        self.bindings.retain_mut(|binding| {
            while moving.next_if(|entity| entity.id < binding.id).is_some() {}
            let entity = moving.next_if(|entity| entity.id == binding.id);
            // After a host's restart, an id can be another entity's.
            let exists = (entity.or_else(|| world.entity(binding.id)))
                .is_some_and(|entity| *binding.kind.get_or_insert(entity.kind) == entity.kind);
            if !exists {
                binding.instance.remove(graph);
            }
            exists
        });
    }

    /// Counts the entities that were placed, and whose node is missing, disabled or hidden.
    pub fn parked(&self, graph: &Graph) -> usize {
        let placed = self.bindings.iter().filter(|it| it.shown.is_some());
        placed
            .filter(|it| it.instance.is_due() && !is_in_world(graph, it.instance.root()))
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
