//! The client's commands that the host has not said are saved. A host that is killed loses those,
//! so they are sent again after a reconnect.

use crate::{
    Machine, Refusal, Ticket,
    protocol::{KEPT_COMMANDS, Packet, Progress},
};
use std::collections::VecDeque;

/// How long a command that is done is kept for a host that does not save. An older one would be
/// out of place.
const KEPT_MS: u64 = 60_000;

#[derive(Debug)]
struct Sent {
    ticket: Ticket,
    sent_ms: u64,
    packet: Packet,
    /// Whether the game has been told that it was carried out.
    is_done: bool,
}

#[derive(Debug, Default)]
pub(super) struct SentCommands {
    /// Oldest first. Those that are done come before those that have no outcome yet.
    kept: VecDeque<Sent>,
    /// The last command that the host has said is saved.
    saved_through: u64,
    /// The last one that was done, and was dropped from here before it was saved.
    last_forgotten: u64,
}

impl SentCommands {
    /// Whether there is no room for another, because so many have no outcome yet.
    pub fn is_full(&self) -> bool {
        self.kept.len() >= KEPT_COMMANDS && !self.kept[0].is_done
    }

    /// The oldest command whose refusal would still be news.
    pub fn first_kept(&self) -> Option<Ticket> {
        Some(self.kept.front()?.ticket)
    }

    /// Keeps `packet`, which holds the command of `ticket`. There must be room.
    pub fn push(&mut self, ticket: Ticket, packet: Packet, live_ms: u64) {
        if self.kept.len() >= KEPT_COMMANDS {
            self.forget_oldest_if(|_| true);
        }
        self.kept.push_back(Sent {
            ticket,
            sent_ms: live_ms,
            packet,
            is_done: false,
        });
    }

    /// Forgets what was done long before the host was last heard.
    pub fn forget_old(&mut self, last_heard_ms: u64) {
        while self.forget_oldest_if(|sent| sent.sent_ms + KEPT_MS < last_heard_ms) {}
    }

    fn forget_oldest_if(&mut self, is_old: impl Fn(&Sent) -> bool) -> bool {
        let Some(oldest) = self.kept.pop_front_if(|sent| sent.is_done && is_old(sent)) else {
            return false;
        };
        self.last_forgotten = oldest.ticket.0;
        true
    }

    pub fn count_since(&self, live_ms: u64) -> usize {
        self.kept.len() - self.kept.partition_point(|sent| sent.sent_ms < live_ms)
    }

    /// Tells the game of a refusal, unless it has heard of it.
    pub fn hear_refusal(&mut self, command: u64, refusal: Refusal, machine: &mut Machine) {
        let index = self.kept.iter().position(|sent| sent.ticket.0 == command);
        match index.and_then(|index| self.kept.remove(index)) {
            // It was done by a host that could not save it, and its ticket has had its outcome.
            Some(sent) if sent.is_done => machine.push_outcome(Ticket::NONE, Err(refusal)),
            Some(sent) => machine.push_outcome(sent.ticket, Err(refusal)),
            None => {}
        }
    }

    /// Tells the game of each command that is newly done, and lets go of those that are saved.
    pub fn hear_progress(&mut self, progress: Progress, machine: &mut Machine) {
        for sent in &mut self.kept {
            if !sent.is_done && sent.ticket.0 <= progress.done_through {
                sent.is_done = true;
                machine.push_outcome(sent.ticket, Ok(()));
            }
        }
        self.saved_through = progress.saved_through;
        let is_saved = |sent: &mut Sent| sent.is_done && sent.ticket.0 <= progress.saved_through;
        while self.kept.pop_front_if(is_saved).is_some() {}
    }

    /// Takes a welcome's word on how far the host is, and gives the commands to send again. The last
    /// one that the host has is `last_command`.
    pub fn resume(
        &mut self,
        last_command: u64,
        progress: Progress,
        machine: &mut Machine,
    ) -> Vec<Packet> {
        // A host that lacks what it had saved was put back to a backup, and nothing may undo that.
        let is_from_backup = progress.saved_through < self.saved_through;
        self.hear_progress(progress, machine);
        if is_from_backup {
            machine.push_notice("The host has gone back to an earlier save of the world.");
            let first_lacking = self.kept.partition_point(|it| it.ticket.0 <= last_command);
            for sent in self.kept.drain(first_lacking..) {
                if !sent.is_done {
                    machine.push_outcome(sent.ticket, Err(Refusal::Disconnected));
                }
            }
        } else if self.last_forgotten > last_command {
            machine.push_outcome(Ticket::NONE, Err(Refusal::Disconnected));
        }
        self.last_forgotten = self.last_forgotten.min(last_command);
        let lacking = self.kept.iter().filter(|it| it.ticket.0 > last_command);
        lacking.map(|sent| sent.packet.clone()).collect()
    }

    /// Gives each command that has no outcome yet its own, because the session is over.
    pub fn give_up(&mut self, machine: &mut Machine) {
        for sent in self.kept.drain(..) {
            if !sent.is_done {
                machine.push_outcome(sent.ticket, Err(Refusal::Unconfirmed));
            }
        }
    }
}
