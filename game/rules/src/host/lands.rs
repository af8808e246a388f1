//! What the host does when a land docks, closes and is evicted.

use super::HostState;
use crate::{Docking, DockingId, EventKind, Game, Start, save::SavedValue, world::Change};

/// What only the host knows about a docked land.
#[derive(Debug)]
pub(super) struct LandRecord {
    pub id: DockingId,
    /// Indices of the enemies that were killed.
    pub kills: Vec<u16>,
    pub enemies_spawned: bool,
    /// What a save holds for each enemy, by its index, until the enemies spawn.
    pub resumed_enemy_values: Vec<(u16, Vec<SavedValue>)>,
    /// Whether the game heard of its close in an earlier session.
    was_closed_before: bool,
    /// Whether its time is up. It is despawned once its commands have been drained.
    evicted: bool,
}

impl HostState {
    pub(super) fn land_record_mut(&mut self, id: DockingId) -> Option<&mut LandRecord> {
        self.lands.iter_mut().find(|record| record.id == id)
    }

    /// Spawns the land as a save left it, or else whole, makes its template known, and tells the game.
    pub(super) fn dock<G: Game>(&mut self, game: &mut G, docking: &Docking) {
        let id = docking.id;
        let world = &self.machine.world;
        let Some(instance) = world.instance_of(docking) else {
            return;
        };
        let bands = &world.definitions().config().bands;
        let mut swings: Vec<u16> = instance
            .nodes
            .iter()
            .map(|node| bands[node.band as usize].node_of(node).swings)
            .collect();
        let is_known = world.known_templates().contains(&docking.template);

        let mut record = LandRecord {
            id,
            kills: Vec::new(),
            enemies_spawned: false,
            resumed_enemy_values: Vec::new(),
            was_closed_before: false,
            evicted: false,
        };
        let saved = self
            .resumed_lands
            .extract_if(.., |saved| saved.id == id)
            .next();
        if let Some(saved) = &saved {
            for (left, taken) in swings.iter_mut().zip(&saved.swings_taken) {
                *left = left.saturating_sub(*taken);
            }
            record.kills.clone_from(&saved.kills);
            record
                .resumed_enemy_values
                .clone_from(&saved.things.enemies);
            record.was_closed_before = docking.close_ms <= self.resumed_at_ms;
        }
        self.lands.push(record);

        self.commit(Change::LandSpawned {
            id,
            template: docking.template.clone(),
            closed: false,
            swings,
        });
        if !is_known {
            self.commit(Change::Known(docking.template.clone()));
        }
        self.share_lasting_values(id);
        let start = match &saved {
            Some(saved) => {
                self.restore_island_things(Some(id), &saved.things);
                Start::Resumed
            }
            None => {
                self.open_lasting_doors(id);
                self.wake_kept_things(id);
                Start::New
            }
        };
        self.run_hook("docked", |turn| game.docked(turn, id, start));
        self.tell_of_displaced(game);
    }

    /// Shuts the land's gate, and sends everyone on it home.
    pub(super) fn close<G: Game>(&mut self, game: &mut G, docking: &Docking) {
        self.commit(Change::LandClosed(docking.id));
        if self
            .land_record_mut(docking.id)
            .is_some_and(|record| !record.was_closed_before)
        {
            self.run_hook("closed", |turn| game.closed(turn, docking.id));
        }
        self.raise(EventKind::SoftCloseDeposit, docking);
        self.deposit_all(docking.id, true);
        self.set_down_roamers(docking.id);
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
    pub(super) fn despawn_evicted_lands<G: Game>(&mut self, game: &mut G) {
        while let Some(index) = self.lands.iter().position(|record| record.evicted) {
            let id = self.lands.remove(index).id;
            let Some(land) = self.machine.world.land(id) else {
                continue;
            };
            let docking = land.docking().clone();
            self.raise(EventKind::EvictionExpired, &docking);
            self.cross_areas(game);
            self.run_hook("evicted", |turn| game.evicted(turn, id));
            self.deposit_all(id, false);
            self.set_down_roamers(id);
            // A straggler hears of the teleport before the ground goes.
            self.end_batches();
            self.keep_things_of(id);
            self.sweep_entities(id);
            self.withdraw_lasting_values(id);
            self.commit(Change::LandDespawned(id));
        }
    }

    fn raise(&mut self, kind: EventKind, docking: &Docking) {
        self.machine
            .slots
            .raise(kind, docking, self.machine.world.now_ms);
    }
}
