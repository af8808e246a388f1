//! Draws one round, a docking at a time, by weight among the lands that clash with nothing.
//!
//! The dockings that are still to be drawn hold the pattern's lands meanwhile. A land is taken only
//! if those can make way for it, so there is always a way to finish the round.

use super::{
    Drawn,
    pattern::Pattern,
    setting::{BROKEN_RULE, Choice, Setting, Visit},
};
use crate::tide::{SplitMix64, weighted};
use std::ops::Range;

/// The most dockings that may change to make way for one land.
const MAX_MOVES: usize = 32;

pub(super) struct Round<'a> {
    setting: &'a Setting,
    /// Its own dockings, and on each side those of its neighbour that are within reach.
    places: Vec<Place<'a>>,
    /// The places that are still to be drawn. All others are settled.
    open: Range<usize>,
}

struct Place<'a> {
    visit: Visit,
    /// There are none before a pier's first docking.
    choices: &'a [Choice],
    land: Option<usize>,
}

impl<'a> Round<'a> {
    /// The round `number`, with the pattern in it and on both sides of it.
    pub fn new(setting: &'a Setting, pattern: Option<&Pattern>, number: i128) -> Self {
        let length = setting.turns_in_a_round();
        let first_turn = number * length as i128 - setting.reach as i128;
        let mut places = Vec::new();
        for turn in (first_turn..).take(length + 2 * setting.reach) {
            let pier = setting.pier(turn);
            let mut place = Place {
                visit: setting.visit(turn),
                choices: &[],
                land: None,
            };
            if place.visit.cycle >= pier.first_cycle.into() {
                place.choices = &pier.choices;
                place.land = pattern.and_then(|pattern| pattern.land(turn, &place.visit));
            }
            places.push(place);
        }
        Self {
            setting,
            places,
            open: setting.reach..setting.reach + length,
        }
    }

    /// Puts the rounds that were drawn on its two sides in place of the pattern.
    pub fn put_between(&mut self, before: &[Option<usize>], after: &[Option<usize>]) {
        let reach = self.setting.reach;
        for index in 0..reach {
            self.places[index].land = before[before.len() - reach + index];
            self.places[self.open.end + index].land = after[index];
        }
    }

    pub fn draw(mut self) -> Drawn {
        let own = self.open.clone();
        for index in own.clone() {
            self.draw_place(index);
            self.open.start += 1;
        }
        self.places[own].iter().map(|place| place.land).collect()
    }

    fn draw_place(&mut self, index: usize) {
        let costs = self.costs(index, |other| !self.open.contains(&other));
        let mut choices = Vec::from_iter(self.choices(index));
        let least = choices.iter().map(|choice| costs[choice.land]).min();
        choices.retain(|choice| Some(costs[choice.land]) == least);

        let id = self.setting.id_of(&self.places[index].visit);
        let mut rolls = SplitMix64::new(id.template_roll(self.setting.seed));
        let mut first_drawn = None;
        while let Some(&Choice { land, .. }) = weighted(rolls.next_u64(), &choices, |it| it.weight)
        {
            if self.make_way(index, land) {
                return;
            }
            first_drawn.get_or_insert(land);
            choices.retain(|choice| choice.land != land);
        }
        // This is where the pattern begins. One repeat here is the price of having none after it.
        let held = &mut self.places[index].land;
        *held = held
            .filter(|&land| costs[land] < BROKEN_RULE)
            .or(first_drawn);
    }

    /// Puts `land` at `index`, if the open places that clash with it can take other lands.
    fn make_way(&mut self, index: usize, land: usize) -> bool {
        let mut moves = vec![(index, self.places[index].land.replace(land))];
        let has_room = self.move_rivals(&mut moves);
        if !has_room {
            for (moved, former) in moves {
                self.places[moved].land = former;
            }
        }
        has_room
    }

    /// Changes each place that clashes with one of `moves`, and adds it to them with its former land.
    fn move_rivals(&mut self, moves: &mut Vec<(usize, Option<usize>)>) -> bool {
        let mut next = 0;
        while let Some(&(moved, vacated)) = moves.get(next) {
            next += 1;
            for rival in self.within_reach(moved) {
                if !self.open.contains(&rival) || !self.are_rivals(moved, rival) {
                    continue;
                }
                if moves.len() == MAX_MOVES || moves.iter().any(|&(other, _)| other == rival) {
                    return false;
                }
                let Some(land) = self.stand_in(rival, vacated) else {
                    return false;
                };
                moves.push((rival, self.places[rival].land.replace(land)));
            }
        }
        true
    }

    /// A land for `index` that clashes with nothing, or else `vacated` if only open places object.
    fn stand_in(&self, index: usize, vacated: Option<usize>) -> Option<usize> {
        let lands = || self.choices(index).map(|choice| choice.land);
        let costs = self.costs(index, |_| true);
        if let Some(free) = lands().find(|&land| costs[land] == 0) {
            return Some(free);
        }
        let costs = self.costs(index, |other| !self.open.contains(&other));
        lands().find(|&land| Some(land) == vacated && costs[land] == 0)
    }

    fn are_rivals(&self, one: usize, other: usize) -> bool {
        let [one, other] = [&self.places[one], &self.places[other]];
        let clashes = |land| self.setting.clash(land, &one.visit, &other.visit) > 0;
        one.land == other.land && one.land.is_some_and(clashes)
    }

    /// The lands that fit the place at `index`, and whose first cycle has come.
    fn choices(&self, index: usize) -> impl Iterator<Item = Choice> {
        let place = &self.places[index];
        place.choices.iter().copied().filter(|choice| {
            place.visit.cycle >= self.setting.lands[choice.land].pace.from_cycle.into()
        })
    }

    /// What each land would cost at `index`, against the epoch's past and the places that `count`.
    fn costs(&self, index: usize, count: impl Fn(usize) -> bool) -> Vec<u64> {
        let visit = &self.places[index].visit;
        let mut costs = vec![0; self.setting.lands.len()];
        for (other, land) in &self.setting.past {
            costs[*land] += self.setting.clash(*land, visit, other);
        }
        for other in self.within_reach(index).filter(|&other| count(other)) {
            let other = &self.places[other];
            if let Some(land) = other.land {
                costs[land] += self.setting.clash(land, visit, &other.visit);
            }
        }
        costs
    }

    fn within_reach(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let reach = self.setting.reach;
        (index - reach..index).chain(index + 1..=index + reach)
    }
}
