//! What a game hears of: the events, and the queue in which they wait.

use driftlands_rules::{self as rules, Game, LandInstance, Message, Outcome, ValueId};
use driftlands_server::{Session, SessionEvent};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};
use std::{collections::VecDeque, sync::Arc};

/// The most events of one kind that wait. A game may never poll that kind, so the oldest are dropped.
const MAX_QUEUED: usize = 4096;

/// Something that has happened on this machine, from [`Driftlands::poll`](crate::Driftlands::poll).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A step in a land's visit.
    Land(LandEvent),
    /// One of the game's values has been set, changed or removed. Read it from the world to see
    /// which. A joiner hears of every value once.
    ValueChanged(ValueId),
    /// A one-off message from the host's game, such as a hit or a sound.
    Message(Message),
    /// What became of one of the local player's commands, or else a loss that is of
    /// [no ticket](rules::Ticket::NONE).
    Outcome(Outcome),
    /// A line for the player: a warning about the save, a value that cannot be read, or who joined or
    /// went. Each is in Fyrox's log too.
    Notice(String),
}

/// A step in a land's visit, such as its docking or its close, with the land's nodes at that moment.
///
/// Read these from [`Driftlands::poll`](crate::Driftlands::poll) after each update, or subscribe a
/// script to this type. Use them to add and remove what your game puts on a land.
///
/// A land is dormant until it is activated on a machine. It is drawn and its flipbooks play, but no
/// other script, sound, collider, sensor, rigid body, animation or particle system of it or of the kinds
/// on it runs, and no node's lifetime counts down. So a script's `on_init` and `on_start` run with the
/// land in its place, and one that subscribes there hears `LandActivated` and all that follows. Sounds
/// and colliders stop at the teardown, and scripts a frame later.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandEvent {
    /// What happened, when, and to which docking.
    pub event: rules::DockingEvent,
    /// The root of the land's prefab, or `Handle::NONE` before it has loaded and after its release.
    /// What you link under it moves with the land, and is removed with it.
    pub root: Handle<Node>,
    /// The land's [`LandNet`](crate::LandNet) node, or `Handle::NONE` while it has none.
    pub land_net: Handle<Node>,
    /// What the seed has put on the land for this visit. It is there from `LandNetSpawned` to `LandTornDown`.
    pub instance: Option<Arc<LandInstance>>,
}

impl ScriptMessagePayload for LandEvent {}

/// The part of the queue that one `poll_*` call looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lane {
    Land,
    Message,
    Outcome,
    Notice,
    /// The refused outcomes once more, so that showing them takes none from code that awaits a ticket.
    Refusal,
    /// The notices once more, so that the menu's showing them takes none from the game.
    Unshown,
}

/// One queue, kept in lanes. So a kind that a game never polls neither slows the others nor pushes them out.
#[derive(Default)]
pub(crate) struct EventQueue {
    /// Each event with its place in the whole.
    lanes: [VecDeque<(u64, Event)>; Lane::ALL.len() + 2],
    pushed: u64,
}

impl Lane {
    /// The lanes that hold each event once.
    pub const ALL: [Self; 4] = [Self::Land, Self::Message, Self::Outcome, Self::Notice];
}

impl EventQueue {
    pub fn push_land(&mut self, event: LandEvent) {
        self.push(Lane::Land, Event::Land(event));
    }

    /// Takes in all that `session` has heard since the last call.
    pub fn collect<G: Game>(&mut self, session: &mut Session<G>) {
        while let Some(event) = session.poll() {
            match event {
                SessionEvent::Message(message) => self.push(Lane::Message, Event::Message(message)),
                SessionEvent::Outcome(outcome) => self.push_outcome(outcome),
                SessionEvent::Notice(notice) => self.push_notice(&notice),
            }
        }
    }

    pub fn push_outcome(&mut self, outcome: Outcome) {
        if outcome.result.is_err() {
            self.push(Lane::Refusal, Event::Outcome(outcome.clone()));
        }
        self.push(Lane::Outcome, Event::Outcome(outcome));
    }

    pub fn push_notice(&mut self, notice: &str) {
        Log::warn(notice);
        self.push(Lane::Unshown, Event::Notice(notice.to_owned()));
        self.push(Lane::Notice, Event::Notice(notice.to_owned()));
    }

    /// Drops the messages of a session that is over, whose ids mean nothing in the next.
    pub fn clear_messages(&mut self) {
        self.lanes[Lane::Message as usize].clear();
    }

    /// That one of `lanes` whose next event is the oldest.
    pub fn oldest_of(&self, lanes: &[Lane]) -> Option<Lane> {
        let heads = lanes.iter().filter_map(|&lane| {
            let (place, _) = self.lanes[lane as usize].front()?;
            Some((*place, lane))
        });
        heads.min_by_key(|(place, _)| *place).map(|(_, lane)| lane)
    }

    /// Takes the oldest event of `lanes`.
    pub fn pop(&mut self, lanes: &[Lane]) -> Option<Event> {
        let lane = self.oldest_of(lanes)?;
        let (_, event) = self.lanes[lane as usize].pop_front()?;
        Some(event)
    }

    fn push(&mut self, lane: Lane, event: Event) {
        let lane = &mut self.lanes[lane as usize];
        if lane.len() == MAX_QUEUED {
            lane.pop_front();
        }
        lane.push_back((self.pushed, event));
        self.pushed += 1;
    }
}
