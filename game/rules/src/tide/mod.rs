//! The tide: which land docks at which socket, and when, as a pure function of the world seed.
//!
//! This module knows no other: sockets are plain integers here.

mod clock;
mod mix;
pub(crate) mod packed;
mod schedule;

pub(crate) use clock::LiveTime;
pub use clock::Speed;
#[doc(hidden)]
pub use clock::{ClientClock, Edge, EdgeKind, HostClock};
pub use mix::{SplitMix64, mix, scale};
pub use schedule::Schedule;

use serde::{Deserialize, Serialize};
use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

/// A template's id, such as `meadow`. Cloning it does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct TemplateId(Arc<str>);

impl From<&str> for TemplateId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for TemplateId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl From<TemplateId> for String {
    fn from(id: TemplateId) -> Self {
        id.to_string()
    }
}

impl Deref for TemplateId {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for TemplateId {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for TemplateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// The lengths of a tide's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// From one dock to the next.
    pub period_ms: u64,
    /// From dock to close.
    pub window_ms: u64,
    /// From close to evict.
    pub grace_ms: u64,
    /// From preload to dock.
    pub lead_ms: u64,
}

impl Timing {
    /// Whether a socket is clear before its next dock, and never needs a third slot.
    pub(crate) fn is_sound(&self) -> bool {
        self.window_ms > 0
            && self.grace_ms > 0
            && self.window_ms.saturating_add(self.grace_ms) < self.period_ms
            && (1..=self.period_ms).contains(&self.lead_ms)
    }
}

/// A template's share of a socket's dockings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weighted {
    /// The template.
    pub template: TemplateId,
    /// Its share.
    pub weight: u32,
}

/// What one socket draws from, and when it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SocketPlan {
    /// From an epoch's start to the socket's first dock.
    pub offset_ms: u64,
    /// The templates that fit, in pool order.
    pub pool: Vec<Weighted>,
}

/// The pools and timings that one epoch runs on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The timings, which all sockets share.
    pub timing: Timing,
    /// One entry a socket.
    pub sockets: Vec<SocketPlan>,
}

/// Names one docking. No two dockings of a world share one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct DockingId {
    /// The socket's index.
    pub socket: u8,
    /// The socket's count of dockings before this one.
    pub cycle: u64,
    /// The revision of the pools and timings that scheduled it.
    pub epoch: u32,
}

impl DockingId {
    /// The seed of this docking's layout and enemies.
    pub fn variation_seed(self, world_seed: u64) -> u64 {
        mix(&[
            2,
            world_seed,
            self.socket.into(),
            self.cycle,
            self.epoch.into(),
        ])
    }

    /// The template that this docking draws from `pool`, unless the pool has no weight.
    pub fn draw(self, world_seed: u64, pool: &[Weighted]) -> Option<&TemplateId> {
        let roll = mix(&[
            1,
            world_seed,
            self.socket.into(),
            self.cycle,
            self.epoch.into(),
        ]);
        mix::weighted(roll, pool, |entry| entry.weight).map(|entry| &entry.template)
    }
}

pub(crate) use mix::weighted;

/// One visit of a land to a socket, with its four instants in world time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Docking {
    /// Socket, cycle and epoch.
    pub id: DockingId,
    /// The template that comes.
    pub template: TemplateId,
    /// When every machine starts to load it.
    pub preload_ms: u64,
    /// When it becomes real.
    pub dock_ms: u64,
    /// When its gate shuts and everyone on it is set down at home.
    pub close_ms: u64,
    /// When it goes.
    pub evict_ms: u64,
}
