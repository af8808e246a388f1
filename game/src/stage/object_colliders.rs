//! A box collider for each solid object of one island, switched off while the host has it open.

use super::colliders::{self, Coast};
use crate::scene::remove_node;
use driftlands_rules::{DockingId, ObjectId, World, defs::Object};
use fyrox::{
    core::pool::Handle,
    scene::{collider::InteractionGroups, dim2::collider::Collider, graph::Graph},
};

struct ObjectCollider {
    id: ObjectId,
    collider: Handle<Collider>,
}

pub struct ObjectColliders {
    /// `None` for home.
    land: Option<DockingId>,
    built: Vec<ObjectCollider>,
    next_object: usize,
    /// The groups of a shut object. It is `None` while the island has no collision at all.
    groups: Option<InteractionGroups>,
    /// The objects that were open when the colliders were last switched, sorted.
    passable: Vec<ObjectId>,
}

impl ObjectColliders {
    pub fn new(land: Option<DockingId>) -> Self {
        Self {
            land,
            built: Vec::new(),
            next_object: 0,
            groups: None,
            passable: Vec::new(),
        }
    }

    /// How many of `objects` have yet to be looked at.
    pub fn objects_left(&self, objects: &[Object]) -> usize {
        objects.len() - self.next_object
    }

    /// Looks at up to `count` more of `objects`, and gives each solid one a collider on the body of
    /// `coast`, switched off.
    pub fn build(
        &mut self,
        graph: &mut Graph,
        coast: &mut Coast,
        objects: &[Object],
        count: usize,
    ) {
        for object in objects[self.next_object..].iter().take(count) {
            self.next_object += 1;
            if object.solid {
                let id = ObjectId::new(self.land, &object.id);
                let collider = coast.add_box(graph, &object.id, object.cell, object.high());
                self.built.push(ObjectCollider { id, collider });
            }
        }
    }

    pub fn collider_count(&self) -> usize {
        self.built.len()
    }

    pub fn set_groups(&mut self, graph: &mut Graph, groups: Option<InteractionGroups>) {
        self.groups = groups;
        self.switch(graph);
    }

    /// Opens and shuts the colliders as `world` says. It touches none while nothing has changed.
    pub fn follow(&mut self, graph: &mut Graph, world: &World) {
        if self.built.is_empty() {
            return;
        }
        let land = self.land;
        let passable = || world.passable_objects().filter(|id| id.land() == land);
        if !passable().eq(self.passable.iter().copied()) {
            self.passable = passable().collect();
            self.switch(graph);
        }
    }

    /// Removes up to `count` colliders, and says whether all are gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        let kept = self.built.len().saturating_sub(count);
        for object in self.built.drain(kept..) {
            remove_node(graph, object.collider.to_base());
        }
        self.built.is_empty()
    }

    fn switch(&self, graph: &mut Graph) {
        for object in &self.built {
            let is_open = self.passable.binary_search(&object.id).is_ok();
            colliders::set_groups(graph, object.collider, self.groups.filter(|_| !is_open));
        }
    }
}
