//! The example of `docs/guides/moving.md`.

use driftlands_rules::prelude::*;

pub fn adopt(turn: &mut Turn<impl Game>, by: &Order) -> Result<EntityId, Refusal> {
    let land = turn.world().land_under(by.at).map(Land::id);
    turn.spawn(Spawn::new("pet", land, by.at).roaming().saved())
}

pub fn walk(turn: &mut Turn<impl Game>, dt_ms: u64) {
    let seconds = dt_ms as f32 / 1000.0;
    for pet in turn.world().entities_of_kind("pet") {
        if let Some(friend) = nearest_player(turn.world(), pet.pose.at, 100.0)
            && friend.pose.at.distance(pet.pose.at) > 1.5
        {
            turn.walk_toward(pet.id, friend.pose.at, 5.0 * seconds);
        }
    }
    for crab in turn.world().entities_of_kind("crab") {
        let Some(prey) = nearest_player(turn.world(), crab.pose.at, 6.0) else {
            continue;
        };
        let apart = prey.pose.at - crab.pose.at;
        if crab.dying || !turn.world().can_see(crab.pose.at, prey.pose.at) {
            continue;
        }
        if apart.length() > 0.8 {
            turn.walk_toward(crab.id, prey.pose.at, 2.0 * seconds);
        } else if let EntityKind::Player(player) = prey.kind {
            turn.push(player, apart.unit() * 2.0);
        }
    }
}

fn nearest_player(world: &World, at: Point, radius: f32) -> Option<Entity> {
    world.entity(world.nearest("player", at, radius)?).copied()
}
