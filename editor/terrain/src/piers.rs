//! The places on home where a socket, and its deposit point, can go.

use crate::grid::Area;
use driftlands_rules::{
    Cell, Side,
    defs::{Cells, Config, Socket},
};
use std::collections::{HashSet, VecDeque};

/// Of the 25 cells around a deposit point, how many must be walkable. A pier has 15.
const OPEN_GROUND_CELLS: usize = 20;

/// Three walkable cells of home in a line, with nothing drawn beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PierEnd {
    /// The way that it faces.
    pub side: Side,
    /// The middle one of the cells.
    pub anchor: Cell,
}

impl PierEnd {
    /// The end that `socket` is on, or claims to be.
    pub fn of(socket: &Socket) -> Self {
        Self {
            side: socket.side,
            anchor: socket.anchor,
        }
    }

    /// The end that faces the same way, one cell toward `side`.
    pub fn toward(self, side: Side) -> Self {
        Self {
            anchor: self.anchor.toward(side),
            ..self
        }
    }
}

/// Every place on `home` where a socket can be anchored.
pub fn pier_ends(home: &Cells) -> Vec<PierEnd> {
    let mut ends = Vec::new();
    for anchor in home.walkable.cells() {
        for side in Side::ALL {
            let is_on_the_edge = |cell: Cell| {
                let beyond = cell.toward(side);
                !home.drawn().contains(beyond)
                    && !home.walkable.contains(beyond)
                    && home.walkable.contains(cell)
            };
            if anchor.abreast(side).into_iter().all(is_on_the_edge) {
                ends.push(PierEnd { side, anchor });
            }
        }
    }
    ends
}

/// The open ground nearest to `anchor` that is no socket's deposit point yet. On a home that has
/// none, it is `anchor` itself.
pub fn propose_deposit(config: &Config, home: &Cells, anchor: Cell) -> Cell {
    let mut seen = HashSet::from([anchor]);
    let mut to_visit = VecDeque::from([anchor]);
    while let Some(cell) = to_visit.pop_front() {
        let is_taken = config.sockets.iter().any(|socket| socket.deposit == cell);
        if !is_taken && is_open_ground(home, cell) {
            return cell;
        }
        for side in Side::ALL {
            let next = cell.toward(side);
            if home.walkable.contains(next) && seen.insert(next) {
                to_visit.push_back(next);
            }
        }
    }
    anchor
}

fn is_open_ground(home: &Cells, middle: Cell) -> bool {
    let square = |radius| Area::of(middle).grown(radius).cells();
    let is_walkable = |cell: &Cell| home.walkable.contains(*cell);
    let has_object = |cell| home.objects.iter().any(|object| object.contains(cell));
    square(2).filter(is_walkable).count() >= OPEN_GROUND_CELLS
        && square(1).all(|cell| is_walkable(&cell) && !has_object(cell))
}
