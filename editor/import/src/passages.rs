//! Opens the passages that a map has, and that rounding its walls to cells has shut. Y is down.
//!
//! A passage is a way that a round walker, one cell wide, can take between the real walls. Its
//! cells are opened. Where that would also lead through a thin wall, the cells beyond it are blocked.

use crate::{
    patch::{DOTS, Patch},
    walls::Wall,
};
use driftlands_rules::Cell;
use fxhash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

const STEPS: [Cell; 4] = [
    Cell { x: 1, y: 0 },
    Cell { x: 0, y: 1 },
    Cell { x: -1, y: 0 },
    Cell { x: 0, y: -1 },
];
/// How many dots the walker reaches to each side, by the rows from its centre. It is less than
/// half a cell by what the dots can add to a slanted wall.
const WALKER_REACH: [usize; 7] = [6, 6, 6, 5, 5, 4, 2];
/// A way that is only this many steps longer goes round one cell, and is the same way.
const DETOUR_STEPS: usize = 4;
/// How far such a way is looked for.
const MAX_DETOUR_STEPS: usize = 12;
/// A dead end of fewer cells is a wall's corner or a niche.
const MIN_DEAD_END_CELLS: usize = 3;
/// Dead ends share their first cells. This bounds the cells of them all, and so the memory.
const MAX_DEAD_END_CELLS: usize = 1 << 20;

/// A map's walls, as cells and as they were drawn.
pub struct Walls<'a> {
    pub cells: &'a mut FxHashMap<Cell, Wall>,
    /// What the real walls cover. A blocked cell that is not here is covered whole.
    pub covers: &'a FxHashMap<Cell, Patch>,
    pub floor: &'a FxHashSet<Cell>,
    /// A passage goes through these if it can, so that a door which stands in it still shuts it.
    /// No wall is moved onto one.
    pub object_cells: &'a FxHashSet<Cell>,
}

/// One cell of each passage.
#[derive(Default)]
pub struct Passages {
    pub opened: Vec<Cell>,
    pub shut: Vec<Cell>,
}

/// Takes the cells of the passages out of `walls`.
pub fn open(walls: Walls) -> Passages {
    let mut search = Search {
        walls,
        opened: FxHashMap::default(),
    };
    let mut gaps = search.gaps();
    let mut passages = Passages::default();
    let mut near_shut = FxHashSet::default();
    // The gaps that cannot leak are tried alone first, as the shortest way may be one that does.
    let mut tight_gaps = gaps.clone();
    tight_gaps.retain(|&gap| search.leaks(gap).is_empty());
    for way in search.ways(&tight_gaps) {
        if search.is_needed(&way) && search.try_to_open(&way) {
            passages.opened.push(way.middle());
        }
    }
    gaps.retain(|gap| !search.is_open(gap.cell));
    for way in search.ways(&gaps) {
        if !search.is_needed(&way) {
            continue;
        }
        if search.try_to_open(&way) {
            passages.opened.push(way.middle());
            continue;
        }
        if !way.gaps.iter().any(|gap| near_shut.contains(&gap.cell)) {
            passages.shut.push(way.middle());
        }
        for gap in &way.gaps {
            near_shut.extend(STEPS.map(|step| gap.cell + step));
        }
    }
    passages
}

/// A connected part of a blocked cell, in which the walker's centre can be.
#[derive(Clone, Copy)]
struct Gap {
    cell: Cell,
    centres: Patch,
}

/// Gaps that lead from an open cell to another, or to a dead end.
struct Way {
    from: Cell,
    gaps: Vec<Gap>,
    to: Option<Cell>,
}

impl Way {
    fn middle(&self) -> Cell {
        self.gaps[self.gaps.len() / 2].cell
    }
}

/// How a gap is reached from the nearest open cell.
#[derive(Clone, Copy)]
struct Visit {
    from: Cell,
    previous_gap: Option<usize>,
    length: usize,
}

struct Search<'a> {
    walls: Walls<'a>,
    /// The gap that each cell was opened for.
    opened: FxHashMap<Cell, Patch>,
}

