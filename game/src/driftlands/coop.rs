//! Playing together: serving and joining, the state of the connection, and the host's players.

use super::Driftlands;
use crate::{LinkStats, Transport};
use driftlands_rules::{ConnectionState, Game, PlayerId, PlayerStatus};
use driftlands_server::Session;
use std::time::Duration;

impl<G: Game> Driftlands<G> {
    /// Lets clients join, through `transport`, the world that you host, or else the next one that
    /// you do. With no such call a world is solo, and opens no port.
    pub fn serve(&mut self, transport: impl Transport + 'static) {
        match self.session_mut() {
            Some(session)
                if session.as_host().is_some() && session.machine().ending().is_none() =>
            {
                session.serve(Box::new(transport));
            }
            _ => {
                self.unused_transport = Some(Box::new(transport));
                self.events
                    .push_notice("No world is hosted yet, so no one can join until one is.");
            }
        }
    }

    /// Ends the session, if there is one, and joins the host at the other end of `transport`. Until the
    /// host's snapshot has come, the world has no sockets.
    pub fn join(&mut self, transport: impl Transport + 'static) {
        let mut session = Session::join(&self.project, Box::new(transport));
        session.set_reconnect_ms(self.reconnect_ms);
        self.begin(session);
    }

    /// Sets for how long a client tries to reconnect after it has lost its host. After
    /// [`join`](Self::join) the default is zero, which ends the session at once. [`start`](Self::start)
    /// takes the limit from its flags.
    ///
    /// Meanwhile the loaded lands stay, and commands are refused. The player then goes on where
    /// they stood, or gets a snap to home if that land has closed. Each earlier command is carried
    /// out once or refused, even if the host has been restarted on its save.
    ///
    /// The client sees the usual events for each land that came or went meanwhile, but misses
    /// one-off messages. If the host took the player out, the game gets `left` and `joined`, and the
    /// player is a new entity.
    ///
    /// A client keeps each command until the host has saved it, and sends it again to a host that
    /// was killed before that. One that names an enemy is then refused, because enemies have new
    /// ids. A host on an older copy of its save is sent no command again, and one with a new world
    /// turns the old world's clients away, even if the seed is the same.
    pub fn set_reconnect(&mut self, limit: Duration) {
        self.reconnect_ms = u64::try_from(limit.as_millis()).unwrap_or(u64::MAX);
        for session in self.session.iter_mut().chain(&mut self.next_session) {
            session.set_reconnect_ms(self.reconnect_ms);
        }
    }

    /// How a client stands with its host. Tell the player when it is waiting or reconnecting. It is
    /// `None` on a host, and when no session is running.
    pub fn connection_state(&self) -> Option<ConnectionState> {
        let client = self.session()?.as_client()?;
        let is_running = client.machine().ending().is_none();
        is_running.then(|| client.connection_state())
    }

    /// On a client, the figures of its connection, if that is open and its transport has any.
    pub fn link_to_host(&self) -> Option<LinkStats> {
        self.session()?.link_to_host()
    }

    /// On a host, the same for the connection of one of its [`players`](Self::players).
    pub fn link_to(&self, player: &PlayerStatus) -> Option<LinkStats> {
        self.session()?.link_to(player)
    }

    /// Everyone who is in the world that this machine hosts. A client gets none.
    pub fn players(&self) -> impl Iterator<Item = PlayerStatus> {
        self.session().into_iter().flat_map(Session::players)
    }

    /// Ends the session of a player on a client, and says whether there was one. They can join again.
    pub fn remove_player(&mut self, player: PlayerId) -> bool {
        self.session_mut()
            .is_some_and(|session| session.remove_player(player))
    }

    /// Removes `player` and refuses them from now on, and says whether it did. The ban is in the
    /// save by the time that this returns, unless a notice says that the world cannot be saved.
    ///
    /// Someone who has the join code can come back under a new identity, unless you
    /// [admit no new players](Self::set_admits_new_players) or make a new code.
    pub fn ban(&mut self, player: PlayerId) -> bool {
        self.session_mut()
            .is_some_and(|session| session.ban(player))
    }

    /// Lets `player` join again, and says whether they were banned.
    pub fn unban(&mut self, player: PlayerId) -> bool {
        self.session_mut()
            .is_some_and(|session| session.unban(player))
    }

    /// The players who may not join the world that this machine hosts.
    pub fn banned(&self) -> impl Iterator<Item = PlayerId> {
        self.session().into_iter().flat_map(Session::banned)
    }

    /// With `false`, only those may join who are here, were lately, or have values in the world.
    /// It says whether this machine hosts a world. A saved world keeps the choice, in a file beside its save.
    pub fn set_admits_new_players(&mut self, admits: bool) -> bool {
        self.session_mut()
            .is_some_and(|session| session.set_admits_new_players(admits))
    }

    /// Whether this machine hosts a world that a player may join for the first time.
    pub fn admits_new_players(&self) -> bool {
        self.session().is_some_and(Session::admits_new_players)
    }
}
