//! Draws the lands of an epoch that has pacing rules.
//!
//! Each docking depends on its neighbours, and yet none may need the whole history. So an epoch is
//! cut into *tides*, of one period and one docking at each pier, and those into *rounds*. An even
//! round is drawn from the seed alone, and an odd one is fitted between its two neighbours.
//!
//! A gap can always be filled within the lands' own rules, since `Plan::could_run_dry` is checked.
//! Filling it with no repeat can be impossible: think of two lands that take turns at one pier. So
//! one endless [`Pattern`] with no repeat is found first. An even round keeps clear of the pattern
//! on both sides, which leaves the odd round at least that way through.
//!
//! Saves and the protocol depend on every choice that is made here.

mod pattern;
mod round;
mod setting;

use super::{DockingId, Epoch, TemplateId};
use pattern::Pattern;
use round::Round;
use setting::Setting;
use std::{
    collections::VecDeque,
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

/// Each of 16 piers may start in a round of its own, which needs both of its neighbours.
const ROUNDS_KEPT: usize = 64;

/// Remembers the rounds that one epoch has drawn, which changes no answer. Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct PacedDraw(Arc<Mutex<Option<Rounds>>>);

impl PacedDraw {
    /// The land of the docking `id`, which `epoch` schedules.
    pub(super) fn land(&self, seed: u64, epoch: &Epoch, id: DockingId) -> Option<TemplateId> {
        let mut rounds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let rounds = rounds.get_or_insert_with(|| Rounds::new(seed, epoch));
        rounds.land(id)
    }
}

impl PartialEq for PacedDraw {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for PacedDraw {}

impl fmt::Debug for PacedDraw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// For each docking of a round in order of time, an index into [`Setting::lands`].
type Drawn = Arc<[Option<usize>]>;

struct Rounds {
    setting: Setting,
    pattern: Option<Pattern>,
    /// Each with its number, oldest first.
    kept: VecDeque<(i128, Drawn)>,
}

impl Rounds {
    fn new(seed: u64, epoch: &Epoch) -> Self {
        let setting = Setting::new(seed, epoch);
        Self {
            pattern: Pattern::find(&setting),
            setting,
            kept: VecDeque::new(),
        }
    }

    fn land(&mut self, id: DockingId) -> Option<TemplateId> {
        let turn = self.setting.turn_of(id)?;
        let length = self.setting.turns_in_a_round() as i128;
        let land = self.round(turn / length)[(turn % length) as usize]?;
        Some(self.setting.lands[land].template.clone())
    }

    fn round(&mut self, number: i128) -> Drawn {
        if let Some((_, drawn)) = self.kept.iter().rfind(|(kept, _)| *kept == number) {
            return drawn.clone();
        }
        let mut neighbours = None;
        if number % 2 == 1 {
            neighbours = Some([self.round(number - 1), self.round(number + 1)]);
        }
        let mut round = Round::new(&self.setting, self.pattern.as_ref(), number);
        if let Some([before, after]) = &neighbours {
            round.put_between(before, after);
        }
        let drawn = round.draw();
        if self.kept.len() == ROUNDS_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back((number, drawn.clone()));
        drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        harness::sample_definitions,
        tide::{Repeats, Schedule},
    };

    #[test]
    fn a_late_cycle_draws_three_rounds_at_most_and_only_once() {
        let mut plan = sample_definitions(|_| {}).plan();
        plan.pacing.repeats = Repeats::Avoid;
        for cycle in [10, 20, 1_000_000, 1_000_016, 1 << 40] {
            let schedule = Schedule::new(1, plan.clone());
            for _ in 0..3 {
                schedule.docking(0, cycle).unwrap();
            }
            let PacedDraw(rounds) = &schedule.current.draw;
            assert!(rounds.lock().unwrap().as_ref().unwrap().kept.len() <= 3);
        }
    }
}
