//! The steps by which the world changes. The host applies each one and sends it to every client.

use super::{Entity, EntityId, EntityKind, Land, ObjectId, Owner, Spawned, ValueId, World};
use crate::{DockingId, TemplateId, grid::Buckets, stored::Stored, tide::Schedule};
use std::sync::Arc;

/// One step from one state of the world to the next.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Schedule(Schedule),
    LandSpawned {
        id: DockingId,
        template: TemplateId,
        closed: bool,
        swings: Vec<u16>,
    },
    LandClosed(DockingId),
    Node {
        land: DockingId,
        index: u16,
        swings: u16,
    },
    LandDespawned(DockingId),
    Known(TemplateId),
    EntitySpawned(Entity),
    EntityDying(EntityId),
    EntityRemoved(EntityId),
    GameEntitySpawned {
        entity: Entity,
        spawned: Spawned,
    },
    ObjectSolid {
        id: ObjectId,
        solid: bool,
    },
    Value {
        id: ValueId,
        value: Option<Stored>,
    },
    Paused(bool),
    /// Of a fixed entity. Any other's look goes with its position.
    Look {
        id: EntityId,
        look: u8,
    },
}

/// A change that makes no sense in this world, such as one to a land that is not docked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InvalidChange;

impl World {
    /// Applies `change`. After an error the world is as it was.
    pub(crate) fn apply(&mut self, change: &Change) -> Result<(), InvalidChange> {
        match change {
            Change::Schedule(schedule) => self.schedule = schedule.clone(),
            Change::LandSpawned {
                id,
                template,
                closed,
                swings,
            } => {
                let mut land = self.new_land(*id, template, swings).ok_or(InvalidChange)?;
                land.closed = *closed;
                self.lands.push(land);
                self.gate_changed(*id);
            }
            Change::LandClosed(id) => {
                let index = self.land_index(*id)?;
                self.lands[index].closed = true;
                self.gate_changed(*id);
            }
            Change::Node {
                land,
                index,
                swings,
            } => {
                let land = self.land_index(*land)?;
                let node = self.lands[land].swings.get_mut(usize::from(*index));
                *node.ok_or(InvalidChange)? = *swings;
            }
            Change::LandDespawned(id) => {
                let index = self.land_index(*id)?;
                self.gate_changed(*id);
                self.ways.forget(*id);
                self.lands.remove(index);
                self.values.remove_all_on(*id);
                self.passable.retain(|object| object.land != Some(*id));
            }
            Change::Known(template) => {
                if !self.known.contains(template) {
                    self.known.push(template.clone());
                }
            }
            Change::EntitySpawned(entity) => {
                self.insert_entity(*entity)?;
                self.join_crowd(entity.id);
            }
            Change::GameEntitySpawned { entity, spawned } => {
                let EntityKind::Spawned { land } = entity.kind else {
                    return Err(InvalidChange);
                };
                if self.island(land).is_none() || !self.definitions.is_near_world(entity.pose.at) {
                    return Err(InvalidChange);
                }
                match spawned.fixed {
                    Some(_) if self.entity(entity.id).is_some() => return Err(InvalidChange),
                    Some(fixed) => {
                        let built = self.built.insert(*entity, &spawned.kind, fixed)?;
                        self.follow_built(built);
                    }
                    None => self.insert_entity(*entity)?,
                }
                self.spawned.insert(entity.id, spawned.clone());
                if spawned.fixed.is_none() {
                    self.join_crowd(entity.id);
                }
            }
            Change::EntityDying(id) => {
                let index = self.search_entities(*id).map_err(|_| InvalidChange)?;
                self.entities[index].dying = true;
            }
            Change::EntityRemoved(id) => self.remove_entity(*id)?,
            Change::ObjectSolid { id, solid } => self.set_solid(*id, *solid)?,
            Change::Value { id, .. } if !self.has_owner(id.owner) => return Err(InvalidChange),
            Change::Value {
                id,
                value: Some(value),
            } => self.values.insert(id, value.clone()),
            Change::Value { id, value: None } => self.values.remove(id),
            Change::Look { id, look } => self.built.set_look(*id, *look)?,
            Change::Paused(paused) => self.paused = *paused,
        }
        Ok(())
    }

