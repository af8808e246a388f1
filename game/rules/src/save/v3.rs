//! Version 3 of the save's body: version 1's tide and lands, followed by the game's things, whose
//! values have names.
//!
//! Postcard stores fields by position, so these types are the format. Once they are released,
//! never edit them: a new version gets a new file. `tests/rules/save_bytes.rs` pins the bytes.

use super::{ProjectStamp, Save, v1, v3_pacing::SavedPacing};
use crate::{Footing, stored::Stored, world};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    /// Its `game` is empty.
    base: v1::Body,
    /// Its id and its name.
    project: Option<(String, String)>,
    game: Stored,
    origin: Origin,
    things: SavedWorld,
    /// One for each land of `base`.
    lands: Vec<SavedIsland>,
    pacing: SavedPacing,
}

/// Which world this is, and what wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// Tells it from another world of the same seed.
    pub world_id: u64,
    /// It is `None` until a game has written the world in this version of the format.
    pub game_version: Option<String>,
    /// The last player who sat at the hosting machine.
    pub host_player: Option<u64>,
    /// The keys that have been renamed or converted.
    pub keys: Vec<KeyHistory>,
    /// The keys whose values have been dropped. A later key may have one of these names.
    pub retired_keys: Vec<String>,
}

impl Origin {
    /// What can be said of a world that an earlier version of the format holds.
    pub(super) fn unrecorded(seed: u64) -> Self {
        Self {
            world_id: seed,
            game_version: None,
            host_player: Some(super::STAND_IN_HOST.0),
            keys: Vec::new(),
            retired_keys: Vec::new(),
        }
    }
}

/// The migrations that one key's values have been through.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyHistory {
    pub name: String,
    pub former_names: Vec<String>,
    pub conversions: u32,
}

/// The game's things that no docking owns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedWorld {
    /// Whether the world was saved before its first tick, so that the game has yet to start it.
    pub is_unstarted: bool,
    /// The highest id that a saved entity has ever had. New ids start above it, so that an id in
    /// the game's state never comes to name another entity.
    pub last_entity_id: u32,
    /// Each with its player's id, and sorted by that.
    pub players: Vec<(u64, Vec<SavedValue>)>,
    /// The players whose values clients are sent. The one who was here last comes last.
    pub recent_players: Vec<u64>,
    /// Its own values are the world's.
    pub home: SavedIsland,
    pub guests: SavedGuests,
    pub memory: SavedMemory,
    /// It is `None` in a world that an earlier version of the format holds.
    pub playing_ms: Option<u64>,
    /// The state of the dice. It is `None` there too.
    pub dice: Option<u64>,
    pub presences: Vec<SavedPresence>,
}

/// A player whom the game has heard enter an object's area, and not leave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedPresence {
    pub player: u64,
    /// The socket, cycle and epoch of the object's land, or `None` for home.
    pub land: Option<(u8, u64, u32)>,
    pub object_key: u64,
}

/// What the lands remember from one visit to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedMemory {
    /// Only those that remember anything.
    pub templates: Vec<SavedTemplate>,
    /// The entries of the lands' `formerIds` that are behind this save.
    pub followed_ids: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedTemplate {
    pub id: String,
    /// Whether a host has warned that the project no longer has this land.
    pub is_missing: bool,
    /// Its lasting values, and the kept entities that are at rest, in the land's own cells.
    pub things: SavedIsland,
}

/// What a restarted host must know of the clients that may come back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGuests {
    pub stays: Vec<SavedStay>,
    /// The highest number of a stay that was forgotten to make room.
    pub last_forgotten_stay: Option<u64>,
    /// The last id that any entity was given, or 0 if there are no stays.
    pub last_entity_id: u32,
    /// The ids of the players who may not join.
    pub banned: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedStay {
    pub player: u64,
    pub number: u64,
    pub last_resolved: u64,
    /// The refusals that the client may not have heard, each with its command's number.
    pub refusals: Vec<(u64, Stored)>,
    pub was_removed: bool,
}

/// The game's things on home, or on one docking.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedIsland {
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
    pub stored: Stored,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedObject {
    pub id: String,
    pub passable: bool,
    pub values: Vec<SavedValue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedEntity {
    pub id: u32,
    pub kind: String,
    pub flying: bool,
    pub roaming: bool,
    /// The socket, cycle and epoch of the land that a roaming one is on. It is saved with home.
    pub visiting: Option<(u8, u64, u32)>,
    pub kept: bool,
    pub fixed: Option<SavedFixed>,
    /// The bits of its x and y in the world.
    pub at: [u32; 2],
    /// Where its island lay. If an edit has moved the island, the entity moves with it.
    pub island_offset: [i32; 2],
    pub look: u8,
    pub values: Vec<SavedValue>,
}

/// How an entity is fixed to cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SavedFixed {
    Solid([u8; 2]),
    Floor([u8; 2]),
    Open([u8; 2]),
}

impl From<world::Fixed> for SavedFixed {
    fn from(fixed: world::Fixed) -> Self {
        match fixed.footing {
            Footing::Solid => Self::Solid(fixed.size),
            Footing::Floor => Self::Floor(fixed.size),
            Footing::Open => Self::Open(fixed.size),
        }
    }
}

impl From<SavedFixed> for world::Fixed {
    fn from(fixed: SavedFixed) -> Self {
        let (footing, size) = match fixed {
            SavedFixed::Solid(size) => (Footing::Solid, size),
            SavedFixed::Floor(size) => (Footing::Floor, size),
            SavedFixed::Open(size) => (Footing::Open, size),
        };
        Self { footing, size }
    }
}

impl From<&Save> for Body {
    fn from(save: &Save) -> Self {
        let project = save.project.clone();
        Self {
            base: v1::Body::new(save, save.now_ms, Vec::new()),
            project: project.map(|ProjectStamp { id, name }| (id, name)),
            game: save.game.clone(),
            origin: save.origin.clone(),
            pacing: SavedPacing::of(save),
            things: save.things.clone(),
            lands: save.lands.iter().map(|land| land.things.clone()).collect(),
        }
    }
}

impl From<Body> for Save {
    fn from(body: Body) -> Self {
        let mut save = Self::from(body.base);
        save.project = body.project.map(|(id, name)| ProjectStamp { id, name });
        save.game = body.game;
        save.origin = body.origin;
        body.pacing.put_into(&mut save);
        save.things = body.things;
        for (land, things) in save.lands.iter_mut().zip(body.lands) {
            land.things = things;
        }
        save
    }
}
