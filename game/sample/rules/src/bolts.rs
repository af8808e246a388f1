//! The bolts that enemies shoot. They fly straight, over water, until a wall stops them. They are not
//! saved.

use crate::{
    cue::{self, Sound},
    health,
};
use driftlands_rules::prelude::*;

pub const BOLT: &str = "bolt";
/// When it ends, the bolt goes.
pub const FLIGHT: Timer = Timer::new("flight");

const VELOCITY: Key<Point> = Key::new("velocity");
/// The hearts that it takes.
const DAMAGE: Key<u8> = Key::new("damage");
/// In cells a second. A player walks faster, and so can dodge.
const SPEED: f32 = 4.5;
const FLIGHT_MS: u64 = 1_800;
/// How near to a player it hits, in cells.
const RADIUS: f32 = 0.45;

pub fn shoot(
    turn: &mut Turn<impl Game>,
    shooter: &Entity,
    target: Point,
    damage: u8,
) -> Result<(), Refusal> {
    let from = shooter.pose.at;
    let bolt = turn.spawn(Spawn::new(BOLT, shooter.kind.land(), from).flying())?;
    turn.set(bolt, VELOCITY, &((target - from).unit() * SPEED))?;
    turn.set(bolt, DAMAGE, &damage)?;
    cue::send(turn, Sound::Shoot, from);
    turn.start_timer(bolt, FLIGHT, FLIGHT_MS)
}

pub fn tick(turn: &mut Turn<impl Game>, dt_ms: u64) {
    for bolt in turn.world().entities_of_kind(BOLT) {
        let world = turn.world();
        let velocity = world.value(bolt.id, VELOCITY).unwrap_or_default();
        let to = bolt.pose.at + velocity * (dt_ms as f32 / 1000.0);
        // Sight leaves out the cells at its ends, so it is taken from a cell behind to a cell ahead.
        let is_in_wall = !world.can_see(to - velocity.unit(), to + velocity.unit());
        if let Some(player) = world.nearest("player", to, RADIUS) {
            let damage = world.value(bolt.id, DAMAGE).unwrap_or(1);
            health::hurt(turn, player, damage);
            turn.despawn(bolt.id);
        } else if is_in_wall || !turn.move_entity(bolt.id, to) {
            turn.despawn(bolt.id);
        }
    }
}
