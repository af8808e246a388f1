//! The trait through which a session sends and receives messages.

use driftlands_rules::{
    PlayerId,
    protocol::{Packet, PeerId},
};
use std::task::Waker;

/// A network event, as [`Transport::poll`] returns it. The [`PeerId`] names the connection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// On a host: a client has connected as this player. Report it before any of the client's
    /// messages, and only once you have checked that it may join and is who it says.
    Connected(PeerId, PlayerId),
    /// The bytes of one message, and the milliseconds between its arrival and this poll.
    Message(PeerId, Vec<u8>, u64),
    /// The connection has ended, or could not be made. The text says why, for people to read.
    Lost(PeerId, String),
    /// A line for the player or the log, such as that a relay cannot be reached.
    Notice(String),
}

/// Figures of one connection. To make one, start from the default and set what you know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The time for a packet to reach the other end and be answered.
    pub round_trip_ms: u64,
    /// The packets that this end has sent.
    pub packets_sent: u64,
    /// How many of them were lost.
    pub packets_lost: u64,
    /// The bytes that this end has sent, with the transport's own.
    pub bytes_sent: u64,
    /// The same for those received.
    pub bytes_received: u64,
    /// Whether packets go straight to the other end, and not through a relay.
    pub is_direct: bool,
    /// The time since anything came from the other end, even while its game is stopped.
    pub silent_ms: u64,
}

impl LinkStats {
    /// How many in a hundred of the packets sent were lost.
    pub fn loss_percent(&self) -> f64 {
        100.0 * self.packets_lost as f64 / self.packets_sent.max(1) as f64
    }
}

/// Carries messages between a host and its clients.
///
/// Implement it to play over a network of your own, and pass it to `Driftlands::serve` or
/// `Driftlands::join`. The built-in ones are `Quic` and `Iroh`, in `driftlands::net`.
///
/// The session calls these methods on the game's thread, so none may block. A client has one peer,
/// the host, so a client's transport may use any [`PeerId`] for it.
pub trait Transport {
    /// Returns the oldest event that has not been returned yet, or `None` if there is none. The
    /// session calls it repeatedly on each tick.
    fn poll(&mut self) -> Option<Arrival>;

    /// Sends `packet` to `peer`, with the guarantees that [`Packet::channel`] asks for.
    ///
    /// A client may call it before its connection is made. Queue the packet until then.
    fn send(&mut self, peer: PeerId, packet: Packet);

    /// Shuts down, and returns `true` once the last packets have been sent or never will be.
    ///
    /// A session that has ended calls it on each tick until then, and then drops the transport.
    fn close(&mut self) -> bool {
        true
    }

    /// On a client: drops the connection, starts a new one to the same host, and returns `true`.
    /// Nothing more of the old one may arrive. Return `false` if trying again cannot help, and the
    /// session ends.
    fn reconnect(&mut self) -> bool {
        false
    }

    /// The figures of the connection to `peer`, if it is open and they are known.
    ///
    /// Give them only if the connection sends something every second or two by itself. The session
    /// then goes by [`LinkStats::silent_ms`], and waits for a machine whose game has stopped.
    fn link_stats(&self, _peer: PeerId) -> Option<LinkStats> {
        None
    }

    /// From now on, wakes `waker` when something arrives after a [`poll`](Self::poll) that gave
    /// `None`. A dedicated server with no player sleeps, and without this it answers the first one
    /// up to a quarter of a second late.
    fn wake_on_arrival(&mut self, _waker: &Waker) {}
}

impl Transport for Box<dyn Transport> {
    fn poll(&mut self) -> Option<Arrival> {
        (**self).poll()
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        (**self).send(peer, packet);
    }

    fn close(&mut self) -> bool {
        (**self).close()
    }

    fn reconnect(&mut self) -> bool {
        (**self).reconnect()
    }

    fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        (**self).link_stats(peer)
    }

    fn wake_on_arrival(&mut self, waker: &Waker) {
        (**self).wake_on_arrival(waker);
    }
}
