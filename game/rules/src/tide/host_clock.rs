//! The host's clock, which keeps world time and says when a land docks, closes and goes.

use super::{Docking, LiveTime, Schedule, Speed};

/// The instants of a docking that the host acts on. Preloads are read from the schedule instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// The land joins the pier, and opens to players.
    Dock,
    /// The land's gate shuts.
    Close,
    /// The land is due to be removed.
    Evict,
}

impl EdgeKind {
    /// The edge that follows this one in the same docking.
    fn next(self) -> Option<Self> {
        match self {
            Self::Dock => Some(Self::Close),
            Self::Close => Some(Self::Evict),
            Self::Evict => None,
        }
    }
}

/// A moment when a land docks, closes or is evicted. [`HostClock::poll_edge`] gives each one once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// What happens.
    pub kind: EdgeKind,
    /// The visit that it happens to.
    pub docking: Docking,
}

impl Edge {
    /// When the edge is scheduled, in world time. The clock may already be past it.
    pub fn at_ms(&self) -> u64 {
        match self.kind {
            EdgeKind::Dock => self.docking.dock_ms,
            EdgeKind::Close => self.docking.close_ms,
            EdgeKind::Evict => self.docking.evict_ms,
        }
    }

    fn socket(&self) -> u8 {
        self.docking.id.socket
    }
}

/// Keeps world time on the host, and says when each land docks, closes and is evicted.
///
/// Every tick, call [`advance`](Self::advance), then [`poll_edge`](Self::poll_edge) until it gives
/// `None`.
///
/// ```
/// use driftlands_rules::tide::{HostClock, Schedule};
///
/// fn drive(clock: &mut HostClock, schedule: &Schedule) {
///     while let Some(_edge) = clock.poll_edge(schedule) {}
/// }
/// ```
#[derive(Debug)]
pub struct HostClock {
    speed: Speed,
    start_ms: u64,
    now_ms: u64,
    live: LiveTime,
    /// The next edge of each land that is docked.
    pending: Vec<Edge>,
}

impl HostClock {
    /// A clock that stands at the world time `start_ms` until it is first advanced.
    pub fn new(start_ms: u64, speed: Speed) -> Self {
        Self {
            speed,
            start_ms,
            now_ms: start_ms,
            live: LiveTime::default(),
            pending: Vec::new(),
        }
    }

    /// World time at the last [`advance`](Self::advance).
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// How many times as fast as real time this clock runs.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Moves on to `real_ms`, a reading of any monotonic clock, and gives world time.
    ///
    /// A gap of over five seconds between readings counts as time offline, and adds nothing.
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        let live_ms = self.live.advance(real_ms);
        self.now_ms = self.start_ms.saturating_add(self.speed.world_ms(live_ms));
        self.now_ms
    }

    /// The earliest edge that has passed and has not been given yet.
    ///
    /// A land that would have both come and gone between two calls is skipped, and has no edges.
    pub fn poll_edge(&mut self, schedule: &Schedule) -> Option<Edge> {
        let edge = self.earliest_edge(schedule)?;
        if edge.at_ms() > self.now_ms {
            return None;
        }
        self.pending
            .retain(|pending| pending.docking.id != edge.docking.id);
        if let Some(kind) = edge.kind.next() {
            let docking = edge.docking.clone();
            self.pending.push(Edge { kind, docking });
        }
        Some(edge)
    }

    /// The next edge of any socket, whether or not it has passed. The lower socket wins a tie.
    fn earliest_edge(&self, schedule: &Schedule) -> Option<Edge> {
        let of_docked_lands = self.pending.iter().cloned();
        let arrivals = schedule
            .sockets()
            .filter_map(|socket| self.next_arrival(schedule, socket));
        of_docked_lands
            .chain(arrivals)
            .min_by_key(|edge| (edge.at_ms(), edge.socket()))
    }

    /// The dock edge of the next land at `socket`, or `None` while a land is docked there.
    fn next_arrival(&self, schedule: &Schedule, socket: u8) -> Option<Edge> {
        if self.pending.iter().any(|edge| edge.socket() == socket) {
            return None;
        }
        let docking = schedule.upcoming(socket, self.now_ms).next()?;
        Some(Edge {
            kind: EdgeKind::Dock,
            docking,
        })
    }
}
