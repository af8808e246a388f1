//! Geometry on cells, and on the corners between them.

use driftlands_rules::Cell;

/// The mask of a cell whose four corners are all in a terrain.
pub const FULL: u8 = 15;

/// A cell's corners, in the order of a mask's bits: north-west, north-east, south-west, south-east.
pub fn corners_of(cell: Cell) -> [Cell; 4] {
    [[0, 1], [1, 1], [0, 0], [1, 0]].map(|offset| cell + offset.into())
}

/// The four cells that meet at `corner`.
pub fn cells_around(corner: Cell) -> [Cell; 4] {
    corners_of(corner - Cell::new(1, 1))
}

/// A line that never steps diagonally, since a terrain would break there.
pub fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let Cell { x: dx, y: dy } = to - from;
    let steps = dx.abs() + dy.abs();
    let mut cells = Vec::new();
    for step in 0..=steps {
        // `step * |dx| / steps`, rounded to the nearest cell.
        let steps_in_x = (2 * step * dx.abs() + steps) / (2 * steps.max(1));
        let steps_in_y = step - steps_in_x;
        cells.push(from + Cell::new(steps_in_x * dx.signum(), steps_in_y * dy.signum()));
    }
    cells
}

/// A rectangle of cells or of corners. It includes both `low` and `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub low: Cell,
    pub high: Cell,
}

impl Area {
    /// The smallest that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let mut area = Self::of(cells.next()?);
        for cell in cells {
            area.low = Cell::new(area.low.x.min(cell.x), area.low.y.min(cell.y));
            area.high = Cell::new(area.high.x.max(cell.x), area.high.y.max(cell.y));
        }
        Some(area)
    }

    pub fn of(cell: Cell) -> Self {
        Self {
            low: cell,
            high: cell,
        }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self {
            low: self.low - Cell::new(margin, margin),
            high: self.high + Cell::new(margin, margin),
        }
    }

    pub fn moved(self, offset: Cell) -> Self {
        Self {
            low: self.low + offset,
            high: self.high + offset,
        }
    }

    pub fn width(self) -> i32 {
        self.high.x - self.low.x + 1
    }

    pub fn height(self) -> i32 {
        self.high.y - self.low.y + 1
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&cell.x) && (self.low.y..=self.high.y).contains(&cell.y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
    }
}

/// A set of the cells or corners of one area. It can hold none that are outside it.
#[derive(Clone, Debug)]
pub struct CellSet {
    area: Area,
    members: Vec<bool>,
}

impl CellSet {
    pub fn new(area: Area) -> Self {
        let members = vec![false; (area.width() * area.height()) as usize];
        Self { area, members }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.members[index])
    }

    pub fn set(&mut self, cell: Cell, is_member: bool) {
        if let Some(index) = self.index(cell) {
            self.members[index] = is_member;
        }
    }

    pub fn insert_all(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.set(cell, true);
        }
    }

    pub fn remove_all(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.set(cell, false);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.area.cells().filter(|&cell| self.contains(cell))
    }

    /// For a set of corners: which corners of `cell` are in it, one bit for each.
    pub fn mask(&self, cell: Cell) -> u8 {
        let mut mask = 0;
        for (bit, corner) in corners_of(cell).into_iter().enumerate() {
            if self.contains(corner) {
                mask |= 1 << bit;
            }
        }
        mask
    }

    /// For a set of cells: all their corners.
    pub fn corners(&self) -> Self {
        let mut corners = Self::new(self.area.grown(1));
        for cell in self.cells() {
            corners.insert_all(corners_of(cell));
        }
        corners
    }

    /// The members, and all that is within `margin` of one along both axes.
    pub fn grown(&self, margin: i32) -> Self {
        let mut grown = Self::new(self.area.grown(margin));
        for cell in self.cells() {
            grown.insert_all(Area::of(cell).grown(margin).cells());
        }
        grown
    }

    /// Whether `member` is part of no two by two square. Tiles draw those as sharp points.
    pub fn is_spike(&self, member: Cell) -> bool {
        cells_around(member)
            .into_iter()
            .all(|cell| self.mask(cell) != FULL)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        if !self.area.contains(cell) {
            return None;
        }
        let offset = cell - self.area.low;
        Some((offset.y * self.area.width() + offset.x) as usize)
    }
}
