//! The seam between a session and whatever carries its messages.

use driftlands_rules::{
    PlayerId,
    protocol::{Packet, PeerId},
};

/// Something that came from the network.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// On a host: a connection has proved that it may join, and who it is.
    Connected(PeerId, PlayerId),
    /// One message, and the milliseconds that it has waited since it arrived.
    Message(PeerId, Vec<u8>, u64),
    /// The connection is gone, or could not be made, and why, in words.
    Lost(PeerId, String),
}

/// Carries messages between a host and its clients. `driftlands::net` has the built-in one.
///
/// No method may block. On a client, the one peer is the host, whatever its id.
pub trait Transport {
    /// The next thing that has arrived.
    fn poll(&mut self) -> Option<Arrival>;

    /// Sends `packet` as its channel says. On a client it can be called before the connection is made.
    fn send(&mut self, peer: PeerId, packet: Packet);

    /// Called each tick once the session has ended. It says whether the last packets have gone, or never will.
    fn close(&mut self) -> bool {
        true
    }
}
