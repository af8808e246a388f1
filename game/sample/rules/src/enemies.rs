//! Enemies. They wander, chase a player whom they can see, and are knocked back when hit.

use crate::{
    REACH, bolts,
    buildings::WORKBENCH,
    chests,
    cue::{self, Sound},
    health::{self, WOUNDS},
    inventory::{self, FLAME, TROPHY},
    players_on,
};
use driftlands_rules::prelude::*;
use std::collections::BTreeMap;

/// The one enemy that a chest releases, and that no template lists.
pub const GUARDIAN: &str = "guardian";

/// The host allows more than the reach, because a player sees an enemy where it was a moment ago.
const ATTACK_REACH: f32 = REACH + 1.0;
const KNOCKBACK: Timer = Timer::new("knockback");
const KNOCKBACK_MS: u64 = 200;
const RELOAD: Timer = Timer::new("reload");
const RELOAD_MS: u64 = 2_200;
const DYING: Timer = Timer::new("dying");
/// How long a beaten guardian stays, as Driftlands has its own enemies do.
const DYING_MS: u64 = 600;
/// How long an enemy stands between two strolls, on average.
const REST_SECONDS: f32 = 0.8;

// Distances, in cells.
const KNOCKBACK_DISTANCE: f32 = 0.5;
const LONGEST_STROLL: i32 = 2;
/// How far past the distance at which it stops an enemy can bite.
const BITE_MARGIN: f32 = 0.15;

// Speeds, in cells a second.
const WANDER_SPEED: f32 = 1.0;
const KNOCKBACK_SPEED: f32 = 2.5;

/// How one kind of enemy behaves, as `data/kinds/<kind>.json` declares.
struct Breed {
    /// The hits that it takes to beat.
    health: u8,
    /// The hearts that a bite or a bolt takes.
    damage: u8,
    sight: f32,
    chase_speed: f32,
    /// It stops this far from a player, so that it pushes no one into a wall.
    stop_distance: f32,
    shoots: bool,
}

