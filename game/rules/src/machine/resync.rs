//! Catching up after a reconnect: the host's world takes the place of a stale copy, and the lands
//! that are in both stay loaded.

use super::Machine;
use crate::{Land, World};
use std::mem;

impl Machine {
    /// Takes `fresh` as the world, and raises the events that lead from the old one to it. It can
    /// be earlier than the old one, if the host has restarted on its save.
    pub(crate) fn resync(&mut self, fresh: World) {
        let mut old = mem::replace(&mut self.world, fresh);
        let now_ms = self.world.now_ms;
        self.world.values.continue_from(&mut old.values);
        self.world.built.continue_from(&old.built);

        for land in old.lands() {
            let kept = self.world.land(land.id());
            let kept = kept.filter(|fresh| can_become(land, fresh));
            if !land.is_closed() && kept.is_none_or(Land::is_closed) {
                self.slots.land_closed(land, now_ms);
            }
            if kept.is_none() {
                self.slots.land_despawned(land.docking(), now_ms);
            }
        }
        self.slots.forget_spawns_not_in(&self.world);
        for fresh in self.world.lands() {
            let land = old.land(fresh.id());
            if !land.is_some_and(|land| can_become(land, fresh)) {
                self.slots.land_spawned(fresh, now_ms, self.live_ms);
            }
        }

        for entity in old.entities() {
            let fresh = self.world.entity(entity.id);
            if fresh.is_none_or(|fresh| fresh.kind != entity.kind)
                || self.world.built(entity.id).is_some()
            {
                self.placement.remove(entity.id);
            }
        }
        for entity in self.world.entities() {
            if self.local_entity != Some(entity.id) {
                self.placement.expect_new_stamps(entity.id);
            }
        }
        self.restart_motion();
    }
}

/// Whether the usual events lead from `land` to `fresh`. None opens a land that has closed.
fn can_become(land: &Land, fresh: &Land) -> bool {
    land.docking() == fresh.docking() && (fresh.is_closed() || !land.is_closed())
}
