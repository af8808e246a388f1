//! Computes any docking of a world from its seed and its plans.
//!
//! A socket's dockings are numbered by cycle, and come one period apart. When the pools or timings
//! change, an epoch begins, which takes each socket over from some cycle on. This file reads a
//! schedule, and `new_epoch` changes one.

mod new_epoch;
mod past;

pub(crate) use past::PastVisit;

use super::{Docking, DockingId, Plan, Timing, paced::PacedDraw};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The timetable of one world: which land is at each socket, and which will come, and when.
///
/// In play, get it from [`World::schedule`](crate::World::schedule), and call
/// [`upcoming`](Self::upcoming) to show a countdown. It only says what is planned: for gameplay,
/// react to the [`Event`](crate::Event)s that say what has happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub(crate) seed: u64,
    /// The epochs that still had a land docked when the current one began, oldest first.
    pub(crate) earlier: Vec<Epoch>,
    pub(crate) current: Epoch,
}

/// A revision of the pools and timings. At each socket, it lasts until the next one's first cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Epoch {
    pub(crate) number: u32,
    pub(crate) plan: Plan,
    /// By socket. It also covers sockets that only an earlier plan had, so that their cycles do not
    /// repeat if they come back.
    pub(crate) firsts: Vec<FirstDocking>,
    /// The visits before it that its pacing rules must reckon with.
    pub(crate) past: Vec<PastVisit>,
    /// It must be replaced if another field is changed after a docking was read.
    #[serde(skip)]
    pub(crate) draw: PacedDraw,
}

/// Where one socket's dockings begin within an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FirstDocking {
    pub(crate) cycle: u64,
    pub(crate) dock_ms: u64,
}

impl Schedule {
    /// The schedule of a new world with this seed, which starts at world time 0.
    ///
    /// A host makes its own. Call this to see what a seed brings without hosting.
    pub fn new(seed: u64, plan: Plan) -> Self {
        let mut firsts = Vec::new();
        for socket in &plan.sockets {
            firsts.push(FirstDocking {
                cycle: 0,
                dock_ms: socket.offset_ms,
            });
        }
        Self {
            seed,
            earlier: Vec::new(),
            current: Epoch::new(0, plan, firsts),
        }
    }

    /// The world seed, which decides which lands come and what stands on them.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of the current revision of the pools and timings. A new world starts at 0.
    pub fn epoch(&self) -> u32 {
        self.current.number
    }

    /// The current pools and timings. A land that docked before they changed keeps its old times.
    pub fn plan(&self) -> &Plan {
        &self.current.plan
    }

    /// The index of every socket, including any that an earlier plan had and the current one lacks.
    pub fn sockets(&self) -> Range<u8> {
        let count = u8::try_from(self.current.firsts.len()).unwrap_or(u8::MAX);
        0..count
    }

    /// The visit to `socket` that has `cycle` visits before it.
    ///
    /// It is `None` if there is no such socket, or if the visit was scheduled under pools and
    /// timings that the schedule no longer keeps.
    pub fn docking(&self, socket: u8, cycle: u64) -> Option<Docking> {
        let span = self
            .spans_newest_first(socket)
            .find(|span| span.first.cycle <= cycle)?;
        span.docking(self.seed, cycle)
    }

    /// The visits to `socket` that are not over at the world time `now_ms`, in order.
    ///
    /// The first is the land that is there, if one is. The list goes on for ever, so `take` as many
    /// as you need.
    pub fn upcoming(&self, socket: u8, now_ms: u64) -> impl Iterator<Item = Docking> + '_ {
        let first_cycle = self.first_cycle_ahead(socket, Milestone::Evict, now_ms);
        (first_cycle..u64::MAX).map_while(move |cycle| self.docking(socket, cycle))
    }

    /// The docking that has docked at `socket` by `now_ms`, and is not yet evicted.
    pub(crate) fn docked(&self, socket: u8, now_ms: u64) -> Option<Docking> {
        let next = self.upcoming(socket, now_ms).next()?;
        if next.dock_ms > now_ms {
            return None;
        }
        Some(next)
    }

    /// Whether a schedule that came from a host or a save is safe to compute with.
    pub(crate) fn is_sound(&self, max_sockets: usize) -> bool {
        // An earlier epoch is kept only for a docked land, and a socket has one of those at most.
        self.earlier.len() <= max_sockets && self.epochs().all(|epoch| epoch.is_sound(max_sockets))
    }

    /// Every epoch that is kept, oldest first.
    fn epochs(&self) -> impl DoubleEndedIterator<Item = &Epoch> {
        self.earlier.iter().chain([&self.current])
    }

    fn spans_newest_first(&self, socket: u8) -> impl Iterator<Item = Span<'_>> {
        let epochs = self.epochs().rev();
        epochs.filter_map(move |epoch| epoch.span(socket))
    }

    /// The first cycle of `socket` whose `milestone` is later than `now_ms`.
    fn first_cycle_ahead(&self, socket: u8, milestone: Milestone, now_ms: u64) -> u64 {
        let mut spans = self.spans_newest_first(socket);
        let Some(newest) = spans.next() else {
            return 0;
        };
        // An earlier epoch does not know its last cycle, and counts on for ever. So its answer
        // holds only for cycles that the current epoch has not taken over.
        let taken_over_from = match self.current.span(socket) {
            Some(current) => current.first.cycle,
            None => 0,
        };
        let from_earlier_epoch = spans
            .map(|span| span.first_cycle_ahead(milestone, now_ms))
            .min();
        match from_earlier_epoch {
            Some(cycle) if cycle < taken_over_from => cycle,
            _ => newest.first_cycle_ahead(milestone, now_ms),
        }
    }
}

