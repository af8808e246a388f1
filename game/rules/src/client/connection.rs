//! A client's connection: waiting for a host that has stopped, and reconnecting to one that is lost.

use super::{Client, receiving::Incoming};
use crate::{
    Ending, Finding, Pose, limits,
    protocol::{self, Resume},
};
use std::fmt;

/// The least time between the starts of two attempts to reconnect.
const RETRY_AFTER_MS: u64 = 1_000;

/// How a client stands with its host. Its text is fit to show to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectionState {
    /// The host has not sent the world yet.
    Joining,
    /// All is well.
    Connected,
    /// The host has sent nothing for a while. Its window may be minimised, or the network down.
    WaitingForHost,
    /// The connection was lost, and a new one is being made. The loaded lands stay, and commands
    /// are refused.
    Reconnecting {
        /// Real time until the client gives up.
        remaining_ms: u64,
    },
    /// The host has said that it is restarting, as for an update. All else is as in
    /// [`Reconnecting`](Self::Reconnecting).
    HostRestarting {
        /// Real time until the client gives up.
        remaining_ms: u64,
    },
}

impl ConnectionState {
    /// Whether the client is out of the world and trying to get back, for either reason.
    pub fn is_reconnecting(self) -> bool {
        matches!(
            self,
            Self::Reconnecting { .. } | Self::HostRestarting { .. }
        )
    }
}

impl fmt::Display for ConnectionState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joining => f.write_str("Joining…"),
            Self::Connected => f.write_str("Connected"),
            Self::WaitingForHost => f.write_str("Waiting for the host…"),
            Self::Reconnecting { remaining_ms } => {
                write!(f, "Reconnecting… {} s left", remaining_ms.div_ceil(1000))
            }
            Self::HostRestarting { remaining_ms } => {
                let seconds = remaining_ms.div_ceil(1000);
                write!(f, "The host is restarting… {seconds} s left")
            }
        }
    }
}

/// All times are the machine's live time.
#[derive(Debug, Default)]
pub(super) struct Connection {
    reconnect_ms: u64,
    /// When the host's last message came.
    pub last_heard_ms: u64,
    /// When the connection last showed any life.
    last_alive_ms: u64,
    attempts: u32,
    /// When the last of them began.
    attempted_ms: u64,
    pub outage: Option<Outage>,
}

/// The time from a lost connection to the next welcome.
#[derive(Debug)]
pub(super) struct Outage {
    give_up_ms: u64,
    /// When to make the next attempt, or `None` while one is under way.
    retry_ms: Option<u64>,
    /// Why the last connection or attempt failed.
    failure: Finding,
    is_restart: bool,
}

impl Connection {
    pub fn hear_message(&mut self, live_ms: u64) {
        self.last_heard_ms = live_ms;
        self.last_alive_ms = live_ms;
    }

    /// Whether one connection has been given up, and the next not begun.
    pub fn is_between_attempts(&self) -> bool {
        self.outage
            .as_ref()
            .is_some_and(|outage| outage.retry_ms.is_some())
    }
}

impl Client {
    /// For how long to try to reconnect after a lost connection. The default is 0, which ends the
    /// session at once. With more, call [`poll_reconnect`](Self::poll_reconnect) after each tick.
    pub fn set_reconnect_ms(&mut self, reconnect_ms: u64) {
        self.connection.reconnect_ms = reconnect_ms;
    }

    /// How this client stands with its host.
    pub fn connection_state(&self) -> ConnectionState {
        let live_ms = self.machine.live_ms;
        if let Some(outage) = &self.connection.outage {
            let remaining_ms = outage.give_up_ms.saturating_sub(live_ms);
            if outage.is_restart {
                ConnectionState::HostRestarting { remaining_ms }
            } else {
                ConnectionState::Reconnecting { remaining_ms }
            }
        } else if !self.is_welcomed() {
            ConnectionState::Joining
        } else if live_ms - self.connection.last_heard_ms >= protocol::WAITING_AFTER_MS {
            ConnectionState::WaitingForHost
        } else {
            ConnectionState::Connected
        }
    }

    /// Call this a few times a second if the transport keeps its connection alive by itself, with
    /// how long ago it last heard from the host. The client then waits for a host that has stopped.
    pub fn handle_keep_alive(&mut self, silent_ms: u64, real_ms: u64) {
        self.machine.advance(real_ms);
        let alive_ms = self.machine.live_ms.saturating_sub(silent_ms);
        let connection = &mut self.connection;
        connection.last_alive_ms = connection.last_alive_ms.max(alive_ms);
        // A new connection can be made to a host that has stopped, and is waited on like the old one.
        if let Some(outage) = &mut connection.outage
            && outage.retry_ms.is_none()
        {
            outage.give_up_ms = outage.give_up_ms.max(alive_ms + limits::PEER_TIMEOUT_MS);
        }
    }

