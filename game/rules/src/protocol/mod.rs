//! What a transport carries between a host and its clients. It moves the bytes and reads none.
//!
//! You need this module only to write a transport of your own.

pub(crate) mod crowd;
mod messages;
pub(crate) mod positions;
pub(crate) mod wire;

pub(crate) use messages::{Install, Join, Progress, Resume, ToClient, ToHost, Update, Welcome};

use crate::limits;
use serde::{Serialize, de::DeserializeOwned};

/// Machines play together only if they have the same one. Raise it with any change to
/// `crowd.rs`, `messages.rs`, `positions.rs` or `wire/`.
pub(crate) const VERSION: u32 = 3;
/// Real time between position reports, in both directions. They also keep a connection alive.
pub(crate) const POSITION_INTERVAL_MS: u64 = 100;
/// How many commands a client keeps to send again, and so how many can await their outcome. A host
/// takes as many in one tick, and keeps as many refusals.
pub(crate) const KEPT_COMMANDS: usize = 256;
/// How many earlier places a client's report of its position repeats.
pub(crate) const REPEATED_POSITIONS: usize = 4;
/// The silence after which one end says that it is waiting for the other.
pub(crate) const WAITING_AFTER_MS: u64 = 2_000;

/// The most characters of a client's own words that reach the host's log.
const LOGGED_CHARS: usize = 300;

const NO_FIELD_NAMES: &str = "It is sent without field names or types, so it cannot use `untagged`, `tag`, `flatten`, \
    `skip_serializing_if` or a JSON value. Use plain structs and enums, or keep JSON in a string";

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

impl Channel {
    /// The channel on which a client sends `bytes`. What is no message counts as reliable.
    pub fn of_message_to_host(bytes: &[u8]) -> Self {
        decode::<ToHost>(bytes).map_or(Self::Reliable, |message| message.packet().channel)
    }

    /// The same for a message of the host's.
    pub fn of_message_to_client(bytes: &[u8]) -> Self {
        decode::<ToClient>(bytes).map_or(Self::Reliable, |message| message.packet().channel)
    }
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

/// Encodes a value of one of our own types. For one of the game's, use [`encode_checked`].
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("postcard writes any value whose sequences know their length")
}

/// Encodes a value of one of the game's types. The error continues a sentence about the value.
pub(crate) fn try_encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    postcard::to_stdvec(value)
        .map_err(|cause| format!("cannot be written ({cause}). {NO_FIELD_NAMES}"))
}

/// As [`try_encode`], and proves that the bytes can be read again. Some serde attributes write
/// well, and only fail then.
pub(crate) fn encode_checked<T: Serialize + DeserializeOwned>(
    value: &T,
) -> Result<Vec<u8>, String> {
    let bytes = try_encode(value)?;
    let cause = match postcard::take_from_bytes::<T>(&bytes) {
        Ok((_, [])) => return Ok(bytes),
        Ok(_) => "some of its bytes are left over".to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(format!(
        "could never be read back ({cause}). {NO_FIELD_NAMES}"
    ))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    if bytes.len() > limits::MESSAGE_BYTES {
        let length = bytes.len();
        return Err(format!(
            "a message of {length} bytes is past the limit of 1 MiB"
        ));
    }
    postcard::from_bytes(bytes).map_err(unreadable)
}

pub(crate) fn unreadable(cause: postcard::Error) -> String {
    format!("a message could not be read ({cause})")
}

pub(crate) fn fit_for_log(words: &str) -> String {
    let printable = words.chars().filter(|c| !c.is_control());
    printable.take(LOGGED_CHARS).collect()
}

/// When the position report after one at `live_ms` is due. Keeping to a grid holds the rate at any
/// frame time.
pub(crate) fn next_report_ms(live_ms: u64) -> u64 {
    (live_ms + 1).next_multiple_of(POSITION_INTERVAL_MS)
}