impl Epoch {
    /// An epoch that knows of no visit before it.
    pub(crate) fn new(number: u32, plan: Plan, firsts: Vec<FirstDocking>) -> Self {
        Self {
            number,
            plan,
            firsts,
            past: Vec::new(),
            draw: PacedDraw::default(),
        }
    }

    fn span(&self, socket: u8) -> Option<Span<'_>> {
        let first = *self.firsts.get(usize::from(socket))?;
        Some(Span {
            epoch: self,
            socket,
            first,
        })
    }

    fn is_sound(&self, max_sockets: usize) -> bool {
        self.plan.timing.is_sound()
            && self.firsts.len() >= self.plan.sockets.len()
            && self.firsts.len() <= max_sockets
    }
}

/// The instant of a docking to compare with the time.
#[derive(Clone, Copy)]
enum Milestone {
    Dock,
    Evict,
}

impl Milestone {
    fn ms_after_dock(self, timing: Timing) -> u64 {
        match self {
            Self::Dock => 0,
            Self::Evict => timing.stay_ms(),
        }
    }
}

/// The dockings of one socket within one epoch.
struct Span<'a> {
    epoch: &'a Epoch,
    socket: u8,
    first: FirstDocking,
}

impl Span<'_> {
    /// The docking of `cycle`, which must not be before the first. It is `None` if the socket has
    /// no land to draw, or an instant would overflow.
    fn docking(&self, world_seed: u64, cycle: u64) -> Option<Docking> {
        let plan = &self.epoch.plan;
        let id = DockingId {
            socket: self.socket,
            cycle,
            epoch: self.epoch.number,
        };
        let pool = &plan.sockets.get(usize::from(self.socket))?.pool;

        let timing = plan.timing;
        let since_first_ms = (cycle - self.first.cycle).checked_mul(timing.period_ms)?;
        let dock_ms = self.first.dock_ms.checked_add(since_first_ms)?;
        let close_ms = dock_ms.checked_add(timing.window_ms)?;
        let evict_ms = close_ms.checked_add(timing.grace_ms)?;
        let template = if plan.pacing.is_empty() {
            id.draw(world_seed, pool)?.clone()
        } else {
            self.epoch.draw.land(world_seed, self.epoch, id)?
        };
        Some(Docking {
            id,
            template,
            preload_ms: dock_ms.saturating_sub(timing.lead_ms),
            dock_ms,
            close_ms,
            evict_ms,
        })
    }

    /// The first cycle whose `milestone` is later than `now_ms`, if this epoch lasted for ever.
    fn first_cycle_ahead(&self, milestone: Milestone, now_ms: u64) -> u64 {
        let passed = self.count_passed(milestone, now_ms);
        self.first.cycle.saturating_add(passed)
    }

    /// How many dockings have reached `milestone` by `now_ms`.
    fn count_passed(&self, milestone: Milestone, now_ms: u64) -> u64 {
        let plan = &self.epoch.plan;
        let socket_was_removed = usize::from(self.socket) >= plan.sockets.len();
        let after_dock_ms = milestone.ms_after_dock(plan.timing);
        let first_ms = self.first.dock_ms.saturating_add(after_dock_ms);
        if socket_was_removed || now_ms < first_ms || plan.timing.period_ms == 0 {
            return 0;
        }
        let whole_periods = (now_ms - first_ms) / plan.timing.period_ms;
        whole_periods.saturating_add(1)
    }
}
