//! One proved connection: reliable messages on a stream, each after its length, and positions as datagrams.

use driftlands_rules::{
    PlayerId, limits,
    protocol::{Channel, Packet, PeerId},
};
use quinn::{Connection, ConnectionError, ReadExactError, RecvStream, SendStream};
use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};
use tokio::{
    sync::{Notify, mpsc},
    time::timeout,
};

/// What may wait to be sent to one peer, with each packet counted as at least `PACKET_BYTES`.
const BACKLOG_BYTES: usize = 8 << 20;
const PACKET_BYTES: usize = 64;
/// A client may send a burst of this many messages, and then this many a second. An honest one sends about 15.
const BURST: f32 = 1000.0;
const RATE: f32 = 200.0;
/// A message counts once more for each of these.
const BYTES_PER_MESSAGE: f32 = 2048.0;
/// How long a last packet has to get there.
pub const FAREWELL: Duration = Duration::from_secs(2);

/// The code of a close whose reason is about this one connection.
pub const DROPPED: u32 = 2;

pub enum Event {
    Connected(PeerId, PlayerId, Outbox),
    Message(PeerId, Vec<u8>, Instant),
    Lost(PeerId, String),
}

#[derive(Default)]
struct Backlog {
    bytes: AtomicUsize,
    overflowed: Notify,
}

/// The game's end of one peer's queue. Dropping it closes the connection, after what is queued.
pub struct Outbox(mpsc::UnboundedSender<Packet>, Arc<Backlog>);

pub struct Queue(mpsc::UnboundedReceiver<Packet>, Arc<Backlog>);

impl Outbox {
    pub fn new() -> (Self, Queue) {
        let ((sender, receiver), backlog) = (mpsc::unbounded_channel(), Arc::<Backlog>::default());
        (Self(sender, backlog.clone()), Queue(receiver, backlog))
    }

    pub fn send(&self, packet: Packet) {
        // A packet that is refused stays counted, so that none can follow it out of order.
        match self
            .1
            .bytes
            .fetch_add(packet.bytes.len().max(PACKET_BYTES), Relaxed)
        {
            ..=BACKLOG_BYTES if !self.0.is_closed() => _ = self.0.send(packet),
            _ => {
                self.1.bytes.store(usize::MAX / 2, Relaxed);
                self.1.overflowed.notify_one();
            }
        }
    }
}

pub struct Link {
    pub connection: Connection,
    pub send: SendStream,
    pub receive: RecvStream,
}

/// How much more a peer may send now, and when that was worked out.
struct Allowance(Mutex<(f32, Instant)>);

impl Allowance {
    fn spend(&self, bytes: usize) -> Result<(), String> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (left, then) = *state;
        let left = (left + RATE * then.elapsed().as_secs_f32()).min(BURST)
            - 1.0
            - bytes as f32 / BYTES_PER_MESSAGE;
        *state = (left, Instant::now());
        if left < 0.0 {
            Err(format!(
                "it was flooded, past the limit of {RATE} messages a second"
            ))
        } else {
            Ok(())
        }
    }
}

impl Link {
    /// Carries messages until the connection ends, and says why it did. A host's links are `limited`.
    pub async fn run(
        self,
        peer: PeerId,
        Queue(mut packets, backlog): Queue,
        events: &mpsc::Sender<Event>,
        limited: bool,
    ) -> String {
        let Self {
            connection,
            mut send,
            mut receive,
        } = self;
        let allowance = limited.then(|| Allowance(Mutex::new((BURST, Instant::now()))));
        let spend = |bytes| {
            allowance
                .iter()
                .try_for_each(|allowance| allowance.spend(bytes))
        };
        let broken = || {
            connection
                .close_reason()
                .map_or_else(|| "the connection broke".into(), describe)
        };
        let read_stream = async {
            loop {
                let mut length = [0; 4];
                receive
                    .read_exact(&mut length)
                    .await
                    .map_err(|cause| match cause {
                        ReadExactError::FinishedEarly(_) => {
                            "the other side closed the connection".into()
                        }
                        ReadExactError::ReadError(_) => broken(),
                    })?;
                let length = u32::from_le_bytes(length) as usize;
                if length > limits::MESSAGE_BYTES {
                    return Err::<(), _>("a message was past the limit of 1 MiB".to_owned());
                }
                spend(length)?;
                let mut bytes = vec![0; length];
                receive.read_exact(&mut bytes).await.map_err(|_| broken())?;
                _ = events
                    .send(Event::Message(peer, bytes, Instant::now()))
                    .await;
            }
        };
        let read_datagrams = async {
            while let Ok(bytes) = connection.read_datagram().await {
                spend(bytes.len())?;
                _ = events.try_send(Event::Message(peer, bytes.into(), Instant::now()));
            }
            // The stream may still hold the last message.
            std::future::pending().await
        };
        let write = async {
            while let Some(Packet { channel, bytes, .. }) = packets.recv().await {
                backlog
                    .bytes
                    .fetch_sub(bytes.len().max(PACKET_BYTES), Relaxed);
                if channel == Channel::Unreliable {
                    _ = connection.send_datagram(bytes.into());
                } else if send
                    .write_all(&[&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat())
                    .await
                    .is_err()
                    || channel == Channel::Last
                {
                    break;
                }
            }
            // The other side closes when it has read to the end. Closing here first could lose that.
            _ = send.finish();
            tokio::time::sleep(FAREWELL).await;
            Err("this side closed the connection".to_owned())
        };
        let ended = tokio::select! {
            ended = read_stream => ended,
            ended = read_datagrams => ended,
            ended = write => ended,
            () = backlog.overflowed.notified() => Err(format!("it was too slow: over {} MB waited to be sent", BACKLOG_BYTES >> 20)),
        };
        let reason = ended.err().unwrap_or_default();
        connection.close(DROPPED.into(), reason.as_bytes());
        reason
    }
}

fn describe(error: ConnectionError) -> String {
    match error {
        ConnectionError::TimedOut => {
            format!("nothing came for {} s", limits::PEER_TIMEOUT_MS / 1000)
        }
        ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
            String::from_utf8_lossy(&close.reason)
                .chars()
                .filter(|character| !character.is_control())
                .take(200)
                .collect()
        }
        other => format!("the connection broke ({other})"),
    }
}

/// Lets the last close reach the other side.
pub async fn linger(endpoint: &quinn::Endpoint) {
    endpoint.close(0_u32.into(), b"the game was closed");
    _ = timeout(Duration::from_millis(300), endpoint.wait_idle()).await;
}
