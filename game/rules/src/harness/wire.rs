//! The messages that are on their way.

use super::MachineId;
use crate::protocol::{Channel, Packet};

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
}

impl Wire {
    /// Sends `packet` to arrive at `due_ms`, or later if it must wait for an earlier reliable one.
    pub fn post(&mut self, client: MachineId, direction: Direction, packet: Packet, mut due_ms: u64) {
        let is_ordered = |packet: &Packet| packet.channel != Channel::Unreliable;
        let is_ahead =
            |letter: &&Letter| (letter.client, letter.direction) == (client, direction) && is_ordered(&letter.packet);
        if is_ordered(&packet)
            && let Some(ahead) = self.letters.iter().rfind(is_ahead)
        {
            due_ms = due_ms.max(ahead.due_ms);
        }
        let index = self.letters.partition_point(|letter| letter.due_ms <= due_ms);
        self.letters.insert(index, Letter { client, direction, packet, due_ms });
    }

    /// The next message that has reached `receiver` by `now_ms`.
    pub fn take_due(&mut self, receiver: MachineId, now_ms: u64) -> Option<Letter> {
        let mut due = self.letters.iter().take_while(|letter| letter.due_ms <= now_ms);
        let index = due.position(|letter| match letter.direction {
            Direction::ToHost => receiver == MachineId::HOST,
            Direction::ToClient => receiver == letter.client,
        })?;
        Some(self.letters.remove(index))
    }
}
