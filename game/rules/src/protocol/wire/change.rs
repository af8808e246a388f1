//! The wire form of a change to the world.

use super::{
    DockingId, Pose, Schedule,
    value::{ObjectId, ValueId},
};
use crate::{EntityId, Footing, PlayerId, stored::Stored, world};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Change {
    Schedule(Schedule),
    LandSpawned {
        id: DockingId,
        template: String,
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
    Known(String),
    EntitySpawned(Entity),
    EntityDying(u32),
    EntityRemoved(u32),
    GameEntitySpawned {
        entity: Entity,
        kind: String,
        flying: bool,
        saved: bool,
        fixed: Option<Fixed>,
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
    Look {
        id: u32,
        look: u8,
    },
}

impl From<world::Change> for Change {
    fn from(change: world::Change) -> Self {
        match change {
            world::Change::Schedule(schedule) => Self::Schedule(Schedule::from(&schedule)),
            world::Change::LandSpawned {
                id,
                template,
                closed,
                swings,
            } => Self::LandSpawned {
                id: id.into(),
                template: template.into(),
                closed,
                swings,
            },
            world::Change::LandClosed(id) => Self::LandClosed(id.into()),
            world::Change::Node {
                land,
                index,
                swings,
            } => Self::Node {
                land: land.into(),
                index,
                swings,
            },
            world::Change::LandDespawned(id) => Self::LandDespawned(id.into()),
            world::Change::Known(template) => Self::Known(template.into()),
            world::Change::EntitySpawned(entity) => Self::EntitySpawned(entity.into()),
            world::Change::EntityDying(id) => Self::EntityDying(id.0),
            world::Change::EntityRemoved(id) => Self::EntityRemoved(id.0),
            world::Change::GameEntitySpawned { entity, spawned } => Self::GameEntitySpawned {
                entity: entity.into(),
                kind: spawned.kind.to_string(),
                flying: spawned.flying,
                saved: spawned.saved,
                fixed: spawned.fixed.map(Into::into),
            },
            world::Change::ObjectSolid { id, solid } => Self::ObjectSolid {
                id: id.into(),
                solid,
            },
            world::Change::Value { id, value } => Self::Value {
                id: id.into(),
                value,
            },
            world::Change::Look { id, look } => Self::Look { id: id.0, look },
            world::Change::Paused(paused) => Self::Paused(paused),
        }
    }
}

impl TryFrom<Change> for world::Change {
    type Error = String;

    fn try_from(change: Change) -> Result<Self, String> {
        Ok(match change {
            Change::Schedule(schedule) => Self::Schedule(schedule.try_into()?),
            Change::LandSpawned {
                id,
                template,
                closed,
                swings,
            } => Self::LandSpawned {
                id: id.into(),
                template: template.into(),
                closed,
                swings,
            },
            Change::LandClosed(id) => Self::LandClosed(id.into()),
            Change::Node {
                land,
                index,
                swings,
            } => Self::Node {
                land: land.into(),
                index,
                swings,
            },
            Change::LandDespawned(id) => Self::LandDespawned(id.into()),
            Change::Known(template) => Self::Known(template.into()),
            Change::EntitySpawned(entity) => Self::EntitySpawned(entity.into()),
            Change::EntityDying(id) => Self::EntityDying(EntityId(id)),
            Change::EntityRemoved(id) => Self::EntityRemoved(EntityId(id)),
            Change::GameEntitySpawned {
                entity,
                kind,
                flying,
                saved,
                fixed,
            } => Self::GameEntitySpawned {
                entity: entity.into(),
                spawned: world::Spawned {
                    roaming: false,
                    kind: kind.into(),
                    flying,
                    saved,
                    kept: false,
                    fixed: fixed.map(Into::into),
                },
            },
            Change::ObjectSolid { id, solid } => Self::ObjectSolid {
                id: id.into(),
                solid,
            },
            Change::Value { id, value } => Self::Value {
                id: id.into(),
                value,
            },
            Change::Look { id, look } => Self::Look {
                id: EntityId(id),
                look,
            },
            Change::Paused(paused) => Self::Paused(paused),
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entity {
    id: u32,
    kind: EntityKind,
    pose: Pose,
    dying: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum EntityKind {
    Player(u64),
    Enemy { land: DockingId, index: u16 },
    Spawned { land: Option<DockingId> },
}

impl From<crate::Entity> for Entity {
    fn from(entity: crate::Entity) -> Self {
        let kind = match entity.kind {
            crate::EntityKind::Player(player) => EntityKind::Player(player.0),
            crate::EntityKind::Spawned { land } => EntityKind::Spawned {
                land: land.map(Into::into),
            },
            crate::EntityKind::Enemy { land, index } => EntityKind::Enemy {
                land: land.into(),
                index,
            },
        };
        Self {
            id: entity.id.0,
            kind,
            pose: entity.pose.into(),
            dying: entity.dying,
        }
    }
}

impl From<Entity> for crate::Entity {
    fn from(entity: Entity) -> Self {
        let kind = match entity.kind {
            EntityKind::Player(player) => crate::EntityKind::Player(PlayerId(player)),
            EntityKind::Spawned { land } => crate::EntityKind::Spawned {
                land: land.map(Into::into),
            },
            EntityKind::Enemy { land, index } => crate::EntityKind::Enemy {
                land: land.into(),
                index,
            },
        };
        Self {
            id: EntityId(entity.id),
            kind,
            pose: entity.pose.into(),
            dying: entity.dying,
        }
    }
}

/// How an entity is fixed to cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fixed {
    Solid([u8; 2]),
    Floor([u8; 2]),
    Open([u8; 2]),
}

impl From<world::Fixed> for Fixed {
    fn from(fixed: world::Fixed) -> Self {
        match fixed.footing {
            Footing::Solid => Self::Solid(fixed.size),
            Footing::Floor => Self::Floor(fixed.size),
            Footing::Open => Self::Open(fixed.size),
        }
    }
}

impl From<Fixed> for world::Fixed {
    fn from(fixed: Fixed) -> Self {
        let (footing, size) = match fixed {
            Fixed::Solid(size) => (Footing::Solid, size),
            Fixed::Floor(size) => (Footing::Floor, size),
            Fixed::Open(size) => (Footing::Open, size),
        };
        Self { footing, size }
    }
}
