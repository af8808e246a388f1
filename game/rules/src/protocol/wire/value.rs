//! The wire forms of objects' ids, values' ids and one-off messages.

use super::DockingId;
use crate::{EntityId, PlayerId, TemplateKey, TemplateObjectKey, bytes::Bytes};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ObjectId {
    land: Option<DockingId>,
    key: u64,
}

impl From<crate::ObjectId> for ObjectId {
    fn from(id: crate::ObjectId) -> Self {
        Self {
            land: id.land.map(Into::into),
            key: id.key,
        }
    }
}

impl From<ObjectId> for crate::ObjectId {
    fn from(id: ObjectId) -> Self {
        Self {
            land: id.land.map(Into::into),
            key: id.key,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Owner {
    World,
    Docking(DockingId),
    Object(ObjectId),
    Entity(u32),
    Player(u64),
    Session,
    Template(u16),
    TemplateObject(u16, u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ValueId {
    owner: Owner,
    name: String,
    viewer: Option<u64>,
}

impl From<crate::ValueId> for ValueId {
    fn from(id: crate::ValueId) -> Self {
        let owner = match id.owner {
            crate::Owner::World => Owner::World,
            crate::Owner::Session => Owner::Session,
            crate::Owner::Template(key) => Owner::Template(key.0),
            crate::Owner::TemplateObject(key) => Owner::TemplateObject(key.template.0, key.object),
            crate::Owner::Docking(land) => Owner::Docking(land.into()),
            crate::Owner::Object(object) => Owner::Object(object.into()),
            crate::Owner::Entity(entity) => Owner::Entity(entity.0),
            crate::Owner::Player(player) => Owner::Player(player.0),
        };
        Self {
            owner,
            name: id.name.into(),
            viewer: id.viewer.map(|player| player.0),
        }
    }
}

impl From<ValueId> for crate::ValueId {
    fn from(id: ValueId) -> Self {
        let owner = match id.owner {
            Owner::World => crate::Owner::World,
            Owner::Session => crate::Owner::Session,
            Owner::Template(index) => crate::Owner::Template(TemplateKey(index)),
            Owner::TemplateObject(index, object) => {
                let template = TemplateKey(index);
                crate::Owner::TemplateObject(TemplateObjectKey { template, object })
            }
            Owner::Docking(land) => crate::Owner::Docking(land.into()),
            Owner::Object(object) => crate::Owner::Object(object.into()),
            Owner::Entity(entity) => crate::Owner::Entity(EntityId(entity)),
            Owner::Player(player) => crate::Owner::Player(PlayerId(player)),
        };
        Self {
            owner,
            name: id.name.into(),
            viewer: id.viewer.map(PlayerId),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    name: String,
    bytes: Bytes,
}

impl From<crate::Message> for Message {
    fn from(message: crate::Message) -> Self {
        Self {
            name: message.name.into(),
            bytes: Bytes(message.bytes),
        }
    }
}

impl From<Message> for crate::Message {
    fn from(message: Message) -> Self {
        Self {
            name: message.name.into(),
            bytes: message.bytes.0,
        }
    }
}
