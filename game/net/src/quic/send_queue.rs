//! The packets that wait to be sent to one peer. The game's thread adds them without blocking, and
//! the network thread takes them. If too many bytes wait, the peer is too slow and is dropped.
//! The figures of its connection come back the other way.

use crate::LinkStats;
use driftlands_rules::protocol::Packet;
use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};
use tokio::sync::{Notify, mpsc, watch};

const MAX_BACKLOG_BYTES: usize = 8 << 20;
/// A smaller packet counts as this large, which bounds the number of packets too.
const MIN_PACKET_BYTES: usize = 64;

/// Makes the two ends of one peer's queue.
pub fn new() -> (PacketSender, PacketReceiver) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let backlog = Arc::new(Backlog::default());
    let (stats_sender, stats_receiver) = watch::channel(None);
    let sender = PacketSender {
        packets: sender,
        stats: stats_receiver,
        backlog: backlog.clone(),
    };
    let receiver = PacketReceiver {
        packets: receiver,
        stats: stats_sender,
        backlog,
    };
    (sender, receiver)
}

/// How much waits in a queue.
#[derive(Default)]
pub struct Backlog {
    bytes: AtomicUsize,
    overflowed: Notify,
}

impl Backlog {
    /// Waits until the queue refuses a packet, and returns the reason to drop the connection.
    pub async fn wait_for_overflow(&self) -> String {
        self.overflowed.notified().await;
        let limit_mb = MAX_BACKLOG_BYTES >> 20;
        format!("it was too slow: over {limit_mb} MB waited to be sent")
    }
}

/// The game's end. Dropping it closes the connection, after the packets that are queued.
pub struct PacketSender {
    packets: mpsc::UnboundedSender<Packet>,
    stats: watch::Receiver<Option<LinkStats>>,
    backlog: Arc<Backlog>,
}

impl PacketSender {
    /// It is `None` until the connection has been made.
    pub fn stats(&self) -> Option<LinkStats> {
        *self.stats.borrow()
    }

    pub fn send(&self, packet: Packet) {
        let bytes = counted_bytes(&packet);
        let waiting_bytes = self.backlog.bytes.fetch_add(bytes, Ordering::Relaxed);
        if waiting_bytes <= MAX_BACKLOG_BYTES && !self.packets.is_closed() {
            _ = self.packets.send(packet);
        } else {
            // Keep the queue full for good, or a later packet could be sent without this one.
            self.backlog.bytes.store(usize::MAX / 2, Ordering::Relaxed);
            self.backlog.overflowed.notify_one();
        }
    }
}

/// The network thread's end.
pub struct PacketReceiver {
    packets: mpsc::UnboundedReceiver<Packet>,
    stats: watch::Sender<Option<LinkStats>>,
    backlog: Arc<Backlog>,
}

impl PacketReceiver {
    /// Waits for the next packet. Returns `None` once the queue is empty and its sender is dropped.
    pub async fn next(&mut self) -> Option<Packet> {
        let packet = self.packets.recv().await?;
        let bytes = counted_bytes(&packet);
        self.backlog.bytes.fetch_sub(bytes, Ordering::Relaxed);
        Some(packet)
    }

    pub fn stats(&self) -> watch::Sender<Option<LinkStats>> {
        self.stats.clone()
    }

    pub fn backlog(&self) -> Arc<Backlog> {
        self.backlog.clone()
    }
}

fn counted_bytes(packet: &Packet) -> usize {
    packet.bytes.len().max(MIN_PACKET_BYTES)
}
