//! A saved world, and its bytes.

use crate::{
    DockingId, Finding, TemplateId, protocol,
    tide::{Plan, Schedule},
};
use serde::{Deserialize, Serialize};

const MAGIC: [u8; 8] = *b"DRIFTSAV";
const VERSION: u32 = 1;

/// All of a world at the end of one tick: seed, time, epochs, known templates, nodes, kills and the game's own state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub(crate) schedule: Schedule,
    /// What the config asked for. The schedule's newest epoch may be the game's.
    pub(crate) config_plan: Plan,
    pub(crate) now_ms: u64,
    pub(crate) known: Vec<TemplateId>,
    pub(crate) lands: Vec<SavedLand>,
    pub(crate) game: Vec<u8>,
}

/// What players did to one docking. Each list counts only while the hash beside it still holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedLand {
    pub id: DockingId,
    pub nodes_hash: u64,
    pub swings_taken: Vec<u16>,
    pub enemies_hash: u64,
    pub kills: Vec<u16>,
}

/// Why bytes are not a [`Save`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// They are cut short, changed, or something else altogether.
    #[error("it is damaged or cut short")]
    Damaged,
    /// A later release wrote them.
    #[error("it is of version {0}, and this build reads up to version {VERSION}")]
    Newer(u32),
}

impl Save {
    /// The world seed.
    pub fn seed(&self) -> u64 {
        self.schedule.seed()
    }

    /// World time.
    pub fn time_ms(&self) -> u64 {
        self.now_ms
    }

    /// The magic, the version, the world, and a hash of all three.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &protocol::encode(self)].concat();
        bytes.extend(blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        // Every version ends in this hash, so that a changed byte is never taken for a newer version.
        let (content, _) = bytes
            .split_last_chunk()
            .filter(|(content, hash)| blake3::hash(content) == **hash)
            .ok_or(SaveError::Damaged)?;
        let (version, body) = content
            .strip_prefix(&MAGIC)
            .and_then(<[u8]>::split_first_chunk)
            .ok_or(SaveError::Damaged)?;
        match u32::from_le_bytes(*version) {
            VERSION => postcard::from_bytes(body)
                .ok()
                .filter(Self::is_sound)
                .ok_or(SaveError::Damaged),
            version => Err(SaveError::Newer(version)),
        }
    }

    fn is_sound(&self) -> bool {
        self.schedule.is_sound(crate::limits::SOCKETS)
            && self.schedule.epoch() < u32::MAX
            && self.now_ms < u64::MAX / 4
    }
}

pub(crate) fn changed(message: String) -> Finding {
    Finding::warning("save.content", message)
}
