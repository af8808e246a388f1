//! The parts of instances that are out of the graph, because no one is near them.
//!
//! Fyrox visits every node three times in every frame, even a disabled one. So of a far thing in a
//! crowd only the root stays, where it belongs. The other nodes keep their handles for their return.

use super::{
    flipbook::Flipbook,
    land_object::LandObject,
    sorting_group::{SortingGroup, Wrapped},
    watchers::{self, reach_of},
};
use fyrox::{
    core::{
        algebra::Vector3,
        parking_lot::{Mutex, MutexGuard},
        pool::{Handle, Ticket},
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        dim2::{collider::Collider, rectangle::Rectangle, rigidbody::RigidBody},
        graph::Graph,
        node::Node,
        pivot::Pivot,
        rigidbody::RigidBodyType,
    },
};
use std::{mem::ManuallyDrop, sync::Arc};

/// How far from its root a stowed collider may reach. The rest of the margin is for its moves.
const COLLIDER_REACH: f32 = watchers::MARGIN / 2.0;

/// All that is stowed, by its root. The depth sorter shares it, and draws what a camera turns to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stowage(Arc<Mutex<FxHashMap<Handle<Node>, Stowed>>>);

#[derive(Debug)]
pub(crate) struct Stowed {
    pub wrapped: Wrapped,
    /// Where the root was when the parts left, and so where their global transforms have it.
    pub left_at: Vector3<f32>,
    /// How far from the root its rectangles reach.
    pub radius: f32,
    /// Each comes before its parent.
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    node: Node,
    parent: Handle<Node>,
    /// A ticket panics if it is dropped, and the game may drop the scene at any time.
    ticket: ManuallyDrop<Ticket<Node>>,
}

impl Stowed {
    pub fn rectangles(&self) -> impl Iterator<Item = &Rectangle> {
        self.parts.iter().rev().filter_map(|part| part.node.cast())
    }

    /// Has each flipbook under `root` go on from that of the part which it has replaced.
    fn hand_clips_to_new_parts(&self, graph: &mut Graph, root: Handle<Node>) {
        for handle in Vec::from_iter(graph.traverse_handle_iter(root)) {
            let original = graph[handle].original_handle_in_resource();
            let mut old_nodes = self.parts.iter().map(|part| &part.node);
            if let Some(old) = old_nodes.find(|it| it.original_handle_in_resource() == original)
                && let Some(old) = old.try_get_script::<Flipbook>()
                && let Some(new) = graph[handle].try_get_script_mut::<Flipbook>()
            {
                new.go_on_from(old);
            }
        }
    }

    /// Gives the places of the parts back to `graph`.
    fn discard(self, graph: &mut Graph) {
        for part in self.parts {
            graph.forget_ticket(ManuallyDrop::into_inner(part.ticket), part.node);
        }
    }
}

impl Stowage {
    pub fn lock(&self) -> MutexGuard<'_, FxHashMap<Handle<Node>, Stowed>> {
        self.0.lock()
    }

    /// What `root` stands for, if it is stowed.
    pub fn wrapped(&self, root: Handle<Node>) -> Option<Wrapped> {
        Some(self.lock().get(&root)?.wrapped)
    }

    /// Takes all that is under `root`, and its sorting group, out of the graph. It does nothing, and
    /// gives `None`, if that could be missed.
    pub fn stow(&self, graph: &mut Graph, root: Handle<Node>) -> Option<()> {
        let left_at = graph.try_get_of_type::<Pivot>(root).ok()?.global_position();
        let group = graph.try_get_node(graph[root].parent()).ok()?;
        let wrapped = SortingGroup::wrapped_by(group)?;
        let island = group.parent();
        // Fyrox's own traversal would bring the children back in reverse.
        let mut handles = vec![root];
        let mut next = 0;
        while let Some(&parent) = handles.get(next) {
            handles.extend(graph[parent].children());
            next += 1;
        }
        let is_plain = |&handle: &Handle<Node>| is_plain(graph, &graph[handle], left_at);
        if !handles.iter().all(is_plain) {
            return None;
        }

        let mut parts = Vec::with_capacity(handles.len() - 1);
        let mut radius: f32 = 0.0;
        for &handle in handles[1..].iter().rev() {
            let parent = graph[handle].parent();
            let (ticket, mut node) = graph.take_reserve(handle);
            Flipbook::change_unseen(&mut node, |_| {});
            if node.cast::<Rectangle>().is_some() {
                let bounds = node.world_bounding_box();
                let reach = (bounds.center() - left_at).norm() + bounds.half_extents().norm();
                radius = radius.max(reach);
            }
            parts.push(Part {
                node,
                parent,
                ticket: ManuallyDrop::new(ticket),
            });
        }
        // The group goes by itself once it is empty.
        graph.link_nodes(root, island);
        let stowed = Stowed {
            wrapped,
            left_at,
            radius,
            parts,
        };
        self.lock().insert(root, stowed);
        Some(())
    }

    /// Undoes [`stow`](Self::stow).
    pub fn restore(&self, graph: &mut Graph, root: Handle<Node>) {
        let Some(stowed) = self.lock().remove(&root) else {
            return;
        };
        let Ok(node) = graph.try_get_node(root) else {
            return stowed.discard(graph);
        };
        let wrapped = stowed.wrapped;
        // After a prefab has changed on the disk, Fyrox gives each instance the parts that it lacks.
        let is_part = |&child: &Handle<Node>| graph[child].resource() == node.resource();
        if node.children().iter().any(is_part) {
            stowed.hand_clips_to_new_parts(graph, root);
            stowed.discard(graph);
        } else {
            for part in stowed.parts.into_iter().rev() {
                let handle = graph.put_back(ManuallyDrop::into_inner(part.ticket), part.node);
                graph.link_nodes(handle, part.parent);
            }
        }
        SortingGroup::wrap(graph, root, wrapped);
    }

    /// Drops the parts of `root` for good.
    pub fn discard(&self, graph: &mut Graph, root: Handle<Node>) {
        if let Some(stowed) = self.lock().remove(&root) {
            stowed.discard(graph);
        }
    }

    pub fn change_flipbooks(&self, root: Handle<Node>, mut change: impl FnMut(&mut Flipbook)) {
        if let Some(stowed) = self.lock().get_mut(&root) {
            for part in &mut stowed.parts {
                Flipbook::change_unseen(&mut part.node, &mut change);
            }
        }
    }
}

/// Whether `node` does nothing but show a picture, or stand in the way of what comes near.
fn is_plain(graph: &Graph, node: &Node, root_at: Vector3<f32>) -> bool {
    let is_of_a_plain_type = if let Some(body) = node.cast::<RigidBody>() {
        body.body_type() == RigidBodyType::KinematicPositionBased
    } else if let Some(collider) = node.cast::<Collider>() {
        let body_at = graph[node.parent()].global_position();
        (body_at - root_at).xy().norm() + reach_of(collider) <= COLLIDER_REACH
    } else {
        node.cast::<Pivot>().is_some() || node.cast::<Rectangle>().is_some()
    };
    let mut scripts = node.scripts();
    is_of_a_plain_type
        && node.is_enabled()
        && node.visibility()
        && node.lifetime().is_none()
        && scripts.all(|it| it.cast::<Flipbook>().is_some() || it.cast::<LandObject>().is_some())
}
