//! Reads version 2 of the save's body: version 1's, followed by the project that the world belongs
//! to, by the game's own objects, entities and values, and by the clients that may come back.
//!
//! Postcard stores fields by position, so these types are the format. Never edit them.

use super::{ProjectStamp, Save, v1, v1::convert_all, v3};
use crate::{Refusal, bytes::Bytes, stored::Stored};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Body {
    base: v1::Body,
    project: Option<(String, String)>,
    things: SavedWorld,
    lands: Vec<SavedIsland>,
}

#[derive(Deserialize)]
struct SavedWorld {
    is_unstarted: bool,
    last_entity_id: u32,
    players: Vec<(u64, Vec<Value>)>,
    home: SavedIsland,
    guests: Guests,
}

#[derive(Deserialize)]
struct Guests {
    stays: Vec<Stay>,
    last_forgotten_stay: Option<u64>,
    last_entity_id: u32,
    banned: Vec<u64>,
}

#[derive(Deserialize)]
struct Stay {
    player: u64,
    number: u64,
    last_resolved: u64,
    refused: Vec<u64>,
    was_removed: bool,
}

#[derive(Deserialize)]
struct SavedIsland {
    values: Vec<Value>,
    objects: Vec<Object>,
    entities: Vec<Entity>,
    enemies: Vec<(u16, Vec<Value>)>,
}

#[derive(Deserialize)]
struct Value {
    name: String,
    viewer: Option<u64>,
    bytes: Bytes,
}

#[derive(Deserialize)]
struct Object {
    id: String,
    _hash: u64,
    passable: bool,
    values: Vec<Value>,
}

#[derive(Deserialize)]
struct Entity {
    id: u32,
    kind: String,
    flying: bool,
    at: [u32; 2],
    island_offset: [i32; 2],
    look: u8,
    values: Vec<Value>,
}

impl From<Body> for Save {
    fn from(body: Body) -> Self {
        let mut save = Self::from(body.base);
        save.project = body.project.map(|(id, name)| ProjectStamp { id, name });
        save.things = body.things.into();
        for (land, things) in save.lands.iter_mut().zip(body.lands) {
            land.things = things.into();
        }
        save
    }
}

impl From<SavedWorld> for v3::SavedWorld {
    fn from(things: SavedWorld) -> Self {
        let guests = things.guests;
        Self {
            is_unstarted: things.is_unstarted,
            last_entity_id: things.last_entity_id,
            players: convert_lists(things.players),
            recent_players: guests.stays.iter().map(|stay| stay.player).collect(),
            home: things.home.into(),
            memory: v3::SavedMemory::default(),
            playing_ms: None,
            dice: None,
            presences: Vec::new(),
            guests: v3::SavedGuests {
                stays: convert_all(guests.stays),
                last_forgotten_stay: guests.last_forgotten_stay,
                last_entity_id: guests.last_entity_id,
                banned: guests.banned,
            },
        }
    }
}

impl From<Stay> for v3::SavedStay {
    fn from(stay: Stay) -> Self {
        let reason = Stored::encode(&Refusal::Disconnected).expect("a refusal is plain data");
        let refused = stay.refused.into_iter();
        Self {
            player: stay.player,
            number: stay.number,
            last_resolved: stay.last_resolved,
            refusals: refused.map(|command| (command, reason.clone())).collect(),
            was_removed: stay.was_removed,
        }
    }
}

impl From<SavedIsland> for v3::SavedIsland {
    fn from(things: SavedIsland) -> Self {
        Self {
            values: convert_all(things.values),
            objects: convert_all(things.objects),
            entities: convert_all(things.entities),
            enemies: convert_lists(things.enemies),
        }
    }
}

impl From<Value> for v3::SavedValue {
    fn from(value: Value) -> Self {
        Self {
            name: value.name,
            viewer: value.viewer,
            stored: Stored::unnamed(value.bytes),
        }
    }
}

impl From<Object> for v3::SavedObject {
    fn from(object: Object) -> Self {
        Self {
            id: object.id,
            passable: object.passable,
            values: convert_all(object.values),
        }
    }
}

impl From<Entity> for v3::SavedEntity {
    fn from(entity: Entity) -> Self {
        Self {
            id: entity.id,
            kind: entity.kind,
            flying: entity.flying,
            roaming: false,
            visiting: None,
            kept: false,
            fixed: None,
            at: entity.at,
            island_offset: entity.island_offset,
            look: entity.look,
            values: convert_all(entity.values),
        }
    }
}

fn convert_lists<Owner>(lists: Vec<(Owner, Vec<Value>)>) -> Vec<(Owner, Vec<v3::SavedValue>)> {
    let lists = lists.into_iter();
    lists
        .map(|(owner, values)| (owner, convert_all(values)))
        .collect()
}
