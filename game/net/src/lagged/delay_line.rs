//! One direction of a slow link, which gives each thing back when it is due.

use driftlands_rules::protocol::{Channel, PeerId};
use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, RandomState},
    mem,
    time::{Duration, Instant},
};

/// How long after a round trip a sender notices a loss.
const LOSS_NOTICED_AFTER: Duration = Duration::from_millis(25);
/// A longer lag is cut to this, so that adding it to a time cannot overflow.
const MAX_LAG_MS: u64 = 3_600_000;

#[derive(Debug)]
pub struct DelayLine<T> {
    round_trip: Duration,
    loss_percent: u8,
    /// By when each is due, and then by the order in which they came.
    held: BTreeMap<(Instant, u64), T>,
    /// When the last reliable thing of each open connection is due.
    last_reliable_due: HashMap<PeerId, Instant>,
    pushed: u64,
    /// Its hash of a count is all the randomness that this needs.
    dice: RandomState,
}

impl<T> DelayLine<T> {
    pub fn new(round_trip_ms: u64, loss_percent: u8) -> Self {
        Self {
            round_trip: Duration::from_millis(round_trip_ms.min(MAX_LAG_MS)),
            loss_percent,
            held: BTreeMap::new(),
            last_reliable_due: HashMap::new(),
            pushed: 0,
            dice: RandomState::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.held.len()
    }

    /// Delays or loses `item`, as a network would on `channel`.
    pub fn push(&mut self, item: T, peer: PeerId, channel: Channel, sent_at: Instant) {
        self.pushed += 1;
        let is_lost = self.dice.hash_one(self.pushed) % 100 < u64::from(self.loss_percent);
        let mut due = sent_at + self.round_trip / 2;
        if channel == Channel::Unreliable {
            if !is_lost {
                self.insert(item, due);
            }
            return;
        }
        if is_lost {
            due += self.round_trip + LOSS_NOTICED_AFTER;
        }
        if let Some(earlier_due) = self.last_reliable_due.remove(&peer) {
            due = due.max(earlier_due);
        }
        if channel == Channel::Reliable {
            self.last_reliable_due.insert(peer, due);
        }
        self.insert(item, due);
    }

    /// Holds `item` until exactly `due`.
    pub fn insert(&mut self, item: T, due: Instant) {
        self.pushed += 1;
        self.held.insert((due, self.pushed), item);
    }

    /// The next thing that is due, and for how long it has been.
    pub fn pop_due(&mut self, now: Instant) -> Option<(T, Duration)> {
        let first = self.held.first_entry()?;
        let late_by = now.checked_duration_since(first.key().0)?;
        Some((first.remove(), late_by))
    }

    /// Empties the line, and gives what it held, in order.
    pub fn take_all(&mut self) -> Vec<T> {
        self.last_reliable_due.clear();
        mem::take(&mut self.held).into_values().collect()
    }
}
