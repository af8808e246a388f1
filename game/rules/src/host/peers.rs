//! Connections: incoming messages, silence, and leaving.

use super::{HostState, commands::SentCommand, players::Presence, send_queue::SendQueue};
use crate::{
    Ending, PlayerId, limits,
    protocol::{self, PeerId, ToClient, ToHost, fit_for_log},
    world::Change,
};
use std::mem;

/// The most lines that one connection may put in the host's log.
const NOTICES_PER_PEER: u32 = 8;

/// One connection. Its player is in the world only after their hello.
#[derive(Debug)]
pub(super) struct Peer {
    id: PeerId,
    player: PlayerId,
    /// When its last message came.
    last_heard_ms: u64,
    /// When the transport last heard from it, with a message or without.
    last_alive_ms: u64,
    /// Whether it is connected and sends nothing, as when its window is minimised.
    is_away: bool,
    notices_left: u32,
}

impl HostState {
    pub(super) fn add_peer(&mut self, id: PeerId, player: PlayerId, real_ms: u64) {
        if self.machine.ending() == Some(&Ending::Restarting) {
            self.send(id, &ToClient::Restarting);
            return;
        }
        if self.machine.ending().is_some() {
            let failure = Some("The host has ended the session.".to_owned());
            self.send(id, &ToClient::Goodbye { failure });
            return;
        }
        self.advance(real_ms);
        self.remove_peer(id, "their connection was replaced");
        self.peers.push(Peer {
            id,
            player,
            last_heard_ms: self.machine.live_ms,
            last_alive_ms: self.machine.live_ms,
            is_away: false,
            notices_left: NOTICES_PER_PEER,
        });
    }

    pub(super) fn receive(&mut self, id: PeerId, bytes: &[u8], real_ms: u64) {
        let Some(index) = self.peer_index(id) else {
            return;
        };
        self.advance(real_ms);
        self.peers[index].last_heard_ms = self.machine.live_ms;
        self.peers[index].last_alive_ms = self.machine.live_ms;
        if let Err(reason) = self.handle_message(id, self.peers[index].player, bytes) {
            self.kick(id, &reason);
        }
    }

    /// An error is the reason to close the connection.
    fn handle_message(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        bytes: &[u8],
    ) -> Result<(), String> {
        match (protocol::decode(bytes)?, self.player_index_of_peer(peer)) {
            (ToHost::Hello { version, content }, None) => {
                self.handle_hello(peer, player, version, &content)?;
            }
            (ToHost::Goodbye { reason }, index) => {
                if let Some(stay) = index.and_then(|index| self.players[index].stay) {
                    self.stays.remove(stay);
                }
                self.remove_peer(peer, &fit_for_log(&reason));
            }
            (
                ToHost::Position {
                    timestamp_ms,
                    pose,
                    earlier,
                },
                Some(index),
            ) => {
                let last_ms = self.players[index].last_position_ms;
                if last_ms.is_none_or(|last_ms| last_ms < timestamp_ms) {
                    self.note_missed_places(index, timestamp_ms, pose.into(), &earlier);
                    self.players[index].last_position_ms = Some(timestamp_ms);
                    self.accept_position(index, pose.into());
                }
            }
            (
                ToHost::Command {
                    sequence,
                    first_kept,
                    land,
                    pose,
                    command,
                },
                Some(index),
            ) => {
                let command = SentCommand {
                    sequence,
                    land: land.map(Into::into),
                    pose: pose.into(),
                    bytes: command,
                };
                if let Some(stay) = self.players[index]
                    .stay
                    .and_then(|id| self.stays.get_mut(id))
                {
                    stay.forget_refusals_before(first_kept);
                }
                self.queue_command(index, command)
                    .map_err(|refusal| refusal.to_string())?;
            }
            (ToHost::Received { total_bytes }, Some(index)) => {
                self.players[index].send_queue.acknowledge(total_bytes);
            }
            (ToHost::Notice { words }, Some(_)) => {
                if let Some(index) = self.peer_index(peer)
                    && self.peers[index].notices_left > 0
                {
                    self.peers[index].notices_left -= 1;
                    self.push_notice_about(player, &format!("reports: {}", fit_for_log(&words)));
                }
            }
            _ => return Err("a message came out of turn".into()),
        }
        Ok(())
    }

    /// Notes that the transport heard from `id` as lately as `silent_ms` ago.
    pub(super) fn keep_alive(&mut self, id: PeerId, silent_ms: u64, real_ms: u64) {
        self.advance(real_ms);
        // A connection that never says hello is not waited for.
        if self.player_index_of_peer(id).is_some()
            && let Some(index) = self.peer_index(id)
        {
            let peer = &mut self.peers[index];
            let alive_ms = self.machine.live_ms.saturating_sub(silent_ms);
            peer.last_alive_ms = peer.last_alive_ms.max(alive_ms);
        }
    }

