//! Entities that go between the islands: setting them down at home, and saving where they stand.

use super::HostState;
use crate::{Cell, DockingId, EntityId, World, save::SavedEntity};

impl HostState {
    /// Sets each roaming entity that is on `land` down at home, unless the land keeps it.
    pub(super) fn set_down_roamers(&mut self, land: DockingId) {
        let world = &self.machine.world;
        let mut visitors = Vec::new();
        for entity in world.entities() {
            if entity.pose.on == Some(land)
                && world
                    .spawned
                    .get(&entity.id)
                    .is_some_and(|it| it.roaming && !it.kept)
            {
                visitors.push(entity.id);
            }
        }
        for id in visitors {
            self.set_down(id);
        }
    }

    fn set_down(&mut self, id: EntityId) {
        if let Some(entity) = self.machine.world.entity(id) {
            let mut pose = entity.pose;
            pose.at = self.deposit_point(pose.on.map_or(0, |land| land.socket));
            pose.on = None;
            pose.snaps = pose.snaps.wrapping_add(1);
            self.machine.world.set_pose(id, pose);
        }
    }

    /// Moves each roaming entity of a save with the land that it is on, or home if that is gone.
    ///
    /// They come back with home's things, ahead of the lands. Otherwise a game that looks for its
    /// pet in `started` or `joined` would spawn a second.
    pub(super) fn place_saved_roamers(&mut self, entities: &mut [SavedEntity]) {
        for saved in entities.iter_mut().filter(|saved| saved.roaming) {
            let world = &self.machine.world;
            let land = saved.visited_land();
            let is_back = land.is_none_or(|id| self.resumed_lands.iter().any(|it| it.id == id));
            saved.move_with_island(offset_of(world, land));
            // From here on it is one of home's things.
            saved.island_offset = Cell::default().into();
            if !is_back || !world.definitions().is_near_world(saved.position()) {
                saved.set_position(self.deposit_point(land.map_or(0, |land| land.socket)));
                saved.visiting = None;
            }
            self.resumed_roamers.push(EntityId(saved.id));
        }
    }

    /// Call it when a resumed world's lands and floors are back. A roaming entity whose ground has
    /// been edited away is set down at home.
    pub(super) fn settle_resumed_roamers(&mut self) {
        while let Some(id) = self.resumed_roamers.pop() {
            let world = &self.machine.world;
            let Some(entity) = world.entity(id) else {
                continue;
            };
            let flying = world.spawned.get(&id).is_some_and(|it| it.flying);
            let has_ground = |island| flying || world.is_ground_of(island, entity.pose.at.cell());
            if !world.island(entity.pose.on).is_some_and(has_ground) {
                self.set_down(id);
            }
        }
    }
}

impl SavedEntity {
    /// The land that a roaming entity was on.
    pub(super) fn visited_land(&self) -> Option<DockingId> {
        let (socket, cycle, epoch) = self.visiting?;
        Some(DockingId {
            socket,
            cycle,
            epoch,
        })
    }

    /// Notes that it stands on `land`, or on home for `None`, if it is a roaming entity.
    pub(super) fn standing_on(mut self, world: &World, land: Option<DockingId>) -> Self {
        if self.roaming {
            self.visiting = land.map(|id| (id.socket, id.cycle, id.epoch));
            self.island_offset = offset_of(world, land).into();
        }
        self
    }
}

/// Where `land` lies.
fn offset_of(world: &World, land: Option<DockingId>) -> Cell {
    // A new epoch takes a land that is leaving out of the schedule.
    if let Some(island) = world.island(land) {
        return island.offset;
    }
    // A resumed world's lands dock only in its first tick.
    let docking = land.and_then(|id| world.schedule().docking(id.socket, id.cycle));
    let offset = docking.and_then(|it| world.definitions().offset(&it.template, it.id.socket));
    offset.unwrap_or_default()
}
