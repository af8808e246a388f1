//! A whole game: a chest that releases a boss, arrows that kill it, and a campfire that is saved.

use driftlands_rules::prelude::*;
use serde::{Deserialize, Serialize};

pub const OPEN: Key<bool> = Key::new("open");
pub const GOLD: Key<u32> = Key::new("gold");
pub const HEALTH: Key<u32> = Key::new("health");
pub const VELOCITY: Key<Point> = Key::new("velocity");
pub const HIT: Key<Point> = Key::new("hit");

#[derive(Serialize, Deserialize)]
pub enum Command {
    Open(ObjectId),
    Shoot(Point),
    LightFire(Cell),
}

pub struct Adventure;

impl Game for Adventure {
    const NAME: &'static str = "adventure";
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, does: Command) -> Result<(), Refusal> {
        match does {
            Command::Open(id) => {
                let chest = turn.reach(by, id, 1.5)?;
                if chest.kind() != "chest" || turn.world().value(id, OPEN).is_some() {
                    return Err(Refusal::Spent);
                }
                if let Some(lair) = chest.linked("lair").and_then(|id| turn.world().object(id)) {
                    let boss = turn.spawn(Spawn::new("boss", id.land(), lair.centre()).saved())?;
                    turn.set(boss, HEALTH, &3)?;
                }
                let gold = turn.world().value(by.player, GOLD).unwrap_or(0);
                turn.set(by.player, GOLD, &(gold + 10))?;
                turn.set(id, OPEN, &true)?;
            }
            Command::Shoot(direction) => {
                if direction.unit() == Point::default() {
                    return Err(Refusal::Blocked);
                }
                let arrow = turn.spawn(Spawn::new("arrow", by.land, by.at).flying())?;
                turn.set(arrow, VELOCITY, &(direction.unit() * 8.0))?;
            }
            Command::LightFire(cell) => {
                if !turn.world().is_free(cell) || cell.centre().distance(by.at) > 2.0 {
                    return Err(Refusal::Blocked);
                }
                turn.spawn(Spawn::new("campfire", None, cell.centre()).saved())?;
            }
        }
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        for arrow in turn.world().entities_of_kind("arrow") {
            let velocity = turn.world().value(arrow.id, VELOCITY).unwrap_or_default();
            let to = arrow.pose.at + velocity * (dt_ms as f32 / 1000.0);
            if let Some(boss) = turn.world().nearest("boss", to, 0.75) {
                turn.despawn(arrow.id);
                turn.send_to_all(HIT, &to).ok();
                match turn.world().value(boss, HEALTH) {
                    Some(health @ 2..) => _ = turn.set(boss, HEALTH, &(health - 1)),
                    _ => _ = turn.despawn(boss),
                }
            } else if !turn.move_entity(arrow.id, to) {
                turn.despawn(arrow.id);
            }
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