    /// Drops the peers that are gone, and says which are still connected but have stopped.
    pub(super) fn check_silent_peers(&mut self) {
        let now_ms = self.machine.live_ms;
        let is_gone = |peer: &&Peer| now_ms - peer.last_alive_ms >= limits::PEER_TIMEOUT_MS;
        while let Some(&Peer { id, .. }) = self.peers.iter().find(is_gone) {
            let reason = format!("nothing came for {} s", limits::PEER_TIMEOUT_MS / 1000);
            self.remove_peer(id, &reason);
            let failure = closing_words(&reason);
            self.send(id, &ToClient::TimedOut { failure });
        }
        for index in 0..self.peers.len() {
            let peer = &mut self.peers[index];
            let is_away = peer.last_alive_ms - peer.last_heard_ms >= protocol::WAITING_AFTER_MS;
            if mem::replace(&mut peer.is_away, is_away) == is_away {
                continue;
            }
            let what = if is_away {
                "is still connected, but their game has stopped; waiting for them"
            } else {
                "is playing again"
            };
            self.push_notice_about(self.peers[index].player, what);
        }
    }

    pub(super) fn is_away(&self, id: PeerId) -> bool {
        self.peers.iter().any(|peer| peer.id == id && peer.is_away)
    }

    /// Moves the player at `index` to the connection `peer`. They stay in the world.
    pub(super) fn replace_connection(&mut self, index: usize, peer: PeerId) {
        let player = &mut self.players[index];
        let old_peer = player.peer.replace(peer);
        player.send_queue = SendQueue::default();
        player.leaving = None;
        if let Some(old_peer) = old_peer {
            self.peers.retain(|peer| peer.id != old_peer);
            let failure = closing_words("a later connection has replaced this one");
            self.send(old_peer, &ToClient::TimedOut { failure });
        }
    }

    /// Drops one peer, and tells it why.
    pub(super) fn kick(&mut self, id: PeerId, reason: &str) {
        self.remove_peer(id, reason);
        let failure = Some(closing_words(reason));
        self.send(id, &ToClient::Goodbye { failure });
    }

    /// Drops a peer whose identity another machine has too, in a way that its game can recognise.
    pub(super) fn kick_for_identity(&mut self, id: PeerId, reason: &str) {
        self.remove_peer(id, reason);
        let failure = closing_words(reason);
        self.send(id, &ToClient::IdentityInUse { failure });
    }

    pub(super) fn say_goodbye_to_all(&mut self, ending: &Ending) {
        let goodbye = match ending {
            Ending::Restarting => ToClient::Restarting,
            Ending::Failed(_) => ToClient::Goodbye {
                failure: Some(ending.to_string()),
            },
            _ => ToClient::Goodbye { failure: None },
        };
        self.flush_updates();
        for peer in mem::take(&mut self.peers) {
            self.send(peer.id, &goodbye);
        }
    }

    /// Takes a peer and its player out of the world, and sends it nothing.
    pub(super) fn remove_peer(&mut self, id: PeerId, reason: &str) {
        let Some(index) = self.peer_index(id) else {
            return;
        };
        let peer = self.peers.remove(index);
        if let Some(index) = self.player_index_of_peer(id) {
            let pose = self.player_pose(index);
            let player = self.players.remove(index);
            if let Some(stay) = player.stay.and_then(|id| self.stays.get_mut(id)) {
                stay.last_pose = Some(pose);
            }
            self.commit(Change::EntityRemoved(player.entity));
            self.recent_players.mark_seen(player.id);
            self.areas.note_leaving(player.id);
            self.untold_presence.push(Presence::Left(player.id));
        }
        // A second window that tries the host's own identity does not mean that the host has gone.
        if self.machine.local_player() != Some(peer.player) {
            self.push_notice_about(peer.player, &format!("is gone: {reason}"));
        }
    }

    /// The player of the connection `id`, if that is open and has not put them in the world yet.
    pub(super) fn player_waiting_at(&self, id: PeerId) -> Option<PlayerId> {
        let index = self.peer_index(id)?;
        let is_waiting = self.player_index_of_peer(id).is_none();
        is_waiting.then_some(self.peers[index].player)
    }

    fn peer_index(&self, id: PeerId) -> Option<usize> {
        self.peers.iter().position(|peer| peer.id == id)
    }

    pub(super) fn push_notice_about(&mut self, player: PlayerId, what: &str) {
        // The id stays beside a name: players choose their names, and a ban goes by the id.
        let id = format!("{:016x}", player.0);
        let name = (self.player_name)(self.machine.world(), player);
        let who = if name == id {
            format!("player {id}")
        } else {
            format!("{name} ({id})")
        };
        self.machine.push_notice(&format!("{who} {what}"));
    }
}

fn closing_words(reason: &str) -> String {
    format!("The host closed the connection: {reason}.")
}
