//! Connections: the hello, incoming messages, and leaving.

use super::{HostState, commands::SentCommand, players::Presence};
use crate::{
    Ending, PlayerId, limits,
    protocol::{self, Install, PeerId, ToClient, ToHost},
    world::Change,
};

/// The most notices that are kept for a game that never reads them.
const KEPT_NOTICES: usize = 256;
/// The most names of differing content that one refusal lists.
const LISTED_DIFFERENCES: usize = 8;
/// The most characters of a client's own words that reach the host's log.
const LOGGED_CHARS: usize = 300;

/// One connection. Its player is in the world only after their hello.
#[derive(Debug)]
pub(super) struct Peer {
    id: PeerId,
    player: PlayerId,
    last_heard_ms: u64,
}

impl HostState {
    pub(super) fn add_peer(&mut self, id: PeerId, player: PlayerId, real_ms: u64) {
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
        });
    }

    pub(super) fn receive(&mut self, id: PeerId, bytes: &[u8], real_ms: u64) {
        let Some(index) = self.peer_index(id) else {
            return;
        };
        self.advance(real_ms);
        self.peers[index].last_heard_ms = self.machine.live_ms;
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
                self.check_hello(version, &content)?;
                self.admit(peer, player)?;
            }
            (ToHost::Goodbye { reason }, _) => {
                self.remove_peer(peer, &fit_for_log(&reason));
            }
            (ToHost::Position { stamp_ms, pose }, Some(index)) => {
                let last_ms = self.players[index].last_position_ms;
                if last_ms.is_none_or(|last_ms| last_ms < stamp_ms) {
                    self.players[index].last_position_ms = Some(stamp_ms);
                    self.accept_position(index, pose.into());
                }
            }
            (
                ToHost::Command {
                    sequence,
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
                self.queue_command(index, command)?;
            }
            (ToHost::Received { total_bytes }, Some(index)) => {
                self.players[index].send_queue.acknowledge(total_bytes);
            }
            _ => return Err("a message came out of turn".into()),
        }
        Ok(())
    }

    /// Checks that a joiner has this release, this game and this content.
    fn check_hello(&self, version: u32, content: &[u8]) -> Result<(), String> {
        if version != protocol::VERSION {
            return Err(format!(
                "the host speaks protocol version {} and this game speaks {version}; both need the same release",
                protocol::VERSION
            ));
        }
        let ours = &self.install;
        let theirs: Install = protocol::decode(content)?;
        if theirs.game_name != ours.game_name || theirs.game_version != ours.game_version {
            return Err(format!(
                "the host plays {} and this is {}; both need the same game and version",
                describe_game(ours),
                describe_game(&theirs)
            ));
        }
        let mut differences = ours.content.differences(&theirs.content);
        if differences.is_empty() {
            return Ok(());
        }
        if differences.len() > LISTED_DIFFERENCES {
            let unlisted = differences.split_off(LISTED_DIFFERENCES);
            differences.push(format!("{} more", unlisted.len()));
        }
        let differences = differences.join(", ");
        Err(format!(
            "this install's content differs from the host's in {differences}"
        ))
    }

    /// Puts the player of a good hello in the world, if there is a place for them.
    fn admit(&mut self, peer: PeerId, player: PlayerId) -> Result<(), String> {
        if let Some(index) = self.player_index(player) {
            let Some(old_peer) = self.players[index].peer else {
                self.kick_for_identity(
                    peer,
                    "this identity is the host's own player; join with another",
                );
                return Ok(());
            };
            // They are back before their old connection has timed out.
            self.kick_for_identity(old_peer, "the same player joined again from elsewhere");
        } else if self.players.len() >= limits::PLAYERS {
            return Err(format!(
                "the world is full: the limit is {} players",
                limits::PLAYERS
            ));
        }
        self.add_player(player, Some(peer));
        self.push_notice_about(player, "joined");
        Ok(())
    }

    pub(super) fn kick_silent_peers(&mut self) {
        let now_ms = self.machine.live_ms;
        let is_silent = |peer: &&Peer| now_ms - peer.last_heard_ms >= limits::PEER_TIMEOUT_MS;
        while let Some(peer) = self.peers.iter().find(is_silent) {
            let seconds = limits::PEER_TIMEOUT_MS / 1000;
            self.kick(peer.id, &format!("nothing came for {seconds} s"));
        }
    }

    /// Drops one peer, and tells it why.
    pub(super) fn kick(&mut self, id: PeerId, reason: &str) {
        self.remove_peer(id, reason);
        let failure = Some(closing_words(reason));
        self.send(id, &ToClient::Goodbye { failure });
    }

    /// Drops a peer whose identity another machine has too, in a way that its game can recognise.
    fn kick_for_identity(&mut self, id: PeerId, reason: &str) {
        self.remove_peer(id, reason);
        let failure = closing_words(reason);
        self.send(id, &ToClient::IdentityInUse { failure });
    }

    pub(super) fn say_goodbye_to_all(&mut self, ending: &Ending) {
        let failure = match ending {
            Ending::Failed(_) => Some(ending.to_string()),
            _ => None,
        };
        let goodbye = ToClient::Goodbye { failure };
        self.flush_updates();
        for peer in std::mem::take(&mut self.peers) {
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
            let player = self.players.remove(index);
            self.commit(Change::EntityRemoved(player.entity));
            self.untold_presence.push(Presence::Left(player.id));
        }
        self.push_notice_about(peer.player, &format!("is gone: {reason}"));
    }

    fn peer_index(&self, id: PeerId) -> Option<usize> {
        self.peers.iter().position(|peer| peer.id == id)
    }

    fn push_notice_about(&mut self, player: PlayerId, what: &str) {
        self.push_notice(format!("player {:016x} {what}", player.0));
    }

    pub(super) fn push_notice(&mut self, notice: String) {
        if self.notices.len() == KEPT_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }
}

fn fit_for_log(words: &str) -> String {
    let printable = words.chars().filter(|c| !c.is_control());
    printable.take(LOGGED_CHARS).collect()
}

fn describe_game(install: &Install) -> String {
    let version = install.game_version;
    match fit_for_log(&install.game_name).as_str() {
        "" => format!("an unnamed game at protocol version {version}"),
        name => format!("`{name}` at protocol version {version}"),
    }
}

fn closing_words(reason: &str) -> String {
    format!("The host closed the connection: {reason}.")
}
