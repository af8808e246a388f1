//! The messages that are on their way.

use super::MachineId;
use crate::{
    protocol::{Channel, Packet},
    tide::{SplitMix64, mix, scale},
};

/// What goes wrong on one connection, each way. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Noise {
    /// The most that a message takes beyond the latency. Positions overtake one another by it.
    pub jitter_ms: u64,
    /// How many positions in a hundred are lost.
    pub loss_percent: u64,
    /// How many of the rest come twice.
    pub repeat_percent: u64,
    /// Decides which they are.
    pub seed: u64,
}

/// One client's connection.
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

#[derive(Debug)]
pub(super) struct Letter {
    pub client: MachineId,
    pub direction: Direction,
    pub packet: Packet,
    pub due_ms: u64,
}

/// Every connection of a session. A packet's fate is settled once, in [`post`](Self::post).
#[derive(Debug, Default)]
pub(super) struct Wire {
    /// By due time, then in the order posted.
    letters: Vec<Letter>,
    posted: u64,
}

impl Wire {
    /// Sends `packet` over `link`, which may delay it and, if it is unreliable, lose or repeat it.
    pub fn post(
        &mut self,
        client: MachineId,
        direction: Direction,
        packet: &Packet,
        link: Link,
        now_ms: u64,
    ) {
        self.posted += 1;
        let mut dice = SplitMix64::new(mix(&[link.noise.seed, self.posted]));
        let mut below = |bound| scale(dice.next_u64(), bound);
        let copies = match packet.channel {
            _ if link.is_cut => 0,
            Channel::Unreliable if below(100) < link.noise.loss_percent => 0,
            Channel::Unreliable if below(100) < link.noise.repeat_percent => 2,
            _ => 1,
        };
        for _ in 0..copies {
            self.insert(
                client,
                direction,
                packet.clone(),
                now_ms + link.latency_ms + below(link.noise.jitter_ms + 1),
            );
        }
    }

    /// Loses all that is on its way to or from `client`.
    pub fn lose(&mut self, client: MachineId) {
        self.letters.retain(|letter| letter.client != client);
    }

    /// Whether no reliable message is on its way to or from `client`.
    pub fn is_quiet(&self, client: MachineId) -> bool {
        self.letters
            .iter()
            .all(|letter| letter.client != client || letter.packet.channel == Channel::Unreliable)
    }

    /// Queues `packet` to arrive at `due_ms`, or later if it must wait for an earlier reliable one.
    fn insert(&mut self, client: MachineId, direction: Direction, packet: Packet, mut due_ms: u64) {
        let is_ordered = |packet: &Packet| packet.channel != Channel::Unreliable;
        let is_ahead = |letter: &&Letter| {
            (letter.client, letter.direction) == (client, direction) && is_ordered(&letter.packet)
        };
        if is_ordered(&packet)
            && let Some(ahead) = self.letters.iter().rfind(is_ahead)
        {
            due_ms = due_ms.max(ahead.due_ms);
        }
        let index = self
            .letters
            .partition_point(|letter| letter.due_ms <= due_ms);
        self.letters.insert(
            index,
            Letter {
                client,
                direction,
                packet,
                due_ms,
            },
        );
    }

    /// The next message that has reached `receiver` by `now_ms`.
    pub fn take_due(&mut self, receiver: MachineId, now_ms: u64) -> Option<Letter> {
        let mut due = self
            .letters
            .iter()
            .take_while(|letter| letter.due_ms <= now_ms);
        let index = due.position(|letter| match letter.direction {
            Direction::ToHost => receiver == MachineId::HOST,
            Direction::ToClient => receiver == letter.client,
        })?;
        Some(self.letters.remove(index))
    }
}
