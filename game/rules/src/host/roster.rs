//! The host's list of its players, and removing and banning them.

use super::{
    Host,
    joining::{BANNED, REMOVED},
};
use crate::{Game, PlayerId, protocol::PeerId};

/// A player who is in the world, as [`Host::players`] lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerStatus {
    /// Who it is.
    pub player: PlayerId,
    /// Their connection, or `None` for the host's own player.
    pub peer: Option<PeerId>,
    /// Whether they are still connected but their game has stopped, as in a minimised window.
    pub is_away: bool,
}

impl<G: Game> Host<G> {
    /// Everyone who is in the world, in the order that they came.
    pub fn players(&self) -> impl Iterator<Item = PlayerStatus> {
        self.state.players.iter().map(|player| PlayerStatus {
            player: player.id,
            peer: player.peer,
            is_away: player.peer.is_some_and(|peer| self.state.is_away(peer)),
        })
    }

    /// Ends the session of `player`, and says whether they were on a client or might have
    /// reconnected. Their game does not reconnect, but they can join again. To prevent that, [`ban`](Self::ban) them.
    pub fn remove_player(&mut self, player: PlayerId) -> bool {
        self.end_stays(player, REMOVED)
    }

    /// Removes `player` if they are here, and refuses them from now on. The save keeps the ban.
    /// It says whether it did: the host's own player cannot be banned.
    pub fn ban(&mut self, player: PlayerId) -> bool {
        if self.state.machine.local_player() == Some(player) {
            return false;
        }
        self.state.banned.insert(player);
        self.end_stays(player, BANNED);
        true
    }

    /// Lets `player` join again, and says whether they were banned.
    pub fn unban(&mut self, player: PlayerId) -> bool {
        self.state.revision += 1;
        self.state.banned.remove(&player)
    }

    /// The players who may not join.
    pub fn banned(&self) -> impl Iterator<Item = PlayerId> {
        self.state.banned.iter().copied()
    }

    /// With `false`, only those may join who are here, were lately, or have values in the world.
    /// So a banned player cannot come back under a new identity. The save does not keep this.
    pub fn set_admits_new_players(&mut self, admits: bool) {
        self.state.admits_new_players = admits;
    }

    /// Whether a player whom the world does not know may join. At first they may.
    pub fn admits_new_players(&self) -> bool {
        self.state.admits_new_players
    }

    fn end_stays(&mut self, player: PlayerId, reason: &str) -> bool {
        let state = &mut self.state;
        state.revision += 1;
        let had_stay = state.stays.mark_removed(player);
        if let Some(index) = state.player_index(player)
            && let Some(peer) = state.players[index].peer
        {
            state.kick(peer, reason);
        }
        had_stay
    }
}
