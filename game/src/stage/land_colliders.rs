//! All the colliders of one land. They come from `cells.json`, so they need not wait for its prefab.

use super::{
    CollisionGroups,
    built::{BuiltCells, BuiltWalls},
    colliders::Coast,
    object_colliders::ObjectColliders,
    pacing::BOXES_PER_PIECE,
    walls::Opening,
};
use driftlands_rules::{
    Cell, DockingId, Mask, World,
    defs::{Cells, Socket},
};
use fyrox::scene::graph::Graph;

pub struct LandColliders {
    coast: Coast,
    built: BuiltWalls,
    objects: ObjectColliders,
}

impl LandColliders {
    /// Adds only the body that they go on, for a land that lies at `offset` when it is at `socket`.
    pub fn new(
        graph: &mut Graph,
        id: DockingId,
        name: &str,
        socket: &Socket,
        offset: Cell,
    ) -> Self {
        let dock = Opening {
            middle: socket.anchor.toward(socket.side) - offset,
            side: socket.dock_side(),
        };
        Self {
            coast: Coast::of_land(graph, name, offset, dock),
            built: BuiltWalls::new(offset),
            objects: ObjectColliders::new(Some(id)),
        }
    }

    pub fn count(&self) -> usize {
        self.coast.collider_count() + self.objects.collider_count()
    }

    /// About what they take in memory.
    pub fn bytes(&self) -> u64 {
        self.coast.bytes
    }

    /// The pieces of work that are still to do.
    pub fn pieces_left(&self, cells: &Cells) -> usize {
        let boxes = self.objects.objects_left(&cells.objects);
        self.coast.pieces_left(&cells.walkable) + boxes.div_ceil(BOXES_PER_PIECE)
    }

    /// Does up to so many `pieces`: the coast, and then the objects.
    pub fn build(&mut self, graph: &mut Graph, cells: &Cells, pieces: usize) {
        let of_coast = self.coast.pieces_left(&cells.walkable);
        self.coast.build(graph, &cells.walkable, pieces);
        let boxes = pieces.saturating_sub(of_coast) * BOXES_PER_PIECE;
        self.objects
            .build(graph, &mut self.coast, &cells.objects, boxes);
    }

    /// Makes them solid in `groups`, or switches them off for `None`.
    pub fn set_groups(&mut self, graph: &mut Graph, groups: Option<CollisionGroups>) {
        self.coast.set_groups(graph, groups);
        self.objects
            .set_groups(graph, groups.map(|groups| groups.objects));
    }

    /// Makes the objects' colliders match the world.
    pub fn follow(&mut self, graph: &mut Graph, world: &World) {
        self.objects.follow(graph, world);
    }

    /// Makes the walls match what is `built` on the land.
    pub fn follow_built(
        &mut self,
        graph: &mut Graph,
        walkable: &Mask,
        built: &mut BuiltCells,
        groups: CollisionGroups,
    ) {
        self.built
            .follow(graph, &mut self.coast, walkable, built, groups);
    }

    /// Removes about `count` of them, and says whether all are gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        self.objects.dismantle(graph, count) && self.coast.dismantle(graph, count)
    }
}
