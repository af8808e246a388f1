//! The bolts that wisps shoot. They fly straight, over water and walls, and are not saved.

use crate::{
    cue::{self, Sound},
    health::Recovery,
};
use driftlands_rules::prelude::*;
use std::collections::BTreeMap;

pub const BOLT: &str = "bolt";

/// In cells a second. A player walks faster, and so can dodge.
const SPEED: f32 = 4.5;
const FLIGHT_MS: u64 = 1_800;
/// How near to a player it hits, in cells.
const RADIUS: f32 = 0.45;

#[derive(Debug)]
struct Flight {
    velocity: Point,
    left_ms: u64,
}

#[derive(Debug, Default)]
pub struct Bolts {
    flights: BTreeMap<EntityId, Flight>,
}

impl Bolts {
    pub fn shoot(&mut self, turn: &mut Turn<impl Game>, shooter: &Entity, direction: Point) {
        let spawn = Spawn::new(BOLT, shooter.kind.land(), shooter.pose.at).flying();
        if let Ok(id) = turn.spawn(spawn) {
            self.flights.insert(
                id,
                Flight {
                    velocity: direction.unit() * SPEED,
                    left_ms: FLIGHT_MS,
                },
            );
            cue::send(turn, Sound::Shoot, shooter.pose.at);
        }
    }

    pub fn tick(&mut self, turn: &mut Turn<impl Game>, recovery: &mut Recovery, dt_ms: u64) {
        self.flights.retain(|&id, flight| {
            // Its land may have left, and taken it along.
            let Some(bolt) = turn.world().entity(id) else {
                return false;
            };
            let to = bolt.pose.at + flight.velocity * (dt_ms as f32 / 1000.0);
            flight.left_ms = flight.left_ms.saturating_sub(dt_ms);
            let victim = turn.world().nearest("player", to, RADIUS);
            if let Some(player) = victim {
                recovery.hurt(turn, player, 1);
            }
            let flies_on = victim.is_none() && flight.left_ms > 0 && turn.move_entity(id, to);
            if !flies_on {
                turn.despawn(id);
            }
            flies_on
        });
    }
}
