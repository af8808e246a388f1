//! The steps by which the world changes. The host applies each one and sends it to every client.

use super::{Entity, EntityId, Land, World};
use crate::{DockingId, TemplateId, tide::Schedule};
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
    Replicated {
        key: u64,
        value: Option<Vec<u8>>,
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
            }
            Change::LandClosed(id) => {
                let index = self.land_index(*id)?;
                self.lands[index].closed = true;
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
                self.lands.remove(index);
            }
            Change::Known(template) => {
                if !self.known.contains(template) {
                    self.known.push(template.clone());
                }
            }
            Change::EntitySpawned(entity) => match self.search_entities(entity.id) {
                Ok(_) => return Err(InvalidChange),
                Err(index) => self.entities.insert(index, *entity),
            },
            Change::EntityDying(id) => {
                let index = self.search_entities(*id).map_err(|_| InvalidChange)?;
                self.entities[index].dying = true;
            }
            Change::EntityRemoved(id) => {
                let index = self.search_entities(*id).map_err(|_| InvalidChange)?;
                self.entities.remove(index);
            }
            Change::Replicated { key, value } => {
                match value {
                    Some(value) => self.replicated.insert(*key, value.clone()),
                    None => self.replicated.remove(key),
                };
            }
        }
        Ok(())
    }

    /// The changes that turn an empty world with this schedule into this one, for a joiner.
    pub(crate) fn snapshot(&self) -> Vec<Change> {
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
        for entity in &self.entities {
            changes.push(Change::EntitySpawned(*entity));
        }
        for (&key, value) in &self.replicated {
            let value = Some(value.clone());
            changes.push(Change::Replicated { key, value });
        }
        changes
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
        Some(Land {
            docking,
            offset: self.definitions.offset(template, id.socket)?,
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
