//! The gameplay state of one docked land.

use crate::{Cell, Docking, DockingId, LandInstance, Point, grid::Buckets};
use std::sync::Arc;

/// A land that is docked, and so exists for gameplay. In a Fyrox scene, a `LandNet` node shows it.
///
/// Only [`is_closed`](Self::is_closed) and [`swings`](Self::swings) change while it is docked.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub(super) docking: Docking,
    pub(super) offset: Cell,
    pub(super) instance: Arc<LandInstance>,
    /// The nodes' indices, by their cells in the world.
    pub(super) nodes_by_place: Arc<Buckets<u16>>,
    pub(super) closed: bool,
    pub(super) swings: Vec<u16>,
}

impl Land {
    /// Names this visit of the land. Pass it with a command that is about the land.
    pub fn id(&self) -> DockingId {
        self.docking.id
    }

    /// The land's template, and the world times at which it docks, closes and leaves.
    pub fn docking(&self) -> &Docking {
        &self.docking
    }

    /// What to add to a cell of the land's own grid to get that cell in the world.
    pub fn offset(&self) -> Cell {
        self.offset
    }

    /// Where the nodes, scatter and enemies fell on this visit, in the land's own grid.
    pub fn instance(&self) -> &Arc<LandInstance> {
        &self.instance
    }

    /// Whether the land has closed: its gate is shut, its players have been sent home, and
    /// commands about it are refused. It leaves soon after.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The swings left in each node, in the order of [`LandInstance::nodes`]. A node at 0 is spent.
    pub fn swings(&self) -> &[u16] {
        &self.swings
    }

    /// The middle of node `index` in world cells, or `None` if the land has no such node.
    pub fn node_position(&self, index: usize) -> Option<Point> {
        let node = self.instance.nodes.get(index)?;
        Some((node.cell + self.offset).centre())
    }
}
