//! The rules. They run on the host, and every machine sees what they do.
//!
//! They use no engine, so the server and the tests are small and quick to build.

use driftlands_rules::{CLIP, prelude::*};
use serde::{Deserialize, Serialize};

/// What a player has gathered. Values are saved, and sent to every machine.
pub const LOOT: Key<u32> = Key::new("loot");
/// How far a swing reaches, in cells.
const REACH: f32 = 1.5;
/// In cells a millisecond.
const SLIME_SPEED: f32 = 0.0015;

#[derive(Serialize, Deserialize)]
pub enum Command {
    Swing,
}

#[derive(Default)]
pub struct Rules;

impl Game for Rules {
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    /// List each key, so that old saves are converted. A rename or a change of type is declared here too.
    fn migrate(keys: &mut Migrations<Self>) {
        keys.key(LOOT);
        keys.key(CLIP);
    }

    /// A swing harvests, opens or beats the nearest thing that it can.
    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, _: Command) -> Result<(), Refusal> {
        for thing in turn.world().near(by.at, REACH) {
            let prize = match thing {
                Thing::Node { index, .. } => turn.harvest(by, index, REACH).map(|_| 1),
                Thing::Object(id) => open_chest(turn, by, id).map(|()| 10),
                Thing::Entity(id) => turn.kill_enemy(id).map(|()| 3),
                _ => continue,
            };
            if let Ok(prize) = prize {
                let loot = turn.world().value(by.player, LOOT).unwrap_or(0);
                return turn.set(by.player, LOOT, &(loot + prize));
            }
        }
        Ok(())
    }

    /// Each slime creeps toward a player whom it can see, round whatever is in the way.
    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        for slime in turn.world().entities_of_kind("slime") {
            let world = turn.world();
            let target = world.nearest("player", slime.pose.at, 5.0);
            if slime.dying {
                // A look is the number of a clip of the prefab's Flipbook.
                turn.set_look(slime.id, 3);
            } else if let Some(player) = target.and_then(|id| world.entity(id))
                && player.pose.at.distance(slime.pose.at) > 1.0
                && world.can_see(slime.pose.at, player.pose.at)
            {
                turn.walk_toward(slime.id, player.pose.at, dt_ms as f32 * SLIME_SPEED);
            }
        }
    }

    fn save(&self) {}
    fn restore(&mut self, (): ()) {}
}

fn open_chest(turn: &mut Turn<Rules>, by: &Order, id: ObjectId) -> Result<(), Refusal> {
    let is_chest = turn.reach(by, id, REACH)?.kind() == "chest";
    if !is_chest || turn.world().value(id, CLIP) == Some(1) {
        return Err(Refusal::Spent);
    }
    turn.set(id, CLIP, &1)
}
