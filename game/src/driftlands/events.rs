//! Hearing what has happened: [`Driftlands::poll`], and its views of one kind each.

use super::Driftlands;
use crate::{Event, LandEvent, event::Lane};
use driftlands_rules::{Game, Message, Outcome, Refusal, ValueId};

impl<G: Game> Driftlands<G> {
    /// The next thing that has happened. Call it after each update until it gives `None`.
    ///
    /// Events come oldest first. Of one update, the lands' steps come first, then the values, and then
    /// what the host has said of them. The last 4,096 of each kind are kept, and
    /// every value that has changed.
    ///
    /// Each `poll_*` call takes one kind of event from this same queue.
    pub fn poll(&mut self) -> Option<Event> {
        // The world keeps its own list of changed values, with each at most once.
        if self.events.oldest_of(&Lane::ALL) != Some(Lane::Land)
            && let Some(id) = self.poll_value_change()
        {
            return Some(Event::ValueChanged(id));
        }
        self.events.pop(&Lane::ALL)
    }

    /// The next [`Event::Land`].
    pub fn poll_event(&mut self) -> Option<LandEvent> {
        match self.events.pop(&[Lane::Land])? {
            Event::Land(event) => Some(event),
            _ => None,
        }
    }

    /// The next [`Event::ValueChanged`].
    pub fn poll_value_change(&mut self) -> Option<ValueId> {
        self.session.as_mut()?.machine_mut().poll_value_change()
    }

    /// The next [`Event::Message`].
    pub fn poll_message(&mut self) -> Option<Message> {
        match self.events.pop(&[Lane::Message])? {
            Event::Message(message) => Some(message),
            _ => None,
        }
    }

    /// The next [`Event::Outcome`].
    pub fn poll_outcome(&mut self) -> Option<Outcome> {
        match self.events.pop(&[Lane::Outcome])? {
            Event::Outcome(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The reason in the next [`Event::Outcome`] that is a refusal, to show to the player. The
    /// outcome itself stays in the queue.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        match self.events.pop(&[Lane::Refusal])? {
            Event::Outcome(outcome) => outcome.result.err(),
            _ => None,
        }
    }

    /// The next notice or refusal that the menu has not shown. The game still gets each event.
    pub(crate) fn poll_unshown(&mut self) -> Option<String> {
        if let Some(Event::Notice(notice)) = self.events.pop(&[Lane::Unshown]) {
            return Some(notice);
        }
        Some(format!("That did nothing: {}.", self.poll_refusal()?))
    }

    /// The next [`Event::Notice`].
    pub fn poll_notice(&mut self) -> Option<String> {
        match self.events.pop(&[Lane::Notice])? {
            Event::Notice(notice) => Some(notice),
            _ => None,
        }
    }
}
