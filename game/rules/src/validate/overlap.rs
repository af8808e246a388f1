//! The rule `world.overlap`: a docked land must not cover home, or a land at another socket.
//!
//! The tide can bring any pair of lands together, so every land is checked at every socket that it
//! fits. Each is compared with the union of an earlier socket's lands, and not with each of those
//! lands, which keeps the cost linear in the number of lands.

use super::LandCells;
use crate::{
    Cause, Cell, Finding, Mask, TemplateId,
    defs::{Cells, Config, Socket, paths},
    grid::Bounds,
    limits,
};
use std::collections::HashSet;

/// Checks sockets one at a time, each against home and against those checked before it.
pub(super) struct OverlapCheck<'a> {
    config: &'a Config,
    home: &'a Cells,
    lands: &'a LandCells<'a>,
    checked: Vec<CheckedSocket<'a>>,
}

impl<'a> OverlapCheck<'a> {
    pub fn new(config: &'a Config, home: &'a Cells, lands: &'a LandCells<'a>) -> Self {
        Self {
            config,
            home,
            lands,
            checked: Vec::new(),
        }
    }

    pub fn check_socket(&mut self, index: u8, socket: &Socket, findings: &mut Vec<Finding>) {
        let lands = lands_at(self.config, self.lands, index, socket);
        for land in &lands {
            land.check_against_home(self.home, findings);
            for other_socket in &self.checked {
                land.check_against_socket(other_socket, findings);
            }
        }
        if let Some(covered) = union_of(&lands) {
            self.checked.push(CheckedSocket { lands, covered });
        }
    }
}

/// Checks only the lands that `edited` lets dock at a socket where `checked` did not. `checked` has
/// passed, and the two differ only in their pools.
pub(super) fn check_additions(
    checked: &Config,
    edited: &Config,
    home: &Cells,
    lands: &LandCells,
    findings: &mut Vec<Finding>,
) {
    let mut known_to_fit = HashSet::new();
    let mut placed = Vec::new();
    for (index, socket) in edited.indexed_sockets() {
        for land in lands_at(checked, lands, index, socket) {
            known_to_fit.insert((land.template, index));
        }
        placed.extend(lands_at(edited, lands, index, socket));
    }
    let (mut settled, added): (Vec<_>, Vec<_>) = placed
        .into_iter()
        .partition(|land| known_to_fit.contains(&(land.template, land.socket)));
    for land in added {
        land.check_against_home(home, findings);
        for other in &settled {
            if other.socket != land.socket
                && let Some(at) = land.first_cell_in(other.drawn, other.offset)
            {
                findings.push(land.overlap_error(other, at));
                break;
            }
        }
        settled.push(land);
    }
}

/// Every land of the pool of `config` that fits `socket`, placed there.
fn lands_at<'a>(
    config: &'a Config,
    lands: &LandCells<'a>,
    index: u8,
    socket: &Socket,
) -> Vec<PlacedLand<'a>> {
    let mut placed = Vec::new();
    for entry in &config.pool {
        let Some(&Some(cells)) = lands.get(&entry.template) else {
            continue;
        };
        if !entry.fits(index, socket, cells) || dock_is_far_away(socket, cells) {
            continue;
        }
        if let Some(offset) = socket.offset_of(cells) {
            placed.push(PlacedLand {
                template: &entry.template,
                socket: index,
                config,
                drawn: cells.drawn(),
                offset,
            });
        }
    }
    placed
}

/// Whether the land's dock for `socket` lies further from its tiles than any land is wide. Such a
/// dock has a finding already, and would make the union of the socket's lands huge.
fn dock_is_far_away(socket: &Socket, cells: &Cells) -> bool {
    let Some(dock) = cells.dock(socket.dock_side()) else {
        return false;
    };
    let corner = cells.drawn().low();
    dock.cell.x.abs_diff(corner.x) >= limits::LAND_SIDE_CELLS
        || dock.cell.y.abs_diff(corner.y) >= limits::LAND_SIDE_CELLS
}

/// The world cells that any of `lands` covers, or `None` if there are no lands.
fn union_of(lands: &[PlacedLand]) -> Option<Mask> {
    let mut corners = Vec::new();
    for land in lands {
        corners.push(land.drawn.low() + land.offset);
        corners.push(land.drawn.high() + land.offset);
    }
    let mut union = Mask::empty(Bounds::around(corners)?);
    for land in lands {
        for cell in land.world_cells() {
            union.insert(cell);
        }
    }
    Some(union)
}

/// All the lands that can dock at one socket.
struct CheckedSocket<'a> {
    lands: Vec<PlacedLand<'a>>,
    /// The world cells that any of them covers.
    covered: Mask,
}

/// A land where it would lie when docked at one socket.
struct PlacedLand<'a> {
    template: &'a TemplateId,
    socket: u8,
    /// It has the name of the socket.
    config: &'a Config,
    /// The cells with a visible tile, in the land's own coordinates.
    drawn: &'a Mask,
    /// From the land's own coordinates to the world's.
    offset: Cell,
}