impl Search<'_> {
    fn is_open(&self, cell: Cell) -> bool {
        self.walls.floor.contains(&cell) && !self.walls.cells.contains_key(&cell)
    }

    fn cover(&self, cell: Cell) -> Patch {
        match self.walls.covers.get(&cell) {
            Some(&cover) if self.walls.floor.contains(&cell) => cover,
            _ if self.is_open(cell) => Patch::EMPTY,
            _ => Patch::FULL,
        }
    }

    /// Where in `cell` the walker's centre can be.
    fn centres(&self, cell: Cell) -> Patch {
        if let Some(&centres) = self.opened.get(&cell) {
            return centres;
        }
        let mut rows = [0_u64; 3 * DOTS];
        for y in 0..3 {
            for x in 0..3 {
                let cover = self.cover(cell + Cell::new(x as i32 - 1, y as i32 - 1));
                for (row, dots) in rows[y * DOTS..].iter_mut().zip(cover.0) {
                    *row |= u64::from(dots) << (x * DOTS);
                }
            }
        }
        Patch(std::array::from_fn(|y| {
            // The walker's rows are taken from the widest on, and spread as they become narrower.
            let mut too_near = 0;
            for (distance, &reach) in WALKER_REACH.iter().enumerate() {
                too_near |= rows[DOTS + y - distance] | rows[DOTS + y + distance];
                for _ in WALKER_REACH.get(distance + 1).copied().unwrap_or(0)..reach {
                    too_near |= too_near << 1 | too_near >> 1;
                }
            }
            !(too_near >> DOTS) as u16
        }))
    }

    /// Row by row.
    fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for (&cell, &cover) in self.walls.covers {
            if cover != Patch::FULL && !self.is_open(cell) {
                for centres in self.centres(cell).parts() {
                    gaps.push(Gap { cell, centres });
                }
            }
        }
        gaps.sort_by_key(|gap| (gap.cell.y, gap.cell.x));
        gaps
    }

    /// Spreads from all open cells through `gaps`. Where two fronts meet, there is a way. The best
    /// come first, and the dead ends last.
    fn ways(&self, gaps: &[Gap]) -> Vec<Way> {
        let mut by_cell: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
        let mut visits = vec![None; gaps.len()];
        let mut queue = Vec::new();
        let mut ways = Vec::new();
        for (index, &gap) in gaps.iter().enumerate() {
            by_cell.entry(gap.cell).or_default().push(index);
            for step in STEPS {
                let end = gap.cell + step;
                if !self.is_open(end) || !gap.centres.touches(self.centres(end), step) {
                    continue;
                }
                if let Some(Visit { from, .. }) = visits[index] {
                    let gaps = vec![gap];
                    let to = Some(end);
                    ways.push(Way { from, gaps, to });
                } else {
                    let visit = Visit {
                        from: end,
                        previous_gap: None,
                        length: 1,
                    };
                    visits[index] = Some(visit);
                    queue.push((index, visit));
                }
            }
        }

        let mut dead_ends = Vec::new();
        // Two fronts that run side by side meet all along, and the first time is enough.
        let mut joined = FxHashSet::default();
        let mut next = 0;
        while let Some(&(index, visit)) = queue.get(next) {
            next += 1;
            let mut is_dead_end = visit.length >= MIN_DEAD_END_CELLS;
            for other in gaps_beside(gaps[index], gaps, &by_cell) {
                let met = *visits[other].get_or_insert_with(|| {
                    let further = Visit {
                        previous_gap: Some(index),
                        length: visit.length + 1,
                        ..visit
                    };
                    queue.push((other, further));
                    further
                });
                is_dead_end &= met.length <= visit.length;
                if met.from != visit.from
                    && (met.length, other) < (visit.length, index)
                    && !joined.contains(&[met.from, visit.from])
                    && joined.insert([visit.from, met.from])
                {
                    let mut gaps_of_way = way_back(index, gaps, &visits);
                    gaps_of_way.reverse();
                    gaps_of_way.extend(way_back(other, gaps, &visits));
                    ways.push(Way {
                        from: visit.from,
                        gaps: gaps_of_way,
                        to: Some(met.from),
                    });
                }
            }
            if is_dead_end {
                dead_ends.push((index, visit));
            }
        }
        ways.sort_by_cached_key(|way| {
            let mut cells = way.gaps.iter().map(|gap| &gap.cell);
            let has_object = cells.any(|cell| self.walls.object_cells.contains(cell));
            let room = way.gaps.iter().map(|gap| gap.centres.count()).min();
            (way.gaps.len(), !has_object, Reverse(room))
        });
        let mut cells = 0;
        for (index, Visit { from, length, .. }) in dead_ends.into_iter().rev() {
            cells += length;
            if cells <= MAX_DEAD_END_CELLS {
                let gaps = way_back(index, gaps, &visits);
                ways.push(Way {
                    from,
                    gaps,
                    to: None,
                });
            }
        }
        ways
    }

    /// Whether the open cells have no way like it.
    fn is_needed(&self, way: &Way) -> bool {
        let Some(to) = way.to else {
            let end = way.gaps[0].cell;
            return !STEPS.iter().any(|&step| self.is_open(end + step));
        };
        let steps = way.gaps.len() + 1 + DETOUR_STEPS;
        let is_open = way.gaps.iter().all(|gap| self.is_open(gap.cell));
        let runs_beside_another = way.gaps.iter().all(|gap| {
            let mut around = STEPS.iter().map(|&step| gap.cell + step);
            around.any(|cell| self.opened.contains_key(&cell))
        });
        let is_long = steps > MAX_DETOUR_STEPS;
        !(is_open
            || (is_long && runs_beside_another)
            || self.is_within(way.from, to, steps.min(MAX_DETOUR_STEPS)))
    }

    fn try_to_open(&mut self, way: &Way) -> bool {
        let ends = [way.from, way.to.unwrap_or(way.from)];
        let mut leaks = Vec::new();
        for &gap in &way.gaps {
            let opened_for = self.opened.get(&gap.cell);
            if opened_for.is_some_and(|&centres| centres != gap.centres) {
                return false;
            }
            // To cut a wall's corner is no leak.
            for beyond in self.leaks(gap) {
                let is_near = |&end: &Cell| self.is_within(end, beyond, DETOUR_STEPS);
                if !ends.iter().any(is_near) {
                    leaks.push([beyond, beyond - gap.cell]);
                }
            }
        }
        let mut blocked = Vec::new();
        for [cell, away] in leaks {
            if !self.is_open(cell) {
                continue;
            }
            self.walls.cells.insert(cell, Wall::Layer);
            blocked.push(cell);
            if !self.can_spare(cell, away) {
                for cell in blocked {
                    self.walls.cells.remove(&cell);
                }
                return false;
            }
        }
        for gap in &way.gaps {
            self.walls.cells.remove(&gap.cell);
            self.opened.insert(gap.cell, gap.centres);
        }
        true
    }

    /// Whether nothing is lost now that `cell` is blocked, by a wall that moved one step `away`.
    fn can_spare(&self, cell: Cell, away: Cell) -> bool {
        let behind = cell + away;
        let is_joined =
            |beside: Cell| !self.is_open(beside) || self.is_within(behind, beside, DETOUR_STEPS);
        self.is_open(behind)
            && !self.opened.contains_key(&cell)
            && !self.walls.object_cells.contains(&cell)
            && STEPS.iter().all(|&step| is_joined(cell + step))
    }

    /// The open cells beside `gap` that a real wall parts it from.
    fn leaks(&self, gap: Gap) -> Vec<Cell> {
        let inside = (!self.cover(gap.cell)).reached_from(gap.centres);
        let mut leaks = Vec::new();
        for step in STEPS {
            let cell = gap.cell + step;
            if !self.is_open(cell) {
                continue;
            }
            let middle = Patch::dot(DOTS / 2, DOTS / 2);
            let start = self.opened.get(&cell).copied().unwrap_or(middle);
            if !inside.touches((!self.cover(cell)).reached_from(start), step) {
                leaks.push(cell);
            }
        }
        leaks
    }

    /// Whether at most so many `steps` over open cells lead from one cell to the other.
    fn is_within(&self, from: Cell, to: Cell, steps: usize) -> bool {
        let mut seen = FxHashSet::from_iter([from]);
        let mut front = vec![from];
        for _ in 0..steps {
            for cell in std::mem::take(&mut front) {
                for next in STEPS.map(|step| cell + step) {
                    if self.is_open(next) && seen.insert(next) {
                        front.push(next);
                    }
                }
            }
            if seen.contains(&to) {
                return true;
            }
        }
        false
    }
}

/// The indices of the gaps that the walker can step to from `gap`.
fn gaps_beside(gap: Gap, gaps: &[Gap], by_cell: &FxHashMap<Cell, Vec<usize>>) -> Vec<usize> {
    let mut beside = Vec::new();
    for step in STEPS {
        for &index in by_cell.get(&(gap.cell + step)).into_iter().flatten() {
            if gap.centres.touches(gaps[index].centres, step) {
                beside.push(index);
            }
        }
    }
    beside
}

/// The gaps from the one at `index` to the open cell that it was reached from.
fn way_back(index: usize, gaps: &[Gap], visits: &[Option<Visit>]) -> Vec<Gap> {
    let indices = std::iter::successors(Some(index), |&index| visits[index]?.previous_gap);
    indices.map(|index| gaps[index]).collect()
}
