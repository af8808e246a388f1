//! The rules. They run on the host, and every machine sees what they do.
//!
//! They use no engine, so the server and the tests are small and quick to build. The numbers of
//! each enemy, node and object come from its kind, in `data/kinds/<kind>.json`.

use driftlands_rules::{CLIP, prelude::*};
use serde::{Deserialize, Serialize};

/// What a player has gathered. Values are saved, and sent to every machine.
pub const LOOT: Key<u32> = Key::new("loot");
/// The health that an enemy or a player has lost.
pub const WOUNDS: Key<u32> = Key::new("wounds");
pub const PLAYER_HEALTH: u32 = 5;
/// How far a swing reaches, in cells.
const REACH: f32 = 1.5;
const BITE: Timer = Timer::new("bite");
const ICON: Timer = Timer::new("icon");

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
        keys.key(WOUNDS);
        keys.key(CLIP);
    }

    /// A swing harvests, uses or hits the nearest thing that it can.
    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, _: Command) -> Result<(), Refusal> {
        for thing in turn.world().near(by.at, REACH) {
            let prize = match thing {
                Thing::Node { land, index } => harvest(turn, by, land, index),
                Thing::Object(id) => use_object(turn, by, id),
                Thing::Entity(id) => hit(turn, id),
                _ => continue,
            };
            if let Ok(prize) = prize {
                let loot = turn.world().value(by.player, LOOT).unwrap_or(0);
                return turn.set(by.player, LOOT, &loot.saturating_add(prize as u32));
            }
        }
        Ok(())
    }

    /// Each enemy chases a player whom it can see, round whatever is in the way, and bites.
    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        for enemy in turn.world().entities().to_vec() {
            let world = turn.world();
            if is_living_enemy(&enemy)
                && let Some(id) = world.nearest("player", enemy.pose.at, 5.0)
                && let Some(&player) = world.entity(id)
                && world.can_see(enemy.pose.at, player.pose.at)
            {
                let speed = number(world, enemy.id, "speed").unwrap_or(1.5) as f32;
                let damage = number(world, enemy.id, "damage").unwrap_or(1.0);
                if player.pose.at.distance(enemy.pose.at) > 1.0 {
                    turn.walk_toward(enemy.id, player.pose.at, speed * dt_ms as f32 / 1000.0);
                } else if turn.cool_down(enemy.id, BITE, 1_500).is_ok() {
                    bite(turn, &player, damage as u32);
                }
            }
        }
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, timer: Timer) {
        if let Owner::Entity(icon) = owner
            && timer == ICON
        {
            turn.despawn(icon);
        }
    }

    fn save(&self) {}
    fn restore(&mut self, (): ()) {}
}

/// The `text` of the nearest sign that can be read from `at`.
pub fn sign_near(world: &World, at: Point) -> Option<String> {
    let text_of = |thing| match thing {
        Thing::Object(id) => world.object(id)?.text("text").map(str::to_owned),
        _ => None,
    };
    world.near(at, REACH).into_iter().find_map(text_of)
}

/// Gives the node's `loot`, and for a moment shows the kind that its `icon` names, or else its own.
fn harvest(
    turn: &mut Turn<Rules>,
    by: &Order,
    land: DockingId,
    index: u16,
) -> Result<f64, Refusal> {
    turn.harvest(by, index, REACH)?;
    let world = turn.world();
    let pick = &world.land(land).ok_or(Refusal::Missing)?.instance().nodes[usize::from(index)];
    let node = world.definitions().config().node_of(pick);
    let name = node.ok_or(Refusal::Missing)?.kind;
    let kind = world.kind(name);
    let loot = kind.and_then(|kind| kind.number("loot")).unwrap_or(1.0);
    let icon = kind.and_then(|kind| kind.text("icon")).unwrap_or(name);
    let overhead = Spawn::new(icon, Some(land), by.at + Point::new(0.0, 1.2)).flying();
    if let Ok(icon) = turn.spawn(overhead) {
        turn.start_timer(icon, ICON, 250)?;
    }
    Ok(loot)
}

/// A lever opens its `door`, and a chest gives its `loot`. Clip 1 shows each of them used.
fn use_object(turn: &mut Turn<Rules>, by: &Order, id: ObjectId) -> Result<f64, Refusal> {
    let object = turn.reach(by, id, REACH)?;
    let (door, loot) = (object.linked("door"), object.number("loot"));
    if (door.is_none() && loot.is_none()) || turn.world().clip_of(id) == 1 {
        return Err(Refusal::Spent);
    }
    if let Some(door) = door {
        turn.set_solid(door, false)?;
        turn.set(door, CLIP, &1)?;
    }
    turn.set(id, CLIP, &1)?;
    Ok(loot.unwrap_or(0.0))
}

/// Takes one of an enemy's `health`. The last gives its `loot`.
fn hit(turn: &mut Turn<Rules>, id: EntityId) -> Result<f64, Refusal> {
    let world = turn.world();
    if !world.entity(id).is_some_and(is_living_enemy) {
        return Err(Refusal::Missing);
    }
    let wounds = world.value(id, WOUNDS).unwrap_or(0) + 1;
    if f64::from(wounds) < number(world, id, "health").unwrap_or(1.0) {
        return turn.set(id, WOUNDS, &wounds).map(|()| 0.0);
    }
    let loot = number(world, id, "loot").unwrap_or(3.0);
    // A look is the number of a clip of the prefab's Flipbook.
    turn.set_look(id, 3);
    turn.kill_enemy(id).map(|()| loot)
}

/// A player on a land who has no health left wakes at home, whole.
fn bite(turn: &mut Turn<Rules>, prey: &Entity, damage: u32) {
    let (EntityKind::Player(player), Some(land)) = (prey.kind, prey.pose.on) else {
        return;
    };
    let world = turn.world();
    let mut wounds = damage.saturating_add(world.value(player, WOUNDS).unwrap_or(0));
    if wounds >= PLAYER_HEALTH {
        wounds = 0;
        let home = world.definitions().config().sockets[usize::from(land.socket)].deposit;
        turn.snap(player, home.centre());
    }
    _ = turn.set(player, WOUNDS, &wounds);
}

fn is_living_enemy(entity: &Entity) -> bool {
    matches!(entity.kind, EntityKind::Enemy { .. }) && !entity.dying
}

/// The number that the kind of the entity `id` declares as `name`.
fn number(world: &World, id: EntityId, name: &str) -> Option<f64> {
    world.kind(world.kind_of(id)?)?.number(name)
}
