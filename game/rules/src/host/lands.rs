//! What the host does when a land docks, closes and is evicted.

use super::HostState;
use crate::{Docking, DockingId, EventKind, world::Change};

/// What only the host knows about a docked land.
#[derive(Debug)]
pub(super) struct LandRecord {
    pub id: DockingId,
    /// Indices of the enemies that were killed.
    pub kills: Vec<u16>,
    pub enemies_spawned: bool,
    /// Whether its time is up. It is despawned once its commands have been drained.
    evicted: bool,
}

impl HostState {
    pub(super) fn land_record_mut(&mut self, id: DockingId) -> Option<&mut LandRecord> {
        self.lands.iter_mut().find(|record| record.id == id)
    }

    /// Spawns the land, less what a save says was harvested of it, and makes its template known.
    /// It reads no player's state, which is why it may run ahead of the tick's commands.
    pub(super) fn dock(&mut self, docking: &Docking) {
        let world = &self.machine.world;
        let Some(instance) = world.instance_of(docking) else {
            return;
        };
        let bands = &world.definitions().config().bands;
        let mut swings: Vec<u16> = instance
            .nodes
            .iter()
            .map(|node| bands[node.band as usize].swings)
            .collect();
        let mut kills = Vec::new();
        if let Some(saved) = self
            .resumed_lands
            .iter()
            .find(|saved| saved.id == docking.id)
        {
            for (left, taken) in swings.iter_mut().zip(&saved.swings_taken) {
                *left = left.saturating_sub(*taken);
            }
            kills.clone_from(&saved.kills);
        }
        let is_known = world.known_templates().contains(&docking.template);

        self.lands.push(LandRecord {
            id: docking.id,
            kills,
            enemies_spawned: false,
            evicted: false,
        });
        self.commit(Change::LandSpawned {
            id: docking.id,
            template: docking.template.clone(),
            closed: false,
            swings,
        });
        if !is_known {
            self.commit(Change::Known(docking.template.clone()));
        }
    }

    /// Shuts the land's gate, and sends everyone on it home.
    pub(super) fn close(&mut self, docking: &Docking) {
        self.commit(Change::LandClosed(docking.id));
        self.raise(EventKind::SoftCloseDeposit, docking);
        self.deposit_all(docking.id, true);
    }

    pub(super) fn mark_evicted(&mut self, id: DockingId) {
        if let Some(record) = self.land_record_mut(id) {
            record.evicted = true;
        }
    }

    /// The latest close of an evicted land. No command that arrived at or after it can be resolved
    /// on any of them.
    pub(super) fn last_evicted_close_ms(&self) -> u64 {
        let mut last_ms = 0;
        for record in &self.lands {
            if record.evicted
                && let Some(land) = self.machine.world.land(record.id)
            {
                last_ms = last_ms.max(land.docking().close_ms);
            }
        }
        last_ms
    }

    /// Call only after the commands have been drained, so that none is left for these lands.
    pub(super) fn despawn_evicted_lands(&mut self) {
        while let Some(index) = self.lands.iter().position(|record| record.evicted) {
            let id = self.lands.remove(index).id;
            let Some(land) = self.machine.world.land(id) else {
                continue;
            };
            let docking = land.docking().clone();
            self.raise(EventKind::EvictionExpired, &docking);
            self.deposit_all(id, false);
            self.sweep_enemies(id);
            self.commit(Change::LandDespawned(id));
        }
    }

    fn raise(&mut self, kind: EventKind, docking: &Docking) {
        self.machine
            .slots
            .raise(kind, docking, self.machine.world.now_ms);
    }
}
