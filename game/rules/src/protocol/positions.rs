//! How the host's positions are packed into datagrams.

use super::{Packet, ToClient, wire};
use crate::{Cell, Entity, EntityId, Point, Pose, World};
use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use std::mem;

/// The most bytes of sections in one packet, so that it fits the smallest QUIC datagram.
const PACKET_BYTES: usize = 1_080;
/// The most entities in one [`Crowd`]. Three full ones usually fill a packet.
pub(crate) const CROWD_SIZE: usize = 56;
/// A crowd's positions are rounded to at best one 2^this of a cell.
const FINEST_PRECISION: u8 = 10;

/// One part of a packet of positions. It can be read with no other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Section {
    /// An entity that the host moves.
    Entity {
        id: u32,
        pose: wire::Pose,
    },
    /// A player's latest poses, newest first, each with the time stamp of their own machine.
    Player {
        id: u32,
        trail: Vec<(u64, wire::Pose)>,
    },
    Crowd(Crowd),
}

/// Entities on one island that have never been teleported, at about six bytes each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Crowd {
    on: Option<wire::DockingId>,
    /// The cell that the positions are measured from.
    origin: [i32; 2],
    /// A position counts steps of one 2^this of a cell.
    precision: u8,
    members: Vec<CrowdMember>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct CrowdMember {
    /// How much greater its id is than the one before.
    id_step: u32,
    /// As bytes, because postcard would give a `u16` up to three.
    x: [u8; 2],
    y: [u8; 2],
    look: u8,
}

impl Crowd {
    /// Packs `entities`: at least one, all on one island, and in the order of their ids.
    pub fn new(entities: &[&Entity]) -> Self {
        let (low, high) = Point::corners_around(entities.iter().map(|entity| entity.pose.at));
        let origin = Point::new(low.x.floor(), low.y.floor());
        let side = (high.x - origin.x).max(high.y - origin.y);
        let mut precision = FINEST_PRECISION;
        while precision > 0 && side * steps_per_cell(precision) > f32::from(u16::MAX) {
            precision -= 1;
        }

        let mut members = Vec::with_capacity(entities.len());
        let mut last_id = 0;
        for entity in entities {
            // The casts round down, so a position stays in its cell.
            let steps = (entity.pose.at - origin) * steps_per_cell(precision);
            members.push(CrowdMember {
                id_step: entity.id.0 - last_id,
                x: (steps.x as u16).to_le_bytes(),
                y: (steps.y as u16).to_le_bytes(),
                look: entity.pose.look,
            });
            last_id = entity.id.0;
        }
        let Cell { x, y } = origin.cell();
        Self {
            on: entities[0].pose.on.map(Into::into),
            origin: [x, y],
            precision,
            members,
        }
    }

    pub fn poses(&self) -> impl Iterator<Item = (EntityId, Pose)> {
        let origin = Point::new(self.origin[0] as f32, self.origin[1] as f32);
        let step = 1.0 / steps_per_cell(self.precision);
        let mut id = 0_u32;
        self.members.iter().map(move |member| {
            id = id.wrapping_add(member.id_step);
            let x = f32::from(u16::from_le_bytes(member.x));
            let y = f32::from(u16::from_le_bytes(member.y));
            let pose = Pose {
                at: origin + Point::new(x, y) * step,
                on: self.on.map(Into::into),
                snaps: 0,
                look: member.look,
            };
            (EntityId(id), pose)
        })
    }
}

fn steps_per_cell(precision: u8) -> f32 {
    f32::from(1_u16 << precision.min(FINEST_PRECISION))
}

/// Puts `sections` in as few packets as their order allows. There is always one, because a packet
/// also tells the time and shows that the host is running.
pub(crate) fn pack(sections: Vec<Section>, timestamp_ms: u64, world: &World) -> Vec<Packet> {
    let packet_of = |sections| {
        let message = ToClient::Positions {
            timestamp_ms,
            now_ms: world.now_ms(),
            playing_ms: world.playing_ms(),
            sections,
        };
        message.packet()
    };
    let mut packets = Vec::new();
    let mut current = Vec::new();
    let mut current_bytes = 0;
    for section in sections {
        let bytes: usize = postcard::serialize_with_flavor(&section, Size::default())
            .expect("counting bytes cannot fail");
        if current_bytes + bytes > PACKET_BYTES {
            packets.push(packet_of(mem::take(&mut current)));
            current_bytes = 0;
        }
        current.push(section);
        current_bytes += bytes;
    }
    packets.push(packet_of(current));
    packets
}
