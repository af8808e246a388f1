//! The one source of chance.

use driftlands_rules::tide::{SplitMix64, scale};
use std::ops::Range;

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::new(seed))
    }

    pub fn roll(&mut self, range: Range<u64>) -> u64 {
        range.start + scale(self.0.next_u64(), range.end - range.start)
    }

    pub fn one_in(&mut self, times: u64) -> bool {
        self.roll(0..times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.roll(0..items.len() as u64) as usize)
    }

    /// Mostly below `usual`, and one time in five below `worst`.
    pub fn roll_skewed(&mut self, usual: u64, worst: u64) -> u64 {
        let bound = if self.one_in(5) { worst } else { usual };
        self.roll(0..bound)
    }
}
