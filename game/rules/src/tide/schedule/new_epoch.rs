//! Changes a schedule's pools and timings while the world runs, without disturbing a docked land.

use super::{Epoch, FirstDocking, Milestone, Schedule};
use crate::tide::{Docking, Pacing, Plan, Weighted};
use std::mem;

impl Schedule {
    /// Begins an epoch at `now_ms`. It applies to the dockings that have not docked by then.
    ///
    /// A socket whose period and offset are unchanged keeps its dock times. Any other starts at its
    /// offset from now. Either way it skips whole periods, if it must, to let its land leave.
    pub(crate) fn begin_epoch(&mut self, plan: Plan, now_ms: u64) {
        self.begin_epoch_without(plan, now_ms, &[]);
    }

    /// As [`begin_epoch`](Self::begin_epoch), but it also forgets the docked lands in `dropped`.
    pub(crate) fn begin_epoch_without(&mut self, plan: Plan, now_ms: u64, dropped: &[Docking]) {
        let socket_count = self.current.firsts.len().max(plan.sockets.len());
        let mut firsts = Vec::new();
        for socket in 0..socket_count as u8 {
            firsts.push(self.first_docking_under(&plan, socket, now_ms));
        }

        let mut staying = Vec::new();
        for socket in self.sockets() {
            if let Some(docking) = self.docked(socket, now_ms)
                && !dropped.contains(&docking)
            {
                staying.push(docking);
            }
        }

        let mut next = Epoch::new(self.current.number + 1, plan, firsts);
        next.past = self.past_at(now_ms);
        next.wait_for_lands();
        let previous = mem::replace(&mut self.current, next);
        self.earlier.push(previous);
        self.prune_earlier_epochs(&staying);
    }

    /// The cycle and the time at which `plan` takes `socket` over, if it begins at `now_ms`.
    fn first_docking_under(&self, plan: &Plan, socket: u8, now_ms: u64) -> FirstDocking {
        let cycle = self.first_cycle_ahead(socket, Milestone::Dock, now_ms);

        let new_cadence = Cadence::of(plan, socket);
        let is_unchanged = new_cadence == Cadence::of(self.plan(), socket);
        let wanted_ms = match self.docking(socket, cycle) {
            Some(next) if is_unchanged => next.dock_ms,
            _ => now_ms + new_cadence.map_or(0, |cadence| cadence.offset_ms),
        };

        let free_from_ms = match self.docked(socket, now_ms) {
            Some(docking) => docking.evict_ms + 1,
            None => now_ms + 1,
        };
        let too_early_by_ms = free_from_ms.saturating_sub(wanted_ms);
        let wait_ms = too_early_by_ms.next_multiple_of(plan.timing.period_ms);
        FirstDocking {
            cycle,
            dock_ms: wanted_ms + wait_ms,
        }
    }

    /// Keeps only the parts of the earlier epochs that the `staying` lands were scheduled by.
    fn prune_earlier_epochs(&mut self, staying: &[Docking]) {
        self.earlier
            .retain(|epoch| staying.iter().any(|it| it.id.epoch == epoch.number));
        for epoch in &mut self.earlier {
            for socket in 0..epoch.firsts.len() {
                let land = staying
                    .iter()
                    .find(|it| it.id.epoch == epoch.number && usize::from(it.id.socket) == socket);
                match land {
                    None => epoch.retire_socket(socket),
                    Some(docking) if !epoch.plan.pacing.is_empty() => epoch.pin(docking),
                    Some(_) => {}
                }
            }
            epoch.plan.pacing = Pacing::default();
            epoch.past.clear();
        }
    }
}

impl Epoch {
    /// Makes this epoch bring `docking` with no draw. A paced draw needs every socket's pool.
    fn pin(&mut self, docking: &Docking) {
        let socket = usize::from(docking.id.socket);
        self.firsts[socket] = FirstDocking {
            cycle: docking.id.cycle,
            dock_ms: docking.dock_ms,
        };
        self.plan.sockets[socket].pool = vec![Weighted {
            template: docking.template.clone(),
            weight: 1,
        }];
    }

    /// Makes this epoch schedule nothing at `socket`. An epoch that is kept for another socket's
    /// sake would otherwise show dockings that a later epoch, since pruned, had replaced.
    fn retire_socket(&mut self, socket: usize) {
        self.firsts[socket].cycle = u64::MAX;
        // Nothing draws from this pool any more, and every joiner would be sent it.
        if let Some(socket_plan) = self.plan.sockets.get_mut(socket) {
            socket_plan.pool.clear();
        }
    }
}

/// The parts of a plan that decide when lands dock at one socket.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cadence {
    period_ms: u64,
    offset_ms: u64,
}

impl Cadence {
    /// Gives `None` if `plan` has no such socket.
    fn of(plan: &Plan, socket: u8) -> Option<Self> {
        let socket_plan = plan.sockets.get(usize::from(socket))?;
        Some(Self {
            period_ms: plan.timing.period_ms,
            offset_ms: socket_plan.offset_ms,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tide::{SocketPlan, Timing, Weighted};
    use proptest::{prelude::*, test_runner::RngSeed};

    prop_compose! {
        /// One period and one offset are common, so that sockets often keep their dock times.
        fn any_plan()(
            period_ms in prop_oneof![Just(12_u64), 8..20_u64],
            window_ms in 1..5_u64,
            grace_ms in 1..4_u64,
            offsets in prop::collection::vec(prop_oneof![Just(3_u64), 0..30_u64], 1..4),
        ) -> Plan {
            let mut sockets = Vec::new();
            for offset_ms in offsets {
                let pool = vec![Weighted { template: "meadow".into(), weight: 1 }];
                sockets.push(SocketPlan { offset_ms, pool });
            }
            let timing = Timing { period_ms, window_ms, grace_ms, lead_ms: 2 };
            Plan { timing, sockets, pacing: Pacing::default() }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Watches each socket at every millisecond, while timings change and sockets come and go.
        #[test]
        fn cycles_never_repeat_and_a_docked_land_stays(
            first in any_plan(),
            changes in prop::collection::btree_map(0..120_u64, any_plan(), 0..12),
        ) {
            let mut schedule = Schedule::new(1, first);
            let mut seen: [Vec<Docking>; 3] = Default::default();
            for now_ms in 0..200 {
                for (socket, seen) in (0..).zip(&mut seen) {
                    let docked = schedule.docked(socket, now_ms);
                    if let Some(staying) = seen.last().filter(|last| now_ms < last.evict_ms) {
                        prop_assert_eq!(docked.as_ref(), Some(staying));
                    } else if let Some(new) = docked {
                        let expected = (seen.len() as u64, schedule.epoch(), now_ms);
                        prop_assert_eq!((new.id.cycle, new.id.epoch, new.dock_ms), expected);
                        seen.push(new);
                    }
                }
                if let Some(plan) = changes.get(&now_ms) {
                    schedule.begin_epoch(plan.clone(), now_ms);
                    prop_assert!(schedule.is_sound(3));
                }
            }
            for seen in &seen[..schedule.plan().sockets.len()] {
                prop_assert!(seen.last().is_some_and(|last| last.dock_ms >= 180), "a socket fell silent");
            }
        }
    }
}
