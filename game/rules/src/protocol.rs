//! The messages between a host and its clients. A transport moves their bytes and reads none of them.

use crate::{
    DockingId, Entity, EntityId, Point, Pose, Refusal, Snap, Speed, TemplateId, limits,
    tide::Schedule,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) use crate::defs::ContentHashes;

/// Machines play together only if they have the same one.
pub(crate) const VERSION: u32 = 1;
/// Real time between position reports, in both directions. They also keep a connection alive.
pub(crate) const POSITION_INTERVAL_MS: u64 = 100;
/// Poses in one message. Each takes at most 37 bytes, so that they fit the smallest QUIC datagram.
pub(crate) const POSES_PER_PACKET: usize = 28;

/// A transport's name for one connection to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

/// What a transport must do for a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Deliver it, in order with the other reliable ones.
    Reliable,
    /// Try once. It may be lost, repeated or overtaken.
    Unreliable,
    /// Deliver it like a reliable one, then close the connection.
    Last,
}

/// One message on its way out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packet {
    /// How to send it.
    pub channel: Channel,
    /// What to send.
    pub bytes: Vec<u8>,
}

/// `Hello` and its first field stay as they are in every version, so that a mismatch can be named.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Hello {
        version: u32,
        content: Vec<u8>,
    },
    Position {
        stamp_ms: u64,
        pose: Pose,
    },
    Command {
        sequence: u64,
        land: Option<DockingId>,
        pose: Pose,
        command: Vec<u8>,
    },
    Goodbye {
        reason: String,
    },
}

/// `Goodbye` stays as it is in every version, so that a mismatch can be named.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    Goodbye {
        failure: Option<String>,
    },
    Welcome {
        #[serde(with = "crate::tide::packed")]
        schedule: Schedule,
        now_ms: u64,
        speed: Speed,
        you: EntityId,
        start: Point,
        snapshot: Vec<Change>,
    },
    Change(Change),
    Positions {
        stamp_ms: u64,
        now_ms: u64,
        poses: Vec<(EntityId, Pose)>,
    },
    Snap(Snap),
    Refused(Refusal),
}

/// One step from one state of the world to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Change {
    Schedule(#[serde(with = "crate::tide::packed")] Schedule),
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

impl ToHost {
    pub fn packet(&self) -> Packet {
        let channel = match self {
            Self::Position { .. } => Channel::Unreliable,
            Self::Goodbye { .. } => Channel::Last,
            _ => Channel::Reliable,
        };
        Packet {
            channel,
            bytes: encode(self),
        }
    }
}

impl ToClient {
    pub fn packet(&self) -> Packet {
        let channel = match self {
            Self::Positions { .. } => Channel::Unreliable,
            Self::Goodbye { .. } => Channel::Last,
            _ => Channel::Reliable,
        };
        Packet {
            channel,
            bytes: encode(self),
        }
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("postcard writes any value whose sequences know their length")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    if bytes.len() > limits::MESSAGE_BYTES {
        return Err(format!(
            "a message of {} bytes is past the limit of 1 MiB",
            bytes.len()
        ));
    }
    postcard::from_bytes(bytes).map_err(|cause| format!("a message could not be read ({cause})"))
}

/// When the report after one at `live_ms` is due. Keeping to a grid holds the rate at any frame time.
pub(crate) fn next_report_ms(live_ms: u64) -> u64 {
    (live_ms + 1).next_multiple_of(POSITION_INTERVAL_MS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        EntityKind, PlayerId,
        tide::{Plan, SocketPlan, Timing, Weighted},
    };

    /// Every limit is reached, every socket's land is of another epoch, and every number is long.
    #[test]
    fn the_welcome_of_the_largest_world_fits_one_message() {
        let names = (0..limits::TEMPLATES)
            .map(|index| TemplateId::from(format!("{index:a>0$}", limits::ID_CHARS)));
        let pool: Vec<_> = names
            .clone()
            .map(|template| Weighted {
                template,
                weight: u32::MAX,
            })
            .collect();
        let sockets = (0..limits::SOCKETS as u64).map(|offset_ms| SocketPlan {
            offset_ms,
            pool: pool.clone(),
        });
        let timing = Timing {
            period_ms: 100,
            window_ms: 50,
            grace_ms: 1,
            lead_ms: 1,
        };
        let plan = Plan {
            timing,
            sockets: sockets.collect(),
        };
        let mut schedule = Schedule::new(u64::MAX, plan.clone());
        (0..limits::SOCKETS as u64).for_each(|now_ms| schedule.begin_epoch(plan.clone(), now_ms));

        let land = DockingId {
            socket: u8::MAX,
            cycle: u64::MAX,
            epoch: u32::MAX,
        };
        let swings = vec![u16::MAX; limits::NODES as usize];
        let spawn = Change::LandSpawned {
            id: land,
            template: pool[0].template.clone(),
            closed: true,
            swings,
        };
        let pose = Pose {
            on: Some(land),
            snaps: u32::MAX,
            ..Pose::default()
        };
        let entity = |kind| {
            Change::EntitySpawned(Entity {
                id: EntityId(u32::MAX),
                kind,
                pose,
                dying: true,
            })
        };
        let enemy = entity(EntityKind::Enemy {
            land,
            index: u16::MAX,
        });
        let snapshot = (names.map(Change::Known))
            .chain(vec![spawn; limits::SOCKETS])
            .chain(vec![enemy; limits::SOCKETS * limits::ENEMIES as usize])
            .chain(vec![
                entity(EntityKind::Player(PlayerId(u64::MAX)));
                limits::PLAYERS
            ]);
        let bytes = encode(&ToClient::Welcome {
            schedule: schedule.clone(),
            now_ms: u64::MAX,
            speed: Speed::default(),
            you: EntityId(u32::MAX),
            start: Point::default(),
            snapshot: snapshot.collect(),
        });

        let spare_bytes = limits::MESSAGE_BYTES.saturating_sub(bytes.len());
        assert!(
            spare_bytes >= 32 << 10,
            "{} bytes leave too few for what a game replicates",
            bytes.len()
        );
        assert!(
            matches!(decode(&bytes), Ok(ToClient::Welcome { schedule: read, .. }) if read == schedule)
        );
    }
}
