//! The reliable updates that wait for one client, and the pace at which they are sent.
//!
//! Updates are grouped in batches, and a client applies a batch whole, so it never sees a land
//! without its values. A batch travels as pieces of bounded size, however large it is. The client
//! acknowledges them, so that a large snapshot waits here and does not flood the transport.

use crate::{
    bytes::Bytes,
    protocol::{self, ToClient, Update},
    world::Change,
};
use std::{collections::VecDeque, sync::Arc, vec};

/// The most bytes of one piece.
const PIECE_BYTES: usize = 32 << 10;
/// The most bytes that may be sent and not yet acknowledged.
const WINDOW_BYTES: u64 = 1 << 20;

#[derive(Debug)]
enum Item {
    /// An encoded [`Update`], shared with the other clients' queues.
    Update(Arc<[u8]>),
    /// A joiner's snapshot. Each change is encoded only when its turn comes.
    Snapshot(vec::IntoIter<Change>),
    EndOfBatch,
}

#[derive(Debug, Default)]
pub(super) struct SendQueue {
    items: VecDeque<Item>,
    /// How much of the first item has been sent.
    front_offset: usize,
    waiting_bytes: usize,
    is_batch_open: bool,
    sent_bytes: u64,
    acknowledged_bytes: u64,
}

impl SendQueue {
    pub fn push(&mut self, update: Arc<[u8]>) {
        self.waiting_bytes += update.len();
        self.items.push_back(Item::Update(update));
        self.is_batch_open = true;
    }

    pub fn push_snapshot(&mut self, changes: Vec<Change>) {
        self.items.push_back(Item::Snapshot(changes.into_iter()));
        self.is_batch_open = true;
    }

    pub fn end_batch(&mut self) {
        if self.is_batch_open {
            self.items.push_back(Item::EndOfBatch);
            self.is_batch_open = false;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The bytes of the updates that wait, not counting a snapshot.
    pub fn waiting_bytes(&self) -> usize {
        self.waiting_bytes
    }

    /// The client has received this many bytes of pieces in all.
    pub fn acknowledge(&mut self, total_bytes: u64) {
        self.acknowledged_bytes = total_bytes.clamp(self.acknowledged_bytes, self.sent_bytes);
    }

    /// The next piece, unless nothing waits or the client has too much still to acknowledge.
    pub fn next_piece(&mut self) -> Option<ToClient> {
        if self.items.is_empty() || self.sent_bytes - self.acknowledged_bytes >= WINDOW_BYTES {
            return None;
        }
        let mut bytes = Vec::new();
        let mut ends_batch = false;
        while !ends_batch && bytes.len() < PIECE_BYTES {
            match self.items.front_mut() {
                None => break,
                Some(Item::EndOfBatch) => {
                    self.items.pop_front();
                    ends_batch = true;
                }
                Some(Item::Snapshot(changes)) => match changes.next() {
                    Some(change) => {
                        let update = protocol::encode(&Update::Change(change.into()));
                        self.waiting_bytes += update.len();
                        self.items.push_front(Item::Update(update.into()));
                    }
                    None => {
                        self.items.pop_front();
                    }
                },
                Some(Item::Update(update)) => {
                    let rest = &update[self.front_offset..];
                    let taken = rest.len().min(PIECE_BYTES - bytes.len());
                    bytes.extend_from_slice(&rest[..taken]);
                    self.waiting_bytes -= taken;
                    self.front_offset += taken;
                    if self.front_offset == update.len() {
                        self.items.pop_front();
                        self.front_offset = 0;
                    }
                }
            }
        }
        self.sent_bytes += bytes.len() as u64;
        Some(ToClient::Piece {
            bytes: Bytes(bytes.into()),
            ends_batch,
        })
    }
}
