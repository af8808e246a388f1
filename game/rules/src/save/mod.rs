//! A saved world, and the envelope around its bytes. Each version's body has a file of its own.

mod memory;
mod owners;
mod renames;
mod serde_impl;
mod tools;
mod v1;
mod v2;
mod v3;
mod v3_pacing;

pub(crate) use owners::SavedOwner;
pub(crate) use renames::former_ids;
pub use tools::{NewNames, SaveContents, SaveEdit, ValueName};
pub(crate) use v3::{
    KeyHistory, Origin, SavedEntity, SavedGuests, SavedIsland, SavedMemory, SavedObject,
    SavedPresence, SavedStay, SavedTemplate, SavedValue, SavedWorld,
};

use crate::{
    Cause, DockingId, Finding, LandInstance, PlayerId, TemplateId, defs, limits, protocol,
    stored::Stored,
    tide::{Plan, Schedule},
};

const MAGIC: [u8; 8] = *b"DRIFTSAV";
/// The newest version of the format.
const VERSION: u32 = 3;
/// The id of a host who has no identity. The next one who hosts with an identity gets their things.
pub(crate) const STAND_IN_HOST: PlayerId = PlayerId(0);

/// All of a world at the end of one tick: the seed, the time, the schedule, the known templates,
/// what was harvested and killed on each docked land, and the game's own state, entities and values.
///
/// [`Host::try_save`](crate::Host::try_save) makes one, and [`Host::resume`](crate::Host::resume) hosts it
/// again. Store it with [`to_bytes`](Self::to_bytes), which later releases can read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub(crate) schedule: Schedule,
    /// What the config asked for. The schedule's newest epoch may be the game's.
    pub(crate) config_plan: Plan,
    pub(crate) now_ms: u64,
    pub(crate) known: Vec<TemplateId>,
    pub(crate) lands: Vec<SavedLand>,
    /// The game's `Saved`.
    pub(crate) game: Stored,
    pub(crate) origin: Origin,
    pub(crate) project: Option<ProjectStamp>,
    pub(crate) things: SavedWorld,
}

/// Says which project a saved world belongs to, so that no other project opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProjectStamp {
    /// What is compared. It must stay the same for the life of the project.
    pub id: String,
    /// What a refusal calls the project. It may change.
    pub name: String,
}

impl ProjectStamp {
    /// The stamp of the project `id`, which people know as `name`.
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
        }
    }
}

/// What players did to one docking. Each list is by index, so it counts only while the hash before
/// it still matches the land's layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedLand {
    pub id: DockingId,
    pub nodes_hash: u64,
    pub swings_taken: Vec<u16>,
    pub enemies_hash: u64,
    pub kills: Vec<u16>,
    pub things: SavedIsland,
}

/// A warning that content has changed under a save.
pub(crate) fn content_warning(message: String) -> Finding {
    Finding::warning("save.content", message)
}

/// As [`content_warning`], for a change that drops something which the save held.
pub(crate) fn loss_warning(message: String) -> Finding {
    content_warning(message).cause(Cause::DropsState)
}

/// The hash of where the nodes of `instance` are. Saves hold it, so its fields are spelt out.
pub(crate) fn nodes_hash(instance: &LandInstance) -> u64 {
    let nodes = instance.nodes.iter();
    let fields: Vec<_> = nodes
        .map(|node| (node.band, node.cell.x, node.cell.y))
        .collect();
    defs::hash(&fields)
}

/// The hash of which enemies `instance` has. Saves hold it, so its fields are spelt out.
pub(crate) fn enemies_hash(instance: &LandInstance) -> u64 {
    let enemies = instance.enemies.iter();
    let fields: Vec<_> = enemies
        .map(|enemy| (&enemy.kind, enemy.cell.x, enemy.cell.y))
        .collect();
    defs::hash(&fields)
}

/// Why [`Save::from_bytes`] could not read a save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are cut short, changed, or not a save at all. Try a backup.
    #[error("it is damaged or cut short")]
    Damaged,
    /// A later release wrote it, in this version of the format. Do not overwrite it.
    #[error("it is of version {0}, and this build reads up to version {VERSION}")]
    Newer(u32),
}

impl Save {
    /// The seed that the world was started with.
    pub fn seed(&self) -> u64 {
        self.schedule.seed()
    }

    /// The world time at which it was saved, and at which it resumes.
    pub fn time_ms(&self) -> u64 {
        self.now_ms
    }

    /// Which land comes to which socket, and when.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The templates that players have discovered.
    pub fn known_templates(&self) -> &[TemplateId] {
        &self.known
    }

    /// The [version](crate::HostOptions::game_version) of the game that wrote it. Versions 1 and 2 of
    /// the format name none.
    pub fn game_version(&self) -> Option<&str> {
        self.origin.game_version.as_deref()
    }

    /// The project that the world belongs to, if its host named one. Version 1 of the format
    /// names none.
    pub fn project(&self) -> Option<&ProjectStamp> {
        self.project.as_ref()
    }

    /// The bytes to store: a magic number, the format's version, the world, and a hash of all three.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(protocol::encode(&v3::Body::from(self)));
        bytes.extend(blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        // Every version ends in this hash, so that a changed byte is never taken for a newer version.
        let (content, hash) = bytes.split_last_chunk().ok_or(SaveError::Damaged)?;
        if blake3::hash(content) != *hash {
            return Err(SaveError::Damaged);
        }
        let after_magic = content.strip_prefix(&MAGIC).ok_or(SaveError::Damaged)?;
        let (version, body) = after_magic.split_first_chunk().ok_or(SaveError::Damaged)?;
        let save = match u32::from_le_bytes(*version) {
            1 => postcard::from_bytes::<v1::Body>(body).map(Self::from),
            2 => postcard::from_bytes::<v2::Body>(body).map(Self::from),
            3 => postcard::from_bytes::<v3::Body>(body).map(Self::from),
            version => return Err(SaveError::Newer(version)),
        };
        match save {
            Ok(save) if save.is_sound() => Ok(save),
            _ => Err(SaveError::Damaged),
        }
    }

    /// Whether its numbers are safe to compute with.
    fn is_sound(&self) -> bool {
        self.schedule.is_sound(limits::SOCKETS)
            && self.schedule.epoch() < u32::MAX
            && self.now_ms < u64::MAX / 4
    }
}
