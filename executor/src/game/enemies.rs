//! Enemies wander, chase whoever comes near on their land, and reel when struck.

use super::Beachcombing;
use driftlands::rules::{Entity, EntityId, EntityKind, Point, Turn, World, tide::SplitMix64};
use std::collections::BTreeMap;

const SWINGS_TO_BEAT: u8 = 3;
/// Cells at which an enemy notices a player, and at which it stops, so as to push no one into a wall.
const SIGHT: f32 = 5.0;
const NEAREST: f32 = 0.9;
/// Cells a second.
const WANDER_SPEED: f32 = 1.0;
const CHASE_SPEED: f32 = 2.4;
const REEL_SPEED: f32 = 2.5;
const REEL_MS: u64 = 200;
/// A longer tick moves no further, so that no enemy steps over a rock.
const LONGEST_STEP_MS: u64 = 100;
/// How far ahead of its middle the ground must go on.
const GIRTH: f32 = 0.3;

/// What other machines need to draw an enemy. It travels as the `look` byte of a position.
#[derive(Clone, Copy, Debug)]
pub struct EnemyLook {
    pub reeling: bool,
    pub chasing: bool,
}

impl From<EnemyLook> for u8 {
    fn from(look: EnemyLook) -> Self {
        u8::from(look.reeling) | u8::from(look.chasing) << 1
    }
}

impl From<u8> for EnemyLook {
    fn from(byte: u8) -> Self {
        Self {
            reeling: byte & 1 != 0,
            chasing: byte & 2 != 0,
        }
    }
}

#[derive(Debug)]
struct Mind {
    whims: SplitMix64,
    heading: Point,
    heading_ms: u64,
    reeling_ms: u64,
    wounds: u8,
}

#[derive(Debug, Default)]
pub struct Minds(BTreeMap<EntityId, Mind>);

impl Minds {
    fn of(&mut self, id: EntityId) -> &mut Mind {
        let new = || Mind {
            whims: SplitMix64::new(id.0.into()),
            heading: Point::default(),
            heading_ms: 0,
            reeling_ms: 0,
            wounds: 0,
        };
        self.0.entry(id).or_insert_with(new)
    }

    /// Says whether that was the last swing.
    pub fn strike(&mut self, id: EntityId, away: Point) -> bool {
        let mind = self.of(id);
        (mind.wounds, mind.reeling_ms, mind.heading) =
            (mind.wounds.saturating_add(1), REEL_MS, away.unit());
        mind.wounds >= SWINGS_TO_BEAT
    }

    pub fn tick(&mut self, turn: &mut Turn<Beachcombing>, dt_ms: u64) {
        self.0.retain(|id, _| turn.world().entity(*id).is_some());
        for index in 0..turn.world().entities().len() {
            let enemy = turn.world().entities()[index];
            if enemy.dying || !matches!(enemy.kind, EntityKind::Enemy { .. }) {
                continue;
            }
            let (velocity, look) = self.of(enemy.id).think(prey(turn.world(), &enemy), dt_ms);
            turn.set_enemy_look(enemy.id, look.into());
            // One axis at a time, so that it slides along a coast.
            let (step, mut at) = (
                velocity * (dt_ms.min(LONGEST_STEP_MS) as f32 / 1000.0),
                enemy.pose.at,
            );
            for step in [Point::new(step.x, 0.0), Point::new(0.0, step.y)] {
                let has_ground = turn
                    .world()
                    .land_under(at + step + step.unit() * GIRTH)
                    .is_some();
                if has_ground && turn.move_enemy(enemy.id, at + step) {
                    at = at + step;
                }
            }
        }
    }
}

/// The way to the nearest player whom `enemy` can see.
fn prey(world: &World, enemy: &Entity) -> Option<Point> {
    let players = world.entities().iter().filter(|other| {
        matches!(other.kind, EntityKind::Player(_)) && other.pose.on == enemy.pose.on
    });
    players
        .map(|player| player.pose.at - enemy.pose.at)
        .filter(|way| way.length() < SIGHT)
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}

impl Mind {
    fn think(&mut self, prey: Option<Point>, dt_ms: u64) -> (Point, EnemyLook) {
        let look = EnemyLook {
            reeling: self.reeling_ms > 0,
            chasing: prey.is_some(),
        };
        (self.reeling_ms, self.heading_ms) = (
            self.reeling_ms.saturating_sub(dt_ms),
            self.heading_ms.saturating_sub(dt_ms),
        );
        let velocity = match prey {
            _ if look.reeling => self.heading * REEL_SPEED,
            Some(way) if way.length() > NEAREST => way.unit() * CHASE_SPEED,
            Some(_) => Point::default(),
            None => {
                if self.heading_ms == 0 {
                    let [x, y, length] = [(); 3].map(|()| self.whims.next_u64());
                    (self.heading, self.heading_ms) = (
                        Point::new((x % 3) as f32 - 1.0, (y % 3) as f32 - 1.0).unit(),
                        700 + length % 1500,
                    );
                }
                self.heading * WANDER_SPEED
            }
        };
        (velocity, look)
    }
}
