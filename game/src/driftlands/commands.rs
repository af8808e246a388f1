//! The local player's commands, and what became of each, from one session to the next.

use super::{Driftlands, push_bounded};
use crate::session::Session;
use driftlands_rules::{DockingId, Game, Outcome, Refusal, Ticket};
use std::collections::VecDeque;

/// Each session counts its tickets from one. These go on counting, so that no two are the same.
#[derive(Default)]
pub(super) struct Outcomes {
    pub last_ticket: u64,
    outcomes: VecDeque<Outcome>,
    refusals: VecDeque<Refusal>,
}

impl Outcomes {
    /// Takes what `session` has heard since the last call.
    pub fn collect<G: Game>(&mut self, session: &mut Session<G>) {
        while let Some(mut outcome) = session.machine_mut().poll_outcome() {
            outcome.ticket.0 += session.tickets_before;
            push_bounded(&mut self.outcomes, outcome);
        }
        while let Some(refusal) = session.machine_mut().poll_refusal() {
            push_bounded(&mut self.refusals, refusal);
        }
    }

    fn refuse(&mut self, ticket: Ticket, refusal: Refusal) {
        push_bounded(&mut self.refusals, refusal.clone());
        let result = Err(refusal);
        push_bounded(&mut self.outcomes, Outcome { ticket, result });
    }
}

impl<G: Game> Driftlands<G> {
    /// Sends the host a command from the local player, for your [`Game::resolve`]. If it is about a
    /// land, name that `land`, and the host refuses it once the land has closed.
    ///
    /// The ticket gets one [outcome](Self::poll_outcome). A command that is given just after
    /// [`host`](Self::host) or [`join`](Self::join) waits for the world, and one with no session is refused.
    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command) -> Ticket {
        self.outcomes.last_ticket += 1;
        let ticket = Ticket(self.outcomes.last_ticket);
        match self.next_session.as_mut().or(self.session.as_mut()) {
            Some(session) if session.machine().ending().is_none() => {
                session.command(land, command, self.real_ms);
                self.outcomes.collect(session);
            }
            _ => self.outcomes.refuse(ticket, Refusal::Disconnected),
        }
        ticket
    }

    /// What became of the next of the local player's commands: done, or refused and why. Only the
    /// last 4,096 are kept.
    pub fn poll_outcome(&mut self) -> Option<Outcome> {
        self.outcomes.outcomes.pop_front()
    }

    /// The next reason why the host refused one of the local player's commands, to show to the player.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        self.outcomes.refusals.pop_front()
    }
}
