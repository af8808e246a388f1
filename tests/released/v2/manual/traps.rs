//! `docs/your-game.md`: a trigger area.

use driftlands::rules::prelude::*;

/// How often a trap has sprung.
pub const SPRUNG: Key<u32> = Key::new("sprung");
/// The trap that a player stands on, so that it springs once a visit.
const ON_TRAP: Key<ObjectId> = Key::new("on_trap");

pub fn spring_traps(turn: &mut Turn<impl Game>) {
    for body in turn.world().entities_of_kind("player") {
        let EntityKind::Player(player) = body.kind else {
            continue;
        };
        let mut objects = turn.world().objects(body.pose.on).into_iter();
        let trap = objects.find(|it| it.kind() == "trap" && it.contains(body.pose.at));
        let Some(trap) = trap.map(|trap| trap.id()) else {
            turn.remove(player, ON_TRAP);
            continue;
        };
        if turn.world().value(player, ON_TRAP) != Some(trap) {
            let sprung = turn.world().value(trap, SPRUNG).unwrap_or(0);
            turn.set(trap, SPRUNG, &(sprung + 1)).ok();
            turn.set(player, ON_TRAP, &trap).ok();
        }
    }
}
