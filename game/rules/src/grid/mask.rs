//! A set of cells, stored as one bit a cell, and its JSON form.

use super::{Bounds, Cell, Side};
use crate::limits;
use serde::{Deserialize, Serialize};

const BITS_PER_WORD: usize = u64::BITS as usize;

/// A set of cells within a rectangle, such as the walkable cells of a land.
///
/// In JSON it has an `origin`, which is the rectangle's south-west cell, and `rows` from south to
/// north. In a row, `.` is a cell that is in the set and `#` is one that is not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Rows", into = "Rows")]
pub struct Mask {
    /// The south-west cell.
    origin: Cell,
    width: u32,
    height: u32,
    /// One bit a cell, row by row from `origin`.
    bits: Vec<u64>,
}

impl Mask {
    /// The set of `cells`, in the smallest rectangle that holds them.
    ///
    /// # Errors
    /// A message that names the limit, if the cells span more than [`limits::LAND_SIDE_CELLS`] or
    /// lie further out than [`limits::COORDINATE`].
    pub fn from_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<Self, String> {
        let Some(bounds) = Bounds::around(cells.clone()) else {
            return Ok(Self::default());
        };
        check_limits(bounds)?;
        let mut mask = Self::empty(bounds);
        for cell in cells {
            mask.insert(cell);
        }
        Ok(mask)
    }

    /// An empty set with room for the cells of `bounds`.
    pub(crate) fn empty(bounds: Bounds) -> Self {
        let width = bounds.high.x.abs_diff(bounds.low.x) + 1;
        let height = bounds.high.y.abs_diff(bounds.low.y) + 1;
        let words = (width as usize * height as usize).div_ceil(BITS_PER_WORD);
        Self {
            origin: bounds.low,
            width,
            height,
            bits: vec![0; words],
        }
    }

    /// The south-west corner of the mask's rectangle. That cell need not be in the set.
    pub fn low(&self) -> Cell {
        self.origin
    }

    /// The north-east corner of the mask's rectangle. That cell need not be in the set.
    pub fn high(&self) -> Cell {
        self.origin + Cell::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    /// Whether `cell` is in the set. A cell outside the mask's rectangle is not.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let Some(index) = self.bit_index(cell) else {
            return false;
        };
        let word = self.bits[index / BITS_PER_WORD];
        word & (1 << (index % BITS_PER_WORD)) != 0
    }

    /// The cells of the set, row by row from the south, and west to east within a row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let bounds = Bounds {
            low: self.low(),
            high: self.high(),
        };
        bounds.cells().filter(|&cell| self.contains(cell))
    }

    /// A flood fill: the cells that can be reached from `start` by steps east, north, west and
    /// south that stay in the set. It is empty if `start` is not in the set.
    pub fn reachable_from(&self, start: Cell) -> Self {
        let mut reached = Self {
            bits: vec![0; self.bits.len()],
            ..*self
        };
        let mut to_visit = vec![start];
        while let Some(cell) = to_visit.pop() {
            if self.contains(cell) && !reached.contains(cell) {
                reached.insert(cell);
                for side in Side::ALL {
                    to_visit.push(cell.toward(side));
                }
            }
        }
        reached
    }

    /// Adds `cell`, if it is within the rectangle.
    pub(crate) fn insert(&mut self, cell: Cell) {
        if let Some(index) = self.bit_index(cell) {
            self.bits[index / BITS_PER_WORD] |= 1 << (index % BITS_PER_WORD);
        }
    }

    /// Which bit stands for `cell`, or `None` if it is outside the rectangle.
    #[inline]
    fn bit_index(&self, cell: Cell) -> Option<usize> {
        let local = cell - self.origin;
        let column = u32::try_from(local.x).ok()?;
        let row = u32::try_from(local.y).ok()?;
        if column >= self.width || row >= self.height {
            return None;
        }
        Some(row as usize * self.width as usize + column as usize)
    }
}

fn check_limits(bounds: Bounds) -> Result<(), String> {
    let Bounds { low, high } = bounds;

    let max_side = limits::LAND_SIDE_CELLS;
    if high.x.abs_diff(low.x) >= max_side || high.y.abs_diff(low.y) >= max_side {
        return Err(format!(
            "the cells span {low} to {high}, past the limit of {max_side}×{max_side} cells"
        ));
    }

    let max_distance = limits::COORDINATE;
    if low.x.min(low.y) < -max_distance || high.x.max(high.y) > max_distance {
        return Err(format!(
            "the cells span {low} to {high}, past the limit of {max_distance} cells from the origin"
        ));
    }
    Ok(())
}

/// A [`Mask`] as files store it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rows {
    origin: Cell,
    rows: Vec<String>,
}

const IN_SET: char = '.';
const NOT_IN_SET: char = '#';

impl TryFrom<Rows> for Mask {
    type Error = String;

    fn try_from(Rows { origin, rows }: Rows) -> Result<Self, String> {
        let width = rows.first().map_or(0, String::len);
        for (y, row) in rows.iter().enumerate() {
            let symbols_are_valid = row.chars().all(|c| c == IN_SET || c == NOT_IN_SET);
            if row.len() != width || !symbols_are_valid {
                return Err(format!("row {y} is not {width} characters of `.` and `#`"));
            }
        }
        if width == 0 {
            return Ok(Self::default());
        }

        let last_column = i32::try_from(width - 1).unwrap_or(i32::MAX);
        let last_row = i32::try_from(rows.len() - 1).unwrap_or(i32::MAX);
        let bounds = Bounds {
            low: origin,
            high: origin + Cell::new(last_column, last_row),
        };
        check_limits(bounds)?;

        let mut mask = Self::empty(bounds);
        for (y, row) in (0..).zip(&rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                if symbol == IN_SET {
                    mask.insert(origin + Cell::new(x, y));
                }
            }
        }
        Ok(mask)
    }
}

impl From<Mask> for Rows {
    fn from(mask: Mask) -> Self {
        let low = mask.low();
        let high = mask.high();
        let mut rows = Vec::new();
        for y in low.y..=high.y {
            let mut row = String::new();
            for x in low.x..=high.x {
                let in_set = mask.contains(Cell::new(x, y));
                row.push(if in_set { IN_SET } else { NOT_IN_SET });
            }
            rows.push(row);
        }
        Self { origin: low, rows }
    }
}