    /// Call this when the transport has lost its connection, or could not make one. `reason` is for
    /// the player, should the session end.
    pub fn handle_disconnect(&mut self, reason: &str) {
        if !self.connection.is_between_attempts() {
            self.lose_connection(Finding::error("net.lost", reason));
        }
    }

    /// Whether the transport should drop its connection and start a new one now. The next packet
    /// is for the new one. If it cannot, call [`stop_reconnecting`](Self::stop_reconnecting).
    pub fn poll_reconnect(&mut self) -> bool {
        let live_ms = self.machine.live_ms;
        let connection = &mut self.connection;
        let Some(outage) = &mut connection.outage else {
            return false;
        };
        if outage
            .retry_ms
            .take_if(|due_ms| *due_ms <= live_ms)
            .is_none()
        {
            return false;
        }
        connection.attempts += 1;
        connection.attempted_ms = live_ms;
        connection.last_alive_ms = live_ms;
        let resume = Resume {
            world_id: self.world_id,
            stay: self.stay,
            attempt: connection.attempts,
            pose: self.pose_to_resume().into(),
        };
        self.say_hello(Some(resume));
        true
    }

    /// Ends a session that is reconnecting, with the reason why its last connection failed.
    pub fn stop_reconnecting(&mut self) {
        if let Some(outage) = self.connection.outage.take() {
            self.outbox.clear();
            self.end(Ending::Failed(Box::new(outage.failure)));
        }
    }

    /// Where the player stands, or will once they have followed their last snap.
    fn pose_to_resume(&self) -> Pose {
        let mut pose = self.machine.body;
        if let Some(snap) = self.machine.pending_snap() {
            pose.at = snap.to;
            pose.on = self.machine.world.land_under(snap.to).map(|land| land.id());
            pose.snaps = snap.sequence;
        }
        pose
    }

    fn can_reconnect(&self) -> bool {
        self.connection.reconnect_ms > 0 && self.is_welcomed() && self.machine.ending().is_none()
    }

    /// Starts or goes on with an outage, or else ends the session with `failure`.
    pub(super) fn lose_connection(&mut self, failure: Finding) {
        if !self.can_reconnect() {
            self.end(Ending::Failed(Box::new(failure)));
            return;
        }
        self.outbox.clear();
        self.incoming = Incoming::default();
        let live_ms = self.machine.live_ms;
        let connection = &mut self.connection;
        if let Some(outage) = &mut connection.outage {
            outage.retry_ms = Some(connection.attempted_ms + RETRY_AFTER_MS);
            outage.failure = failure;
        } else {
            connection.outage = Some(Outage {
                give_up_ms: live_ms.saturating_add(connection.reconnect_ms),
                retry_ms: Some(live_ms),
                failure,
                is_restart: false,
            });
        }
    }

    /// Takes the goodbye of a host that means to come back.
    pub(super) fn wait_for_restart(&mut self) {
        if !self.can_reconnect() {
            self.end_silently(Ending::HostLeft);
            return;
        }
        self.lose_connection(Finding::error("net.gone", "The host stopped to restart."));
        if let Some(outage) = &mut self.connection.outage {
            outage.is_restart = true;
            // An attempt made at once could begin with the old process, and be left hanging by it.
            outage.retry_ms = Some(self.machine.live_ms + RETRY_AFTER_MS);
        }
    }

    /// Gives up a connection that has gone silent, and an outage that has lasted too long.
    pub(super) fn check_connection(&mut self) {
        let live_ms = self.machine.live_ms;
        let is_world_arriving = self.incoming.is_in_batch();
        if let Some(outage) = &mut self.connection.outage
            && live_ms >= outage.give_up_ms
            && !is_world_arriving
        {
            let seconds = self.connection.reconnect_ms.div_ceil(1000);
            let last_words = &outage.failure.message;
            let message = format!("Reconnecting failed for {seconds} s. {last_words}");
            outage.failure = Finding::error("net.gone", message);
            self.stop_reconnecting();
            return;
        }
        if live_ms - self.connection.last_alive_ms >= limits::PEER_TIMEOUT_MS
            && !self.connection.is_between_attempts()
        {
            let seconds = limits::PEER_TIMEOUT_MS / 1000;
            let message = format!("The host is gone: nothing came from it for {seconds} s.");
            self.lose_connection(Finding::error("net.gone", message));
        }
    }
}
