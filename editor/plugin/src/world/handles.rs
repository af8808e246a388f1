//! The handles of home's sockets: which one the mouse is on, and the edit that a click or a drag
//! asks for.

use super::sockets;
use crate::pointer::PointerEvent;
use driftlands::rules::{
    Cell, Point, Sources,
    defs::{Config, Socket},
};
use driftlands_pipeline::world::{self, FreePier, PierEnd, WorldEdit};

/// How near a handle a press must be, in cells.
const GRAB_DISTANCE: f32 = 1.1;
/// How near a pier's end a socket must be let go, in cells.
const SNAP_DISTANCE: f32 = 3.0;
/// How many cells nearer the tip of a pier counts than its sides, which could take a socket too.
const TIP_PULL: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Adds a socket on a free pier.
    Add(PierEnd),
    Anchor(u8),
    Deposit(u8),
    Remove(u8),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handles {
    /// Every place where a socket can be anchored.
    ends: Vec<PierEnd>,
    pub free_piers: Vec<FreePier>,
    pub hovered: Option<Handle>,
    /// The handle that the mouse's button went down on, while it is down.
    pub held: Option<Handle>,
    /// The cell that the held handle has been dragged to, once the mouse has left its first cell.
    pub dragged_to: Option<Cell>,
    pressed_at: Cell,
}

/// Where the handle that removes `socket` is: in the water beside its pier.
pub fn remove_cell(socket: &Socket) -> Cell {
    let along = socket.side.left().step();
    let beside = socket.anchor + Cell::new(4 * along.x, 4 * along.y);
    beside.toward(socket.side.opposite())
}

impl Handles {
    pub fn find_piers(&mut self, sources: &Sources) {
        let home = sources.home.as_ref();
        self.ends = home.map(world::pier_ends).unwrap_or_default();
        self.free_piers = world::free_piers(sources, &self.ends);
    }

    pub fn let_go(&mut self) {
        self.hovered = None;
        self.held = None;
        self.dragged_to = None;
    }

    /// Follows the mouse. When its button comes up, this gives the edit that was asked for, or why
    /// there is none.
    pub fn follow(
        &mut self,
        event: PointerEvent,
        config: &Config,
    ) -> Option<Result<WorldEdit, &'static str>> {
        match event {
            PointerEvent::Pressed(point) => {
                self.held = self.handle_at(point, config);
                self.hovered = self.held;
                self.pressed_at = point.cell();
                self.dragged_to = None;
            }
            PointerEvent::Moved(point) => {
                self.hovered = self.handle_at(point, config);
                let has_moved = self.dragged_to.is_some() || point.cell() != self.pressed_at;
                if self.held.is_some() && has_moved {
                    self.dragged_to = Some(point.cell());
                }
            }
            PointerEvent::Released => {
                let edit = self.edit_on_release(config);
                self.let_go();
                return edit;
            }
            PointerEvent::Left => self.let_go(),
        }
        None
    }

    fn edit_on_release(&self, config: &Config) -> Option<Result<WorldEdit, &'static str>> {
        let is_click = self.hovered == self.held;
        let edit = match self.held? {
            Handle::Add(end) if is_click => WorldEdit::AddSocket(end),
            Handle::Remove(socket) if is_click => WorldEdit::RemoveSocket(socket),
            Handle::Add(_) | Handle::Remove(_) => return None,
            Handle::Deposit(socket) => WorldEdit::MoveDeposit(socket, self.dragged_to?),
            Handle::Anchor(socket) => {
                let Some(end) = self.end_near(self.dragged_to?) else {
                    return Some(Err(
                        "A socket goes on the end of a pier: three walkable cells with nothing drawn beyond them.",
                    ));
                };
                if end == PierEnd::of(config.sockets.get(usize::from(socket))?) {
                    return None;
                }
                WorldEdit::MoveSocket(socket, end)
            }
        };
        Some(Ok(edit))
    }

    /// The pier's end that a socket snaps to, if it is let go on `cell`.
    pub fn end_near(&self, cell: Cell) -> Option<PierEnd> {
        let distance = |end: &PierEnd| end.anchor.centre().distance(cell.centre());
        let rank = |end: &PierEnd| {
            let pull = if self.is_tip(*end) { TIP_PULL } else { 0.0 };
            distance(end) - pull
        };
        let ends = self.ends.iter().copied();
        ends.filter(|end| distance(end) <= SNAP_DISTANCE)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Whether `end` is just three cells wide, and not part of a quay.
    fn is_tip(&self, end: PierEnd) -> bool {
        let [before, _, after] = end.anchor.abreast(end.side);
        let is_end = |anchor| self.ends.contains(&PierEnd { anchor, ..end });
        !is_end(before) && !is_end(after)
    }

    fn handle_at(&self, point: Point, config: &Config) -> Option<Handle> {
        let mut handles = Vec::new();
        for (index, socket) in sockets(config) {
            handles.push((socket.deposit, Handle::Deposit(index)));
            handles.push((remove_cell(socket), Handle::Remove(index)));
            let pier_end = socket.anchor.abreast(socket.side);
            handles.extend(pier_end.map(|cell| (cell, Handle::Anchor(index))));
        }
        for FreePier { end, .. } in &self.free_piers {
            let pier_end = end.anchor.abreast(end.side);
            handles.extend(pier_end.map(|cell| (cell, Handle::Add(*end))));
        }
        let distance = |cell: &Cell| cell.centre().distance(point);
        handles.retain(|(cell, _)| distance(cell) <= GRAB_DISTANCE);
        handles.sort_by(|(a, _), (b, _)| distance(a).total_cmp(&distance(b)));
        handles.first().map(|&(_, handle)| handle)
    }
}
