//! A part of one cell, on a grid that is finer than the cells. Y is down.

use driftlands_rules::Cell;
use std::{array, ops};

/// The dots along one side of a cell.
pub const DOTS: usize = 16;
const LAST: usize = DOTS - 1;

/// A row of bits for each row of dots. The lowest bit is on the left.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Patch(pub [u16; DOTS]);

impl Patch {
    pub const EMPTY: Self = Self([0; DOTS]);
    pub const FULL: Self = Self([u16::MAX; DOTS]);

    pub fn dot(x: usize, y: usize) -> Self {
        let mut patch = Self::EMPTY;
        patch.0[y] = 1 << x;
        patch
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Its dots that are connected to one of `start`.
    pub fn reached_from(self, start: Self) -> Self {
        let mut reached = start & self;
        loop {
            let rows = reached.0;
            let wider = Self(array::from_fn(|y| {
                let beside = rows[y] | rows[y] << 1 | rows[y] >> 1;
                (beside | rows[y.saturating_sub(1)] | rows[LAST.min(y + 1)]) & self.0[y]
            }));
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    /// Its connected parts.
    pub fn parts(mut self) -> Vec<Self> {
        let mut parts = Vec::new();
        while let Some(y) = self.0.iter().position(|&row| row != 0) {
            let part = self.reached_from(Self::dot(self.0[y].trailing_zeros() as usize, y));
            self = self & !part;
            parts.push(part);
        }
        parts
    }

    /// Whether a dot of it is beside one of `other`, whose cell is one `step` along an axis away.
    pub fn touches(self, other: Self, step: Cell) -> bool {
        match [step.x, step.y] {
            [1, _] => (0..DOTS).any(|y| self.0[y] >> LAST & other.0[y] != 0),
            [_, 1] => self.0[LAST] & other.0[0] != 0,
            _ => other.touches(self, Cell::new(step.x.abs(), step.y.abs())),
        }
    }
}

impl ops::BitAnd for Patch {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl ops::BitOrAssign for Patch {
    fn bitor_assign(&mut self, other: Self) {
        self.0 = array::from_fn(|y| self.0[y] | other.0[y]);
    }
}

impl ops::Not for Patch {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
