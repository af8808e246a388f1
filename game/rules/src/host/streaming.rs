//! Streams positions: to each client those that interest it, and all to the host's own placement.

use super::{
    HostState,
    interest::{Chosen, Group},
    players::Player,
};
use crate::{
    EntityKind,
    protocol::{
        self, PeerId,
        crowd::Precision,
        positions::{self, Section},
    },
    tide::{mix, scale},
};

/// Positions are exact in a world of up to so many entities, and fine while no more move nearby.
const FEW_ENTITIES: usize = 56;

impl HostState {
    pub(super) fn stream_positions(&mut self) {
        let live_ms = self.machine.live_ms;
        if live_ms >= self.next_positions_ms {
            self.next_positions_ms = protocol::next_report_ms(live_ms);
            self.machine.offer_all_positions();
        }
        let mut groups = None;
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if let Some(peer) = player.peer
                && player.interest.is_round_due(live_ms)
            {
                let world = &self.machine.world;
                let groups = groups.get_or_insert_with(|| Group::split(world.entities()));
                self.send_round(index, peer, groups);
            }
        }
    }

    fn send_round(&mut self, index: usize, peer: PeerId, groups: &[Group]) {
        let world = &self.machine.world;
        let live_ms = self.machine.live_ms;
        let is_away = self.is_away(peer);
        let player = &mut self.players[index];
        let viewer = world.entity(player.entity);
        let viewer = viewer.expect("every player has an entity");
        let last_round_ms = player.interest.last_round_ms.unwrap_or(live_ms);
        // Positions would only pile up for a game that has stopped.
        let groups = if is_away { &[] } else { groups };
        let interest = &mut player.interest;
        let chosen = interest.choose(world.entities(), groups, viewer, self.sight_cells, live_ms);

        let is_exact = world.entities().len() <= FEW_ENTITIES;
        let sections = sections(chosen, is_exact, &self.players, last_round_ms);
        let mut packets = positions::pack(sections, live_ms, world);
        // A link that is too slow drops one end of each burst. It must not always be the same end.
        let first = scale(mix(&[live_ms]), packets.len() as u64);
        packets.rotate_left(first as usize);
        for packet in packets {
            self.outbox.push_back((peer, packet));
        }
    }
}

/// The positions of the `chosen`. Players and what has been teleported are never rounded.
fn sections(
    chosen: Chosen,
    is_exact: bool,
    players: &[Player],
    last_round_ms: u64,
) -> Vec<Section> {
    let moving_precision = if chosen.moving.len() > FEW_ENTITIES {
        Precision::Coarse
    } else {
        Precision::Fine
    };
    let mut sections = Vec::new();
    for (mut entities, precision) in [
        (chosen.moving, moving_precision),
        (chosen.others, Precision::Fine),
    ] {
        entities.retain(|entity| {
            if let EntityKind::Player(id) = entity.kind
                && let Some(player) = players.iter().find(|player| player.id == id)
            {
                sections.push(player_section(player, last_round_ms));
                return false;
            }
            let is_rounded = !is_exact && entity.pose.snaps == 0;
            if !is_rounded {
                sections.push(Section::Entity {
                    id: entity.id.0,
                    pose: entity.pose.into(),
                });
            }
            is_rounded
        });
        entities.sort_by_key(|entity| entity.pose.on);
        for island in entities.chunk_by(|one, other| one.pose.on == other.pose.on) {
            positions::push_crowds(&mut sections, island, precision);
        }
    }
    sections
}

/// A player's newest pose, and any other that has come since the last round.
fn player_section(player: &Player, last_round_ms: u64) -> Section {
    let mut trail = Vec::new();
    for step in &player.trail {
        if trail.is_empty() || step.arrived_ms > last_round_ms {
            trail.push((step.timestamp_ms, step.pose.into()));
        }
    }
    Section::Player {
        id: player.entity.0,
        trail,
    }
}
