//! Enemies. They wander, go for a player who comes near, and are knocked back when hit.

use crate::{
    REACH,
    bolts::Bolts,
    buildings::WORKBENCH,
    cue::{self, Sound},
    health::{self, Recovery, WOUNDS},
    inventory::{self, FLAME, TROPHY},
    players_on,
};
use driftlands_rules::{prelude::*, tide::SplitMix64};
use std::collections::BTreeMap;

/// The one enemy that a chest releases, and that no template lists.
pub const GUARDIAN: &str = "guardian";

/// The host allows more than the reach, because a player sees an enemy where it was a moment ago.
const ATTACK_REACH: f32 = REACH + 1.0;
const KNOCKBACK_MS: u64 = 200;
const RELOAD_MS: u64 = 2_200;
/// How long a beaten guardian stays, as Driftlands has its own enemies do.
const DYING_MS: u64 = 600;
/// A longer tick moves an enemy no farther, so that it cannot step over a rock.
const LONGEST_STEP_MS: u64 = 100;

// Distances, in cells.
/// How far ahead of an enemy's centre there must be ground.
const RADIUS: f32 = 0.3;
/// How far past the distance at which it stops an enemy can bite.
const BITE_MARGIN: f32 = 0.15;

// Speeds, in cells a second.
const WANDER_SPEED: f32 = 1.0;
const KNOCKBACK_SPEED: f32 = 2.5;

/// How one kind of enemy behaves.
struct Breed {
    hits_to_beat: u8,
    sight: f32,
    chase_speed: f32,
    /// It stops this far from a player, so that it pushes no one into a wall.
    stop_distance: f32,
    attack: Attack,
}

enum Attack {
    Bite { hearts: u8 },
    Shoot,
}

impl Breed {
    fn of(kind: &str) -> Self {
        let usual = Self {
            hits_to_beat: 3,
            sight: 5.0,
            chase_speed: 2.4,
            stop_distance: 0.9,
            attack: Attack::Bite { hearts: 1 },
        };
        match kind {
            "wisp" => Self {
                sight: 6.5,
                stop_distance: 3.5,
                attack: Attack::Shoot,
                ..usual
            },
            GUARDIAN => Self {
                hits_to_beat: 16,
                sight: 10.0,
                chase_speed: 1.9,
                stop_distance: 1.05,
                attack: Attack::Bite { hearts: 2 },
            },
            _ => usual,
        }
    }
}

/// The clips of an enemy's prefab, in order. An enemy's `look` is one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    Wandering,
    Chasing,
    KnockedBack,
    Dying,
}

/// Whether `entity` is an enemy that can still be hit. It works on any machine.
pub fn is_living_enemy(world: &World, entity: &Entity) -> bool {
    is_enemy(world, entity) && !entity.dying && entity.pose.look != Look::Dying as u8
}

fn is_enemy(world: &World, entity: &Entity) -> bool {
    matches!(entity.kind, EntityKind::Enemy { .. }) || world.kind_of(entity.id) == Some(GUARDIAN)
}

/// The AI state of every enemy. It is neither saved nor replicated.
#[derive(Debug, Default)]
pub struct EnemyAi {
    states: BTreeMap<EntityId, AiState>,
}

impl EnemyAi {
    /// Wounds the enemy `id`, and knocks it back.
    pub fn attack(
        &mut self,
        turn: &mut Turn<impl Game>,
        order: &Order,
        id: EntityId,
    ) -> Result<(), Refusal> {
        let world = turn.world();
        let enemy = *world.entity(id).ok_or(Refusal::Missing)?;
        if !is_enemy(world, &enemy) || enemy.pose.on != order.land {
            return Err(Refusal::Missing);
        }
        if !is_living_enemy(world, &enemy) {
            return Err(Refusal::Spent);
        }
        if enemy.pose.at.distance(order.at) > ATTACK_REACH {
            return Err(Refusal::OutOfReach);
        }
        let state = self.state_mut(id);
        state.knockback_left_ms = KNOCKBACK_MS;
        state.heading = (enemy.pose.at - order.at).unit();

        let wounds = health::wounds(world, id) + 1 + u8::from(WORKBENCH.is_built(world));
        if wounds < Breed::of(world.kind_of(id).unwrap_or_default()).hits_to_beat {
            cue::send(turn, Sound::Hit, enemy.pose.at);
            return turn.set(id, WOUNDS, &wounds);
        }
        beat(turn, order.player, &enemy)
    }

