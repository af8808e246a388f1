//! Timers. Each is a value of its owner, so it is sent, saved, undone and dropped as values are.

use super::{Key, Owner, ValueId, World};
use crate::{stored::Stored, work};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeSet};

/// The start of the name of each value that is a timer. Saves depend on it.
const PREFIX: &str = "@timer:";

/// The name of one kind of timer or cool-down. Each owner can have one running under each name.
///
/// ```
/// use driftlands_rules::Timer;
///
/// const RIPEN: Timer = Timer::new("ripen");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timer(Cow<'static, str>);

impl Timer {
    /// The timer called `name`. It is saved under that name.
    pub const fn new(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// A timer whose name is known only at run time, such as one for each spell.
    pub fn named(name: String) -> Self {
        Self(Cow::Owned(name))
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.0
    }

    pub(crate) fn key(self) -> Key<Due> {
        Key::named(format!("{PREFIX}{}", self.0))
    }
}

/// When a timer fires. Its fields are part of the save's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Due {
    /// In playing time.
    pub at_ms: u64,
    /// Orders the timers of one instant by when they were started.
    place: u32,
}

/// One timer that has been started.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RunningTimer {
    pub due: Due,
    pub id: ValueId,
}

impl RunningTimer {
    /// It is `None` for a value that is no timer.
    fn of(id: &ValueId, stored: &Stored) -> Option<Self> {
        if !id.name.starts_with(PREFIX) || id.viewer.is_some() {
            return None;
        }
        Some(Self {
            due: stored.decode().ok()?.value,
            id: id.clone(),
        })
    }

    pub fn timer(&self) -> Timer {
        Timer::named(self.id.name[PREFIX.len()..].to_owned())
    }
}

/// The values that are timers, soonest first, so that a tick looks at no other.
#[derive(Debug, Default)]
pub(crate) struct TimerQueue(BTreeSet<RunningTimer>);

impl TimerQueue {
    /// Call it whenever the value `id` changes from `old` to `new`.
    pub fn follow(&mut self, id: &ValueId, old: Option<&Stored>, new: Option<&Stored>) {
        if let Some(timer) = old.and_then(|old| RunningTimer::of(id, old)) {
            self.0.remove(&timer);
        }
        self.0.extend(new.and_then(|new| RunningTimer::of(id, new)));
    }

    /// The soonest timer, if it is due by `now_ms`.
    pub fn first_due(&self, now_ms: u64) -> Option<RunningTimer> {
        let first = self.0.first()?;
        work::count(1);
        (first.due.at_ms <= now_ms).then(|| first.clone())
    }

    /// Keeps `timer` from firing in this session. Its value stays.
    pub fn set_aside(&mut self, timer: &RunningTimer) {
        self.0.remove(timer);
    }

    /// The instant `at_ms`, behind the timers that are due then already.
    pub fn last_at(&self, at_ms: u64) -> Due {
        let end = RunningTimer {
            due: Due {
                at_ms,
                place: u32::MAX,
            },
            id: ValueId::new(Owner::World, Key::<()>::new(""), None),
        };
        let place = match self.0.range(..end).next_back() {
            Some(last) if last.due.at_ms == at_ms => last.due.place.saturating_add(1),
            _ => 0,
        };
        Due { at_ms, place }
    }
}

impl World {
    /// How long this world has been played, over all its sessions. It runs at the speed of real time
    /// whatever the tide's, and stands still in a pause. On a client it is an estimate.
    pub fn playing_ms(&self) -> u64 {
        self.playing_ms
    }

    /// How long the timer or cool-down of `owner` still has to run, or `None` if none is running.
    /// Any machine can read it, for a HUD. On a client it rests at 0 until the host's word comes.
    pub fn time_left_ms(&self, owner: impl Into<Owner>, timer: Timer) -> Option<u64> {
        let due = self.value(owner, timer.key())?;
        Some(due.at_ms.saturating_sub(self.playing_ms))
    }
}
