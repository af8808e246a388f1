//! Paths, sight, and how far a push goes.

use super::{Range, line::crossings, map::Map};
use crate::{Cell, DockingId, Mask, Point, Pose, Side, World, grid::Bounds, world::Island};

/// How far an island's shore and surf are taken to reach in from the open water, in cells.
const SHORE_CELLS: i32 = 2;
/// The longest straight piece of a path, in steps. It bounds the work of straightening one.
const LONGEST_PIECE: usize = 32;
/// How far from an obstacle a push ends, in cells, so that a body is not left inside its collider.
const BODY_RADIUS: f32 = 0.4;
/// A line that misses a corner by less than this goes through it.
const HAIR: f32 = 0.001;

impl World {
    /// A way from `from` to `to` over [passable](Self::is_passable) ground, through open gates and
    /// doors. It lists the points to walk straight to in turn, of which the last is `to`. It is
    /// `None` if there is no way, or either end is not passable.
    ///
    /// It is short, but not always the shortest, and it takes no account of entities. To move one,
    /// call [`Turn::walk_toward`](crate::Turn::walk_toward), which is far cheaper in each tick.
    pub fn path(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let range = self.range_from(self.island_under(from)?);
        self.with_map(range, |map| {
            if !map.can_stand(from) || !map.can_stand(to) {
                return None;
            }
            let mut points = Vec::new();
            let mut cell = from.cell();
            while cell != to.cell() {
                cell = map.next_cell(cell, to.cell())?;
                points.push(cell.centre());
            }
            points.push(to);
            Some(straighten(map, from, &points))
        })
    }

    /// Whether nothing hides `to` from `from`: no wall, no solid object such as a shut door, and no
    /// solid building. Water hides nothing, and nor does what stands in the cell of either end.
    ///
    /// A wall is a cell that has a tile, cannot be walked on, and is more than two cells from one
    /// with no tile. What is nearer is taken for the shore.
    pub fn can_see(&self, from: Point, to: Point) -> bool {
        if !self.definitions().is_near_world(from) || !self.definitions().is_near_world(to) {
            return false;
        }
        // Both must get the same answer, also for a line through a corner.
        let mut ends = [from, to];
        ends.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
        let islands: Vec<Island> = self.islands().collect();
        let mut between = crossings(ends[0], ends[1]).skip(1);
        !between.any(|crossing| self.blocks_sight(&islands, crossing.from))
    }

    fn blocks_sight(&self, islands: &[Island], cell: Cell) -> bool {
        match islands.iter().find(|&&it| self.is_ground_of(it, cell)) {
            Some(&island) => !self.is_passable_on(island, cell),
            None => islands.iter().any(|island| {
                let drawn = self.drawn_cells(island.land);
                drawn.is_some_and(|drawn| is_inland(drawn, cell - island.offset))
            }),
        }
    }

    fn drawn_cells(&self, land: Option<DockingId>) -> Option<&Mask> {
        let Some(id) = land else {
            return Some(self.definitions().home().drawn());
        };
        let template = &self.land(id)?.docking().template;
        Some(self.definitions().land(template)?.cells.drawn())
    }

    /// Where a body at `pose` ends up if it is pushed `by` so many cells.
    pub(crate) fn end_of_push(&self, pose: Pose, by: Point) -> Point {
        self.with_map(self.range_from(pose.on), |map| {
            if !map.can_stand(pose.at) {
                return pose.at;
            }
            let to = pose.at + by;
            let (cell, end) = match map.first_obstacle(pose.at, to, HAIR) {
                Some(stop) => (stop.from, pose.at + by * stop.fraction),
                None => (to.cell(), to),
            };
            let spot = map.spot(cell);
            let margin = |side| {
                if spot.has_exit(side) {
                    0.01
                } else {
                    BODY_RADIUS
                }
            };
            let low = Point::from(cell) + Point::new(margin(Side::West), margin(Side::South));
            let high = Point::from(cell + Cell::new(1, 1))
                - Point::new(margin(Side::East), margin(Side::North));
            Point::new(end.x.clamp(low.x, high.x), end.y.clamp(low.y, high.y))
        })
    }

    /// The island that a roaming entity at `pose` is on after a step to `to`. It is another only if
    /// the step goes through an open gate, or flies over that island's ground while it is open.
    pub(crate) fn island_after_step(
        &self,
        pose: Pose,
        to: Point,
        flying: bool,
    ) -> Option<DockingId> {
        let Some(there) = self.island_under(to).filter(|&there| there != pose.on) else {
            return pose.on;
        };
        let can_cross = if flying {
            self.range_from(there) == Range::Open
        } else {
            self.with_map(self.range_from(pose.on), |map| {
                map.first_obstacle(pose.at, to, HAIR).is_none()
            })
        };
        if can_cross { there } else { pose.on }
    }
}

fn is_inland(drawn: &Mask, cell: Cell) -> bool {
    let reach = Cell::new(SHORE_CELLS, SHORE_CELLS);
    let around = Bounds {
        low: cell - reach,
        high: cell + reach,
    };
    around.cells().all(|near| drawn.contains(near))
}

/// Leaves out each of `points` that a walker from `start` can pass by in a straight line.
fn straighten(map: &mut Map, start: Point, points: &[Point]) -> Vec<Point> {
    let mut corners = Vec::new();
    let mut from = start;
    let mut skipped = 0;
    for pair in points.windows(2) {
        skipped += 1;
        if skipped > LONGEST_PIECE || !map.is_clear(from, pair[1]) {
            from = pair[0];
            corners.push(from);
            skipped = 0;
        }
    }
    corners.extend(points.last());
    corners.dedup();
    corners
}
