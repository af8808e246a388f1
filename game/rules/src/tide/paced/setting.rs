//! An epoch as the paced draw sees it: its dockings in order of time, and which of them clash.

use crate::tide::{DockingId, Epoch, Pace, Repeats, TemplateId, Timing, mix};
use std::collections::BTreeMap;

/// What breaking a land's own rule costs. A repeat costs 1, so any number of those is better.
pub(super) const BROKEN_RULE: u64 = 1 << 32;

/// A docking's *turn* is its place in the epoch's order of time. Every pier has one in each tide,
/// even before its first land.
pub(super) struct Setting {
    pub seed: u64,
    pub avoids_repeats: bool,
    pub lands: Vec<Land>,
    /// In the order in which they dock within a tide.
    pub piers: Vec<Pier>,
    /// The visits from before the epoch, each with its land.
    pub past: Vec<(Visit, usize)>,
    /// How many turns apart two dockings can be and still clash.
    pub reach: usize,
    epoch: u32,
    timing: Timing,
}

pub(super) struct Land {
    pub template: TemplateId,
    pub pace: Pace,
}

pub(super) struct Pier {
    socket: u8,
    pub first_cycle: u64,
    first_tide: i128,
    /// When it docks in tide 0.
    dock_ms: i128,
    /// In the order in which a pattern tries them.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub land: usize,
    pub weight: u32,
}

/// Where and when a land docks. The numbers are wide, so that no input can overflow them.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    socket: u8,
    pub cycle: i128,
    dock_ms: i128,
    evict_ms: i128,
}

impl Setting {
    pub fn new(seed: u64, epoch: &Epoch) -> Self {
        let plan = &epoch.plan;
        let period_ms = plan.timing.period_ms.max(1);
        let firsts = epoch.firsts.iter().take(plan.sockets.len());
        let start_ms = firsts.map(|first| first.dock_ms).min().unwrap_or(0);

        let mut lands = Vec::new();
        let mut indices = BTreeMap::new();
        let mut piers = Vec::new();
        for ((socket, socket_plan), first) in (0..=u8::MAX).zip(&plan.sockets).zip(&epoch.firsts) {
            let mut choices = Vec::new();
            for entry in socket_plan.pool.iter().filter(|entry| entry.weight > 0) {
                let land = *indices.entry(&entry.template).or_insert(lands.len());
                if land == lands.len() {
                    let mut pace = plan.pacing.of(&entry.template);
                    pace.rest_cycles = pace.rest_cycles.min(Pace::MAX_REST_CYCLES);
                    let template = entry.template.clone();
                    lands.push(Land { template, pace });
                }
                let weight = entry.weight;
                choices.push(Choice { land, weight });
            }
            choices.sort_by_key(|choice| {
                let luck = mix(&[seed, choice.land as u64]) / u64::from(choice.weight);
                (lands[choice.land].pace.rest_cycles, luck)
            });
            let wait_ms = first.dock_ms - start_ms;
            piers.push(Pier {
                socket,
                first_cycle: first.cycle,
                first_tide: (wait_ms / period_ms).into(),
                dock_ms: (start_ms + wait_ms % period_ms).into(),
                choices,
            });
        }
        piers.sort_by_key(|pier| pier.dock_ms);

        let mut past = Vec::new();
        for earlier in &epoch.past {
            if let Some(&land) = indices.get(&earlier.template) {
                let visit = Visit {
                    socket: earlier.socket,
                    cycle: earlier.cycle.into(),
                    dock_ms: earlier.dock_ms.into(),
                    evict_ms: earlier.evict_ms.into(),
                };
                past.push((visit, land));
            }
        }
        let longest_rest = lands.iter().map(|land| land.pace.rest_cycles).max();
        Self {
            seed,
            avoids_repeats: plan.pacing.repeats == Repeats::Avoid,
            reach: (longest_rest.unwrap_or(0) as usize + 1) * piers.len(),
            lands,
            piers,
            past,
            epoch: epoch.number,
            timing: plan.timing,
        }
    }

    /// It is well over [`reach`](Self::reach), so a round clashes only with the two next to it.
    pub fn turns_in_a_round(&self) -> usize {
        (16 * self.piers.len()).max(4 * self.reach)
    }

    pub fn turn_of(&self, id: DockingId) -> Option<i128> {
        let rank = self.piers.iter().position(|it| it.socket == id.socket)?;
        let pier = &self.piers[rank];
        let tide = pier.first_tide + i128::from(id.cycle.checked_sub(pier.first_cycle)?);
        Some(tide * self.piers.len() as i128 + rank as i128)
    }

    pub fn pier(&self, turn: i128) -> &Pier {
        &self.piers[turn.rem_euclid(self.piers.len() as i128) as usize]
    }

    pub fn visit(&self, turn: i128) -> Visit {
        let pier = self.pier(turn);
        let tide = turn.div_euclid(self.piers.len() as i128);
        let dock_ms = pier.dock_ms + tide * i128::from(self.timing.period_ms);
        Visit {
            socket: pier.socket,
            cycle: i128::from(pier.first_cycle) + tide - pier.first_tide,
            dock_ms,
            evict_ms: dock_ms + i128::from(self.timing.stay_ms()),
        }
    }

    pub fn id_of(&self, visit: &Visit) -> DockingId {
        DockingId {
            socket: visit.socket,
            cycle: visit.cycle as u64,
            epoch: self.epoch,
        }
    }

    /// What it costs for `land` to make both visits. It is 0 if they do not clash.
    pub fn clash(&self, land: usize, one: &Visit, other: &Visit) -> u64 {
        let pace = self.lands[land].pace;
        // The last instant counts, since a host may dock one land before it evicts the other.
        let at_once = one.dock_ms <= other.evict_ms && other.dock_ms <= one.evict_ms;
        let spacing_ms = i128::from(pace.spacing_ms(self.timing.period_ms));
        if (at_once && pace.is_exclusive()) || (one.dock_ms - other.dock_ms).abs() < spacing_ms {
            return BROKEN_RULE;
        }
        let is_running = one.socket == other.socket && (one.cycle - other.cycle).abs() == 1;
        u64::from(self.avoids_repeats && (at_once || (is_running && self.has_a_choice(one))))
    }

    /// A pier with one land must repeat it, and that is no reason to give up on the others.
    fn has_a_choice(&self, visit: &Visit) -> bool {
        let mut piers = self.piers.iter();
        piers.any(|pier| pier.socket == visit.socket && pier.choices.len() > 1)
    }
}