    /// Moves every living enemy, and has it attack.
    pub fn tick(
        &mut self,
        turn: &mut Turn<impl Game>,
        bolts: &mut Bolts,
        recovery: &mut Recovery,
        dt_ms: u64,
    ) {
        let world = turn.world();
        self.states.retain(|id, _| world.entity(*id).is_some());
        let entities = world.entities().iter().copied();
        let players: Vec<Entity> = entities
            .clone()
            .filter(|entity| matches!(entity.kind, EntityKind::Player(_)))
            .collect();
        let enemies: Vec<Entity> = entities.filter(|entity| is_enemy(world, entity)).collect();

        for enemy in enemies {
            let state = self.state_mut(enemy.id);
            state.count_down(dt_ms);
            if !is_living_enemy(turn.world(), &enemy) {
                if state.dying_left_ms == 0 {
                    turn.despawn(enemy.id);
                }
                state.dying_left_ms = state.dying_left_ms.saturating_sub(dt_ms);
                continue;
            }
            let breed = Breed::of(turn.world().kind_of(enemy.id).unwrap_or_default());
            let prey = nearest_in_sight(&players, &enemy, breed.sight);
            let to_prey = prey.map(|prey| prey.pose.at - enemy.pose.at);
            let (look, velocity) = state.decide(&breed, to_prey);
            turn.set_look(enemy.id, look as u8);
            let seconds = dt_ms.min(LONGEST_STEP_MS) as f32 / 1000.0;
            move_and_slide(turn, &enemy, velocity * seconds);

            if look == Look::Chasing
                && let (Some(prey), Some(to_prey)) = (prey, to_prey)
            {
                match breed.attack {
                    Attack::Bite { hearts }
                        if to_prey.length() <= breed.stop_distance + BITE_MARGIN =>
                    {
                        recovery.hurt(turn, prey.id, hearts);
                    }
                    Attack::Shoot if state.reload_left_ms == 0 => {
                        state.reload_left_ms = RELOAD_MS;
                        bolts.shoot(turn, &enemy, to_prey);
                    }
                    _ => {}
                }
            }
        }
    }

    fn state_mut(&mut self, id: EntityId) -> &mut AiState {
        self.states.entry(id).or_insert_with(|| AiState::new(id))
    }
}

/// Gives `victor` a trophy. A guardian also gives a flame to everyone on its land.
fn beat(turn: &mut Turn<impl Game>, victor: PlayerId, enemy: &Entity) -> Result<(), Refusal> {
    turn.set_look(enemy.id, Look::Dying as u8);
    inventory::give(turn, victor, TROPHY, 1)?;
    if matches!(enemy.kind, EntityKind::Enemy { .. }) {
        cue::send(turn, Sound::Beaten, enemy.pose.at);
        return turn.kill_enemy(enemy.id);
    }
    cue::send_with_loot(turn, Sound::Beaten, enemy.pose.at, FLAME);
    inventory::give(turn, victor, FLAME, 1)?;
    for (player, _) in players_on(turn.world(), enemy.pose.on) {
        if player != victor {
            inventory::give(turn, player, FLAME, 1)?;
        }
    }
    Ok(())
}

/// The nearest of `players` who is on the land of `enemy`, and within `sight` cells.
fn nearest_in_sight<'a>(players: &'a [Entity], enemy: &Entity, sight: f32) -> Option<&'a Entity> {
    let distance = |player: &Entity| player.pose.at.distance(enemy.pose.at);
    players
        .iter()
        .filter(|player| player.pose.on == enemy.pose.on && distance(player) < sight)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Moves along one axis at a time, so that an enemy slides along a coast and does not stick to it.
fn move_and_slide(turn: &mut Turn<impl Game>, enemy: &Entity, step: Point) {
    let mut position = enemy.pose.at;
    for axis_step in [Point::new(step.x, 0.0), Point::new(0.0, step.y)] {
        if axis_step == Point::default() {
            continue;
        }
        let destination = position + axis_step;
        let leading_edge = destination + axis_step.unit() * RADIUS;
        if turn.world().is_passable(leading_edge.cell()) && turn.move_entity(enemy.id, destination)
        {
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
    reload_left_ms: u64,
    /// It runs only once the enemy has been beaten.
    dying_left_ms: u64,
}

impl AiState {
    fn new(id: EntityId) -> Self {
        Self {
            rng: SplitMix64::new(id.0.into()),
            heading: Point::default(),
            wander_left_ms: 0,
            knockback_left_ms: 0,
            reload_left_ms: 0,
            dying_left_ms: DYING_MS,
        }
    }

    fn count_down(&mut self, dt_ms: u64) {
        for left_ms in [
            &mut self.wander_left_ms,
            &mut self.knockback_left_ms,
            &mut self.reload_left_ms,
        ] {
            *left_ms = left_ms.saturating_sub(dt_ms);
        }
    }

    /// How the enemy looks in this tick, and its velocity.
    fn decide(&mut self, breed: &Breed, to_prey: Option<Point>) -> (Look, Point) {
        if self.knockback_left_ms > 0 {
            return (Look::KnockedBack, self.heading * KNOCKBACK_SPEED);
        }
        match to_prey {
            Some(way) if way.length() > breed.stop_distance => {
                (Look::Chasing, way.unit() * breed.chase_speed)
            }
            Some(_) => (Look::Chasing, Point::default()),
            None => (Look::Wandering, self.wander_velocity()),
        }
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
