//! Version 2 of the save's body: version 1's, followed by the project that the world belongs to,
//! by the game's own objects, entities and values, and by the clients that may come back.
//!
//! Postcard stores fields by position, so these types are the format. Once they are released,
//! never edit them: a new version gets a new file. `tests/rules/save_bytes.rs` pins the bytes.

use super::{ProjectStamp, Save, v1};
use crate::bytes::Bytes;
use serde::{Deserialize, Serialize};
use std::mem;

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    base: v1::Body,
    project: Option<Project>,
    things: WorldThings,
    /// One for each land of `base`.
    lands: Vec<IslandThings>,
}

#[derive(Serialize, Deserialize)]
struct Project {
    id: String,
    name: String,
}

/// The game's things that no docking owns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorldThings {
    /// Whether the world was saved before its first tick, so that the game has yet to start it.
    pub is_unstarted: bool,
    /// The highest id that a saved entity has ever had. New ids start above it, so that an id in
    /// the game's state never comes to name another entity.
    pub last_entity_id: u32,
    /// Each with its player's id.
    pub players: Vec<(u64, Vec<SavedValue>)>,
    /// Its own values are the world's.
    pub home: IslandThings,
    pub guests: SavedGuests,
}

/// What a restarted host must know of the clients that may come back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGuests {
    pub visits: Vec<SavedVisit>,
    /// The highest number of a visit that was forgotten to make room.
    pub last_forgotten_visit: Option<u64>,
    /// The last id that any entity was given, or 0 if there are no visits.
    pub last_entity_id: u32,
    /// The ids of the players who may not join.
    pub banned: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedVisit {
    pub player: u64,
    pub number: u64,
    pub last_resolved: u64,
    /// The numbers of the latest commands that were refused.
    pub refused: Vec<u64>,
    pub was_removed: bool,
}

/// The game's things on home, or on one docking.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IslandThings {
    pub values: Vec<SavedValue>,
    /// Only those that have values or are passable.
    pub objects: Vec<SavedObject>,
    pub entities: Vec<SavedEntity>,
    /// Each with its enemy's index in the layout. They count only while that has the same enemies.
    pub enemies: Vec<(u16, Vec<SavedValue>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedValue {
    pub name: String,
    pub viewer: Option<u64>,
    pub bytes: Bytes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedObject {
    pub id: String,
    /// Of all that the object is, but for its place.
    pub hash: u64,
    pub passable: bool,
    pub values: Vec<SavedValue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedEntity {
    pub id: u32,
    pub kind: String,
    pub flying: bool,
    /// The bits of its x and y in the world.
    pub at: [u32; 2],
    /// Where its island lay. If an edit has moved the island, the entity moves with it.
    pub island_offset: [i32; 2],
    pub look: u8,
    pub values: Vec<SavedValue>,
}

/// Whether `save` holds anything that version 1 has no place for.
pub(super) fn is_needed_for(save: &Save) -> bool {
    save.project.is_some()
        || save.things != WorldThings::default()
        || save
            .lands
            .iter()
            .any(|land| land.things != IslandThings::default())
}

impl From<Save> for Body {
    fn from(mut save: Save) -> Self {
        let project = save
            .project
            .take()
            .map(|ProjectStamp { id, name }| Project { id, name });
        let things = mem::take(&mut save.things);
        let lands = save
            .lands
            .iter_mut()
            .map(|land| mem::take(&mut land.things))
            .collect();
        Self {
            base: save.into(),
            project,
            things,
            lands,
        }
    }
}

impl From<Body> for Save {
    fn from(body: Body) -> Self {
        let mut save = Self::from(body.base);
        save.project = body
            .project
            .map(|Project { id, name }| ProjectStamp { id, name });
        save.things = body.things;
        for (land, things) in save.lands.iter_mut().zip(body.lands) {
            land.things = things;
        }
        save
    }
}
