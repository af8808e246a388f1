//! What an epoch knows of the visits before it, so that the pacing rules hold across its start.

use super::{Epoch, Milestone, Schedule};
use crate::tide::{Docking, Pace, TemplateId};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeSet};

/// No visit matters for longer than this.
const CYCLES_REMEMBERED: u64 = Pace::MAX_REST_CYCLES as u64 + 1;

/// A visit that docked before an epoch began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PastVisit {
    pub template: TemplateId,
    pub socket: u8,
    pub cycle: u64,
    pub dock_ms: u64,
    pub evict_ms: u64,
}

impl From<Docking> for PastVisit {
    fn from(docking: Docking) -> Self {
        Self {
            template: docking.template,
            socket: docking.id.socket,
            cycle: docking.id.cycle,
            dock_ms: docking.dock_ms,
            evict_ms: docking.evict_ms,
        }
    }
}

impl Schedule {
    /// The last visit at each socket and the last of each land that came lately, newest first.
    ///
    /// They are kept with or without rules, since the next epoch may bring some.
    pub(super) fn past_at(&self, now_ms: u64) -> Vec<PastVisit> {
        let mut visits = self.current.past.clone();
        let mut next_cycles = Vec::new();
        for socket in self.sockets() {
            next_cycles.push(self.first_cycle_ahead(socket, Milestone::Dock, now_ms));
        }
        // Tide by tide, so that each round is drawn once.
        for ago in 1..=CYCLES_REMEMBERED {
            for (socket, next) in self.sockets().zip(&next_cycles) {
                let cycle = next.checked_sub(ago);
                if let Some(docking) = cycle.and_then(|cycle| self.docking(socket, cycle)) {
                    visits.push(docking.into());
                }
            }
        }
        visits.sort_by_key(|visit| (Reverse(visit.dock_ms), visit.socket));

        let mut sockets = BTreeSet::new();
        let mut lands = BTreeSet::new();
        visits.retain(|visit| {
            let next = next_cycles.get(usize::from(visit.socket));
            let ago = next.map_or(u64::MAX, |next| next.saturating_sub(visit.cycle));
            let is_last_at_socket = sockets.insert(visit.socket);
            let is_last_of_land = lands.insert(visit.template.clone());
            is_last_at_socket || (is_last_of_land && ago <= CYCLES_REMEMBERED)
        });
        visits
    }
}

impl Epoch {
    /// Makes a socket skip whole periods if the visits before the epoch could rule out all of its
    /// lands. That takes a pool with no land to spare, and a change of its piers or of the period.
    pub(super) fn wait_for_lands(&mut self) {
        let period_ms = self.plan.timing.period_ms;
        let mut away = Vec::new();
        for visit in self.past.iter().filter(|visit| !self.could_bring(visit)) {
            let pace = self.plan.pacing.of(&visit.template);
            if pace.is_exclusive() {
                let rested_ms = visit.dock_ms.saturating_add(pace.spacing_ms(period_ms));
                let back_ms = rested_ms.max(visit.evict_ms.saturating_add(1));
                away.push((&visit.template, back_ms));
            }
        }
        away.sort_by_key(|&(_, back_ms)| back_ms);
        let lands = Vec::from_iter(away.iter().map(|&(template, _)| template));
        for socket in 0..self.plan.sockets.len() {
            let first = &mut self.firsts[socket];
            for (index, (_, back_ms)) in away.iter().enumerate() {
                if *back_ms > first.dock_ms && self.plan.could_run_dry(socket, &lands[index..]) {
                    let wait_ms = (back_ms - first.dock_ms).div_ceil(period_ms);
                    let wait_ms = wait_ms.saturating_mul(period_ms);
                    first.dock_ms = first.dock_ms.saturating_add(wait_ms);
                }
            }
        }
    }

    /// Whether `visit` is like one of this epoch's own, for which the pool has lands to spare.
    fn could_bring(&self, visit: &PastVisit) -> bool {
        let socket = usize::from(visit.socket);
        let Some(socket_plan) = self.plan.sockets.get(socket) else {
            return false;
        };
        let mut next_ms = self.firsts[socket].dock_ms;
        for other in &self.past {
            if other.socket == visit.socket && other.dock_ms > visit.dock_ms {
                next_ms = next_ms.min(other.dock_ms);
            }
        }
        let mut pool = socket_plan.pool.iter();
        next_ms.saturating_sub(visit.dock_ms) >= self.plan.timing.period_ms
            && pool.any(|entry| entry.template == visit.template)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tide::{Pacing, Plan, Repeats, SocketPlan, Timing, Weighted};
    use proptest::{prelude::*, test_runner::RngSeed};

    prop_compose! {
        /// Every land has a rule, and lands are added only until the plan passes, so none is spare.
        fn tight_plan()(
            period_ms in prop_oneof![Just(12_u64), 8..30_u64],
            window_ms in 1..7_u64,
            offsets in prop::collection::vec(prop_oneof![Just(3_u64), 0..30_u64], 1..4),
            lands in prop::collection::vec((0..3_u32, 1..8_u8, 1..50_u32), 80),
            repeats in prop::sample::select(vec![Repeats::Allow, Repeats::Avoid]),
        ) -> Plan {
            let socket = |offset_ms| SocketPlan { offset_ms, pool: Vec::new() };
            let mut plan = Plan {
                timing: Timing { period_ms, window_ms, grace_ms: 1, lead_ms: 2 },
                sockets: offsets.into_iter().map(socket).collect(),
                pacing: Pacing { repeats, ..Pacing::default() },
            };
            for (index, (rest_cycles, piers, weight)) in lands.into_iter().enumerate() {
                let template = TemplateId::from(index.to_string());
                let pace = Pace { from_cycle: 0, unique: true, rest_cycles };
                plan.pacing.lands.insert(template.clone(), pace);
                for socket in 0..plan.sockets.len() {
                    if piers >> socket & 1 == 1 && plan.could_run_dry(socket, &[]) {
                        let template = template.clone();
                        plan.sockets[socket].pool.push(Weighted { template, weight });
                    }
                }
            }
            plan
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Each docking keeps its own epoch's rules against all before it, whatever has changed.
        #[test]
        fn rules_hold_while_piers_pools_and_periods_change(
            first in tight_plan(),
            changes in prop::collection::btree_map(0..200_u64, tight_plan(), 0..5),
        ) {
            let mut schedule = Schedule::new(1, first);
            let mut seen: Vec<Docking> = Vec::new();
            for now_ms in 0..700 {
                let plan = schedule.plan();
                let docked = schedule.sockets().filter_map(|it| schedule.docked(it, now_ms));
                for new in docked.filter(|docking| docking.dock_ms == now_ms) {
                    let spacing_ms = plan.pacing.of(&new.template).spacing_ms(plan.timing.period_ms);
                    for old in seen.iter().filter(|old| old.template == new.template) {
                        prop_assert!(old.evict_ms < now_ms && old.dock_ms + spacing_ms <= now_ms);
                    }
                    seen.push(new);
                }
                if let Some(plan) = changes.get(&now_ms) {
                    schedule.begin_epoch(plan.clone(), now_ms);
                }
            }
            for socket in 0..schedule.plan().sockets.len() as u8 {
                prop_assert!(seen.iter().any(|it| it.id.socket == socket && it.dock_ms >= 670));
            }
        }
    }
}
