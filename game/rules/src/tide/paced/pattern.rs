//! Searches for one endless order of lands in which none repeats and no rule is broken.

use super::setting::{Setting, Visit};
use std::collections::{BTreeMap, BTreeSet};

/// A search gives up after this many steps. The pool then counts as too small to avoid repeats.
const MAX_STEPS: usize = 20_000;

/// A land for every turn: an opening, and then a part that goes round for ever.
pub(super) struct Pattern {
    lands: Vec<usize>,
    loop_start: usize,
    /// It has lands that may not come before this cycle.
    from_cycle: u64,
}

impl Pattern {
    /// The pattern that holds from the earliest cycle, if repeats are to be avoided and can be.
    pub fn find(setting: &Setting) -> Option<Self> {
        if !setting.avoids_repeats {
            return None;
        }
        let first_cycle = setting.piers.iter().map(|pier| pier.first_cycle).min()?;
        let lands = setting.lands.iter();
        let stages = lands.map(|land| u64::from(land.pace.from_cycle).max(first_cycle));
        let stages = Vec::from_iter(BTreeSet::from_iter(stages));

        // More lands never hurt, so halve the range. The first stage is tried first, as it usually does.
        let mut found = None;
        let mut untried = 0..stages.len();
        let mut stage = 0;
        while !untried.is_empty() {
            match Self::find_from(setting, stages[stage]) {
                Some(pattern) => {
                    found = Some(pattern);
                    untried.end = stage;
                }
                None => untried.start = stage + 1,
            }
            stage = untried.start.midpoint(untried.end);
        }
        found
    }

    fn find_from(setting: &Setting, from_cycle: u64) -> Option<Self> {
        let search = |past| Search::new(setting, past, from_cycle).run();
        match search(&setting.past) {
            // What came before the epoch may force a repeat at its start, and none after that.
            None if !setting.past.is_empty() => search(&[]),
            found => found,
        }
    }

    pub fn land(&self, turn: i128, visit: &Visit) -> Option<usize> {
        if turn < 0 || visit.cycle < self.from_cycle.into() {
            return None;
        }
        let start = self.loop_start as i128;
        let mut index = turn;
        if turn > start {
            index = start + (turn - start) % (self.lands.len() as i128 - start);
        }
        Some(self.lands[index as usize])
    }
}

/// All that decides how an order can go on from the start of a tide.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// For how many more turns the visits from before the epoch matter.
    opening_left: usize,
    /// The lands that can still clash, each after how many turns ago it came.
    recent: Vec<(usize, usize)>,
}

/// A depth-first search, which ends when it is back in a state that it has come through.
struct Search<'a> {
    setting: &'a Setting,
    past: &'a [(Visit, usize)],
    from_cycle: u64,
    order: Vec<(Visit, usize)>,
    /// The turn at which `order` was in each state. It is `None` for one that led nowhere.
    seen: BTreeMap<State, Option<usize>>,
}

impl<'a> Search<'a> {
    fn new(setting: &'a Setting, past: &'a [(Visit, usize)], from_cycle: u64) -> Self {
        Self {
            setting,
            past,
            from_cycle,
            order: Vec::new(),
            seen: BTreeMap::new(),
        }
    }

    fn run(mut self) -> Option<Pattern> {
        // For each turn up to the next, the lands that are still to try there, last first.
        let mut untried = vec![self.free_lands()];
        for _ in 0..MAX_STEPS {
            let Some(land) = untried.last_mut()?.pop() else {
                if let Some(state) = self.state() {
                    self.seen.insert(state, None);
                }
                untried.pop();
                self.order.pop();
                continue;
            };
            let visit = self.setting.visit(self.order.len() as i128);
            self.order.push((visit, land));
            if let Some(state) = self.state() {
                match self.seen.get(&state) {
                    Some(&Some(loop_start)) => return Some(self.into_pattern(loop_start)),
                    Some(None) => {
                        self.order.pop();
                        continue;
                    }
                    None => self.seen.insert(state, Some(self.order.len())),
                };
            }
            untried.push(self.free_lands());
        }
        None
    }

    fn into_pattern(self, loop_start: usize) -> Pattern {
        Pattern {
            lands: self.order.iter().map(|&(_, land)| land).collect(),
            loop_start,
            from_cycle: self.from_cycle,
        }
    }

    /// The lands that can take the next turn, the best last.
    fn free_lands(&self) -> Vec<usize> {
        let setting = self.setting;
        let turn = self.order.len() as i128;
        let visit = setting.visit(turn);
        let mut is_taken = vec![false; setting.lands.len()];
        let mut others = Vec::from_iter(self.order.iter().rev().take(setting.reach));
        if self.opening_left() > 0 {
            others.extend(self.past);
        }
        for (other, land) in others {
            is_taken[*land] |= setting.clash(*land, &visit, other) > 0;
        }
        let mut free = Vec::new();
        for choice in setting.pier(turn).choices.iter().rev() {
            let from_cycle = u64::from(setting.lands[choice.land].pace.from_cycle);
            if !is_taken[choice.land] && from_cycle <= self.from_cycle {
                free.push(choice.land);
            }
        }
        free
    }

    fn opening_left(&self) -> usize {
        if self.past.is_empty() {
            return 0;
        }
        let opening = self.setting.reach + 2 * self.setting.piers.len();
        opening.saturating_sub(self.order.len())
    }

    /// It is `None` in the middle of a tide.
    fn state(&self) -> Option<State> {
        let piers = self.setting.piers.len();
        if !self.order.len().is_multiple_of(piers) {
            return None;
        }
        let mut recent = Vec::new();
        let latest = self.order.iter().rev().take(self.setting.reach);
        for (ago, &(_, land)) in latest.enumerate() {
            let rest = self.setting.lands[land].pace.rest_cycles as usize;
            if ago < (rest + 1) * piers {
                recent.push((ago, land));
            }
        }
        Some(State {
            opening_left: self.opening_left(),
            recent,
        })
    }
}
