//! Finds the bot's paths, by a breadth-first search over home and the open lands.

use driftlands::rules::{Cell, Machine, Side};
use std::collections::{HashMap, VecDeque};

/// The shortest walk from `start` to `goal`, or `None` if there is no way.
///
/// The goal comes first and the next step last, so that a walker can pop each cell as it gets there.
pub fn shortest_path(machine: &Machine, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    // The search spreads out from the goal, so each cell learns its next step toward it.
    let mut next_step = HashMap::from([(goal, goal)]);
    let mut frontier = VecDeque::from([goal]);
    while !next_step.contains_key(&start) {
        let cell = frontier.pop_front()?;
        for neighbour in neighbours(machine, cell) {
            if is_walkable(machine, neighbour) && !next_step.contains_key(&neighbour) {
                next_step.insert(neighbour, cell);
                frontier.push_back(neighbour);
            }
        }
    }

    let mut cell = next_step[&start];
    let mut path = vec![cell];
    while cell != goal {
        cell = next_step[&cell];
        path.push(cell);
    }
    path.reverse();
    Some(path)
}

/// The four cells beside `cell`, then each diagonal one that can be reached without cutting a corner.
fn neighbours(machine: &Machine, cell: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    for side in Side::ALL {
        cells.push(cell.toward(side));
    }
    for side in Side::ALL {
        let ahead = cell.toward(side);
        let left = cell.toward(side.left());
        if is_walkable(machine, ahead) && is_walkable(machine, left) {
            cells.push(ahead.toward(side.left()));
        }
    }
    cells
}

fn is_walkable(machine: &Machine, cell: Cell) -> bool {
    let world = machine.world();
    world.is_passable(cell)
        && world
            .land_under(cell.centre())
            .is_none_or(|land| machine.is_gate_open(land.id().socket))
}
