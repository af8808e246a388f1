//! Dockings over time, across epochs.

use super::{Docking, DockingId, Plan, Weighted};
use serde::{Deserialize, Serialize};

/// Where a socket's dockings begin within an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct First {
    cycle: u64,
    dock_ms: u64,
}

/// A revision of the pools and timings. It lasts, for each socket, until the next one's first cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Epoch {
    number: u32,
    plan: Plan,
    /// Also covers sockets that an earlier plan had, so that their cycles never repeat.
    firsts: Vec<First>,
}

/// Every present and future docking of one world. It can be read, but yields no edges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    seed: u64,
    /// Earlier epochs that still have a land docked, oldest first.
    earlier: Vec<Epoch>,
    current: Epoch,
}

impl Schedule {
    /// The schedule of a new world: epoch 0, starting at time 0.
    pub fn new(seed: u64, plan: Plan) -> Self {
        let firsts = plan.sockets.iter().map(|socket| First {
            cycle: 0,
            dock_ms: socket.offset_ms,
        });
        let current = Epoch {
            number: 0,
            firsts: firsts.collect(),
            plan,
        };
        Self {
            seed,
            earlier: Vec::new(),
            current,
        }
    }

    /// The world seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of the newest epoch.
    pub fn epoch(&self) -> u32 {
        self.current.number
    }

    /// The pools and timings of the newest epoch.
    pub fn plan(&self) -> &Plan {
        &self.current.plan
    }

    /// The sockets' indices.
    pub fn sockets(&self) -> std::ops::Range<u8> {
        0..u8::try_from(self.current.firsts.len()).unwrap_or(u8::MAX)
    }

    /// The docking of `cycle` at `socket`, unless it belongs to an epoch that is over.
    pub fn docking(&self, socket: u8, cycle: u64) -> Option<Docking> {
        let (epoch, first) = self
            .spans(socket)
            .rev()
            .find(|(_, first)| first.cycle <= cycle)?;
        let id = DockingId {
            socket,
            cycle,
            epoch: epoch.number,
        };
        let timing = epoch.plan.timing;
        let dock_ms = first
            .dock_ms
            .checked_add((cycle - first.cycle).checked_mul(timing.period_ms)?)?;
        let close_ms = dock_ms.checked_add(timing.window_ms)?;
        Some(Docking {
            id,
            template: id
                .draw(
                    self.seed,
                    &epoch.plan.sockets.get(usize::from(socket))?.pool,
                )?
                .clone(),
            preload_ms: dock_ms.saturating_sub(timing.lead_ms),
            dock_ms,
            close_ms,
            evict_ms: close_ms.checked_add(timing.grace_ms)?,
        })
    }

