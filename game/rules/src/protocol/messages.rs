//! The messages between a host and a client. Their fields are plain values or [`wire`] types.

use super::{Channel, Packet, encode, positions::Section, wire};
use crate::{Definitions, Game, bytes::Bytes, defs::ContentHashes};
use serde::{Deserialize, Serialize};

/// A message from a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    /// This variant stays first and as it is in every version, so that a mismatch can be named.
    Hello {
        version: u32,
        /// An encoded [`Join`].
        content: Vec<u8>,
    },
    Position {
        timestamp_ms: u64,
        pose: wire::Pose,
        /// The places of the last few reports, oldest first, each with its age in milliseconds.
        earlier: Vec<(u16, [f32; 2])>,
    },
    Command {
        sequence: u64,
        /// The client has heard what became of each command before this one.
        first_kept: u64,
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
    /// A line for the host's log, about a value that the client's game could not read.
    Notice {
        words: String,
    },
}

/// What a hello says, after its version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Join {
    pub install: Install,
    /// It is `Some` from a client that was in the world, and lost its connection.
    pub resume: Option<Resume>,
}

/// What a client that reconnects says of its stay so far.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Resume {
    /// Of the world that it was in.
    pub world_id: u64,
    /// From its first welcome.
    pub stay: u64,
    /// Counts its connections, so that a hello which a later one overtook can be told.
    pub attempt: u32,
    pub pose: wire::Pose,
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
        timestamp_ms: u64,
        now_ms: u64,
        playing_ms: u64,
        sections: Vec<Section>,
    },
    /// A goodbye to a client that was silent for too long. It may reconnect.
    TimedOut { failure: String },
    /// A goodbye from a host that means to come back.
    Restarting,
}

/// A client's first update on each connection.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub world_id: u64,
    pub schedule: wire::Schedule,
    pub now_ms: u64,
    pub playing_ms: u64,
    pub speed_permille: u32,
    pub your_entity: u32,
    /// How many of the changes that follow make up the world as it is.
    pub snapshot_changes: usize,
    /// The number to reconnect with.
    pub stay: u64,
    /// Where to put the player. It is `None` for one who goes on where they stood.
    pub snap: Option<wire::Snap>,
    /// The last command of this stay that the host has. The client sends the later ones again.
    pub last_command: u64,
    /// The latest refusals of this stay, each with its command's number. Some may be news.
    pub refusals: Vec<(u64, wire::Refusal)>,
    pub progress: Progress,
}

/// How far the host is with one client's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Each command up to this one was carried out, unless the client has been sent its refusal.
    pub done_through: u64,
    /// Each command up to this one is in the save, and must never be sent again.
    pub saved_through: u64,
}

/// Something that a client must hear, once and in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Update {
    /// The first. The changes that make up the world follow it in the same batch.
    Welcome(Welcome),
    Change(wire::Change),
    Snap(wire::Snap),
    Refused {
        command: u64,
        refusal: wire::Refusal,
    },
    Progress(Progress),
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
            Self::Goodbye { .. }
            | Self::IdentityInUse { .. }
            | Self::TimedOut { .. }
            | Self::Restarting => Channel::Last,
            Self::Piece { .. } => Channel::Reliable,
        };
        let bytes = encode(self);
        Packet { channel, bytes }
    }
}