impl Breed {
    /// What its kind does not declare is as for a slime.
    fn of(world: &World, enemy: EntityId) -> Self {
        let kind = world.kind_of(enemy).and_then(|kind| world.kind(kind));
        let number = |name, usual: f64| {
            let declared = kind.and_then(|kind| kind.number(name));
            declared.unwrap_or(usual).max(0.0)
        };
        Self {
            health: number("health", 3.0).ceil() as u8,
            damage: number("damage", 1.0).ceil() as u8,
            sight: number("sight", 5.0) as f32,
            chase_speed: number("speed", 2.4) as f32,
            stop_distance: number("range", 0.9) as f32,
            shoots: kind.and_then(|kind| kind.text("attack")) == Some("shoot"),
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

/// Where an enemy is going.
#[derive(Clone, Copy, Debug)]
struct Goal {
    to: Point,
    speed: f32,
    look: Look,
}

/// The goal of each enemy that has one. It changes too often to be sent, and is not worth saving.
#[derive(Debug, Default)]
pub struct EnemyAi {
    goals: BTreeMap<EntityId, Goal>,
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
        let blow = 1 + u8::from(WORKBENCH.is_built(world));
        let wounds = health::wounds(world, id).saturating_add(blow);
        if wounds >= Breed::of(world, id).health {
            return beat(turn, order.player, &enemy);
        }
        cue::send(turn, Sound::Hit, enemy.pose.at);
        turn.set(id, WOUNDS, &wounds)?;
        turn.start_timer(id, KNOCKBACK, KNOCKBACK_MS)?;
        let away = Goal {
            to: enemy.pose.at + (enemy.pose.at - order.at).unit() * KNOCKBACK_DISTANCE,
            speed: KNOCKBACK_SPEED,
            look: Look::KnockedBack,
        };
        self.goals.insert(id, away);
        Ok(())
    }

    /// Moves every living enemy, and has it attack.
    pub fn tick(&mut self, turn: &mut Turn<impl Game>, dt_ms: u64) {
        let world = turn.world();
        self.goals.retain(|id, _| world.entity(*id).is_some());
        let entities = world.entities().iter().copied();
        let is_player = |entity: &Entity| matches!(entity.kind, EntityKind::Player(_));
        let players: Vec<Entity> = entities.clone().filter(is_player).collect();
        let enemies: Vec<Entity> = entities.filter(|entity| is_enemy(world, entity)).collect();

        for enemy in enemies {
            if is_living_enemy(turn.world(), &enemy) {
                self.act(turn, &enemy, &players, dt_ms as f32 / 1000.0);
            } else if turn.world().time_left_ms(enemy.id, DYING).is_none() {
                turn.despawn(enemy.id);
            }
        }
    }

    fn act(
        &mut self,
        turn: &mut Turn<impl Game>,
        enemy: &Entity,
        players: &[Entity],
        seconds: f32,
    ) {
        let world = turn.world();
        let breed = Breed::of(world, enemy.id);
        let mut goal = self.goals.remove(&enemy.id);
        if goal.is_some_and(|goal| goal.look == Look::KnockedBack) {
            if world.time_left_ms(enemy.id, KNOCKBACK).is_none() {
                goal = None;
            }
        } else if let Some(prey) = nearest_in_sight(world, players, enemy, breed.sight) {
            // The goal outlasts the sight, so it looks round the corner where its prey went.
            let is_near = prey.pose.at.distance(enemy.pose.at) <= breed.stop_distance;
            goal = Some(Goal {
                to: if is_near { enemy.pose.at } else { prey.pose.at },
                speed: breed.chase_speed,
                look: Look::Chasing,
            });
            strike(turn, enemy, &breed, prey);
        } else if goal.is_none() && turn.chance(seconds / REST_SECONDS) {
            goal = stroll(turn, enemy);
        }

        let Some(goal) = goal else {
            turn.set_look(enemy.id, Look::Wandering as u8);
            return;
        };
        turn.set_look(enemy.id, goal.look as u8);
        let walk = turn.walk_toward(enemy.id, goal.to, goal.speed * seconds);
        if walk == Walk::Walking || goal.look == Look::KnockedBack {
            self.goals.insert(enemy.id, goal);
        }
    }
}

/// Bites `prey` if it is near enough, or shoots at it.
fn strike(turn: &mut Turn<impl Game>, enemy: &Entity, breed: &Breed, prey: &Entity) {
    let is_in_reach = prey.pose.at.distance(enemy.pose.at) <= breed.stop_distance + BITE_MARGIN;
    if breed.shoots {
        if turn.cool_down(enemy.id, RELOAD, RELOAD_MS).is_ok() {
            // A world that is full has no room for the bolt.
            _ = bolts::shoot(turn, enemy, prey.pose.at, breed.damage);
        }
    } else if is_in_reach {
        health::hurt(turn, prey.id, breed.damage);
    }
}

/// A cell nearby, if the dice fall on one that is in plain view.
fn stroll(turn: &mut Turn<impl Game>, enemy: &Entity) -> Option<Goal> {
    let [x, y] = [(); 2].map(|()| turn.roll(-LONGEST_STROLL..=LONGEST_STROLL));
    let cell = enemy.pose.at.cell() + Cell::new(x, y);
    let world = turn.world();
    let is_open = world.is_passable(cell) && world.can_see(enemy.pose.at, cell.centre());
    is_open.then_some(Goal {
        to: cell.centre(),
        speed: WANDER_SPEED,
        look: Look::Wandering,
    })
}

/// Gives `victor` a trophy. A guardian also gives a flame to everyone on its land.
fn beat(turn: &mut Turn<impl Game>, victor: PlayerId, enemy: &Entity) -> Result<(), Refusal> {
    turn.set_look(enemy.id, Look::Dying as u8);
    inventory::give(turn, victor, TROPHY, 1)?;
    if matches!(enemy.kind, EntityKind::Enemy { .. }) {
        cue::send(turn, Sound::Beaten, enemy.pose.at);
        return turn.kill_enemy(enemy.id);
    }
    turn.start_timer(enemy.id, DYING, DYING_MS)?;
    chests::keep_hoard_open(turn, enemy.pose.on)?;
    cue::send_with_loot(turn, Sound::Beaten, enemy.pose.at, FLAME);
    inventory::give(turn, victor, FLAME, 1)?;
    for (player, _) in players_on(turn.world(), enemy.pose.on) {
        if player != victor {
            inventory::give(turn, player, FLAME, 1)?;
        }
    }
    Ok(())
}

/// The nearest of `players` who is on the land of `enemy`, within `sight` cells, and behind no wall.
fn nearest_in_sight<'a>(
    world: &World,
    players: &'a [Entity],
    enemy: &Entity,
    sight: f32,
) -> Option<&'a Entity> {
    let distance = |player: &Entity| player.pose.at.distance(enemy.pose.at);
    players
        .iter()
        .filter(|player| player.pose.on == enemy.pose.on && distance(player) < sight)
        .filter(|player| world.can_see(enemy.pose.at, player.pose.at))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