    /// The dockings of `socket` that are not yet evicted at `now_ms`, in order.
    pub fn upcoming(&self, socket: u8, now_ms: u64) -> impl Iterator<Item = Docking> + '_ {
        let first = self.first_cycle_after(socket, now_ms, |plan| {
            plan.timing.window_ms.saturating_add(plan.timing.grace_ms)
        });
        (first..u64::MAX).map_while(move |cycle| self.docking(socket, cycle))
    }

    /// Begins an epoch at `now_ms`. It applies to the dockings that have not docked by then.
    ///
    /// A socket whose period and offset are unchanged keeps its rhythm. Any other starts at its
    /// offset from now. Either way it skips whole periods, if it must, to let its land leave.
    pub(crate) fn begin_epoch(&mut self, plan: Plan, now_ms: u64) {
        self.begin_epoch_without(plan, now_ms, &[]);
    }

    /// The same, but the docked lands `dropped` are no more.
    pub(crate) fn begin_epoch_without(&mut self, plan: Plan, now_ms: u64, dropped: &[Docking]) {
        let sockets = self.current.firsts.len().max(plan.sockets.len());
        let firsts = (0..sockets as u8)
            .map(|socket| self.first_under(&plan, socket, now_ms))
            .collect();
        let docked: Vec<_> = self
            .sockets()
            .filter_map(|socket| self.docked(socket, now_ms))
            .filter(|docking| !dropped.contains(docking))
            .collect();
        let next = Epoch {
            number: self.current.number + 1,
            plan,
            firsts,
        };
        self.earlier
            .push(std::mem::replace(&mut self.current, next));
        self.earlier.retain(|epoch| {
            docked
                .iter()
                .any(|docking| docking.id.epoch == epoch.number)
        });
        // An epoch that is kept for one socket's sake must not show dockings that a dropped one replaced.
        for epoch in &mut self.earlier {
            for (socket, first) in (0..).zip(&mut epoch.firsts) {
                if !docked
                    .iter()
                    .any(|docking| (docking.id.socket, docking.id.epoch) == (socket, epoch.number))
                {
                    first.cycle = u64::MAX;
                    // Nothing draws from this pool any more, and every joiner would be sent it.
                    epoch
                        .plan
                        .sockets
                        .get_mut(usize::from(socket))
                        .into_iter()
                        .for_each(|plan| plan.pool.clear());
                }
            }
        }
    }

    /// Whether a schedule that was read from elsewhere is safe to compute with.
    pub(crate) fn is_sound(&self, max_sockets: usize) -> bool {
        let mut epochs = self.earlier.iter().chain([&self.current]);
        self.earlier.len() <= max_sockets
            && epochs.all(|epoch| {
                epoch.plan.timing.is_sound()
                    && (epoch.plan.sockets.len()..=max_sockets).contains(&epoch.firsts.len())
            })
    }

    /// The pool of each socket of each epoch.
    pub(super) fn pools_mut(&mut self) -> impl Iterator<Item = &mut Vec<Weighted>> {
        let epochs = self.earlier.iter_mut().chain([&mut self.current]);
        epochs
            .flat_map(|epoch| &mut epoch.plan.sockets)
            .map(|socket| &mut socket.pool)
    }

    fn first_under(&self, plan: &Plan, socket: u8, now_ms: u64) -> First {
        let cycle = self.first_cycle_after(socket, now_ms, |_| 0);
        let rhythm = |plan: &Plan| {
            Some((
                plan.timing.period_ms,
                plan.sockets.get(usize::from(socket))?.offset_ms,
            ))
        };
        let wanted_ms = match self.docking(socket, cycle) {
            Some(next) if rhythm(plan) == rhythm(self.plan()) => next.dock_ms,
            _ => now_ms + rhythm(plan).map_or(0, |(_, offset_ms)| offset_ms),
        };
        let free_ms = self
            .docked(socket, now_ms)
            .map_or(now_ms, |docking| docking.evict_ms)
            + 1;
        let wait_ms = free_ms
            .saturating_sub(wanted_ms)
            .next_multiple_of(plan.timing.period_ms);
        First {
            cycle,
            dock_ms: wanted_ms + wait_ms,
        }
    }

    pub(crate) fn docked(&self, socket: u8, now_ms: u64) -> Option<Docking> {
        self.upcoming(socket, now_ms)
            .next()
            .filter(|docking| docking.dock_ms <= now_ms)
    }

    fn spans(&self, socket: u8) -> impl DoubleEndedIterator<Item = (&Epoch, First)> {
        let epochs = self.earlier.iter().chain([&self.current]);
        epochs.filter_map(move |epoch| Some((epoch, *epoch.firsts.get(usize::from(socket))?)))
    }

    /// The first cycle whose dock instant, plus `length`, is later than `now_ms`.
    fn first_cycle_after(&self, socket: u8, now_ms: u64, length: impl Fn(&Plan) -> u64) -> u64 {
        let cycles = self.spans(socket).map(|(epoch, first)| {
            let passed = now_ms
                .checked_sub(first.dock_ms.saturating_add(length(&epoch.plan)))
                .filter(|_| usize::from(socket) < epoch.plan.sockets.len())
                .and_then(|since_ms| since_ms.checked_div(epoch.plan.timing.period_ms));
            first
                .cycle
                .saturating_add(passed.map_or(0, |periods| periods.saturating_add(1)))
        });
        // An earlier epoch's rhythm runs on past its last cycle, so its answer counts only below the current one's first.
        let current_first = self
            .current
            .firsts
            .get(usize::from(socket))
            .map_or(0, |first| first.cycle);
        let mut cycles = cycles.rev();
        let current = cycles.next().unwrap_or(0);
        cycles
            .filter(|&cycle| cycle < current_first)
            .min()
            .unwrap_or(current)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tide::{SocketPlan, Timing, Weighted};
    use proptest::{prelude::*, test_runner::RngSeed};

    fn any_plan() -> impl Strategy<Value = Plan> {
        let offsets = prop::collection::vec(prop_oneof![Just(3_u64), 0..30_u64], 1..4);
        (
            prop_oneof![Just(12_u64), 8..20_u64],
            1..5_u64,
            1..4_u64,
            offsets,
        )
            .prop_map(|(period_ms, window_ms, grace_ms, offsets)| {
                let pool = vec![Weighted {
                    template: "meadow".into(),
                    weight: 1,
                }];
                let sockets = offsets.into_iter().map(|offset_ms| SocketPlan {
                    offset_ms,
                    pool: pool.clone(),
                });
                Plan {
                    timing: Timing {
                        period_ms,
                        window_ms,
                        grace_ms,
                        lead_ms: 2,
                    },
                    sockets: sockets.collect(),
                }
            })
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
