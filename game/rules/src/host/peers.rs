//! Connections: the hello, incoming messages, and leaving.

use super::Core;
use crate::{
    PlayerId, limits,
    protocol::{self, Change, ContentHashes, PeerId, ToClient, ToHost},
};

/// Notices that wait for a game that never reads them.
const KEPT_NOTICES: usize = 256;
/// Names of differing content that one refusal lists.
const LISTED_DIFFERENCES: usize = 8;

#[derive(Debug)]
pub(super) struct Peer {
    pub id: PeerId,
    player: PlayerId,
    heard_ms: u64,
}

impl Core {
    pub(super) fn connect(&mut self, id: PeerId, player: PlayerId, real_ms: u64) {
        if self.machine.ending().is_some() {
            let failure = Some("The host has ended the session.".to_owned());
            return self
                .outbox
                .push_back((id, ToClient::Goodbye { failure }.packet()));
        }
        self.advance(real_ms);
        self.forget(id, "their connection was replaced");
        self.peers.push(Peer {
            id,
            player,
            heard_ms: self.machine.live_ms,
        });
    }

    pub(super) fn receive(&mut self, id: PeerId, bytes: &[u8], real_ms: u64) {
        let Some(peer) = self.peers.iter().position(|peer| peer.id == id) else {
            return;
        };
        self.advance(real_ms);
        self.peers[peer].heard_ms = self.machine.live_ms;
        let player = self.peers[peer].player;
        let seat = self.seats.iter().position(|seat| seat.peer == Some(id));
        let outcome = protocol::decode(bytes).and_then(|message| match (message, seat) {
            (ToHost::Hello { version, content }, None) => self.hello(id, player, version, &content),
            (ToHost::Goodbye { reason }, _) => {
                self.forget(
                    id,
                    &reason
                        .chars()
                        .filter(|c| !c.is_control())
                        .take(300)
                        .collect::<String>(),
                );
                Ok(())
            }
            (ToHost::Position { stamp_ms, pose }, Some(seat)) => {
                if self.seats[seat].last_position_ms < Some(stamp_ms) {
                    self.seats[seat].last_position_ms = Some(stamp_ms);
                    self.report(seat, pose);
                }
                Ok(())
            }
            (
                ToHost::Command {
                    sequence,
                    land,
                    pose,
                    command,
                },
                Some(seat),
            ) => self.queue(seat, sequence, land, pose, command),
            _ => Err("a message came out of turn".into()),
        });
        if let Err(reason) = outcome {
            self.dismiss(id, &reason);
        }
    }

    fn hello(
        &mut self,
        id: PeerId,
        player: PlayerId,
        version: u32,
        content: &[u8],
    ) -> Result<(), String> {
        if version != protocol::VERSION {
            return Err(format!(
                "the host speaks protocol version {} and this game speaks {version}; both need the same release",
                protocol::VERSION
            ));
        }
        let mut differences = self
            .content
            .differences(&protocol::decode::<ContentHashes>(content)?);
        if !differences.is_empty() {
            let more = differences
                .drain(differences.len().min(LISTED_DIFFERENCES)..)
                .count();
            differences.extend((more > 0).then(|| format!("{more} more")));
            return Err(format!(
                "this install's content differs from the host's in {}",
                differences.join(", ")
            ));
        }
        match self
            .seats
            .iter()
            .find(|seat| seat.player == player)
            .map(|seat| seat.peer)
        {
            Some(None) => {
                return Err("this identity is the host's own player; join with another".into());
            }
            // They are back before their old connection has timed out.
            Some(Some(old)) => self.dismiss(old, "the same player joined again from elsewhere"),
            None if self.seats.len() >= limits::PLAYERS => {
                return Err(format!(
                    "the world is full: the limit is {} players",
                    limits::PLAYERS
                ));
            }
            None => {}
        }
        self.seat(player, Some(id));
        self.notice(player, "joined");
        Ok(())
    }

    pub(super) fn drop_silent_peers(&mut self) {
        let now_ms = self.machine.live_ms;
        while let Some(peer) = self
            .peers
            .iter()
            .find(|peer| now_ms - peer.heard_ms >= limits::PEER_TIMEOUT_MS)
        {
            self.dismiss(
                peer.id,
                &format!("nothing came for {} s", limits::PEER_TIMEOUT_MS / 1000),
            );
        }
    }

    /// Drops one peer, and tells it why.
    fn dismiss(&mut self, id: PeerId, reason: &str) {
        self.forget(id, reason);
        let failure = Some(format!("The host closed the connection: {reason}."));
        self.outbox
            .push_back((id, ToClient::Goodbye { failure }.packet()));
    }

    pub(super) fn forget(&mut self, id: PeerId, reason: &str) {
        let Some(peer) = self.peers.iter().position(|peer| peer.id == id) else {
            return;
        };
        let player = self.peers.remove(peer).player;
        if let Some(seat) = self.seats.iter().position(|seat| seat.peer == Some(id)) {
            let entity = self.seats.remove(seat).entity;
            self.commit(Change::EntityRemoved(entity));
        }
        self.notice(player, &format!("is gone: {reason}"));
    }

    fn notice(&mut self, player: PlayerId, what: &str) {
        if self.notices.len() == KEPT_NOTICES {
            self.notices.pop_front();
        }
        self.notices
            .push_back(format!("player {:016x} {what}", player.0));
    }
}
