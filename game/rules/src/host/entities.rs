//! The lifetimes of enemies and of the game's entities: spawning, dying and being swept. What they
//! do in between is the game's.

use super::HostState;
use crate::{DockingId, Entity, EntityId, EntityKind, Owner, Pose, world::Change};
use std::mem;

/// Real time that a killed enemy stays for, so that every machine can show it go.
const DYING_MS: u64 = 600;

#[derive(Debug)]
pub(super) struct DyingEnemy {
    id: EntityId,
    /// In real time.
    remove_at_ms: u64,
}

impl HostState {
    /// Spawns the enemies of the lands that docked in this tick.
    pub(super) fn spawn_enemies(&mut self) {
        for index in 0..self.lands.len() {
            if !self.lands[index].enemies_spawned {
                self.lands[index].enemies_spawned = true;
                self.spawn_enemies_of(index);
            }
        }
    }

    /// Spawns a land's enemies, but for those that were killed before a restart.
    fn spawn_enemies_of(&mut self, record_index: usize) {
        let land_id = self.lands[record_index].id;
        let Some(land) = self.machine.world.land(land_id) else {
            return;
        };
        let offset = land.offset();
        let instance = land.instance().clone();
        let saved_values = mem::take(&mut self.lands[record_index].resumed_enemy_values);
        for (index, spawn) in (0..).zip(&instance.enemies) {
            if self.lands[record_index].kills.contains(&index) {
                continue;
            }
            let world = &self.machine.world;
            let mut at = (spawn.cell + offset).centre();
            // It could never walk out of a large building that was kept or saved there.
            if world.is_built_solid(at.cell())
                && let Some(island) = world.island(Some(land_id))
            {
                at = world.nearest_ground(island, at);
            }
            let enemy = Entity {
                id: self.new_entity_id(),
                kind: EntityKind::Enemy {
                    land: land_id,
                    index,
                },
                pose: Pose {
                    at,
                    on: Some(land_id),
                    ..Pose::default()
                },
                dying: false,
            };
            self.commit(Change::EntitySpawned(enemy));
            if let Some((_, values)) = saved_values.iter().find(|(saved, _)| *saved == index) {
                self.restore_values(Owner::Entity(enemy.id), values);
            }
        }
    }

    /// Has a dying enemy removed in a moment, and keeps it dead for the rest of its docking.
    pub(super) fn record_kill(&mut self, id: EntityId, land: DockingId, index: u16) {
        if let Some(record) = self.land_record_mut(land) {
            record.kills.push(index);
        }
        let remove_at_ms = self.machine.live_ms + DYING_MS;
        self.dying_enemies.push(DyingEnemy { id, remove_at_ms });
        self.revision += 1;
    }

    pub(super) fn remove_dead_enemies(&mut self) {
        let now_ms = self.machine.live_ms;
        while let Some(index) = self
            .dying_enemies
            .iter()
            .position(|enemy| enemy.remove_at_ms <= now_ms)
        {
            let enemy = self.dying_enemies.remove(index);
            self.commit(Change::EntityRemoved(enemy.id));
        }
    }

    /// Removes every enemy and spawned entity of `land`, dying ones too.
    pub(super) fn sweep_entities(&mut self, land: DockingId) {
        let mut swept = Vec::new();
        for entity in self.machine.world.entities() {
            if entity.kind.land() == Some(land) {
                swept.push(entity.id);
            }
        }
        let built = self.machine.world.built.of_island(Some(land));
        swept.extend(built.map(|entity| entity.id));
        for id in swept {
            self.dying_enemies.retain(|enemy| enemy.id != id);
            self.commit(Change::EntityRemoved(id));
        }
    }
}
