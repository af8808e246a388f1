//! What a schedule is computed from: the timings, and the lands that each socket draws from.

use super::{Pacing, TemplateId};
use serde::{Deserialize, Serialize};

/// The timings, and the lands that may come to each socket. With a seed, it decides every docking.
///
/// [`Definitions::plan`](crate::Definitions::plan) makes one from a project's config.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The timings, which all sockets share.
    pub timing: Timing,
    /// One entry for each socket, by the socket's index.
    pub sockets: Vec<SocketPlan>,
    /// The rules that keep lands away, or apart.
    #[serde(default)]
    pub pacing: Pacing,
}

/// How often a land comes to each socket, and how long each part of its visit lasts, in world time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The time from one land's docking to the next one's, at the same socket.
    pub period_ms: u64,
    /// How long a docked land is open to players.
    pub window_ms: u64,
    /// How long a land stays after it closes, before it is removed.
    pub grace_ms: u64,
    /// How long before a land docks every machine starts to load it.
    pub lead_ms: u64,
}

impl Timing {
    /// The time from a land's docking to its eviction.
    pub(super) fn stay_ms(&self) -> u64 {
        self.window_ms.saturating_add(self.grace_ms)
    }

    /// Whether a socket is clear before its next dock, and never needs a third slot.
    pub(crate) fn is_sound(&self) -> bool {
        self.window_ms > 0
            && self.grace_ms > 0
            && self.stay_ms() < self.period_ms
            && (1..=self.period_ms).contains(&self.lead_ms)
    }
}

/// One socket's part of a [`Plan`]: when its first land comes, and which lands may.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SocketPlan {
    /// The time from when the plan takes effect until the socket's first land docks.
    pub offset_ms: u64,
    /// The lands that may dock here, in the order of the config's pool.
    pub pool: Vec<Weighted>,
}

/// One land that may dock at a socket, and how likely it is to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weighted {
    /// The land's id.
    pub template: TemplateId,
    /// The chance that this land is drawn, relative to the other weights in the socket's pool.
    pub weight: u32,
}
