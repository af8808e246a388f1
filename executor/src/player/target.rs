//! Picks what the local player's swing would hit.

use crate::{
    Lands,
    game::{REACH, Swing},
};
use driftlands::rules::{DockingId, Land, Point, World};

/// A little less than the reach, so that the host also finds the target within reach.
const AIM_RANGE: f32 = REACH - 0.1;

/// An enemy or a node that can be hit.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub position: Point,
    /// The land that it is on.
    pub land: DockingId,
    /// The command that hits it.
    pub swing: Swing,
}

impl Target {
    /// The nearest enemy in range of `player`, or else the nearest node that has swings left.
    pub fn nearest(lands: &Lands, player: Point) -> Option<Self> {
        let world = lands.world()?;
        let land = world.land_under(player)?;
        if land.is_closed() {
            return None;
        }
        if let Some(enemy) = nearest_in_range(enemies(lands, world, land), player) {
            return Some(enemy);
        }
        nearest_in_range(nodes(land), player)
    }
}

fn enemies(lands: &Lands, world: &World, land: &Land) -> Vec<Target> {
    let mut targets = Vec::new();
    for entity in world.entities() {
        let is_enemy = world.enemy_spawn(entity).is_some();
        if !is_enemy || entity.dying || entity.pose.on != Some(land.id()) {
            continue;
        }
        // The player aims at where the enemy is drawn, which lags its latest known position.
        if let Some(drawn) = lands.pose_of(entity.id) {
            targets.push(Target {
                position: drawn.at,
                land: land.id(),
                swing: Swing::Enemy(entity.id),
            });
        }
    }
    targets
}

fn nodes(land: &Land) -> Vec<Target> {
    let mut targets = Vec::new();
    for (index, &swings_left) in (0..).zip(land.swings()) {
        if swings_left > 0
            && let Some(position) = land.node_position(usize::from(index))
        {
            targets.push(Target {
                position,
                land: land.id(),
                swing: Swing::Node(index),
            });
        }
    }
    targets
}

fn nearest_in_range(targets: Vec<Target>, player: Point) -> Option<Target> {
    let distance = |target: &Target| target.position.distance(player);
    targets
        .into_iter()
        .filter(|target| distance(target) <= AIM_RANGE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
