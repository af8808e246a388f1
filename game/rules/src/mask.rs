//! A set of cells, one bit each.

use crate::{Cell, Side, limits};
use serde::{Deserialize, Serialize};

/// A set of cells within a rectangle.
///
/// In JSON it is the `origin` of its lowest cell and `rows` from low y to high, with `.` for a
/// cell that is in the set and `#` for one that is not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Rows", into = "Rows")]
pub struct Mask {
    origin: Cell,
    width: u32,
    height: u32,
    bits: Vec<u64>,
}

impl Mask {
    /// The smallest mask that holds `cells`.
    ///
    /// # Errors
    /// Says which limit is passed, if the cells span more than a land may or lie too far out.
    pub fn from_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<Self, String> {
        let Some((low, high)) = bounds(cells.clone()) else {
            return Ok(Self::default());
        };
        check_limits(low, high)?;
        let mut mask = Self::spanning(low, high);
        cells.for_each(|cell| mask.insert(cell));
        Ok(mask)
    }

    /// An empty mask with room for the cells from `low` to `high`.
    pub(crate) fn spanning(low: Cell, high: Cell) -> Self {
        let (width, height) = (high.x.abs_diff(low.x) + 1, high.y.abs_diff(low.y) + 1);
        let bits = vec![0; (width as usize * height as usize).div_ceil(64)];
        Self {
            origin: low,
            width,
            height,
            bits,
        }
    }

    /// The south-west cell of the rectangle.
    pub fn low(&self) -> Cell {
        self.origin
    }

    /// The north-east cell of the rectangle.
    pub fn high(&self) -> Cell {
        self.origin + Cell::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    /// Whether `cell` is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell)
            .is_some_and(|i| self.bits[i / 64] >> (i % 64) & 1 == 1)
    }

    /// The cells of the set, in (y, x) order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let (low, high) = (self.low(), self.high());
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
            .filter(|&cell| self.contains(cell))
    }

    /// The cells of the set that are 4-connected to `start`.
    pub fn reachable_from(&self, start: Cell) -> Self {
        let mut reached = Self {
            bits: vec![0; self.bits.len()],
            ..*self
        };
        let mut open = vec![start];
        while let Some(cell) = open.pop() {
            if self.contains(cell) && !reached.contains(cell) {
                reached.insert(cell);
                open.extend(Side::ALL.map(|side| cell.toward(side)));
            }
        }
        reached
    }

    /// Adds `cell`, if it is within the rectangle.
    pub(crate) fn insert(&mut self, cell: Cell) {
        if let Some(i) = self.index(cell) {
            self.bits[i / 64] |= 1 << (i % 64);
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let local = cell - self.origin;
        let (x, y) = (local.x as u32, local.y as u32);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

/// The south-west and north-east corners of the rectangle around `cells`.
pub(crate) fn bounds(mut cells: impl Iterator<Item = Cell>) -> Option<(Cell, Cell)> {
    let first = cells.next()?;
    Some(cells.fold((first, first), |(low, high), cell| {
        (
            Cell::new(low.x.min(cell.x), low.y.min(cell.y)),
            Cell::new(high.x.max(cell.x), high.y.max(cell.y)),
        )
    }))
}

fn check_limits(low: Cell, high: Cell) -> Result<(), String> {
    let (side, far) = (limits::LAND_SIDE_CELLS, limits::COORDINATE);
    if high.x.abs_diff(low.x) >= side || high.y.abs_diff(low.y) >= side {
        return Err(format!(
            "the cells span {low} to {high}, past the limit of {side}×{side} cells"
        ));
    }
    if low.x.min(low.y) < -far || high.x.max(high.y) > far {
        return Err(format!(
            "the cells span {low} to {high}, past the limit of {far} cells from the origin"
        ));
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rows {
    origin: Cell,
    rows: Vec<String>,
}

impl TryFrom<Rows> for Mask {
    type Error = String;

    fn try_from(Rows { origin, rows }: Rows) -> Result<Self, String> {
        let width = rows.first().map_or(0, String::len);
        if let Some(y) = rows
            .iter()
            .position(|row| row.len() != width || row.bytes().any(|b| b != b'.' && b != b'#'))
        {
            return Err(format!("row {y} is not {width} characters of `.` and `#`"));
        }
        if width == 0 {
            return Ok(Self::default());
        }
        let last = |count: usize| i32::try_from(count - 1).unwrap_or(i32::MAX);
        let high = origin + Cell::new(last(width), last(rows.len()));
        check_limits(origin, high)?;
        let mut mask = Self::spanning(origin, high);
        for (y, row) in (0..).zip(&rows) {
            for (x, _) in (0..).zip(row.bytes()).filter(|&(_, byte)| byte == b'.') {
                mask.insert(origin + Cell::new(x, y));
            }
        }
        Ok(mask)
    }
}

impl From<Mask> for Rows {
    fn from(mask: Mask) -> Self {
        let (low, high) = (mask.low(), mask.high());
        let symbol = |x, y| {
            if mask.contains(Cell::new(x, y)) {
                '.'
            } else {
                '#'
            }
        };
        let rows = (low.y..=high.y).map(|y| (low.x..=high.x).map(|x| symbol(x, y)).collect());
        Self {
            origin: low,
            rows: rows.collect(),
        }
    }
}
