//! A simulated network, which delays, loses and repeats packets by a seed.

use super::MachineId;
use crate::{
    protocol::{Channel, Packet},
    tide::{SplitMix64, mix, scale},
};

/// The faults of one client's connection, in both directions. The default is a perfect connection.
///
/// Start from the default, set the fields that you want, and pass it to
/// [`Harness::set_noise`](super::Harness::set_noise). Only position updates travel unreliably, so
/// only they are lost, repeated or reordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Noise {
    /// The longest random delay that a message gets on top of the latency.
    pub jitter_ms: u64,
    /// How many position updates in a hundred are lost.
    pub loss_percent: u64,
    /// How many in a hundred of the position updates that are not lost arrive twice.
    pub repeat_percent: u64,
    /// Decides which messages are affected. The same seed gives the same run.
    pub seed: u64,
}

/// The state of one client's connection.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub latency_ms: u64,
    pub noise: Noise,
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    ToHost,
    ToClient,
}

/// One direction of one client's connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Route {
    pub client: MachineId,
    pub direction: Direction,
}

impl Route {
    pub fn to_host(client: MachineId) -> Self {
        Self {
            client,
            direction: Direction::ToHost,
        }
    }

    pub fn to_client(client: MachineId) -> Self {
        Self {
            client,
            direction: Direction::ToClient,
        }
    }

    fn receiver(self) -> MachineId {
        match self.direction {
            Direction::ToHost => MachineId::HOST,
            Direction::ToClient => self.client,
        }
    }
}

/// A packet that was sent and has not been received.
#[derive(Debug)]
pub(super) struct InFlight {
    pub route: Route,
    pub packet: Packet,
    pub due_ms: u64,
}

impl InFlight {
    fn is_reliable(&self) -> bool {
        self.packet.channel != Channel::Unreliable
    }
}

/// Every connection of a session. What happens to a packet is decided once, when it is sent.
#[derive(Debug, Default)]
pub(super) struct Network {
    /// Sorted by due time, then in the order sent.
    queue: Vec<InFlight>,
    /// How many packets were ever sent. It gives each packet its own random numbers.
    sent_count: u64,
}

impl Network {
    /// Sends `packet` over `link`, which may delay it and, if it is unreliable, lose or repeat it.
    pub fn send(&mut self, route: Route, packet: &Packet, link: Link, now_ms: u64) {
        self.sent_count += 1;
        if link.is_cut {
            return;
        }
        let noise = link.noise;
        let mut rng = SplitMix64::new(mix(&[noise.seed, self.sent_count]));

        let mut copies = 1;
        if packet.channel == Channel::Unreliable {
            if roll_percent(&mut rng, noise.loss_percent) {
                return;
            }
            if roll_percent(&mut rng, noise.repeat_percent) {
                copies = 2;
            }
        }
        for _ in 0..copies {
            let jitter_ms = scale(rng.next_u64(), noise.jitter_ms + 1);
            self.enqueue(InFlight {
                route,
                packet: packet.clone(),
                due_ms: now_ms + link.latency_ms + jitter_ms,
            });
        }
    }

    /// Takes the next packet that has reached `receiver` by `now_ms`.
    pub fn receive(&mut self, receiver: MachineId, now_ms: u64) -> Option<InFlight> {
        let mut due = self.queue.iter().take_while(|next| next.due_ms <= now_ms);
        let index = due.position(|next| next.route.receiver() == receiver)?;
        Some(self.queue.remove(index))
    }

    /// Loses all that is on its way to or from `client`.
    pub fn drop_packets_of(&mut self, client: MachineId) {
        self.queue.retain(|queued| queued.route.client != client);
    }

    /// Whether a reliable packet is on its way to or from `client`.
    pub fn has_reliable_in_flight(&self, client: MachineId) -> bool {
        self.queue
            .iter()
            .any(|queued| queued.route.client == client && queued.is_reliable())
    }

    fn enqueue(&mut self, mut new: InFlight) {
        // A reliable packet must not overtake the reliable one before it on its route.
        if new.is_reliable()
            && let Some(previous) = self.last_reliable_on(new.route)
        {
            new.due_ms = new.due_ms.max(previous.due_ms);
        }
        let index = self
            .queue
            .partition_point(|queued| queued.due_ms <= new.due_ms);
        self.queue.insert(index, new);
    }

    fn last_reliable_on(&self, route: Route) -> Option<&InFlight> {
        self.queue
            .iter()
            .rfind(|queued| queued.route == route && queued.is_reliable())
    }
}

/// True `percent` times in a hundred.
fn roll_percent(rng: &mut SplitMix64, percent: u64) -> bool {
    scale(rng.next_u64(), 100) < percent
}
