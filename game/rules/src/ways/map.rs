//! The two questions that all walking asks: is this line clear, and which cell comes next?

use super::{
    Range,
    chunks::{Chunks, Ground, Region, Spot, cells_of},
    floods::{Corridor, Floods},
    line::{Crossing, crossings},
};
use crate::{Cell, Point, Side, World, grid::Bounds, work};
use pathfinding::prelude::astar;
use rustc_hash::FxHashMap;

/// The most steps that one range keeps, at about 100 bytes each.
const KEPT_STEPS: usize = 8192;
/// How far a straight walk stays from the corner of an obstacle, in cells.
const CLEARANCE: f32 = 0.25;
const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;

/// All that the choice of a next cell depends on, besides the ground of its corridor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Leg {
    from: Cell,
    corridor: Corridor,
    /// The target, if it is in the corridor. If not, any cell of the last region will do.
    target: Option<Cell>,
}

#[derive(Debug, Default)]
pub(super) struct Kept {
    pub chunks: Chunks,
    floods: Floods,
    steps: FxHashMap<Leg, Cell>,
}

pub(super) struct Map<'a> {
    ground: Ground<'a>,
    kept: &'a mut Kept,
}

impl<'a> Map<'a> {
    pub fn new(world: &'a World, range: Range, kept: &'a mut Kept) -> Self {
        let ground = Ground { world, range };
        if kept.chunks.is_stale() {
            let changes = kept.chunks.refresh(ground);
            if changes.has_new_links {
                kept.floods = Floods::default();
            }
            let has_changed = |region: &Region| changes.chunks.contains(&region.chunk());
            kept.steps
                .retain(|leg, _| !leg.corridor.iter().any(has_changed));
        }
        Self { ground, kept }
    }

    pub fn spot(&mut self, cell: Cell) -> Spot {
        self.kept.chunks.spot(self.ground, cell)
    }

    /// Whether a walker of this range can be at `point`, which may be anywhere.
    pub fn can_stand(&mut self, point: Point) -> bool {
        self.ground.world.definitions().is_near_world(point) && self.region(point.cell()).is_some()
    }

    fn region(&mut self, cell: Cell) -> Option<Region> {
        self.spot(cell).region(cell)
    }

    /// Whether one can walk straight from `from`, where one can stand, to `to`, and graze no corner.
    pub fn is_clear(&mut self, from: Point, to: Point) -> bool {
        self.first_obstacle(from, to, CLEARANCE).is_none()
    }

    /// The first step of the line that is blocked, or comes within `clearance` of a blocked corner.
    pub fn first_obstacle(&mut self, from: Point, to: Point, clearance: f32) -> Option<Crossing> {
        crossings(from, to).find(|crossing| match crossing.corner {
            Some((other, miss)) if miss < clearance => {
                !self.can_go_diagonally(crossing.from, crossing.side, other)
            }
            _ => !self.spot(crossing.from).has_exit(crossing.side),
        })
    }

    /// Whether both ways round the corner between the sides `one` and `other` of `cell` are open.
    fn can_go_diagonally(&mut self, cell: Cell, one: Side, other: Side) -> bool {
        let spot = self.spot(cell);
        spot.has_exit(one)
            && spot.has_exit(other)
            && self.spot(cell.toward(one)).has_exit(other)
            && self.spot(cell.toward(other)).has_exit(one)
    }

    /// The neighbour of `from` that comes next on the way to `target`, or `None` if there is no way.
    /// One can walk straight to its middle from anywhere in `from`.
    ///
    /// Each step leads to a region that is nearer, or shortens the way through the same corridor.
    /// So following them always ends at the target.
    pub fn next_cell(&mut self, from: Cell, target: Cell) -> Option<Cell> {
        if from == target {
            return Some(target);
        }
        let start = self.region(from)?;
        let end = self.region(target)?;
        let Kept { chunks, floods, .. } = self.kept;
        let corridor = floods.corridor(chunks, self.ground, start, end)?;
        let leg = Leg {
            from,
            corridor,
            target: corridor.contains(&end).then_some(target),
        };
        if let Some(&next) = self.kept.steps.get(&leg) {
            return Some(next);
        }
        let next = *self.search(leg)?.get(1)?;
        if self.kept.steps.len() >= KEPT_STEPS {
            self.kept.steps.clear();
        }
        self.kept.steps.insert(leg, next);
        Some(next)
    }

    /// The shortest way through a leg's corridor.
    fn search(&mut self, leg: Leg) -> Option<Vec<Cell>> {
        let last = leg.corridor[leg.corridor.len() - 1];
        let goal = match leg.target {
            Some(cell) => Bounds {
                low: cell,
                high: cell,
            },
            None => cells_of(last.chunk()),
        };
        let least_cost = |&(cell, _): &(Cell, Region)| {
            let x = cell.x.abs_diff(cell.x.clamp(goal.low.x, goal.high.x));
            let y = cell.y.abs_diff(cell.y.clamp(goal.low.y, goal.high.y));
            STRAIGHT_COST * x.abs_diff(y) + DIAGONAL_COST * x.min(y)
        };
        let (way, _) = astar(
            &(leg.from, leg.corridor[0]),
            |&(cell, _)| self.steps_from(cell, &leg.corridor).into_iter().flatten(),
            least_cost,
            |&(cell, region)| region == last && goal.contains(cell),
        )?;
        Some(way.into_iter().map(|(cell, _)| cell).collect())
    }

    /// The steps from `cell` that stay in `corridor` and cut no corner, each with its cost.
    fn steps_from(&mut self, cell: Cell, corridor: &Corridor) -> [Option<Step>; 8] {
        work::count(1);
        let here = self.spot(cell);
        let mut steps = [None; 8];
        let mut enter = |cell: Cell| {
            let spot = self.spot(cell);
            let region = spot.region(cell).filter(|it| corridor.contains(it))?;
            Some((spot, region))
        };
        let mut beside = [Spot::default(); 4];
        for side in Side::ALL {
            let next = cell.toward(side);
            if here.has_exit(side)
                && let Some((spot, region)) = enter(next)
            {
                beside[side as usize] = spot;
                steps[side as usize] = Some(((next, region), STRAIGHT_COST));
            }
        }
        for side in Side::ALL {
            let left = side.left();
            let next = cell.toward(side).toward(left);
            if beside[side as usize].has_exit(left)
                && beside[left as usize].has_exit(side)
                && let Some((_, region)) = enter(next)
            {
                steps[4 + side as usize] = Some(((next, region), DIAGONAL_COST));
            }
        }
        steps
    }
}

/// A cell with its region, and the cost of stepping there.
type Step = ((Cell, Region), u32);
