//! A copy of the passable ground in a form that is quick to search, made a chunk at a time.

use super::Range;
use crate::{Cell, DockingId, Side, World, grid::Bounds, work};
use rustc_hash::{FxHashMap, FxHashSet};

/// The cells along each side of a chunk.
pub(super) const SIDE: i32 = 8;
const CELLS: usize = (SIDE * SIDE) as usize;

/// The cells of one chunk that can be reached from each other without leaving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region(
    /// Its chunk's x and y, and its number there. It is one word, because it is hashed so often.
    u64,
);

impl Region {
    fn new(chunk: Cell, number: u8) -> Self {
        let [x, y] = [chunk.x, chunk.y].map(|it| u64::from(it as u16));
        Self(x | y << 16 | u64::from(number) << 32)
    }

    pub fn chunk(self) -> Cell {
        Cell::new((self.0 as i16).into(), ((self.0 >> 16) as i16).into())
    }
}

/// What there is to know of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    /// The number of its region, or 0 if it is not passable.
    region: u8,
    /// A bit for each side on which a walker can leave it.
    exits: u8,
}

impl Spot {
    pub fn has_exit(self, side: Side) -> bool {
        self.exits & (1 << side as u8) != 0
    }

    /// The region of `cell`, whose spot this is, or `None` if it is not passable.
    pub fn region(self, cell: Cell) -> Option<Region> {
        (self.region != 0).then(|| Region::new(chunk_of(cell), self.region))
    }
}

pub(super) fn chunk_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

pub(super) fn cells_of(chunk: Cell) -> Bounds {
    let low = Cell::new(chunk.x * SIDE, chunk.y * SIDE);
    let high = low + Cell::new(SIDE - 1, SIDE - 1);
    Bounds { low, high }
}

fn index_of(cell: Cell) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

/// The world, as one range sees it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub world: &'a World,
    pub range: Range,
}

impl Ground<'_> {
    fn read_chunk(self, chunk: Cell) -> [Spot; CELLS] {
        work::count(CELLS);
        let bounds = cells_of(chunk);
        let rim = Cell::new(1, 1);
        let read = Bounds {
            low: bounds.low - rim,
            high: bounds.high + rim,
        };
        let islands = self.islands_under(read);
        let island_under = |cell: Cell| {
            let local = cell - read.low;
            islands[(local.y * (SIDE + 2) + local.x) as usize]
        };

        let mut spots = [Spot::default(); CELLS];
        for (spot, cell) in spots.iter_mut().zip(bounds.cells()) {
            let Some(here) = island_under(cell) else {
                continue;
            };
            for side in Side::ALL {
                let next = cell.toward(side);
                let is_joined = match (here, island_under(next)) {
                    (_, Some(there)) if here == there => true,
                    (None, Some(Some(land))) => self.is_gate(land, cell, side),
                    (Some(land), Some(None)) => self.is_gate(land, next, side.opposite()),
                    _ => false,
                };
                spot.exits |= u8::from(is_joined) << side as u8;
            }
        }

        // The library's search would hash each cell, and a first walk reads a whole land.
        let mut to_visit = Vec::with_capacity(CELLS);
        let mut regions = 0;
        for start in bounds.cells() {
            if island_under(start).is_none() || spots[index_of(start)].region != 0 {
                continue;
            }
            regions += 1;
            spots[index_of(start)].region = regions;
            to_visit.push(start);
            while let Some(cell) = to_visit.pop() {
                let spot = spots[index_of(cell)];
                for side in Side::ALL {
                    let next = cell.toward(side);
                    let beside = &mut spots[index_of(next)];
                    if beside.region == 0 && spot.has_exit(side) && bounds.contains(next) {
                        beside.region = regions;
                        to_visit.push(next);
                    }
                }
            }
        }
        spots
    }

    /// For each cell of `bounds`, the island of this range on which it is passable.
    fn islands_under(self, bounds: Bounds) -> Vec<Option<Option<DockingId>>> {
        let world = self.world;
        let mut found = vec![None; bounds.cells().count()];
        for island in world.islands() {
            let is_in_range = match self.range {
                Range::Island(land) => island.land == land,
                Range::Open => world.range_from(island.land) == Range::Open,
            };
            let Bounds { low, high } = world.ground_bounds(island);
            let is_apart = high.x < bounds.low.x
                || high.y < bounds.low.y
                || low.x > bounds.high.x
                || low.y > bounds.high.y;
            if !is_in_range || is_apart {
                continue;
            }
            for (found, cell) in found.iter_mut().zip(bounds.cells()) {
                if found.is_none() && world.is_passable_on(island, cell) {
                    *found = Some(island.land);
                }
            }
        }
        found
    }

    /// Whether a step from home's `cell` toward `side` goes through the gate of `land`. Islands can
    /// touch elsewhere, and their coasts stop a body there.
    fn is_gate(self, land: DockingId, cell: Cell, side: Side) -> bool {
        let socket = &self.world.definitions().config().sockets[usize::from(land.socket)];
        side == socket.side && socket.anchor.abreast(side).contains(&cell)
    }
}