    /// The changes that turn an empty world with this schedule into this one, with only the values
    /// that the joiner is sent.
    pub(crate) fn snapshot(&self, is_sent: impl Fn(&ValueId) -> bool) -> Vec<Change> {
        let mut changes = Vec::new();
        for template in &self.known {
            changes.push(Change::Known(template.clone()));
        }
        for land in &self.lands {
            changes.push(Change::LandSpawned {
                id: land.id(),
                template: land.docking.template.clone(),
                closed: land.closed,
                swings: land.swings.clone(),
            });
        }
        for entity in self.entities.iter().chain(self.built_things()) {
            changes.push(match self.spawned.get(&entity.id) {
                Some(spawned) => Change::GameEntitySpawned {
                    entity: *entity,
                    spawned: spawned.clone(),
                },
                None => Change::EntitySpawned(*entity),
            });
        }
        for &id in &self.passable {
            changes.push(Change::ObjectSolid { id, solid: false });
        }
        for (id, value) in self.values.iter() {
            if is_sent(id) {
                changes.push(Change::Value {
                    id: id.clone(),
                    value: Some(value.clone()),
                });
            }
        }
        if self.paused {
            changes.push(Change::Paused(true));
        }
        changes
    }

    fn insert_entity(&mut self, entity: Entity) -> Result<(), InvalidChange> {
        let (Err(index), None) = (
            self.search_entities(entity.id),
            self.built.entity(entity.id),
        ) else {
            return Err(InvalidChange);
        };
        self.entities.insert(index, entity);
        let cell = entity.pose.at.cell();
        self.entities_by_place.insert(entity.id, cell, cell);
        Ok(())
    }

    fn remove_entity(&mut self, id: EntityId) -> Result<(), InvalidChange> {
        let kind = self.spawned.get(&id).map(|spawned| &spawned.kind);
        if let Some(built) = kind.and_then(|kind| self.built.remove(id, kind)) {
            self.follow_built(built);
        } else {
            let index = self.search_entities(id).map_err(|_| InvalidChange)?;
            let entity = self.entities.remove(index);
            self.entities_by_place.remove(id, entity.pose.at.cell());
            self.crowd.remove(id, entity.pose.at);
        }
        self.spawned.remove(&id);
        self.values.remove_all_of(Owner::Entity(id));
        Ok(())
    }

    fn set_solid(&mut self, id: ObjectId, solid: bool) -> Result<(), InvalidChange> {
        let object = self.object(id).ok_or(InvalidChange)?;
        self.ways.ground_changed(object.low(), object.high());
        if solid {
            self.passable.remove(&id);
        } else {
            self.passable.insert(id);
        }
        Ok(())
    }

    /// The open land of docking `id`, if its socket is free and this machine's own schedule and
    /// layout agree with what the host said of it.
    fn new_land(&self, id: DockingId, template: &TemplateId, swings: &[u16]) -> Option<Land> {
        let docking = self.schedule.docking(id.socket, id.cycle)?;
        let instance = self.instance_of(&docking)?;
        let agrees = docking.id == id
            && docking.template == *template
            && instance.nodes.len() == swings.len();
        if !agrees || self.land_at_socket(id.socket).is_some() {
            return None;
        }
        let offset = self.definitions.offset(template, id.socket)?;
        let mut nodes_by_place = Buckets::default();
        for (index, node) in (0..).zip(&instance.nodes) {
            nodes_by_place.insert(index, node.cell + offset, node.cell + offset);
        }
        Some(Land {
            docking,
            offset,
            nodes_by_place: Arc::new(nodes_by_place),
            instance: Arc::new(instance),
            closed: false,
            swings: swings.to_vec(),
        })
    }

    fn land_index(&self, id: DockingId) -> Result<usize, InvalidChange> {
        let index = self.lands.iter().position(|land| land.id() == id);
        index.ok_or(InvalidChange)
    }
}
