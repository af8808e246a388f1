//! World time: the host's clock, which yields edges, and the client's, which only follows.

use super::{Docking, Schedule};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// A real gap longer than this is offline time, such as a closed laptop, and adds nothing.
const OFFLINE_GAP_MS: u64 = 5_000;
/// How far, in real time, a client's clock runs on with no word from its host.
const EXTRAPOLATION_MS: u64 = 1_000;

/// How many times as fast as real time the tide runs, to a thousandth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speed {
    permille: u32,
}

impl Speed {
    /// `factor` times real time, if that is from 0.001 to 100,000.
    pub fn new(factor: f64) -> Option<Self> {
        (0.001..=100_000.0).contains(&factor).then(|| Self {
            permille: (factor * 1000.0).round() as u32,
        })
    }

    fn scale(self, real_ms: u64) -> u64 {
        u64::try_from(u128::from(real_ms) * u128::from(self.permille) / 1000).unwrap_or(u64::MAX)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self { permille: 1000 }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .ok()
            .and_then(Self::new)
            .ok_or("a speed is a number from 0.001 to 100000")
    }
}

/// Real time with the offline gaps left out, counted from the first reading.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LiveTime {
    last_real_ms: Option<u64>,
    live_ms: u64,
}

impl LiveTime {
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        let last_ms = self.last_real_ms.unwrap_or(real_ms);
        let gap_ms = real_ms.saturating_sub(last_ms);
        self.last_real_ms = Some(real_ms.max(last_ms));
        if gap_ms <= OFFLINE_GAP_MS {
            self.live_ms += gap_ms;
        }
        self.live_ms
    }
}

/// The instants of a docking that the host acts on. Preloads are read from the schedule instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// The land becomes real.
    Dock,
    /// Its gate shuts.
    Close,
    /// It goes, once drained.
    Evict,
}

/// An instant of a docking that has just passed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Which instant.
    pub kind: EdgeKind,
    /// Of which docking.
    pub docking: Docking,
}

impl Edge {
    /// The instant, in world time.
    pub fn at_ms(&self) -> u64 {
        match self.kind {
            EdgeKind::Dock => self.docking.dock_ms,
            EdgeKind::Close => self.docking.close_ms,
            EdgeKind::Evict => self.docking.evict_ms,
        }
    }
}

/// The only clock that yields edges.
///
/// Call [`advance`](Self::advance), then [`poll_edge`](Self::poll_edge) until it gives `None`.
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
    /// The next edge of each socket that has a land.
    docked: Vec<Edge>,
}

impl HostClock {
    /// A clock that stands at `start_ms` until it is first advanced.
    pub fn new(start_ms: u64, speed: Speed) -> Self {
        Self {
            speed,
            start_ms,
            now_ms: start_ms,
            live: LiveTime::default(),
            docked: Vec::new(),
        }
    }

    /// World time at the last [`advance`](Self::advance).
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// How fast the tide runs.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Moves on to `real_ms`, a reading of any monotonic clock, and gives world time.
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        self.now_ms = self
            .start_ms
            .saturating_add(self.speed.scale(self.live.advance(real_ms)));
        self.now_ms
    }

    /// The earliest edge that has passed and has not been given yet. A docking that passed whole
    /// between two calls has none.
    pub fn poll_edge(&mut self, schedule: &Schedule) -> Option<Edge> {
        let free = schedule.sockets().filter(|&socket| {
            self.docked
                .iter()
                .all(|edge| edge.docking.id.socket != socket)
        });
        let arrivals = free.filter_map(|socket| schedule.upcoming(socket, self.now_ms).next());
        let edge = (self.docked.iter().cloned())
            .chain(arrivals.map(|docking| Edge {
                kind: EdgeKind::Dock,
                docking,
            }))
            .filter(|edge| edge.at_ms() <= self.now_ms)
            .min_by_key(|edge| (edge.at_ms(), edge.docking.id.socket))?;

        self.docked
            .retain(|next| next.docking.id != edge.docking.id);
        let next = match edge.kind {
            EdgeKind::Dock => Some(EdgeKind::Close),
            EdgeKind::Close => Some(EdgeKind::Evict),
            EdgeKind::Evict => None,
        };
        self.docked.extend(next.map(|kind| Edge {
            kind,
            docking: edge.docking.clone(),
        }));
        Some(edge)
    }
}

/// A client's estimate of world time, for reading the [`Schedule`]. It never runs backwards, and
/// waits for a host that has stalled.
///
/// It has no edges, so gameplay cannot be driven from it:
///
/// ```compile_fail,E0599
/// use driftlands_rules::tide::{ClientClock, Schedule};
///
/// fn drive(clock: &mut ClientClock, schedule: &Schedule) {
///     while let Some(_edge) = clock.poll_edge(schedule) {}
/// }
/// ```
#[derive(Debug, Default)]
pub struct ClientClock {
    speed: Speed,
    host_ms: u64,
    heard_real_ms: u64,
    now_ms: u64,
}

impl ClientClock {
    /// A clock that has heard `host_ms` at `real_ms`.
    pub fn new(host_ms: u64, speed: Speed, real_ms: u64) -> Self {
        Self {
            speed,
            host_ms,
            heard_real_ms: real_ms,
            now_ms: host_ms,
        }
    }

    /// Takes a reading of the host's clock. One that a later reading overtook is ignored.
    pub fn hear(&mut self, host_ms: u64, real_ms: u64) {
        if host_ms >= self.host_ms {
            (self.host_ms, self.heard_real_ms) = (host_ms, real_ms);
        }
    }

    /// Moves on to `real_ms`, and gives the estimate.
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        let silence_ms = real_ms
            .saturating_sub(self.heard_real_ms)
            .min(EXTRAPOLATION_MS);
        self.now_ms = self
            .now_ms
            .max(self.host_ms.saturating_add(self.speed.scale(silence_ms)));
        self.now_ms
    }
}
