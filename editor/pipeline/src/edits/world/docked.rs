//! Where lands lie when they are docked, and which cells they would share.

use crate::{Island, checks::fit::cells_of};
use driftlands::rules::{
    Cell, Mask, Sources, TemplateId,
    defs::{Cells, Config, Socket},
    limits,
};
use std::{cmp::Reverse, collections::HashSet};

/// A land at one socket, with home and a land at each other socket around it.
#[derive(Clone, Debug, PartialEq)]
pub struct DockedView {
    /// The socket that the land is at.
    pub socket: u8,
    /// Home, and for each other socket the land that overlaps this one most, or else its largest.
    pub neighbours: Vec<Neighbour>,
    /// What the land overlaps: home, and any land that can be at another socket.
    pub overlaps: Vec<Overlap>,
    /// The cells of the land, in its own grid, that any of those covers.
    pub overlapped_cells: Vec<Cell>,
}

/// An island that lies beside a docked land.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    /// Which it is.
    pub island: Island,
    /// From its grid to that of the docked land.
    pub offset: Cell,
}

/// An island that a docked land covers part of.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlap {
    /// Which it is.
    pub island: Island,
    /// Where it is docked, unless it is home.
    pub socket: Option<u8>,
    /// How many cells the two share.
    pub cell_count: usize,
}

impl DockedView {
    /// Docks the land `id` at `socket`, whether or not the pool brings it there. It is `None` if the
    /// land has no dock that faces the socket, or a file that it needs was not read.
    pub fn new(sources: &Sources, id: &str, socket: u8) -> Option<Self> {
        let config = sources.config.as_ref()?;
        let home = sources.home.as_ref()?;
        let land = Placed::at(config.sockets.get(usize::from(socket))?, sources, id)?;
        let mut view = Self {
            socket,
            neighbours: Vec::new(),
            overlaps: Vec::new(),
            overlapped_cells: Vec::new(),
        };
        let home = Placed::home(home);
        view.add_overlap(&land, &home, None);
        view.add_neighbour(&land, &home);
        for (index, _) in indexed_sockets(config).filter(|(index, _)| *index != socket) {
            let others = lands_at(config, sources, index);
            let mut ranked = Vec::new();
            for other in &others {
                let shared = view.add_overlap(&land, other, Some(index));
                ranked.push((other, shared, other.drawn.cells().count()));
            }
            ranked.sort_by_key(|&(_, shared, size)| Reverse((shared, size)));
            if let Some((other, ..)) = ranked.first() {
                view.add_neighbour(&land, other);
            }
        }
        view.overlapped_cells.sort_by_key(|cell| (cell.y, cell.x));
        view.overlapped_cells.dedup();
        Some(view)
    }

    fn add_neighbour(&mut self, land: &Placed, other: &Placed) {
        self.neighbours.push(Neighbour {
            island: other.island.clone(),
            offset: other.offset - land.offset,
        });
    }

    /// Gives the count of the cells that the two share.
    fn add_overlap(&mut self, land: &Placed, other: &Placed, socket: Option<u8>) -> usize {
        let count_before = self.overlapped_cells.len();
        let shared = land.shared_cells(other).map(|cell| cell - land.offset);
        self.overlapped_cells.extend(shared);
        let cell_count = self.overlapped_cells.len() - count_before;
        if cell_count > 0 {
            self.overlaps.push(Overlap {
                island: other.island.clone(),
                socket,
                cell_count,
            });
        }
        cell_count
    }
}

/// The world cells that any land covers which the pool brings to `socket`, in (y, x) order.
pub fn covered_from(sources: &Sources, socket: u8) -> Vec<Cell> {
    let Some(config) = &sources.config else {
        return Vec::new();
    };
    let mut covered = HashSet::new();
    for land in lands_at(config, sources, socket) {
        covered.extend(land.drawn.cells().map(|cell| cell + land.offset));
    }
    let mut cells = Vec::from_iter(covered);
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}

/// An island where it lies in the world.
pub(super) struct Placed<'a> {
    pub island: Island,
    drawn: &'a Mask,
    /// From its own grid to the world's.
    offset: Cell,
}

impl<'a> Placed<'a> {
    fn home(cells: &'a Cells) -> Self {
        Self {
            island: Island::Home,
            drawn: cells.drawn(),
            offset: Cell::default(),
        }
    }

    /// The land `id` at `socket`, if it has a dock that faces it.
    pub fn at(socket: &Socket, sources: &'a Sources, id: &str) -> Option<Self> {
        let cells = cells_of(sources, id)?;
        Some(Self {
            island: Island::Land(id.into()),
            drawn: cells.drawn(),
            offset: socket.offset_of(cells)?,
        })
    }

    /// The first of `others` that this island would cover part of.
    pub fn first_in_the_way<'b>(&self, others: &'b [Self]) -> Option<&'b Self> {
        let mut others = others.iter();
        others.find(|other| self.shared_cells(other).next().is_some())
    }

    /// The world cells that both cover. It looks only where their rectangles meet.
    fn shared_cells(&self, other: &Placed) -> impl Iterator<Item = Cell> {
        let lows = [self.low(), other.low()];
        let highs = [self.high(), other.high()];
        let columns = lows[0].x.max(lows[1].x)..=highs[0].x.min(highs[1].x);
        let rows = lows[0].y.max(lows[1].y)..=highs[0].y.min(highs[1].y);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
            .filter(move |&cell| self.covers(cell) && other.covers(cell))
    }

    fn low(&self) -> Cell {
        self.drawn.low() + self.offset
    }

    fn high(&self) -> Cell {
        self.drawn.high() + self.offset
    }

    fn covers(&self, world_cell: Cell) -> bool {
        self.drawn.contains(world_cell - self.offset)
    }
}

/// What a land must not cover: home, and every land that can be at a socket other than `except`.
pub(super) fn obstacles<'a>(
    config: &Config,
    sources: &'a Sources,
    except: Option<u8>,
) -> Vec<Placed<'a>> {
    let mut placed = Vec::from_iter(sources.home.as_ref().map(Placed::home));
    for (index, _) in indexed_sockets(config) {
        if Some(index) != except {
            placed.extend(lands_at(config, sources, index));
        }
    }
    placed
}

/// Every land that the pool brings to the socket at `index`, placed there.
fn lands_at<'a>(config: &Config, sources: &'a Sources, index: u8) -> Vec<Placed<'a>> {
    let Some(socket) = config.sockets.get(usize::from(index)) else {
        return Vec::new();
    };
    let allowed = config.pool.iter().filter(|entry| entry.allows(index));
    allowed
        .filter_map(|entry| Placed::at(socket, sources, &entry.template))
        .collect()
}

/// The lands of the pool that can dock at `socket` and cover none of `obstacles`.
pub(super) fn lands_with_room<'a>(
    config: &Config,
    sources: &'a Sources,
    socket: &Socket,
    obstacles: &[Placed<'a>],
) -> Vec<TemplateId> {
    let mut lands = Vec::new();
    for entry in &config.pool {
        if let Some(land) = Placed::at(socket, sources, &entry.template)
            && land.first_in_the_way(obstacles).is_none()
        {
            lands.push(entry.template.clone());
        }
    }
    lands
}

pub(super) fn indexed_sockets(config: &Config) -> impl Iterator<Item = (u8, &Socket)> {
    (0..).zip(config.sockets.iter().take(limits::SOCKETS))
}
