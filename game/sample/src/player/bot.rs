//! The AI behind `--bot`. It waits on a pier, crosses to the land, fights, opens chests and harvests,
//! and stays until the tide carries it home.

use super::{pathfinding, target::Target};
use crate::Lands;
use driftlands::rules::{Cell, Land, Machine, PlayerId, Point, World};

/// How near to a cell's centre counts as reaching it, in cells.
const ARRIVAL_DISTANCE: f32 = 0.3;
/// The same when blocked: a cell that someone stands on cannot be reached, and is passed by.
const BLOCKED_ARRIVAL_DISTANCE: f32 = 1.0;
/// If the next cell of its path is farther than this, the bot has been moved and needs a new path.
const OFF_PATH_DISTANCE: f32 = 2.0;
/// How long the bot can make no progress before it counts as blocked.
const BLOCKED_SECONDS: f32 = 0.4;

/// How far it looks for targets, in cells. It looks further only if there is none so near.
const SEARCH_RADII: [f32; 2] = [12.0, 2048.0];

/// Chooses where the local player walks.
#[derive(Debug, Default)]
pub struct Bot {
    goal: Option<Cell>,
    /// The cells still to walk, with the next one last.
    path: Vec<Cell>,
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
        self.update_path(machine, goal, position);

        let is_blocked = self.seconds_without_progress > BLOCKED_SECONDS;
        let arrival_distance = if is_blocked {
            BLOCKED_ARRIVAL_DISTANCE
        } else {
            ARRIVAL_DISTANCE
        };
        self.path
            .pop_if(|next| next.centre().distance(position) < arrival_distance);

        let Some(next) = self.path.last() else {
            self.goal = None;
            self.seconds_without_progress = 0.0;
            return Point::default();
        };
        let direction = next.centre() - position;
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

    fn update_path(&mut self, machine: &Machine, goal: Option<Cell>, position: Point) {
        let is_off_path = self
            .path
            .last()
            .is_some_and(|next| next.centre().distance(position) > OFF_PATH_DISTANCE);
        if goal == self.goal && !is_off_path {
            return;
        }
        self.goal = goal;
        self.path.clear();
        if let Some(goal) = goal
            && let Some(path) = pathfinding::shortest_path(machine, position.cell(), goal)
        {
            self.path = path;
        }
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
        cells.find(|&cell| pathfinding::shortest_path(machine, position.cell(), cell).is_some())
    }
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
