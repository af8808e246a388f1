//! The Select tool's edits: moving, copying, pasting and deleting a part of an island.
//!
//! `driftlands-terrain` does that for ground and stamps. `loose` does it for the tiles that no brush
//! knows, and `objects` for objects. `rework` joins the three into one undo step.

mod loose;
mod objects;
mod rework;

pub use rework::{Clipboard, Rework};

use driftlands::rules::{Cell, defs::Object};
use driftlands_terrain::{Selection, WholeStamp, grid::Area};

/// In cells. Any size can be typed in the Inspector.
const MAX_OBJECT_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectAction {
    Copy,
    Cut,
    /// The next click puts the copy down.
    Paste,
    Delete,
    Deselect,
}

/// What the Select tool's buttons show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SelectModel {
    pub has_selection: bool,
    pub has_copy: bool,
    pub is_pasting: bool,
}

/// What the Select tool holds.
#[derive(Clone, Debug, Default)]
pub struct Selected {
    tiles: Selection,
    objects: Vec<Object>,
}

impl Selected {
    /// The rectangle of its ground, and that of each stamp and object.
    pub fn frames(&self) -> Vec<Area> {
        let stamps = self.tiles.stamps.iter().map(WholeStamp::area);
        let objects = self.objects.iter().map(area_of);
        let ground = self.tiles.ground.into_iter();
        ground.chain(stamps).chain(objects).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.tiles == Selection::default() && self.objects.is_empty()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.frames().iter().any(|frame| frame.contains(cell))
    }

    /// The name of the undo step that does `verb` to it, such as `Move Cottage`.
    fn step_name(&self, verb: &str) -> String {
        match (self.tiles.ground, &self.tiles.stamps[..], &self.objects[..]) {
            (None, [stamp], []) => format!("{verb} {}", stamp.name),
            (None, [], [object]) => format!("{verb} {}", object.id),
            _ => format!("{verb} Selection"),
        }
    }
}

fn area_of(object: &Object) -> Area {
    let [width, height] = object
        .size
        .map(|side| side.clamp(1, MAX_OBJECT_SIDE) as i32);
    Area {
        low: object.cell,
        high: object.cell + Cell::new(width - 1, height - 1),
    }
}