impl PlacedLand<'_> {
    fn check_against_home(&self, home: &Cells, findings: &mut Vec<Finding>) {
        let Some(at) = self.first_cell_in(home.drawn(), Cell::default()) else {
            return;
        };
        let message = format!(
            "At the {}, `{}` would overlap home at {at}. Lengthen the pier or the land's jetty, or keep the land off this pier with a `sockets` list.",
            self.pier(),
            self.template
        );
        findings.push(self.error(at, message, Cause::OverlapsHome));
    }

    fn check_against_socket(&self, other_socket: &CheckedSocket, findings: &mut Vec<Finding>) {
        let Some(at) = self.first_cell_in(&other_socket.covered, Cell::default()) else {
            return;
        };
        if let Some(other) = other_socket.lands.iter().find(|other| other.covers(at)) {
            findings.push(self.overlap_error(other, at));
        }
    }

    fn overlap_error(&self, other: &Self, at: Cell) -> Finding {
        let message = format!(
            "`{}` at the {} would overlap `{}` at the {}, at {at}. Lengthen the piers, narrow a land, or keep them apart with `sockets` lists.",
            self.template,
            self.pier(),
            other.template,
            other.pier()
        );
        let cause = Cause::OverlapsLand(other.template.to_string());
        self.error(at, message, cause)
    }

    fn pier(&self) -> String {
        self.config.socket_name(self.socket)
    }

    fn world_cells(&self) -> impl Iterator<Item = Cell> {
        self.drawn.cells().map(|cell| cell + self.offset)
    }

    fn covers(&self, world_cell: Cell) -> bool {
        self.drawn.contains(world_cell - self.offset)
    }

    /// The first world cell that this land shares with `area`, when that is moved by `area_offset`.
    /// It looks only where their rectangles meet.
    fn first_cell_in(&self, area: &Mask, area_offset: Cell) -> Option<Cell> {
        let lows = [self.drawn.low() + self.offset, area.low() + area_offset];
        let highs = [self.drawn.high() + self.offset, area.high() + area_offset];
        for y in lows[0].y.max(lows[1].y)..=highs[0].y.min(highs[1].y) {
            for x in lows[0].x.max(lows[1].x)..=highs[0].x.min(highs[1].x) {
                #[cfg(test)]
                tests::CELLS_COMPARED.set(tests::CELLS_COMPARED.get() + 1);
                let cell = Cell::new(x, y);
                if self.covers(cell) && area.contains(cell - area_offset) {
                    return Some(cell);
                }
            }
        }
        None
    }

    fn error(&self, world_cell: Cell, message: String, cause: Cause) -> Finding {
        Finding::error("world.overlap", message)
            .template(self.template)
            .file(paths::prefab(self.template))
            .cell(world_cell - self.offset)
            .cause(cause)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cause, Cell, Mask, defs::PoolEntry, harness::sample_sources};

    thread_local! {
        pub static CELLS_COMPARED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
    }

    #[test]
    fn a_new_pool_compares_only_the_lands_that_it_adds() {
        // `crag` is outside the pool, and its art reaches over home.
        let mut sources = sample_sources();
        sources.config.as_mut().unwrap().pool.truncate(2);
        let drawn = (-20..=20).map(|x| Cell::new(x, 0));
        let crag = sources.lands.get_mut("crag").unwrap();
        crag.cells.as_mut().unwrap().drawn = Some(Mask::from_cells(drawn).unwrap());
        let definitions = sources.validate().unwrap();
        let pool_of = |id: &str| vec![PoolEntry::new(id.into(), 1)];

        CELLS_COMPARED.set(0);
        assert!(definitions.plan_with_pool(pool_of("dunes")).is_ok());
        assert_eq!(CELLS_COMPARED.get(), 0);

        let findings = definitions.plan_with_pool(pool_of("crag")).unwrap_err();
        assert_eq!(findings[0].cause, Some(Cause::OverlapsHome));
        assert!((1..4 * 41).contains(&CELLS_COMPARED.get()));
    }

    #[test]
    fn an_overlap_says_what_is_overlapped() {
        // `meadow` docks only in the east, and the other lands only in the north.
        let mut sources = sample_sources();
        let config = sources.config.as_mut().unwrap();
        config.sockets.truncate(2);
        for entry in &mut config.pool {
            let socket = if &*entry.template == "meadow" { 0 } else { 1 };
            entry.sockets = Some(vec![socket]);
        }
        // Its art reaches over home, and over the end of the north pier.
        let mut drawn = Vec::new();
        for y in -20..=20 {
            for x in -20..=20 {
                drawn.push(Cell::new(x, y));
            }
        }
        let meadow = sources.lands.get_mut("meadow").unwrap();
        meadow.cells.as_mut().unwrap().drawn = Some(Mask::from_cells(drawn.into_iter()).unwrap());

        let findings = sources.findings();

        let over_meadow = Cause::OverlapsLand("meadow".to_owned());
        let expected = [
            ("meadow", Cause::OverlapsHome),
            ("dunes", over_meadow.clone()),
            ("crag", over_meadow),
        ];
        assert_eq!(findings.len(), expected.len(), "{findings:#?}");
        for (finding, (template, cause)) in findings.iter().zip(expected) {
            assert_eq!(finding.rule, "world.overlap");
            assert_eq!(finding.template.as_deref(), Some(template));
            assert_eq!(finding.cause, Some(cause));
        }
    }
}
