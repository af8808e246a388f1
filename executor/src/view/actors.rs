//! Draws players and enemies.

use super::canvas::{Canvas, FOOT_OFFSET, Layer, Sprite, land_tint};
use crate::{
    Lands,
    game::EnemyLook,
    player::{Action, Facing, LocalPlayer, PlayerLook, SWING_SECONDS},
};
use driftlands::rules::{EntityId, EntityKind, Point, Pose, World};
use fyrox::{core::color::Color, scene::graph::Graph};
use std::collections::BTreeMap;

/// How long the puff of smoke lasts when an enemy is beaten.
const DEATH_SECONDS: f32 = 0.4;
const HIT_TINT: Color = Color::opaque(255, 70, 70);
/// How many sets of player sprites there are.
const OUTFITS: usize = 4;

/// The animation state of enemies and other players.
#[derive(Debug, Default)]
pub struct Actors {
    /// When each dying enemy was first drawn as dying.
    died_at: BTreeMap<EntityId, f32>,
}

impl Actors {
    /// Draws every enemy, and every player but the local one.
    pub fn draw_remote(&mut self, canvas: &mut Canvas, lands: &Lands, world: &World) {
        self.died_at.retain(|id, _| world.entity(*id).is_some());
        for entity in world.entities() {
            let Some(pose) = lands.pose_of(entity.id) else {
                continue;
            };
            match world.enemy_spawn(entity) {
                Some(_) if entity.dying => self.draw_death(canvas, entity.id, pose.at),
                Some(spawn) => draw_enemy(canvas, lands, entity.id, &spawn.kind, pose),
                None => {
                    // The start of a swing is not sent, so a remote player's swing just loops.
                    let swing_progress = (canvas.seconds / SWING_SECONDS).fract();
                    let outfit = outfit(world, entity.id);
                    draw_player(canvas, outfit, pose.look.into(), pose.at, swing_progress);
                }
            }
        }
    }

    fn draw_death(&mut self, canvas: &mut Canvas, id: EntityId, position: Point) {
        let died_at = *self.died_at.entry(id).or_insert(canvas.seconds);
        let progress = (canvas.seconds - died_at) / DEATH_SECONDS;
        if progress < 1.0 {
            canvas.draw_effect("poof", (progress * 4.0) as u32, position + FOOT_OFFSET);
        }
    }
}

/// Draws the local player where their body is, once the host has let them in.
pub fn draw_local_player(canvas: &mut Canvas, lands: &Lands, player: &LocalPlayer, graph: &Graph) {
    if let Some(machine) = lands.machine()
        && let Some(id) = machine.local_entity()
    {
        let outfit = outfit(machine.world(), id);
        let position = player.body.position(graph);
        let swing_progress = player.seconds_since_swing / SWING_SECONDS;
        draw_player(canvas, outfit, player.body.look, position, swing_progress);
    }
}

fn draw_enemy(canvas: &mut Canvas, lands: &Lands, id: EntityId, kind: &str, pose: Pose) {
    let look = EnemyLook::from(pose.look);
    let colour = if look.knocked_back {
        HIT_TINT
    } else if let Some(land) = lands.views().find(|land| pose.on == Some(land.docking)) {
        land_tint(land, 1.0)
    } else {
        Color::WHITE
    };
    let frames_per_second = if look.chasing { 10.0 } else { 5.0 };
    let sprite = Sprite {
        kind: "enemy",
        name: kind,
        // Adding the id keeps enemies out of step with each other.
        frame: (canvas.seconds * frames_per_second) as u32 + id.0,
        foot: pose.at + FOOT_OFFSET,
        colour,
    };
    canvas.draw(Layer::Standing, sprite);
    if look.knocked_back {
        canvas.draw_effect("spark", (canvas.seconds * 20.0) as u32, pose.at);
    }
}

/// Outfits go by order of joining, so that the first four players differ and every machine agrees.
fn outfit(world: &World, player: EntityId) -> usize {
    let earlier_players = world
        .entities()
        .iter()
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)) && entity.id < player);
    earlier_players.count() % OUTFITS
}

/// `swing_progress` is how far through a swing the player is, from 0 to 1.
fn draw_player(
    canvas: &mut Canvas,
    outfit: usize,
    look: PlayerLook,
    position: Point,
    swing_progress: f32,
) {
    let action = match look.action {
        Action::Idle => "idle",
        Action::Walk => "walk",
        Action::Swing => "swing",
    };
    let facing = match look.facing {
        Facing::Down => "down",
        Facing::Up => "up",
        Facing::Left => "left",
        Facing::Right => "right",
    };
    let frame = match look.action {
        Action::Idle => canvas.seconds * 1.6,
        Action::Walk => canvas.seconds * 9.0,
        Action::Swing => (swing_progress * 3.0).min(2.0),
    };
    let sprite = Sprite {
        kind: &format!("player{outfit}"),
        name: &format!("{action}_{facing}"),
        frame: frame as u32,
        foot: position + FOOT_OFFSET,
        colour: Color::WHITE,
    };
    canvas.draw(Layer::Standing, sprite);
}
