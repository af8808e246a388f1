//! The cells that a straight line goes through.

use crate::{Cell, Point, Side};

/// One step of a line, from a cell into the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub from: Cell,
    pub side: Side,
    /// How far along the line it is, from 0 to 1.
    pub fraction: f32,
    /// The other side of the corner that the line heads for, and how many cells it misses that by.
    pub corner: Option<(Side, f32)>,
}

/// Every step from the cell of `from` to the cell of `to`. None is diagonal.
pub(super) fn crossings(from: Point, to: Point) -> impl Iterator<Item = Crossing> {
    let along = to - from;
    let length = along.length().max(f32::MIN_POSITIVE);
    let across = if along.x > 0.0 {
        Side::East
    } else {
        Side::West
    };
    let up = if along.y > 0.0 {
        Side::North
    } else {
        Side::South
    };
    let ahead = Cell::new(i32::from(along.x > 0.0), i32::from(along.y > 0.0));
    let last = to.cell();
    let mut cell = from.cell();
    std::iter::from_fn(move || {
        let corner = Point::from(cell + ahead) - from;
        let miss = (corner.x * along.y).abs() - (corner.y * along.x).abs();
        // It goes by the last cell, so that no rounding can make it end in another.
        let (side, other) = match (cell.x != last.x, cell.y != last.y) {
            (false, false) => return None,
            (true, false) => (across, None),
            (false, true) => (up, None),
            (true, true) if miss <= 0.0 => (across, Some(up)),
            (true, true) => (up, Some(across)),
        };
        let crossing = Crossing {
            from: cell,
            side,
            fraction: if side == across {
                corner.x / along.x
            } else {
                corner.y / along.y
            },
            corner: other.map(|other| (other, miss.abs() / length)),
        };
        cell = cell.toward(side);
        Some(crossing)
    })
}
