//! Enemies' lifetimes. What they do in between is the game's.

use super::Core;
use crate::{DockingId, Entity, EntityId, EntityKind, Pose, protocol::Change};

/// Real time that a beaten enemy stays for, so that every machine can show it go.
const DYING_MS: u64 = 600;

impl Core {
    /// Spawns the enemies of lands that docked in this tick, but for those already beaten.
    pub(super) fn spawn_enemies(&mut self) {
        while let Some(docked) = self
            .docked
            .iter_mut()
            .find(|docked| !docked.enemies_spawned)
        {
            docked.enemies_spawned = true;
            let Some(land) = self.machine.world.land(docked.id) else {
                continue;
            };
            let spawns = (0..)
                .zip(&land.instance().enemies)
                .filter(|(index, _)| !docked.kills.contains(index));
            let enemies: Vec<_> = spawns
                .map(|(index, spawn)| {
                    let pose = Pose {
                        at: (spawn.cell + land.offset()).centre(),
                        on: Some(land.id()),
                        ..Pose::default()
                    };
                    (
                        EntityKind::Enemy {
                            land: land.id(),
                            index,
                        },
                        pose,
                    )
                })
                .collect();
            for (kind, pose) in enemies {
                let id = self.new_entity_id();
                self.commit(Change::EntitySpawned(Entity {
                    id,
                    kind,
                    pose,
                    dying: false,
                }));
            }
        }
    }

    pub(super) fn kill(&mut self, id: EntityId, land: DockingId, index: u16) {
        self.docked
            .iter_mut()
            .filter(|docked| docked.id == land)
            .for_each(|docked| docked.kills.push(index));
        self.dying.push((id, self.machine.live_ms + DYING_MS));
        self.commit(Change::EntityDying(id));
    }

    pub(super) fn remove_beaten(&mut self) {
        while let Some(index) = self
            .dying
            .iter()
            .position(|&(_, gone_ms)| gone_ms <= self.machine.live_ms)
        {
            let (id, _) = self.dying.remove(index);
            self.commit(Change::EntityRemoved(id));
        }
    }

    pub(super) fn sweep_enemies(&mut self, land: DockingId) {
        let lives_there = |entity: &&Entity| matches!(entity.kind, EntityKind::Enemy { land: own, .. } if own == land);
        while let Some(id) = self
            .machine
            .world
            .entities()
            .iter()
            .find(lives_there)
            .map(|entity| entity.id)
        {
            self.dying.retain(|&(dying, _)| dying != id);
            self.commit(Change::EntityRemoved(id));
        }
    }
}
