//! Questions about places: what is near a point, and whether a cell is free.

use super::{Entity, EntityId, ObjectId, World};
use crate::{Cell, DockingId, Point, Refusal};

/// Something that [`World::near`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thing {
    /// A player, an enemy, or an entity that the game has spawned.
    Entity(EntityId),
    /// An object of home or of a land.
    Object(ObjectId),
    /// A node, spent or not.
    Node {
        /// The land that it is on.
        land: DockingId,
        /// Its index in that land's [`swings`](crate::Land::swings).
        index: u16,
    },
}

impl World {
    /// The entities, objects and nodes within `radius` cells of `point`, nearest first.
    ///
    /// It looks only at what is close, so it can be called for every arrow in every tick.
    pub fn near(&self, point: Point, radius: f32) -> Vec<Thing> {
        let corner = Point::new(radius, radius);
        let low = (point - corner).cell();
        let high = (point + corner).cell();
        let mut found: Vec<(f32, Thing)> = Vec::new();
        let moving = self.entities_by_place.between(low, high);
        for id in moving.into_iter().chain(self.built.between(low, high)) {
            if let Some(entity) = self.entity(id) {
                found.push((entity.pose.at.distance(point), Thing::Entity(id)));
            }
        }
        for island in self.islands() {
            for entry in island
                .objects
                .between(low - island.offset, high - island.offset)
            {
                let object = self.place_object(island, entry);
                found.push((object.distance_to(point), Thing::Object(object.id())));
            }
        }
        for land in &self.lands {
            for index in land.nodes_by_place.between(low, high) {
                if let Some(position) = land.node_position(index.into()) {
                    found.push((
                        position.distance(point),
                        Thing::Node {
                            land: land.id(),
                            index,
                        },
                    ));
                }
            }
        }
        found.retain(|(distance, _)| *distance <= radius);
        found.sort_by(|(first, _), (second, _)| first.total_cmp(second));
        found.into_iter().map(|(_, thing)| thing).collect()
    }

    /// The nearest living entity of this [`kind`](Self::kind_of) within `radius` cells of `point`.
    pub fn nearest(&self, kind: &str, point: Point, radius: f32) -> Option<EntityId> {
        let corner = Point::new(radius, radius);
        let low = (point - corner).cell();
        let high = (point + corner).cell();
        let mut nearest: Option<(f32, EntityId)> = None;
        let mut ids = self.entities_by_place.between(low, high);
        if self.built.has_kind(kind) {
            ids.extend(self.built.between(low, high));
        }
        for id in ids {
            let Some(entity) = self.entity(id) else {
                continue;
            };
            let distance = entity.pose.at.distance(point);
            let is_nearer = nearest.is_none_or(|(least, _)| distance < least);
            if distance <= radius && is_nearer && !entity.dying && self.kind_of(id) == Some(kind) {
                nearest = Some((distance, id));
            }
        }
        nearest.map(|(_, id)| id)
    }

    /// Whether there is room to put something on the world's `cell`: it is
    /// [passable](Self::is_passable), and has no node and no entity, floors and flying ones apart.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.is_passable(cell)
            && !self.has_node_on(cell)
            && self.built.plot(cell).top.is_none()
            && self.walkers_on(cell).next().is_none()
    }

    /// Checks that an entity of `land`, or of home for `None`, may be at `at`.
    pub(crate) fn check_place(
        &self,
        land: Option<DockingId>,
        at: Point,
        flying: bool,
    ) -> Result<(), Refusal> {
        let island = self.island(land).ok_or(Refusal::Missing)?;
        let has_room = if flying {
            self.definitions.is_in_world(at) || at.is_finite() && self.is_over_floors(at.cell())
        } else {
            at.is_finite() && self.is_passable_on(island, at.cell())
        };
        has_room.then_some(()).ok_or(Refusal::Blocked)
    }

    pub(super) fn has_node_on(&self, cell: Cell) -> bool {
        self.lands.iter().any(|land| {
            let mut nearby = land.nodes_by_place.around(cell).iter();
            nearby.any(|&index| land.instance.nodes[usize::from(index)].cell + land.offset == cell)
        })
    }

    /// The players and other entities that stand on `cell`, and neither fly nor are fixed.
    pub(crate) fn walkers_on(&self, cell: Cell) -> impl Iterator<Item = &Entity> {
        let nearby = self.entities_by_place.around(cell).iter();
        nearby
            .filter(|id| !self.spawned.get(id).is_some_and(|spawned| spawned.flying))
            .filter_map(|&id| self.entity(id))
            .filter(move |entity| entity.pose.at.cell() == cell)
    }
}
