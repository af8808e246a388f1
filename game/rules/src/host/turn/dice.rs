//! The world's dice. Their state is one number, which is saved, and is sent to no client.

use super::Turn;
use crate::{
    Game,
    tide::{mix, scale},
};
use std::ops::{Bound, RangeBounds};

impl<G: Game> Turn<'_, G> {
    /// A whole number from `range`, such as `1..=6` or `0..count`, each as likely as the others.
    ///
    /// The dice are saved, and a command that fails takes its rolls back. The same
    /// [seed](crate::HostOptions::dice_seed) and the same play give the same rolls.
    ///
    /// # Panics
    /// If `range` is empty, lacks an end, or has more than 2⁶⁴ numbers.
    pub fn roll<T>(&mut self, range: impl RangeBounds<T>) -> T
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let rolled = first_and_last(&range).and_then(|(first, last)| {
            let most = u64::try_from(last.checked_sub(first)?).ok()?;
            let bits = self.roll_bits();
            let step = most.checked_add(1).map_or(bits, |count| scale(bits, count));
            T::try_from(first + i128::from(step)).ok()
        });
        rolled.expect("`Turn::roll` needs a range that has both ends and is not empty")
    }

    /// A number from 0 up to, but never, 1. Multiply it for an angle or a distance.
    pub fn roll_fraction(&mut self) -> f32 {
        let steps = 1_u32 << f32::MANTISSA_DIGITS;
        self.roll(0..steps) as f32 / steps as f32
    }

    /// It is `true` with this `probability`: never for 0, and always for 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.roll_fraction() < probability
    }

    /// One of `items`, each as likely as the others, or `None` if there are none.
    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        let last = items.len().checked_sub(1)?;
        Some(&items[self.roll(0..=last)])
    }

    fn roll_bits(&mut self) -> u64 {
        self.state.dice = self.state.dice.wrapping_add(1);
        mix(&[self.state.dice])
    }
}

fn first_and_last<T: Copy + TryInto<i128>>(range: &impl RangeBounds<T>) -> Option<(i128, i128)> {
    let included = |bound: Bound<&T>, inward: i128| match bound {
        Bound::Included(&end) => end.try_into().ok(),
        Bound::Excluded(&end) => end.try_into().ok()?.checked_add(inward),
        Bound::Unbounded => None,
    };
    included(range.start_bound(), 1).zip(included(range.end_bound(), -1))
}
