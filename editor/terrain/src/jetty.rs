//! Jetties: decks three cells wide that run from the land out to sea, and end in a dock.

use crate::{
    GROUND, Meaning, Painter,
    definition::JettyTiles,
    grid::{Area, corners_of},
};
use driftlands_rules::{Cell, Side};

/// In cells.
const MAX_LENGTH: i32 = 64;
/// How far from the coast a click still makes a jetty, in cells.
const MAX_CLICK_DISTANCE: i32 = 12;
/// Rows of open sea that show a jetty to be past the land, and not in a narrow bay.
const OPEN_SEA_ROWS: i32 = 4;
/// The lanes of the two rails. Those of the deck are between them.
const RAIL_LANES: [i32; 2] = [-2, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jetty {
    /// The direction in which it runs out.
    pub side: Side,
    /// The middle of its landward row.
    pub start: Cell,
    /// How many rows it has.
    pub length: i32,
}

impl Jetty {
    /// The jetty that runs back from `end` to the first row that is wholly on land, if there is one.
    pub fn ending_at(side: Side, end: Cell, is_land: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut start = end;
        for length in 1..=MAX_LENGTH {
            if start.abreast(side).into_iter().all(&is_land) {
                return Some(Self {
                    side,
                    start,
                    length,
                });
            }
            start = start.toward(side.opposite());
        }
        None
    }

    /// The cell `row` rows out from the start. Lane 0 is the middle, and lanes count up towards
    /// the east or the south.
    fn cell(self, row: i32, lane: i32) -> Cell {
        let step = self.side.step();
        let across = match self.side {
            Side::North | Side::South => Cell::new(lane, 0),
            Side::East | Side::West => Cell::new(0, -lane),
        };
        self.start + Cell::new(step.x * row, step.y * row) + across
    }

    fn row(self, row: i32) -> [Cell; 3] {
        [-1, 0, 1].map(|lane| self.cell(row, lane))
    }

    /// Its seaward row.
    pub fn dock(self) -> [Cell; 3] {
        self.row(self.length - 1)
    }

    pub fn deck(self) -> Vec<Cell> {
        (0..self.length).flat_map(|row| self.row(row)).collect()
    }

    /// The deck and its rails.
    fn area(self) -> Area {
        let first = self.cell(0, RAIL_LANES[0]);
        let last = self.cell(self.length - 1, RAIL_LANES[1]);
        Area::around([first, last]).expect("it has two cells")
    }
}

impl<'a> Painter<'a> {
    /// The jetty that a click at `cell` asks for: from the nearest coast, out to `cell` or else far
    /// enough that nothing is drawn beyond it.
    pub fn plan_jetty(&self, cell: Cell) -> Option<Jetty> {
        let distance_to_start = |jetty: &Jetty| {
            let offset = jetty.start - cell;
            offset.x.abs() + offset.y.abs()
        };
        let sides = self.terrains.jetties.iter().map(|tiles| tiles.side);
        let jetties = sides.filter_map(|side| self.fit_jetty(side, cell));
        let jetty = jetties.min_by_key(|jetty| distance_to_start(jetty) + jetty.length)?;
        let replaced = self
            .dock_facing(jetty.side)
            .and_then(|dock| self.jetty_at(dock));
        let is_near = distance_to_start(&jetty) <= MAX_CLICK_DISTANCE;
        (is_near && self.is_clear_of_decks(jetty, replaced)).then_some(jetty)
    }

    /// Lays `jetty`, and marks its end as a dock. A land has one dock a side, so the one that it had
    /// there goes, with its jetty.
    pub fn place_jetty(&mut self, jetty: Jetty) {
        if let Some(dock) = self.dock_facing(jetty.side) {
            for cell in dock.abreast(jetty.side) {
                self.tiles.set_dock(cell, false);
            }
            if let Some(old) = self.jetty_at(dock) {
                self.remove_jetty(old);
            }
        }
        self.lay_jetty(jetty, true);
    }

    /// The jetty toward `side` whose middle lane has `cell`, and which ends there or further out.
    pub(crate) fn fit_jetty(&self, side: Side, cell: Cell) -> Option<Jetty> {
        let rings = self.terrains.coast.rings.len() as i32;
        let clearance = rings.max(1);
        let ray = Jetty {
            side,
            start: cell,
            length: 1,
        };
        // Home's pier has rails too, and the coast must not reach those.
        let lanes = RAIL_LANES[0] - rings..=RAIL_LANES[1] + rings;
        let mut end = 0;
        for row in 1 - clearance..MAX_LENGTH {
            if row > end + OPEN_SEA_ROWS {
                return Jetty::ending_at(side, ray.cell(end, 0), |cell| self.is_land(cell));
            }
            if lanes.clone().any(|lane| self.is_land(ray.cell(row, lane))) {
                end = end.max(row + clearance);
            }
        }
        None
    }

    /// The middle of the dock that faces `side`, if there is one.
    fn dock_facing(&self, side: Side) -> Option<Cell> {
        let docks = self.tiles.docks();
        let faces_side = |cell: Cell| {
            docks.contains(&cell) && self.tiles.get(GROUND, cell.toward(side)).is_none()
        };
        let mut middles = docks.iter().copied();
        middles.find(|middle| middle.abreast(side).into_iter().all(faces_side))
    }

    /// Whether `jetty` would touch no deck but that of `replaced`. Two that touch cannot be told apart.
    pub(crate) fn is_clear_of_decks(&self, jetty: Jetty, replaced: Option<Jetty>) -> bool {
        let spared = replaced.map(Jetty::deck).unwrap_or_default();
        let mut nearby = jetty.area().grown(1).cells();
        nearby.all(|cell| !self.is_deck(cell) || spared.contains(&cell))
    }

    fn tiles_of(&self, side: Side) -> Option<&'a JettyTiles> {
        self.terrains
            .jetties
            .iter()
            .find(|tiles| tiles.side == side)
    }

    pub(crate) fn lay_jetty(&mut self, jetty: Jetty, is_dock: bool) {
        let Some(tiles) = self.tiles_of(jetty.side) else {
            return;
        };
        self.edit(jetty.area().grown(1), |painter, map| {
            for cell in jetty.area().cells() {
                painter.remove_stamps_standing_on(cell);
                painter.remove_decals(cell);
            }
            map.decks.insert_all(jetty.deck());
            for row in 0..jetty.length {
                let planks = match tiles.landing {
                    Some(landing) if row == 0 => landing,
                    _ => tiles.rows[row as usize % tiles.rows.len()],
                };
                for (cell, tile) in jetty.row(row).into_iter().zip(planks) {
                    painter.tiles.set(GROUND, cell, Some(tile));
                }
                let Some(rails) = &tiles.rails else {
                    continue;
                };
                let pair = rails.rows[row as usize % rails.rows.len()];
                for (lane, tile) in RAIL_LANES.into_iter().zip(pair) {
                    let cell = jetty.cell(row, lane);
                    if painter.meaning_at(&rails.layer, cell) == Some(Meaning::Stamp) {
                        painter.remove_stamps_at(cell);
                    }
                    painter.tiles.set(&rails.layer, cell, Some(tile));
                    // A terrain of the same layer would be cut off at the rail.
                    for (terrain, set) in painter.terrains.terrains.iter().zip(&mut map.corners) {
                        if terrain.layer == rails.layer {
                            set.remove_all(corners_of(cell));
                        }
                    }
                }
            }
        });
        for cell in jetty.dock() {
            self.tiles.set_dock(cell, is_dock);
        }
    }

    pub(crate) fn remove_jetty(&mut self, jetty: Jetty) {
        let rails = self
            .tiles_of(jetty.side)
            .and_then(|tiles| tiles.rails.as_ref());
        self.edit(jetty.area(), |painter, map| {
            for cell in jetty.deck() {
                map.decks.set(cell, false);
                painter.tiles.set(GROUND, cell, None);
                painter.tiles.set_dock(cell, false);
            }
            for cell in jetty.area().cells() {
                if let Some(rails) = rails
                    && painter.meaning_at(&rails.layer, cell) == Some(Meaning::Rail)
                {
                    painter.tiles.set(&rails.layer, cell, None);
                }
            }
        });
    }

    /// The jetty whose deck has `cell`. A deck of another shape was painted by hand, and is none.
    pub fn jetty_at(&self, cell: Cell) -> Option<Jetty> {
        if !self.is_deck(cell) {
            return None;
        }
        let last_toward = |side: Side| {
            let mut last = cell;
            while self.is_deck(last.toward(side)) {
                last = last.toward(side);
            }
            last
        };
        let deck = Area::around(Side::ALL.map(last_toward))?;
        let middle = deck.low + Cell::new(1, 1);
        for side in Side::ALL {
            let (start, length, width) = match side {
                Side::East => (Cell::new(deck.low.x, middle.y), deck.width(), deck.height()),
                Side::West => (
                    Cell::new(deck.high.x, middle.y),
                    deck.width(),
                    deck.height(),
                ),
                Side::North => (Cell::new(middle.x, deck.low.y), deck.height(), deck.width()),
                Side::South => (
                    Cell::new(middle.x, deck.high.y),
                    deck.height(),
                    deck.width(),
                ),
            };
            let jetty = Jetty {
                side,
                start,
                length,
            };
            let is_jetty = width == 3
                && length <= MAX_LENGTH
                && jetty.row(0).into_iter().all(|cell| self.is_land(cell))
                && !jetty.dock().into_iter().any(|cell| self.is_land(cell))
                && deck.cells().all(|cell| self.is_deck(cell));
            if is_jetty {
                return Some(jetty);
            }
        }
        None
    }

    /// The jetties that a change of the land in `area` may bury or leave behind.
    pub(crate) fn jetties_near(&self, area: Area) -> Vec<Jetty> {
        let reach = self.terrains.coast.rings.len() as i32 + 2;
        let mut jetties: Vec<Jetty> = Vec::new();
        for cell in area.grown(reach).cells() {
            let is_known = jetties.iter().any(|jetty| jetty.area().contains(cell));
            if !is_known && let Some(jetty) = self.jetty_at(cell) {
                jetties.push(jetty);
            }
        }
        jetties
    }

    /// Moves `jetties` to the coast as it is now. One that has no land left behind it goes.
    pub(crate) fn refit_jetties(&mut self, jetties: &[Jetty]) {
        for &jetty in jetties {
            let end = jetty.dock()[1];
            let fitted = self.fit_jetty(jetty.side, end);
            if fitted == Some(jetty) {
                continue;
            }
            let is_dock = self.tiles.docks().contains(&end);
            self.remove_jetty(jetty);
            if let Some(fitted) = fitted
                && self.is_clear_of_decks(fitted, None)
            {
                self.lay_jetty(fitted, is_dock);
            }
        }
    }
}
