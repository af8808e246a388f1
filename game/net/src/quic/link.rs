//! Carries messages over one connection, after its handshake.
//!
//! Reliable messages share one stream, each after its length as a little-endian `u32`. Each
//! unreliable message is one datagram.

use super::{
    connection::Connection, handle::Event, rate_limit::RateLimiter, send_queue::PacketReceiver,
};
use crate::LinkStats;
use driftlands_rules::{
    limits,
    protocol::{Channel, PeerId},
};
use noq::{ConnectionError, ReadExactError, RecvStream, SendStream};
use std::time::{Duration, Instant};
use tokio::{
    sync::{mpsc, watch},
    time::sleep,
};

/// QUIC close code: the game was closed, and all its connections with it.
pub const CLOSE_SHUTDOWN: u32 = 0;
/// QUIC close code: the client does not know the join code.
pub const CLOSE_WRONG_CODE: u32 = 1;
/// QUIC close code: this one connection was dropped, for the reason that is sent with the code.
pub const CLOSE_DROPPED: u32 = 2;

/// How long the last packets have to arrive before their connection is closed.
pub const CLOSE_GRACE: Duration = Duration::from_secs(2);
/// How often a connection's figures are read.
const MEASURE_INTERVAL: Duration = Duration::from_millis(100);
/// The most characters of a peer's reason for closing that are shown.
const MAX_REASON_CHARS: usize = 200;

/// A connection that has passed the handshake, and the two halves of its one stream.
pub struct Link {
    pub connection: Connection,
    pub send: SendStream,
    pub receive: RecvStream,
}

impl Link {
    /// Sends `packets`, and passes what arrives to `events`, until the connection ends. Returns
    /// why it ended. A host passes a `limiter`, and a client does not.
    pub async fn run(
        mut self,
        peer: PeerId,
        mut packets: PacketReceiver,
        events: &mpsc::Sender<Event>,
        limiter: Option<&RateLimiter>,
    ) -> String {
        let reader = Reader {
            connection: &self.connection,
            peer,
            events,
            limiter,
        };
        let backlog = packets.backlog();
        let stats = packets.stats();
        // Each of these runs until it has a reason to end the connection.
        let reason = tokio::select! {
            reason = reader.read_stream(&mut self.receive) => reason,
            reason = reader.read_datagrams() => reason,
            reason = write_packets(&self.connection, &mut self.send, &mut packets) => reason,
            reason = backlog.wait_for_overflow() => reason,
            reason = measure(&self.connection, &stats) => reason,
        };
        self.connection.close_with(CLOSE_DROPPED, reason.as_bytes());
        reason
    }
}

/// Passes one peer's messages to the game.
struct Reader<'a> {
    connection: &'a Connection,
    peer: PeerId,
    events: &'a mpsc::Sender<Event>,
    limiter: Option<&'a RateLimiter>,
}

impl Reader<'_> {
    /// Passes on reliable messages, and waits whenever the game is behind.
    async fn read_stream(&self, stream: &mut RecvStream) -> String {
        loop {
            let bytes = match self.read_message(stream).await {
                Ok(bytes) => bytes,
                Err(reason) => return reason,
            };
            let event = Event::Message(self.peer, bytes, Instant::now());
            _ = self.events.send(event).await;
        }
    }

    async fn read_message(&self, stream: &mut RecvStream) -> Result<Vec<u8>, String> {
        let mut length = [0; 4];
        match stream.read_exact(&mut length).await {
            Ok(()) => {}
            Err(ReadExactError::FinishedEarly(_)) => {
                return Err("the other side closed the connection".into());
            }
            Err(_) => return Err(describe_close(self.connection)),
        }
        let length = u32::from_le_bytes(length) as usize;
        if length > limits::MESSAGE_BYTES {
            return Err("a message was past the limit of 1 MiB".into());
        }
        self.check_rate(length)?;

        let mut bytes = vec![0; length];
        match stream.read_exact(&mut bytes).await {
            Ok(()) => Ok(bytes),
            Err(_) => Err(describe_close(self.connection)),
        }
    }

    /// Passes on unreliable messages, and drops them whenever the game is behind.
    async fn read_datagrams(&self) -> String {
        while let Some(bytes) = self.connection.next_datagram().await {
            if let Err(reason) = self.check_rate(bytes.len()) {
                return reason;
            }
            let event = Event::Message(self.peer, bytes, Instant::now());
            _ = self.events.try_send(event);
        }
        // The connection has closed, but the stream may still hold a message. Let its reader finish.
        std::future::pending().await
    }

    fn check_rate(&self, message_bytes: usize) -> Result<(), String> {
        match self.limiter {
            Some(limiter) => limiter.charge(message_bytes),
            None => Ok(()),
        }
    }
}

/// Sends packets until the last one, until the game drops its end of the queue, or until the
/// stream breaks.
async fn write_packets(
    connection: &Connection,
    stream: &mut SendStream,
    packets: &mut PacketReceiver,
) -> String {
    while let Some(packet) = packets.next().await {
        if packet.channel == Channel::Unreliable {
            connection.write_datagram(packet.bytes);
            continue;
        }
        let length = (packet.bytes.len() as u32).to_le_bytes();
        let frame = [length.as_slice(), &packet.bytes].concat();
        let written = stream.write_all(&frame).await;
        if written.is_err() || packet.channel == Channel::Last {
            break;
        }
    }
    // The peer closes when it has read to the end. Closing here first could lose the last packets.
    _ = stream.finish();
    sleep(CLOSE_GRACE).await;
    "this side closed the connection".into()
}

/// Publishes the connection's figures for as long as it runs.
async fn measure(connection: &Connection, stats: &watch::Sender<Option<LinkStats>>) -> String {
    let mut heard_at = Instant::now();
    let mut bytes_received = 0;
    loop {
        let mut now = connection.link_stats();
        if now.bytes_received != bytes_received {
            bytes_received = now.bytes_received;
            heard_at = Instant::now();
        }
        now.silent_ms = heard_at.elapsed().as_millis() as u64;
        stats.send_replace(Some(now));
        sleep(MEASURE_INTERVAL).await;
    }
}

/// Says why `connection` closed, as part of a sentence.
fn describe_close(connection: &Connection) -> String {
    match connection.why_closed() {
        Some(ConnectionError::TimedOut) => {
            format!("nothing came for {} s", limits::PEER_TIMEOUT_MS / 1000)
        }
        Some(ConnectionError::ApplicationClosed(close)) if !close.reason.is_empty() => {
            // The peer wrote this text, so make it safe to print.
            let reason = String::from_utf8_lossy(&close.reason);
            let printable = reason.chars().filter(|character| !character.is_control());
            printable.take(MAX_REASON_CHARS).collect()
        }
        Some(ConnectionError::ApplicationClosed(_)) => {
            "the other side closed the connection".into()
        }
        Some(cause) => format!("the connection broke ({cause})"),
        None => "the connection broke".into(),
    }
}
