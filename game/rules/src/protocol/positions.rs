//! How the host's positions are packed into datagrams.

use super::{
    Packet, ToClient,
    crowd::{Crowd, MOST_MEMBERS, Precision},
    wire,
};
use crate::{Entity, World};
use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use std::mem;

/// The most bytes of sections in one packet, so that it fits the smallest QUIC datagram.
const PACKET_BYTES: usize = 1_080;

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

impl Section {
    fn size_in_bytes(&self) -> usize {
        postcard::serialize_with_flavor(self, Size::default()).expect("counting bytes cannot fail")
    }
}

/// Adds `entities` to `sections` as crowds that each fit a packet. They are on one island, in the
/// order of their ids, and have never been teleported.
pub(crate) fn push_crowds(sections: &mut Vec<Section>, entities: &[&Entity], precision: Precision) {
    for members in entities.chunks(MOST_MEMBERS) {
        let section = Section::Crowd(Crowd::new(members, precision));
        if section.size_in_bytes() <= PACKET_BYTES {
            sections.push(section);
            continue;
        }
        for half in members.chunks(members.len().div_ceil(2)) {
            push_crowds(sections, half, precision);
        }
    }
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
        let bytes = section.size_in_bytes();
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
