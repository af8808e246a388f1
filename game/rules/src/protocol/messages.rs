//! The messages between a host and a client. Their fields are plain values or [`wire`] types.

use super::{Channel, Packet, encode, wire};
use crate::{Definitions, Game, bytes::Bytes, defs::ContentHashes};
use serde::{Deserialize, Serialize};

/// A message from a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    /// This variant stays first and as it is in every version, so that a mismatch can be named.
    Hello {
        version: u32,
        /// An encoded [`Install`].
        content: Vec<u8>,
    },
    Position {
        stamp_ms: u64,
        pose: wire::Pose,
    },
    Command {
        sequence: u64,
        land: Option<wire::DockingId>,
        pose: wire::Pose,
        command: Vec<u8>,
    },
    Goodbye {
        reason: String,
    },
    /// Acknowledges the pieces that have come, by their size together.
    Received {
        total_bytes: u64,
    },
}

/// What a joiner must have in common with its host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Install {
    pub game_name: String,
    pub game_version: u32,
    pub content: ContentHashes,
}

impl Install {
    pub fn of<G: Game>(definitions: &Definitions) -> Self {
        Self {
            game_name: G::NAME.to_owned(),
            game_version: G::PROTOCOL_VERSION,
            content: definitions.hashes(),
        }
    }
}

/// A message from the host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// This variant stays first and as it is in every version, so that a mismatch can be named.
    Goodbye { failure: Option<String> },
    /// A goodbye to a player whose identity another machine has too.
    IdentityInUse { failure: String },
    /// The next part of a batch, which is any number of encoded [`Update`]s, end to end.
    Piece { bytes: Bytes, ends_batch: bool },
    Positions {
        stamp_ms: u64,
        now_ms: u64,
        /// Each with its entity's id.
        poses: Vec<(u32, wire::Pose)>,
    },
}

/// Something that a client must hear, once and in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Update {
    /// The first. The changes that make up the world follow it in the same batch.
    Welcome {
        schedule: wire::Schedule,
        now_ms: u64,
        speed_permille: u32,
        your_entity: u32,
        start: wire::Point,
    },
    Change(wire::Change),
    Snap(wire::Snap),
    Refused(wire::Refusal),
    Message(wire::Message),
}

impl ToHost {
    pub fn packet(&self) -> Packet {
        let channel = match self {
            Self::Position { .. } => Channel::Unreliable,
            Self::Goodbye { .. } => Channel::Last,
            _ => Channel::Reliable,
        };
        let bytes = encode(self);
        Packet { channel, bytes }
    }
}

impl ToClient {
    pub fn packet(&self) -> Packet {
        let channel = match self {
            Self::Positions { .. } => Channel::Unreliable,
            Self::Goodbye { .. } | Self::IdentityInUse { .. } => Channel::Last,
            Self::Piece { .. } => Channel::Reliable,
        };
        let bytes = encode(self);
        Packet { channel, bytes }
    }
}
