//! Enemy AI. Enemies wander, chase a player who comes near, and are knocked back when hit.

use driftlands::rules::{Entity, EntityId, EntityKind, Game, Point, Turn, World, tide::SplitMix64};
use std::collections::BTreeMap;

const HITS_TO_BEAT: u8 = 3;
const KNOCKBACK_MS: u64 = 200;
/// A longer tick moves an enemy no farther, so that it cannot step over a rock.
const LONGEST_STEP_MS: u64 = 100;

// Distances, in cells.
const SIGHT_RANGE: f32 = 5.0;
/// An enemy stops this far from a player, so that it pushes no one into a wall.
const STOP_DISTANCE: f32 = 0.9;
/// How far ahead of an enemy's centre there must be ground.
const RADIUS: f32 = 0.3;

// Speeds, in cells a second.
const WANDER_SPEED: f32 = 1.0;
const CHASE_SPEED: f32 = 2.4;
const KNOCKBACK_SPEED: f32 = 2.5;

/// What other machines need to draw an enemy. It travels as the `look` byte of a position.
#[derive(Clone, Copy, Debug)]
pub struct EnemyLook {
    pub knocked_back: bool,
    pub chasing: bool,
}

impl From<EnemyLook> for u8 {
    fn from(look: EnemyLook) -> Self {
        u8::from(look.knocked_back) | (u8::from(look.chasing) << 1)
    }
}

impl From<u8> for EnemyLook {
    fn from(byte: u8) -> Self {
        Self {
            knocked_back: byte & 0b01 != 0,
            chasing: byte & 0b10 != 0,
        }
    }
}

/// The AI state of every enemy. It is neither saved nor replicated.
#[derive(Debug, Default)]
pub struct EnemyAi {
    states: BTreeMap<EntityId, AiState>,
}

impl EnemyAi {
    /// Wounds an enemy and knocks it back in `direction`. Returns whether it is beaten.
    pub fn hit(&mut self, id: EntityId, direction: Point) -> bool {
        let state = self.state_mut(id);
        state.hits_taken = state.hits_taken.saturating_add(1);
        state.knockback_left_ms = KNOCKBACK_MS;
        state.heading = direction.unit();
        state.hits_taken >= HITS_TO_BEAT
    }

    /// Moves every living enemy. Call it from the game's tick.
    pub fn tick(&mut self, turn: &mut Turn<impl Game>, dt_ms: u64) {
        self.states
            .retain(|id, _| turn.world().entity(*id).is_some());

        // It goes by index, because moving an enemy borrows the world mutably.
        for index in 0..turn.world().entities().len() {
            let enemy = turn.world().entities()[index];
            if enemy.dying || !matches!(enemy.kind, EntityKind::Enemy { .. }) {
                continue;
            }
            let to_player = offset_to_nearest_player(turn.world(), &enemy);
            let decision = self.state_mut(enemy.id).decide(to_player, dt_ms);
            turn.set_enemy_look(enemy.id, decision.look.into());

            let seconds = dt_ms.min(LONGEST_STEP_MS) as f32 / 1000.0;
            move_and_slide(turn, &enemy, decision.velocity * seconds);
        }
    }

    fn state_mut(&mut self, id: EntityId) -> &mut AiState {
        self.states.entry(id).or_insert_with(|| AiState::new(id))
    }
}

/// From `enemy` to the nearest player that is on its land and in sight.
fn offset_to_nearest_player(world: &World, enemy: &Entity) -> Option<Point> {
    let mut nearest = None;
    let mut nearest_distance = SIGHT_RANGE;
    for other in world.entities() {
        let is_player = matches!(other.kind, EntityKind::Player(_));
        if !is_player || other.pose.on != enemy.pose.on {
            continue;
        }
        let offset = other.pose.at - enemy.pose.at;
        if offset.length() < nearest_distance {
            nearest = Some(offset);
            nearest_distance = offset.length();
        }
    }
    nearest
}

/// Moves along one axis at a time, so that an enemy slides along a coast and does not stick to it.
fn move_and_slide(turn: &mut Turn<impl Game>, enemy: &Entity, step: Point) {
    let mut position = enemy.pose.at;
    for axis_step in [Point::new(step.x, 0.0), Point::new(0.0, step.y)] {
        let destination = position + axis_step;
        let leading_edge = destination + axis_step.unit() * RADIUS;
        let has_ground = turn.world().land_under(leading_edge).is_some();
        if has_ground && turn.move_enemy(enemy.id, destination) {
            position = destination;
        }
    }
}

#[derive(Debug)]
struct AiState {
    rng: SplitMix64,
    /// The direction of its wandering, or of a knockback.
    heading: Point,
    /// The time until it picks a new direction to wander in.
    wander_left_ms: u64,
    knockback_left_ms: u64,
    hits_taken: u8,
}

/// What an enemy does in one tick.
struct Decision {
    velocity: Point,
    look: EnemyLook,
}

impl AiState {
    fn new(id: EntityId) -> Self {
        Self {
            rng: SplitMix64::new(id.0.into()),
            heading: Point::default(),
            wander_left_ms: 0,
            knockback_left_ms: 0,
            hits_taken: 0,
        }
    }

    fn decide(&mut self, to_player: Option<Point>, dt_ms: u64) -> Decision {
        let look = EnemyLook {
            knocked_back: self.knockback_left_ms > 0,
            chasing: to_player.is_some(),
        };
        self.knockback_left_ms = self.knockback_left_ms.saturating_sub(dt_ms);
        self.wander_left_ms = self.wander_left_ms.saturating_sub(dt_ms);

        let velocity = if look.knocked_back {
            self.heading * KNOCKBACK_SPEED
        } else if let Some(to_player) = to_player {
            chase_velocity(to_player)
        } else {
            self.wander_velocity()
        };
        Decision { velocity, look }
    }

    fn wander_velocity(&mut self) -> Point {
        if self.wander_left_ms == 0 {
            // Each is -1, 0 or 1, which gives eight directions and standing still.
            let x = (self.rng.next_u64() % 3) as f32 - 1.0;
            let y = (self.rng.next_u64() % 3) as f32 - 1.0;
            self.heading = Point::new(x, y).unit();
            self.wander_left_ms = 700 + self.rng.next_u64() % 1500;
        }
        self.heading * WANDER_SPEED
    }
}

fn chase_velocity(to_player: Point) -> Point {
    if to_player.length() > STOP_DISTANCE {
        to_player.unit() * CHASE_SPEED
    } else {
        Point::default()
    }
}
