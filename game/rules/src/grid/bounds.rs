//! A rectangle of cells.

use super::Cell;

/// A rectangle of cells. Both corners are inside it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    /// The south-west corner.
    pub low: Cell,
    /// The north-east corner.
    pub high: Cell,
}

impl Bounds {
    /// The smallest rectangle that holds `cells`, or `None` if there are no cells.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let first = cells.next()?;
        let mut low = first;
        let mut high = first;
        for cell in cells {
            low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
            high = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
        }
        Some(Self { low, high })
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&cell.x) && (self.low.y..=self.high.y).contains(&cell.y)
    }

    /// The rectangle's cells, row by row from the south, and west to east within a row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let row = move |y| (self.low.x..=self.high.x).map(move |x| Cell::new(x, y));
        (self.low.y..=self.high.y).flat_map(row)
    }
}
