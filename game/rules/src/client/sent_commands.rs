//! The client's latest commands, kept in case the host turns out not to have them.
//!
//! They are kept even once they have arrived, because a host that is killed loses what came after
//! its last save.

use crate::protocol::{KEPT_COMMANDS, Packet};
use std::collections::VecDeque;

/// How long a command is kept while the host is being heard. An older one would be out of place.
const KEPT_MS: u64 = 60_000;

#[derive(Debug)]
struct Sent {
    sequence: u64,
    sent_ms: u64,
    packet: Packet,
}

#[derive(Debug, Default)]
pub(super) struct SentCommands {
    /// Oldest first, and without those that were refused.
    kept: VecDeque<Sent>,
    last_sequence: u64,
    /// The last one that is neither kept nor known to have been refused.
    last_forgotten: u64,
}

impl SentCommands {
    pub fn next_sequence(&self) -> u64 {
        self.last_sequence + 1
    }

    /// Keeps `packet`, which holds the command that has the next sequence number.
    pub fn push(&mut self, packet: Packet, live_ms: u64) {
        self.last_sequence += 1;
        self.kept.push_back(Sent {
            sequence: self.last_sequence,
            sent_ms: live_ms,
            packet,
        });
        if self.kept.len() > KEPT_COMMANDS {
            self.forget_oldest();
        }
    }

    /// Forgets what was sent long before the host was last heard.
    pub fn forget_old(&mut self, last_heard_ms: u64) {
        let is_old = |sent: &Sent| sent.sent_ms + KEPT_MS < last_heard_ms;
        while self.kept.front().is_some_and(is_old) {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        if let Some(oldest) = self.kept.pop_front() {
            self.last_forgotten = oldest.sequence;
        }
    }

    /// Notes that a command was refused, and says whether that is news.
    pub fn remove_refused(&mut self, sequence: u64) -> bool {
        let before = self.kept.len();
        self.kept.retain(|sent| sent.sequence != sequence);
        self.kept.len() < before
    }

    pub fn count_since(&self, live_ms: u64) -> usize {
        self.kept.len() - self.kept.partition_point(|sent| sent.sent_ms < live_ms)
    }

    /// The commands that a host whose last is `sequence` lacks, and that can be sent again.
    pub fn after(&self, sequence: u64) -> impl Iterator<Item = Packet> {
        let later = self
            .kept
            .iter()
            .filter(move |sent| sent.sequence > sequence);
        later.map(|sent| sent.packet.clone())
    }

    /// Says, once, whether such a host also lacks some that cannot.
    pub fn take_lost_after(&mut self, sequence: u64) -> bool {
        let is_any_lost = self.last_forgotten > sequence;
        self.last_forgotten = self.last_forgotten.min(sequence);
        is_any_lost
    }
}
