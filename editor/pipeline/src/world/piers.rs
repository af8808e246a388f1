//! Finding the places on home where a socket, and its deposit point, can go.

use super::docked;
use driftlands::rules::{
    Cell, Side, Sources,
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
    fn toward(self, side: Side) -> Self {
        Self {
            anchor: self.anchor.toward(side),
            ..self
        }
    }
}

/// A pier, or a straight stretch of quay, that has no socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreePier {
    /// The middle of its end.
    pub end: PierEnd,
    /// Whether a land of the pool could dock there and overlap nothing.
    pub has_room: bool,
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

/// One place for a new socket in each unbroken row of `ends` that has none.
pub fn free_piers(sources: &Sources, ends: &[PierEnd]) -> Vec<FreePier> {
    let Some(config) = &sources.config else {
        return Vec::new();
    };
    let is_end: HashSet<PierEnd> = ends.iter().copied().collect();
    let taken: Vec<PierEnd> = config.sockets.iter().map(PierEnd::of).collect();
    let obstacles = docked::obstacles(config, sources, None);
    let mut piers = Vec::new();
    for &first in ends {
        let along = first.side.left();
        if is_end.contains(&first.toward(along.opposite())) {
            continue;
        }
        let mut row = Vec::new();
        let mut next = first;
        while is_end.contains(&next) {
            row.push(next);
            next = next.toward(along);
        }
        if row.iter().any(|end| taken.contains(end)) {
            continue;
        }
        let end = row[row.len() / 2];
        let socket = Socket::new(end.side, end.anchor, end.anchor);
        let has_room = !docked::lands_with_room(config, sources, &socket, &obstacles).is_empty();
        piers.push(FreePier { end, has_room });
    }
    piers
}

/// The open ground nearest to `anchor` that is no socket's deposit point yet. On a home that has
/// none, it is `anchor` itself.
pub(crate) fn propose_deposit(config: &Config, home: &Cells, anchor: Cell) -> Cell {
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
    let is_walkable = |cell: &Cell| home.walkable.contains(*cell);
    let has_object = |cell| home.objects.iter().any(|object| object.contains(cell));
    square(middle, 2).filter(is_walkable).count() >= OPEN_GROUND_CELLS
        && square(middle, 1).all(|cell| is_walkable(&cell) && !has_object(cell))
}

fn square(middle: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    let row = move |y| (-radius..=radius).map(move |x| middle + Cell::new(x, y));
    (-radius..=radius).flat_map(row)
}
