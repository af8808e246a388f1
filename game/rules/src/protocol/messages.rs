//! The messages between a host and a client. Their fields are plain values or [`wire`] types.

use super::{Channel, Packet, encode, wire};
use serde::{Deserialize, Serialize};

/// A message from a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    /// This variant stays first and as it is in every version, so that a mismatch can be named.
    Hello {
        version: u32,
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
}

/// A message from the host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// This variant stays first and as it is in every version, so that a mismatch can be named.
    Goodbye {
        failure: Option<String>,
    },
    Welcome {
        schedule: wire::Schedule,
        now_ms: u64,
        speed_permille: u32,
        your_entity: u32,
        start: wire::Point,
        snapshot: Vec<wire::Change>,
    },
    Change(wire::Change),
    Positions {
        stamp_ms: u64,
        now_ms: u64,
        /// Each with its entity's id.
        poses: Vec<(u32, wire::Pose)>,
    },
    Snap(wire::Snap),
    Refused(wire::Refusal),
    /// A goodbye to a player whose identity another machine has too.
    IdentityInUse {
        failure: String,
    },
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
            _ => Channel::Reliable,
        };
        let bytes = encode(self);
        Packet { channel, bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        DockingId, Entity, EntityId, EntityKind, PlayerId, Point, Pose, TemplateId, limits,
        protocol::decode,
        tide::{Plan, Schedule, SocketPlan, Timing, Weighted},
        world::Change,
    };

    /// Every socket draws from every template, and every socket's land is of another epoch.
    fn largest_schedule(templates: &[TemplateId]) -> Schedule {
        let mut pool = Vec::new();
        for template in templates {
            pool.push(Weighted {
                template: template.clone(),
                weight: u32::MAX,
            });
        }
        let sockets = (0..limits::SOCKETS as u64)
            .map(|offset_ms| SocketPlan {
                offset_ms,
                pool: pool.clone(),
            })
            .collect();
        let timing = Timing {
            period_ms: 100,
            window_ms: 50,
            grace_ms: 1,
            lead_ms: 1,
        };
        let plan = Plan { timing, sockets };
        let mut schedule = Schedule::new(u64::MAX, plan.clone());
        for now_ms in 0..limits::SOCKETS as u64 {
            schedule.begin_epoch(plan.clone(), now_ms);
        }
        schedule
    }

    /// Every limit is reached, and every number is long.
    #[test]
    fn the_welcome_of_the_largest_world_fits_one_message() {
        let templates: Vec<TemplateId> = (0..limits::TEMPLATES)
            .map(|index| format!("{index:a>0$}", limits::ID_CHARS).into())
            .collect();
        let schedule = largest_schedule(&templates);

        let land = DockingId {
            socket: u8::MAX,
            cycle: u64::MAX,
            epoch: u32::MAX,
        };
        let spawn = Change::LandSpawned {
            id: land,
            template: templates[0].clone(),
            closed: true,
            swings: vec![u16::MAX; limits::NODES as usize],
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
        let player = entity(EntityKind::Player(PlayerId(u64::MAX)));

        let mut snapshot: Vec<Change> = templates.into_iter().map(Change::Known).collect();
        snapshot.extend(vec![spawn; limits::SOCKETS]);
        snapshot.extend(vec![enemy; limits::SOCKETS * limits::ENEMIES as usize]);
        snapshot.extend(vec![player; limits::PLAYERS]);
        let bytes = encode(&ToClient::Welcome {
            schedule: wire::Schedule::from(&schedule),
            now_ms: u64::MAX,
            speed_permille: 1000,
            your_entity: u32::MAX,
            start: Point::default().into(),
            snapshot: snapshot.into_iter().map(wire::Change::from).collect(),
        });

        let spare_bytes = limits::MESSAGE_BYTES.saturating_sub(bytes.len());
        assert!(
            spare_bytes >= 32 << 10,
            "{} bytes leave too few for what a game replicates",
            bytes.len()
        );
        let Ok(ToClient::Welcome { schedule: read, .. }) = decode(&bytes) else {
            panic!("the welcome cannot be read back");
        };
        assert_eq!(Schedule::try_from(read), Ok(schedule));
    }
}
