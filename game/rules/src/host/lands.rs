//! What the host does at a docking's edges.

use super::Core;
use crate::{Docking, DockingId, EventKind, protocol::Change};

/// What only the host knows about a land.
#[derive(Debug)]
pub(super) struct Docked {
    pub id: DockingId,
    /// Indices of the enemies that were beaten.
    pub kills: Vec<u16>,
    pub enemies_spawned: bool,
    evicted: bool,
}

impl Core {
    /// Writes `LandNet` and known templates, reading no player state: the one exception to the drain.
    pub(super) fn dock(&mut self, docking: &Docking) {
        let world = &self.machine.world;
        let Some(instance) = world.instance_of(docking) else {
            return;
        };
        let bands = &world.definitions().config().bands;
        let saved = self.resumed.iter().find(|saved| saved.id == docking.id);
        let taken = saved
            .into_iter()
            .flat_map(|saved| &saved.swings_taken)
            .chain(std::iter::repeat(&0));
        let swings = instance
            .nodes
            .iter()
            .zip(taken)
            .map(|(node, &taken)| bands[node.band as usize].swings.saturating_sub(taken))
            .collect();
        let kills = saved.map(|saved| saved.kills.clone()).unwrap_or_default();
        let known = world.known_templates().contains(&docking.template);

        self.docked.push(Docked {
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
        if !known {
            self.commit(Change::Known(docking.template.clone()));
        }
    }

    pub(super) fn close(&mut self, docking: &Docking) {
        self.commit(Change::LandClosed(docking.id));
        self.raise(EventKind::SoftCloseDeposit, docking);
        self.deposit_all(docking.id, true);
    }

    pub(super) fn mark_evicted(&mut self, id: DockingId) {
        self.docked
            .iter_mut()
            .filter(|docked| docked.id == id)
            .for_each(|docked| docked.evicted = true);
    }

    /// No command that arrived at or after this can be resolved on a land that waits for its teardown.
    pub(super) fn last_evicted_close_ms(&self) -> u64 {
        let evicted = self.docked.iter().filter(|docked| docked.evicted);
        evicted
            .filter_map(|docked| Some(self.machine.world.land(docked.id)?.docking().close_ms))
            .max()
            .unwrap_or(0)
    }

    /// Call only after a drain, so that no command is left for these lands.
    pub(super) fn tear_down_evicted(&mut self) {
        while let Some(index) = self.docked.iter().position(|docked| docked.evicted) {
            let id = self.docked.remove(index).id;
            let Some(docking) = self
                .machine
                .world
                .land(id)
                .map(|land| land.docking().clone())
            else {
                continue;
            };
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