/// The chunks that have been asked about. All are near the world's rectangle, which bounds them.
#[derive(Debug, Default)]
pub(super) struct Chunks {
    spots: FxHashMap<Cell, [Spot; CELLS]>,
    /// For a chunk, each pair of one of its regions and a neighbour of that.
    links: FxHashMap<Cell, Vec<(Region, Region)>>,
    /// Those of `spots` whose ground may have changed.
    stale: FxHashSet<Cell>,
}

/// What [`Chunks::refresh`] has found.
#[derive(Default)]
pub(super) struct Changes {
    pub chunks: FxHashSet<Cell>,
    /// Whether a region has other neighbours than before. Most building leaves them as they are.
    pub has_new_links: bool,
}

impl Chunks {
    pub fn spot(&mut self, ground: Ground, cell: Cell) -> Spot {
        let chunk = chunk_of(cell);
        if let Some(spots) = self.spots.get(&chunk) {
            return spots[index_of(cell)];
        }
        let spots = ground.read_chunk(chunk);
        self.spots.insert(chunk, spots);
        spots[index_of(cell)]
    }

    /// The regions that one step leads to from `region`.
    pub fn neighbours(&mut self, ground: Ground, region: Region) -> impl Iterator<Item = Region> {
        if !self.links.contains_key(&region.chunk()) {
            let links = self.find_links(ground, region.chunk());
            self.links.insert(region.chunk(), links);
        }
        let links = self.links[&region.chunk()].iter();
        links.filter_map(move |&(from, to)| (from == region).then_some(to))
    }

    fn find_links(&mut self, ground: Ground, chunk: Cell) -> Vec<(Region, Region)> {
        let bounds = cells_of(chunk);
        let mut links = Vec::new();
        for side in Side::ALL {
            let mut edge = bounds;
            match side {
                Side::East => edge.low.x = edge.high.x,
                Side::North => edge.low.y = edge.high.y,
                Side::West => edge.high.x = edge.low.x,
                Side::South => edge.high.y = edge.low.y,
            }
            for cell in edge.cells() {
                let next = cell.toward(side);
                let spot = self.spot(ground, cell);
                if spot.has_exit(side)
                    && let Some(from) = spot.region(cell)
                    && let Some(to) = self.spot(ground, next).region(next)
                    && !links.contains(&(from, to))
                {
                    links.push((from, to));
                }
            }
        }
        links
    }

    pub fn mark_stale(&mut self, cells: Bounds) {
        // A cell's exits depend on its neighbours.
        let rim = Cell::new(1, 1);
        let chunks = Bounds {
            low: chunk_of(cells.low - rim),
            high: chunk_of(cells.high + rim),
        };
        for chunk in chunks.cells() {
            if self.spots.contains_key(&chunk) {
                self.stale.insert(chunk);
            }
        }
    }

    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Reads the stale chunks again.
    pub fn refresh(&mut self, ground: Ground) -> Changes {
        let mut changes = Changes::default();
        let mut to_link = FxHashSet::default();
        for chunk in self.stale.drain() {
            let spots = ground.read_chunk(chunk);
            if self.spots.insert(chunk, spots) != Some(spots) {
                changes.chunks.insert(chunk);
                to_link.insert(chunk);
                to_link.extend(Side::ALL.map(|side| chunk.toward(side)));
            }
        }
        for chunk in to_link {
            if let Some(before) = self.links.remove(&chunk) {
                let links = self.find_links(ground, chunk);
                changes.has_new_links |= links != before;
                self.links.insert(chunk, links);
            }
        }
        changes
    }
}
