//! The rules by which a designer paces the tide, and whether a pool has lands enough to keep them.

use super::{Plan, TemplateId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The rules that a [`Plan`]'s draw keeps. With none, each docking is drawn by weight alone.
///
/// Rules that could leave a pier with no land, at any offsets, are refused. One land with no rule of
/// its own makes a pier safe. Without one, the piers need this many lands from cycle 0:
///
/// | Piers that share the lands | If all are unique | If all rest 1 cycle | If all rest 2 |
/// |---|---|---|---|
/// | 1 | 1 | 3 | 5 |
/// | 2 | 3 | 7 | 11 |
/// | 4 | 7 | 15 | 23 |
///
/// If a running world changes such a pool's piers or its period, a pier may skip whole periods once,
/// until its lands are free.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pacing {
    /// Whether any land may come twice running, or to two piers at once.
    pub repeats: Repeats,
    /// The lands that have a rule of their own.
    pub lands: BTreeMap<TemplateId, Pace>,
}

/// Whether a land may come twice running at a pier, or to two piers at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Repeats {
    /// It may.
    #[default]
    Allow,
    /// It does so only if the pool has too few lands for anything else.
    Avoid,
}

/// One land's rules, as its [`PoolEntry`](crate::defs::PoolEntry) states them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pace {
    /// The first cycle of a socket in which it may come.
    pub from_cycle: u32,
    /// Whether it is never at two piers at once.
    pub unique: bool,
    /// How many cycles it stays away from every pier after the one in which it came.
    pub rest_cycles: u32,
}

impl Pacing {
    /// Whether there is no rule at all.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The rules of the land `template`.
    pub fn of(&self, template: &str) -> Pace {
        self.lands.get(template).copied().unwrap_or_default()
    }
}

impl Pace {
    /// The most cycles that a land may rest. A round of the draw must be longer than any rest.
    pub(crate) const MAX_REST_CYCLES: u32 = 100;

    /// Whether one visit of the land can rule another out.
    pub(crate) fn is_exclusive(self) -> bool {
        self.unique || self.rest_cycles > 0
    }

    /// The least time from one of the land's dockings to its next, at any pier.
    pub(super) fn spacing_ms(self, period_ms: u64) -> u64 {
        match self.rest_cycles {
            0 => 0,
            cycles => period_ms.saturating_mul(u64::from(cycles) + 1),
        }
    }
}

impl Plan {
    /// Whether other dockings could rule out every land of `socket`, whatever the seed and the
    /// offsets. The lands that are `away` do not count, nor do those that come in a later cycle.
    ///
    /// A round is drawn between two others, so dockings both before and after one can be in its way.
    pub(crate) fn could_run_dry(&self, socket: usize, away: &[&TemplateId]) -> bool {
        let mut rests = BTreeMap::new();
        for entry in &self.sockets[socket].pool {
            let pace = self.pacing.of(&entry.template);
            if pace.from_cycle > 0 || away.contains(&&entry.template) {
                continue;
            }
            if !pace.is_exclusive() {
                return false;
            }
            rests.insert(&entry.template, u64::from(pace.rest_cycles));
        }
        let mut rivals = 0;
        for (index, other) in self.sockets.iter().enumerate() {
            let mut pool = other.pool.iter();
            if index != socket && pool.any(|entry| rests.contains_key(&entry.template)) {
                rivals += 1;
            }
        }
        // Each docking rules out one land, and the nearest are needed for those that rest least.
        let mut rests = Vec::from_iter(rests.into_values());
        rests.sort_unstable();
        (0..).zip(rests).all(|(ruled_out, rest)| {
            let dockings_in_reach = 2 * (rest + rivals * (rest + 1));
            ruled_out < dockings_in_reach
        })
    }
}
