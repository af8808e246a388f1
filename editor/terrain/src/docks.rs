//! Proposes docks for a land that marks none, with a pier if need be. Y is up here.
//!
//! A dock is three cells wide. It must lie at the edge of all that the land draws, or the land
//! would cover home's pier.

use driftlands_rules::{Cell, Mask, Side, defs::Dock};
use std::collections::HashMap;

/// The docks that a land gets.
pub struct Proposal {
    pub docks: Vec<Dock>,
    /// The cells to add to the ground. Empty if the docks are on the ground already.
    pub pier: Vec<Cell>,
}

/// A place for one dock.
struct Site {
    dock: Dock,
    /// The cells of the pier that it needs, if any.
    pier: Vec<Cell>,
}

/// A dock on each of `sides` where `ground` reaches the edge of `drawn`. Failing that, the one dock
/// that needs the shortest pier. A dock of `previous` stays where it is, if it is still valid.
pub fn propose(ground: &Mask, drawn: &Mask, sides: &[Side], previous: &[Dock]) -> Proposal {
    let mut docks: Vec<Dock> = Vec::new();
    let mut needing_pier = Vec::new();
    for &side in sides {
        let site =
            previous_site(ground, drawn, side, previous).or_else(|| best_site(ground, drawn, side));
        let Some(site) = site else {
            continue;
        };
        if !site.pier.is_empty() {
            needing_pier.push(site);
        } else if !docks.iter().any(|&other| touch(site.dock, other)) {
            docks.push(site.dock);
        }
    }
    if docks.is_empty()
        && let Some(site) = needing_pier.into_iter().min_by_key(|site| site.pier.len())
    {
        return Proposal {
            docks: vec![site.dock],
            pier: site.pier,
        };
    }
    Proposal {
        docks,
        pier: Vec::new(),
    }
}

/// Where a pier on `side` of `ground` meets the edge of `drawn`. The side is cut into `count` equal
/// stretches, and the pier is in the one at `index`.
pub fn pier_end(
    ground: &Mask,
    drawn: &Mask,
    side: Side,
    (index, count): (usize, usize),
) -> Option<Cell> {
    let row_of = |cell: Cell| distance_toward(cell, side.left());
    let first_row = row_of(ground.low()).min(row_of(ground.high()));
    let rows = row_of(ground.low()).abs_diff(row_of(ground.high())) as usize + 1;
    let is_in_stretch =
        |cell: Cell| row_of(cell).abs_diff(first_row) as usize * count / rows == index;
    // Two piers must not touch.
    let has_room = |&cell: &Cell| {
        let beside = cell.abreast(side).map(|next| next.abreast(side));
        count == 1 || beside.into_iter().flatten().all(is_in_stretch)
    };
    let stretch = Mask::from_cells(ground.cells().filter(has_room)).ok()?;
    Some(best_site(&stretch, drawn, side)?.dock.cell)
}

/// The dock of `previous` on `side`, if it is still on the ground with nothing drawn beyond it.
fn previous_site(ground: &Mask, drawn: &Mask, side: Side, previous: &[Dock]) -> Option<Site> {
    let is_at_edge = |cell: Cell| ground.contains(cell) && !drawn.contains(cell.toward(side));
    for &dock in previous {
        if dock.side == side && dock.cell.abreast(side).into_iter().all(is_at_edge) {
            return Some(Site {
                dock,
                pier: Vec::new(),
            });
        }
    }
    None
}

/// The site on `side` that needs the least pier and, of those, is nearest the middle of that side.
fn best_site(ground: &Mask, drawn: &Mask, side: Side) -> Option<Site> {
    // A row is a line of cells that runs toward `side`.
    let row_of = |cell: Cell| distance_toward(cell, side.left());
    let mut outermost_by_row = HashMap::new();
    for cell in ground.cells() {
        let outermost = outermost_by_row.entry(row_of(cell)).or_insert(cell);
        if distance_toward(cell, side) > distance_toward(*outermost, side) {
            *outermost = cell;
        }
    }
    let edge = distance_toward(drawn.low(), side).max(distance_toward(drawn.high(), side));
    let middle_row = row_of(drawn.low() + drawn.high()) / 2;
    let sites = outermost_by_row
        .into_values()
        .map(|shore| site_from(shore, ground, side, edge));
    sites.min_by_key(|site| {
        let row = row_of(site.dock.cell);
        (site.pier.len(), (row - middle_row).abs(), row)
    })
}

/// The site that is reached by going from `shore` toward `side`, as far as `edge`.
fn site_from(shore: Cell, ground: &Mask, side: Side, edge: i32) -> Site {
    // A dock needs ground behind it, to face the other way.
    let behind = shore.toward(side.opposite()).abreast(side);
    let has_ground_behind = behind.iter().any(|&cell| ground.contains(cell));
    let min_length = i32::from(!has_ground_behind);
    let length = (edge - distance_toward(shore, side)).max(min_length);

    let mut end = shore;
    let mut pier = Vec::new();
    if length == 0 {
        pier.extend(shore.abreast(side));
    }
    for _ in 0..length {
        end = end.toward(side);
        pier.extend(end.abreast(side));
    }
    if pier.iter().all(|&cell| ground.contains(cell)) {
        pier.clear();
    }
    Site {
        dock: Dock { side, cell: end },
        pier,
    }
}

/// How far `cell` is from the origin, in the direction of `side`.
fn distance_toward(cell: Cell, side: Side) -> i32 {
    cell.x * side.step().x + cell.y * side.step().y
}

/// Whether two docks share a cell or an edge, and so would be read as one.
fn touch(first: Dock, second: Dock) -> bool {
    for a in first.cell.abreast(first.side) {
        for b in second.cell.abreast(second.side) {
            if a.x.abs_diff(b.x) + a.y.abs_diff(b.y) < 2 {
                return true;
            }
        }
    }
    false
}
