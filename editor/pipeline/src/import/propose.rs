//! Docks, candidates and spawn points for a map that has none. Y is up here.

use driftlands::rules::{Cell, Mask, Side, defs::Dock, tide::mix};
use std::collections::{HashMap, HashSet, VecDeque};

const CANDIDATES_PER_BAND: usize = 48;
const SPAWNS: usize = 8;

/// The piece of `open` that holds `start`, or else the largest.
pub fn mainland(open: &Mask, start: Option<Cell>) -> Vec<Cell> {
    let mut unseen: HashSet<_> = open.cells().collect();
    let mut piece = |first: Cell| {
        let (mut found, mut next) = (Vec::new(), vec![first]);
        while let Some(cell) = next.pop() {
            if unseen.remove(&cell) {
                found.push(cell);
                next.extend(Side::ALL.map(|side| cell.toward(side)));
            }
        }
        found
    };
    match start.filter(|&start| open.contains(start)) {
        Some(start) => piece(start),
        None => open
            .cells()
            .map(piece)
            .reduce(|largest, other| {
                if other.len() > largest.len() {
                    other
                } else {
                    largest
                }
            })
            .unwrap_or_default(),
    }
}

fn reach(cell: Cell, side: Side) -> i32 {
    cell.x * side.step().x + cell.y * side.step().y
}

/// The dock on `side` that needs the least pier, and the cells of that pier. It is at the edge of all that is
/// `drawn`, or the land would cover home's pier.
fn dock(ground: &Mask, drawn: &Mask, side: Side) -> Option<(Dock, Vec<Cell>)> {
    let edge = reach(drawn.low(), side).max(reach(drawn.high(), side));
    let middle = reach(drawn.low() + drawn.high(), side.left()) / 2;
    let mut outermost = HashMap::new();
    for cell in ground.cells() {
        outermost
            .entry(reach(cell, side.left()))
            .and_modify(|far: &mut Cell| {
                *far = if reach(cell, side) > reach(*far, side) {
                    cell
                } else {
                    *far
                }
            })
            .or_insert(cell);
    }
    let plans = outermost.into_iter().map(|(row, start)| {
        let inland = start.toward(side.opposite());
        // A dock needs ground behind it, to face the other way.
        let length = (edge - reach(start, side)).max(i32::from(
            !inland
                .abreast(side)
                .iter()
                .any(|&cell| ground.contains(cell)),
        ));
        let line: Vec<_> = std::iter::successors(Some(start), |cell| Some(cell.toward(side)))
            .take(length as usize + 1)
            .collect();
        let built = line
            .iter()
            .skip(usize::from(length > 0))
            .flat_map(|cell| cell.abreast(side));
        let pier = if built.clone().all(|cell| ground.contains(cell)) {
            Vec::new()
        } else {
            built.collect()
        };
        (
            (pier.len(), (row - middle).abs(), row),
            Dock {
                side,
                cell: line[length as usize],
            },
            pier,
        )
    });
    plans
        .min_by_key(|(cost, ..)| *cost)
        .map(|(_, dock, pier)| (dock, pier))
}

/// A dock on each of `sides` where the ground reaches the edge. Failing that, the one with the shortest pier, and its cells.
/// One of `earlier` is kept where it still is a dock.
pub fn docks(
    ground: &Mask,
    drawn: &Mask,
    sides: &[Side],
    earlier: &[Dock],
) -> (Vec<Dock>, Vec<Cell>) {
    let holds = |dock: &&Dock| {
        dock.cell
            .abreast(dock.side)
            .iter()
            .all(|&cell| ground.contains(cell) && !drawn.contains(cell.toward(dock.side)))
    };
    let plan = |&side: &Side| {
        earlier
            .iter()
            .filter(holds)
            .find(|dock| dock.side == side)
            .map(|&dock| (dock, Vec::new()))
            .or_else(|| dock(ground, drawn, side))
    };
    let (natural, built): (Vec<_>, Vec<_>) = sides
        .iter()
        .filter_map(plan)
        .partition(|(_, pier)| pier.is_empty());
    let mut docks: Vec<Dock> = Vec::new();
    for (dock, _) in natural {
        let touches = |other: &Dock| {
            other.cell.abreast(other.side).iter().any(|a| {
                dock.cell
                    .abreast(dock.side)
                    .iter()
                    .any(|b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) < 2)
            })
        };
        docks.extend((!docks.iter().any(touches)).then_some(dock));
    }
    match built.into_iter().min_by_key(|(_, pier)| pier.len()) {
        Some((dock, pier)) if docks.is_empty() => (vec![dock], pier),
        _ => (docks, Vec::new()),
    }
}

fn some(mut cells: Vec<Cell>, count: usize, salt: u64) -> Vec<Cell> {
    cells.sort_by_cached_key(|cell| mix(&[salt, cell.x as u64, cell.y as u64]));
    cells.truncate(count);
    cells
}

/// The cells of `free`, from the coast inward.
pub fn inward(ground: &Mask, free: &HashSet<Cell>) -> Vec<Cell> {
    let is_coast = |cell: &Cell| {
        Side::ALL
            .iter()
            .any(|&side| !ground.contains(cell.toward(side)))
    };
    let mut open: VecDeque<_> = ground.cells().filter(is_coast).collect();
    let (mut seen, mut inward) = (open.iter().copied().collect::<HashSet<_>>(), Vec::new());
    while let Some(cell) = open.pop_front() {
        inward.extend(free.contains(&cell).then_some(cell));
        open.extend(
            Side::ALL
                .map(|side| cell.toward(side))
                .into_iter()
                .filter(|&next| ground.contains(next) && seen.insert(next)),
        );
    }
    inward
}

/// Candidates among `inward` for each of `bands`, the first nearest the coast.
pub fn candidates(inward: &[Cell], bands: usize) -> Vec<Vec<Cell>> {
    let share = |band: usize| {
        inward[band * inward.len() / bands..(band + 1) * inward.len() / bands].to_vec()
    };
    (0..bands)
        .map(|band| some(share(band), CANDIDATES_PER_BAND, 1))
        .collect()
}

/// Spawn points among the inland half of `inward`.
pub fn spawns(inward: &[Cell]) -> Vec<Cell> {
    some(inward[inward.len() / 2..].to_vec(), SPAWNS, 2)
}
