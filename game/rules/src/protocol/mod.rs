//! What a transport carries between a host and its clients. It moves the bytes and reads none.
//!
//! You need this module only to write a transport of your own.

mod messages;
pub(crate) mod wire;

pub(crate) use messages::{ToClient, ToHost};

use crate::limits;
use serde::{Serialize, de::DeserializeOwned};

/// Machines play together only if they have the same one. Raise it with any change to
/// `messages.rs` or `wire.rs`.
pub(crate) const VERSION: u32 = 2;
/// Real time between position reports, in both directions. They also keep a connection alive.
pub(crate) const POSITION_INTERVAL_MS: u64 = 100;
/// Poses in one message. Each takes at most 37 bytes, so that they fit the smallest QUIC datagram.
pub(crate) const POSES_PER_PACKET: usize = 28;

/// A transport's own number for one connection to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

/// How a transport must deliver a [`Packet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Deliver it, in order with the other reliable ones.
    Reliable,
    /// Try once. It may be lost, repeated or overtaken.
    Unreliable,
    /// Deliver it like a reliable one, then close the connection.
    Last,
}

/// One message for a transport to send. The other side must be given the same bytes, whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packet {
    /// How to deliver it.
    pub channel: Channel,
    /// The message, at most [`limits::MESSAGE_BYTES`] long.
    pub bytes: Vec<u8>,
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("postcard writes any value whose sequences know their length")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    if bytes.len() > limits::MESSAGE_BYTES {
        let length = bytes.len();
        return Err(format!(
            "a message of {length} bytes is past the limit of 1 MiB"
        ));
    }
    postcard::from_bytes(bytes).map_err(|cause| format!("a message could not be read ({cause})"))
}

/// When the position report after one at `live_ms` is due. Keeping to a grid holds the rate at any
/// frame time.
pub(crate) fn next_report_ms(live_ms: u64) -> u64 {
    (live_ms + 1).next_multiple_of(POSITION_INTERVAL_MS)
}
