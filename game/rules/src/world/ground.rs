//! What can be stood on: an island's walkable cells, plus its floors, less all that is solid.

use super::{Footing, Island, World};
use crate::{Cell, DockingId, Point, grid::Bounds, limits};

impl World {
    /// Whether a body can stand on the world's `cell`: it is walkable ground or a floor, of home or
    /// of a docked land, and nothing solid covers it.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.islands()
            .any(|island| self.is_passable_on(island, cell))
    }

    /// As [`is_passable`](Self::is_passable), for the ground of `island` alone.
    pub(crate) fn is_passable_on(&self, island: Island, cell: Cell) -> bool {
        self.is_ground_of(island, cell)
            && !self.is_built_solid(cell)
            && !self.is_blocked_by_object(island, cell)
    }

    /// Whether the world's `cell` is walkable ground or a floor of `island`, whatever stands on it.
    pub(crate) fn is_ground_of(&self, island: Island, cell: Cell) -> bool {
        island.walkable.contains(cell - island.offset) || self.has_floor_of(island.land, cell)
    }

    /// Whether a player may be teleported to `cell`. They may be put on a solid object, such as a bed.
    pub(crate) fn can_set_down_on(&self, cell: Cell) -> bool {
        !self.is_built_solid(cell) && self.islands().any(|island| self.is_ground_of(island, cell))
    }

    /// Whether a floor of `land`, or of home for `None`, covers the world's `cell`.
    pub(crate) fn has_floor_of(&self, land: Option<DockingId>, cell: Cell) -> bool {
        let floor = self.built.plot(cell).floor;
        floor.is_some_and(|(_, own)| own == land)
    }

    /// Whether `cell` is within the rectangle around the floors of some island.
    pub(super) fn is_over_floors(&self, cell: Cell) -> bool {
        let mut rectangles = self
            .islands()
            .filter_map(|island| self.built.floor_bounds(island.land));
        rectangles.any(|floors| floors.contains(cell))
    }

    pub(crate) fn is_built_solid(&self, cell: Cell) -> bool {
        matches!(self.built.plot(cell).top, Some((_, Footing::Solid)))
    }

    /// A rectangle of the world that holds all the ground of `island`.
    pub(crate) fn ground_bounds(&self, island: Island) -> Bounds {
        let mut corners = vec![
            island.walkable.low() + island.offset,
            island.walkable.high() + island.offset,
        ];
        if let Some(floors) = self.built.floor_bounds(island.land) {
            corners.extend([floors.low, floors.high]);
        }
        Bounds::around(corners).unwrap_or_default()
    }

    /// The middle of a passable cell of `island` that is as few steps from `point` as any.
    pub(crate) fn nearest_ground(&self, island: Island, point: Point) -> Point {
        let start = point.cell();
        for radius in 0..=limits::BUILT_MARGIN_CELLS {
            let ring = (-radius..=radius).flat_map(|along| {
                [
                    [along, radius],
                    [along, -radius],
                    [radius, along],
                    [-radius, along],
                ]
            });
            let nearest = ring
                .map(|step| start + Cell::from(step))
                .filter(|&cell| self.is_passable_on(island, cell))
                .map(Cell::centre)
                .min_by(|one, other| one.distance(point).total_cmp(&other.distance(point)));
            if let Some(nearest) = nearest {
                return nearest;
            }
        }
        // Nothing is ever built on these.
        let sockets = &self.definitions.config().sockets;
        match island
            .land
            .and_then(|id| sockets.get(usize::from(id.socket)))
        {
            Some(socket) => socket.anchor.toward(socket.side).centre(),
            None => sockets[0].deposit.centre(),
        }
    }
}
