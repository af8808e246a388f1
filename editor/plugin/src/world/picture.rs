//! What the World tab draws in the viewport: the handles on home, or what lies around a docked land.

use super::{
    WorldModel,
    art::{ArtCache, IslandArt},
    handles::{Handle, remove_cell},
    socket_colour, sockets,
};
use crate::quads::Shapes;
use driftlands::rules::{
    Cell, Point, Sources,
    defs::{Cells, Socket},
};
use driftlands_pipeline::{
    Island,
    world::{DockedView, PierEnd},
};
use fyrox::core::color::Color;
use std::sync::Arc;

const INK: Color = Color::opaque(10, 14, 28);
const RED: Color = Color::opaque(255, 20, 30);
const GREEN: Color = Color::opaque(70, 225, 95);
const GREY: Color = Color::opaque(150, 155, 165);
const SHALLOWS: Color = Color::opaque(40, 110, 130);
const GROUND: Color = Color::opaque(95, 135, 85);

#[derive(Debug, Default)]
pub struct Picture {
    /// Flat shapes on the water.
    pub(super) backdrop: Shapes,
    /// The islands around the open one, each with the offset from its grid.
    pub(super) islands: Vec<(Arc<IslandArt>, Cell)>,
    /// In front of every island, and of the overlay.
    pub(super) marks: Shapes,
}

impl Picture {
    /// Home's sockets and free piers, and the water that each socket's lands take up.
    pub fn of_handles(world: &WorldModel) -> Self {
        let mut picture = Self::default();
        let Some(config) = world.config() else {
            return picture;
        };
        for (socket, cells) in (0..).zip(&world.covered_cells) {
            let tint = socket_colour(socket).with_new_alpha(60);
            picture.backdrop.cells(cells.iter().copied(), tint);
        }
        let handles = &world.handles;
        let rim = |handle| {
            if handles.held.or(handles.hovered) == Some(handle) {
                Color::WHITE
            } else {
                INK
            }
        };
        for pier in &handles.free_piers {
            let colour = if pier.has_room { GREEN } else { GREY };
            let centre = pier.end.anchor.centre();
            picture.button(centre, colour, rim(Handle::Add(pier.end)));
            picture.marks.cross(centre, Point::new(0.4, 0.0), 0.22, INK);
        }
        for (index, socket) in sockets(config) {
            let mut shown = socket.clone();
            let mut colour = socket_colour(index);
            match (handles.held, handles.dragged_to) {
                (Some(Handle::Deposit(held)), Some(cell)) if held == index => shown.deposit = cell,
                (Some(Handle::Anchor(held)), Some(cell)) if held == index => {
                    let end = handles.end_near(cell);
                    shown.anchor = end.map_or(cell, |end| end.anchor);
                    shown.side = end.map_or(socket.side, |end| end.side);
                    colour = end.map_or(RED, |_| colour);
                }
                _ => {}
            }
            picture.add_deposit(&shown, colour, rim(Handle::Deposit(index)));
            picture.add_anchor(PierEnd::of(&shown), colour, rim(Handle::Anchor(index)));
            let centre = remove_cell(&shown).centre();
            picture.button(centre, RED, rim(Handle::Remove(index)));
            let arm = Point::new(0.27, 0.27);
            picture.marks.cross(centre, arm, 0.2, Color::WHITE);
        }
        picture
    }

    fn button(&mut self, centre: Point, colour: Color, rim: Color) {
        self.marks.disc(centre, 0.9, rim);
        self.marks.disc(centre, 0.75, colour);
    }

    /// A bar across the pier's end, with an arrow toward where lands dock.
    fn add_anchor(&mut self, end: PierEnd, colour: Color, rim: Color) {
        let [first, middle, last] = end.anchor.abreast(end.side).map(Cell::centre);
        self.marks.line(first, last, 1.4, rim);
        self.marks.line(first, last, 1.1, colour);
        let tip = Point::from(end.side.step()) * 0.42;
        self.marks.arrowhead(middle, tip, INK);
    }

    /// A ring, and a line to it from the anchor.
    fn add_deposit(&mut self, socket: &Socket, colour: Color, rim: Color) {
        let centre = socket.deposit.centre();
        self.marks.line(socket.anchor.centre(), centre, 0.26, INK);
        self.marks
            .line(socket.anchor.centre(), centre, 0.12, colour);
        self.button(centre, colour, rim);
        self.marks.disc(centre, 0.3, INK);
    }

    /// The islands around a docked land, and in red what it shares with any.
    pub fn of_docked(view: &DockedView, sources: &Sources, art: &ArtCache) -> Self {
        let mut picture = Self::default();
        for neighbour in &view.neighbours {
            if let Some(art) = art.get(&neighbour.island) {
                picture.islands.push((art, neighbour.offset));
            } else if let Some(cells) = cells_of(sources, &neighbour.island) {
                // Its outline stands in while its art loads, or if that cannot be loaded.
                for (mask, colour) in [(cells.drawn(), SHALLOWS), (&cells.walkable, GROUND)] {
                    let moved = mask.cells().map(|cell| cell + neighbour.offset);
                    picture.backdrop.cells(moved, colour);
                }
            }
        }
        let overlapped = view.overlapped_cells.iter().copied();
        picture.marks.cells(overlapped, RED.with_new_alpha(235));
        picture
    }

    /// The lowest and the highest cell of the land with `cells`, and of all around it in `view`.
    pub fn extent(cells: &Cells, view: Option<&DockedView>, sources: &Sources) -> (Cell, Cell) {
        let mut low = cells.drawn().low();
        let mut high = cells.drawn().high();
        for neighbour in view.map_or(&[][..], |view| &view.neighbours) {
            if let Some(cells) = cells_of(sources, &neighbour.island) {
                let from = cells.drawn().low() + neighbour.offset;
                let to = cells.drawn().high() + neighbour.offset;
                low = Cell::new(low.x.min(from.x), low.y.min(from.y));
                high = Cell::new(high.x.max(to.x), high.y.max(to.y));
            }
        }
        (low, high)
    }
}

fn cells_of<'a>(sources: &'a Sources, island: &Island) -> Option<&'a Cells> {
    match island {
        Island::Home => sources.home.as_ref(),
        Island::Land(id) => sources.lands.get(id)?.cells.as_ref(),
    }
}
