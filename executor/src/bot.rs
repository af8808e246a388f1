//! A player that needs no one: it waits on a pier, crosses, harvests node after node, and overstays.

use driftlands::rules::{Cell, Land, Machine, Point, Side};
use std::collections::{HashMap, VecDeque, hash_map::Entry};

/// How near to a cell's middle counts as there.
const ARRIVED: f32 = 0.3;
/// How far from the next cell of its route the bot can be before it has plainly been moved.
const LOST: f32 = 2.0;
const BLOCKED_SECONDS: f32 = 0.4;

#[derive(Debug, Default)]
pub struct Bot {
    goal: Option<Cell>,
    /// The cells still to walk, the next one last.
    route: Vec<Cell>,
    /// Where it was when it last got anywhere, and for how many seconds it has not since.
    headway: (Point, f32),
}

impl Bot {
    /// The direction to walk in from `at`.
    pub fn steer(&mut self, machine: &Machine, at: Point, dt: f32) -> Point {
        self.headway = if self.headway.0.distance(at) > ARRIVED {
            (at, 0.0)
        } else {
            (self.headway.0, self.headway.1 + dt)
        };
        let goal = self.choose(machine, at);
        if goal != self.goal
            || self
                .route
                .last()
                .is_some_and(|next| next.centre().distance(at) > LOST)
        {
            self.goal = goal;
            self.route = goal
                .and_then(|goal| route(machine, at.cell(), goal))
                .unwrap_or_default();
        }
        // A cell that someone stands on cannot be reached, and is passed by.
        let near = if self.headway.1 > BLOCKED_SECONDS {
            1.0
        } else {
            ARRIVED
        };
        self.route.pop_if(|next| next.centre().distance(at) < near);
        match self.route.last() {
            // Someone is in the way. Two bots that both keep to their right get past each other.
            Some(next) if self.headway.1 > BLOCKED_SECONDS => {
                let ahead = (next.centre() - at).unit();
                ahead
                    + Point::new(ahead.y, -ahead.x)
                        * if (self.headway.1 as u32).is_multiple_of(2) {
                            2.0
                        } else {
                            -2.0
                        }
            }
            Some(next) => next.centre() - at,
            None => {
                (self.goal, self.headway.1) = (None, 0.0);
                Point::default()
            }
        }
    }

    fn choose(&self, machine: &Machine, at: Point) -> Option<Cell> {
        let world = machine.world();
        let open = |land: &&Land| machine.is_gate_open(land.id().socket);
        // It stays on a land until it is set down, and otherwise keeps to the one that it is bound for, or picks the one with the most time left.
        let bound_for = |land: &Land| {
            self.goal
                .is_some_and(|goal| world.is_walkable_on(land, goal))
        };
        let land = world.land_under(at).or_else(|| {
            world
                .lands()
                .iter()
                .filter(open)
                .max_by_key(|land| (bound_for(land), land.docking().close_ms))
        });
        if let Some(land) = land {
            let nodes = land
                .instance()
                .nodes
                .iter()
                .zip(land.swings())
                .filter(|(_, left)| **left > 0)
                .map(|(node, _)| node.cell + land.offset());
            let dock = world
                .definitions()
                .config()
                .sockets
                .get(usize::from(land.id().socket))
                .map(|socket| socket.anchor.toward(socket.side));
            // It keeps to its node, which need not stay the nearest on the way round a pond.
            let cost = |cell: &Cell| {
                if Some(*cell) == self.goal {
                    0.0
                } else {
                    cell.centre().distance(at)
                }
            };
            return nodes.min_by(|a, b| cost(a).total_cmp(&cost(b))).or(dock);
        }
        let schedule = world.schedule();
        let coming = schedule.sockets().filter_map(|socket| {
            schedule
                .upcoming(socket, world.now_ms())
                .find(|docking| docking.close_ms > world.now_ms())
        });
        let socket = world.definitions().config().sockets.get(usize::from(
            coming.min_by_key(|docking| docking.dock_ms)?.id.socket,
        ))?;
        Some(socket.anchor.toward(socket.side.opposite())).filter(|&waiting| waiting != at.cell())
    }
}

/// The shortest walk from `start` to `goal`, last cell first.
fn route(machine: &Machine, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    let world = machine.world();
    let walkable = |cell: Cell| {
        world.definitions().home().walkable.contains(cell)
            || world
                .land_under(cell.centre())
                .is_some_and(|land| machine.is_gate_open(land.id().socket))
    };
    let mut onward = HashMap::from([(goal, goal)]);
    let mut open = VecDeque::from([goal]);
    while !onward.contains_key(&start) {
        let cell = open.pop_front()?;
        let straight = Side::ALL.map(|side| cell.toward(side));
        let corners = Side::ALL
            .into_iter()
            .filter(|side| walkable(cell.toward(*side)) && walkable(cell.toward(side.left())));
        for next in straight
            .into_iter()
            .chain(corners.map(|side| cell.toward(side).toward(side.left())))
        {
            if let (Entry::Vacant(entry), true) = (onward.entry(next), walkable(next)) {
                entry.insert(cell);
                open.push_back(next);
            }
        }
    }
    let mut route: Vec<_> = std::iter::successors(Some(onward[&start]), |&cell| {
        (cell != goal).then(|| onward[&cell])
    })
    .collect();
    route.reverse();
    Some(route)
}
