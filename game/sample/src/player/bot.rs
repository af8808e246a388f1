//! The AI behind `--bot`. It waits on a pier, crosses to the land, fights, opens chests and harvests,
//! and stays until the tide carries it home.

use super::target::Target;
use crate::Lands;
use driftlands::rules::{Cell, Land, Machine, PlayerId, Point, Side, World};

/// How near to a corner of its path counts as reaching it, in cells.
const ARRIVAL_DISTANCE: f32 = 0.3;
/// The same when blocked: a corner that someone stands on cannot be reached, and is passed by.
const BLOCKED_ARRIVAL_DISTANCE: f32 = 1.0;
/// How long the bot can make no progress before it counts as blocked.
const BLOCKED_SECONDS: f32 = 0.4;

/// How far it looks for targets, in cells. It looks further only if there is none so near.
const SEARCH_RADII: [f32; 2] = [12.0, 2048.0];

/// Chooses where the local player walks.
#[derive(Debug, Default)]
pub struct Bot {
    goal: Option<Cell>,
    /// The corners still to walk, with the next one last.
    path: Vec<Point>,
    /// The cell from which the path was found.
    path_start: Cell,
    /// Where the bot was when it last made progress.
    last_progress: Point,
    seconds_without_progress: f32,
}

impl Bot {
    /// The direction to walk in, or zero to stand still. Call it on each frame with nothing to hit.
    pub fn steer(&mut self, lands: &Lands, player: PlayerId, position: Point, dt: f32) -> Point {
        let Some(machine) = lands.machine() else {
            return Point::default();
        };
        if self.last_progress.distance(position) > ARRIVAL_DISTANCE {
            self.last_progress = position;
            self.seconds_without_progress = 0.0;
        } else {
            self.seconds_without_progress += dt;
        }
        let goal = self.choose_goal(lands, machine, player, position);
        self.update_path(machine.world(), goal, position);

        let is_blocked = self.seconds_without_progress > BLOCKED_SECONDS;
        let arrival_distance = if is_blocked {
            BLOCKED_ARRIVAL_DISTANCE
        } else {
            ARRIVAL_DISTANCE
        };
        self.path
            .pop_if(|next| next.distance(position) < arrival_distance);

        let Some(next) = self.path.last() else {
            self.goal = None;
            self.seconds_without_progress = 0.0;
            return Point::default();
        };
        let direction = *next - position;
        if is_blocked {
            self.sidestep(direction)
        } else {
            direction
        }
    }

    /// Steers round someone in the way. Two bots that both keep right get past each other. If that
    /// fails, it tries the other side, and changes sides every second.
    fn sidestep(&self, direction: Point) -> Point {
        let ahead = direction.unit();
        let right = Point::new(ahead.y, -ahead.x);
        let whole_seconds = self.seconds_without_progress as u32;
        if whole_seconds.is_multiple_of(2) {
            ahead + right * 2.0
        } else {
            ahead - right * 2.0
        }
    }

    /// It looks again from each new cell, since the bot may have been pushed aside or sent home.
    fn update_path(&mut self, world: &World, goal: Option<Cell>, position: Point) {
        if goal == self.goal && position.cell() == self.path_start {
            return;
        }
        self.goal = goal;
        self.path_start = position.cell();
        let path = goal.and_then(|goal| path_to(world, position, goal));
        self.path = path.unwrap_or_default();
        self.path.reverse();
    }

    fn choose_goal(
        &self,
        lands: &Lands,
        machine: &Machine,
        player: PlayerId,
        position: Point,
    ) -> Option<Cell> {
        let world = machine.world();
        if let Some(land) = self.choose_land(machine, position) {
            if world.land_under(position).is_some() {
                for radius in SEARCH_RADII {
                    let targets = Target::around(lands, player, position, radius);
                    if let Some(cell) = self.choose_target(machine, &targets, position) {
                        return Some(cell);
                    }
                }
            }
            return landing_cell(world, land);
        }
        let pier = waiting_cell(world)?;
        if pier == position.cell() {
            return None;
        }
        Some(pier)
    }

    /// The land that the bot is on, else the open one that it is heading for, else the open one
    /// with the most time left.
    fn choose_land<'a>(&self, machine: &'a Machine, position: Point) -> Option<&'a Land> {
        let world = machine.world();
        if let Some(land) = world.land_under(position) {
            return Some(land);
        }
        let has_goal = |land: &Land| {
            self.goal
                .is_some_and(|goal| world.is_walkable_on(land, goal))
        };
        world
            .lands()
            .iter()
            .filter(|land| machine.is_gate_open(land.id().socket))
            .max_by_key(|land| (has_goal(land), land.docking().close_ms))
    }

    /// The nearest target that it can walk to. The bot keeps to the one that it has chosen, which
    /// need not stay the nearest on the way round a pond.
    fn choose_target(
        &self,
        machine: &Machine,
        targets: &[Target],
        position: Point,
    ) -> Option<Cell> {
        let mut cells = targets
            .iter()
            .filter(|target| target.suits_a_bot())
            .map(|target| target.position.cell());
        if let Some(goal) = self.goal
            && cells.clone().any(|cell| cell == goal)
        {
            return Some(goal);
        }
        cells.find(|&cell| path_to(machine.world(), position, cell).is_some())
    }
}

/// The way to `cell`, or to a cell beside it if something solid is on it, as a chest is.
fn path_to(world: &World, from: Point, cell: Cell) -> Option<Vec<Point>> {
    let beside = Side::ALL.map(|side| cell.toward(side));
    let mut ends = [cell].into_iter().chain(beside);
    ends.find_map(|end| world.path(from, end.centre()))
}

/// The first cell of `land` past the end of its pier.
fn landing_cell(world: &World, land: &Land) -> Option<Cell> {
    let sockets = &world.definitions().config().sockets;
    let socket = sockets.get(usize::from(land.id().socket))?;
    Some(socket.anchor.toward(socket.side))
}

/// A cell just short of the end of the pier where the next land will dock.
fn waiting_cell(world: &World) -> Option<Cell> {
    let schedule = world.schedule();
    let now_ms = world.now_ms();
    let mut dockings = Vec::new();
    for socket in schedule.sockets() {
        let mut upcoming = schedule.upcoming(socket, now_ms);
        if let Some(docking) = upcoming.find(|docking| docking.close_ms > now_ms) {
            dockings.push(docking);
        }
    }
    let soonest = dockings.iter().min_by_key(|docking| docking.dock_ms)?;
    let sockets = &world.definitions().config().sockets;
    let socket = sockets.get(usize::from(soonest.id.socket))?;
    Some(socket.anchor.toward(socket.side.opposite()))
}
