//! Taking back the changes of a command or hook that has failed.

use super::{Change, EntityId, Owner, Pose, World, values::ValueBefore};

/// What the world was before a run of changes.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// Oldest first.
    inverses: Vec<Inverse>,
    /// Poses are apart, because a tick can move thousands of entities.
    poses: Vec<(EntityId, Pose)>,
}

#[derive(Debug)]
enum Inverse {
    Change(Change),
    Value(ValueBefore),
    Revive(EntityId),
}

impl Journal {
    /// Call it before applying `change`, which must be one that a [`Turn`](crate::Turn) makes.
    pub fn record(&mut self, world: &World, change: &Change) {
        let inverse = match *change {
            Change::Value { ref id, .. } => Inverse::Value(world.values.before(id)),
            Change::EntityDying(id) => Inverse::Revive(id),
            Change::EntityRemoved(id) => {
                for (value, _) in world.values.of(Owner::Entity(id)) {
                    self.inverses
                        .push(Inverse::Value(world.values.before(value)));
                }
                Inverse::Change(Change::GameEntitySpawned {
                    entity: *world.entity(id).expect("a turn removes what is there"),
                    spawned: world.spawned[&id].clone(),
                })
            }
            Change::GameEntitySpawned { entity, .. } => {
                Inverse::Change(Change::EntityRemoved(entity.id))
            }
            Change::Schedule(_) => Inverse::Change(Change::Schedule(world.schedule.clone())),
            Change::Node { land, index, .. } => {
                let docked = world.land(land).expect("a turn changes a docked land");
                Inverse::Change(Change::Node {
                    land,
                    index,
                    swings: docked.swings[usize::from(index)],
                })
            }
            Change::ObjectSolid { id, .. } => Inverse::Change(Change::ObjectSolid {
                id,
                solid: !world.passable.contains(&id),
            }),
            Change::Look { id, .. } => {
                let entity = world.entity(id).expect("a turn changes what is there");
                let look = entity.pose.look;
                Inverse::Change(Change::Look { id, look })
            }
            Change::LandSpawned { .. }
            | Change::LandClosed(_)
            | Change::LandDespawned(_)
            | Change::Known(_)
            | Change::EntitySpawned(_)
            | Change::Paused(_) => unreachable!("no turn makes {change:?}"),
        };
        self.inverses.push(inverse);
    }

    /// Call it before moving entity `id` from `pose`.
    pub fn record_pose(&mut self, id: EntityId, pose: Pose) {
        self.poses.push((id, pose));
    }

    /// Lets the changes stand.
    pub fn clear(&mut self) {
        self.inverses.clear();
        self.poses.clear();
    }

    /// Puts `world` back as it was before the first record.
    pub fn undo(&mut self, world: &mut World) {
        while let Some(inverse) = self.inverses.pop() {
            match inverse {
                Inverse::Change(change) => {
                    let outcome = world.apply(&change);
                    debug_assert!(outcome.is_ok(), "{change:?} cannot be taken back");
                }
                Inverse::Value(before) => world.values.restore(before),
                Inverse::Revive(id) => {
                    if let Some(enemy) = world.entity_mut(id) {
                        enemy.dying = false;
                    }
                }
            }
        }
        while let Some((id, pose)) = self.poses.pop() {
            world.set_pose(id, pose);
        }
    }
}
