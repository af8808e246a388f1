//! The trait through which a session sends and receives messages.

use driftlands_rules::{
    PlayerId,
    protocol::{Packet, PeerId},
};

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
}

/// Carries messages between a host and its clients.
///
/// Implement it to play over a network of your own, and pass it to `Driftlands::serve` or
/// `Driftlands::join`. The built-in implementation is `driftlands::net::Quic`.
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
}
