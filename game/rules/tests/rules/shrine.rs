//! The example of lands that remember in `docs/guides/game-rules.md`.

use driftlands_rules::{CLIP, prelude::*};

const HAS_WOKEN: Key<bool> = Key::new("has_woken");

/// Call it from `Game::docked`, for a land on which a designer has placed an object called `lair`.
/// The boss comes back, wounds and all, until you despawn it.
pub fn wake_boss(turn: &mut Turn<impl Game>, land: DockingId) -> Result<(), Refusal> {
    let memory = turn.world().lasting(land);
    if let Some(lair) = turn.world().object(ObjectId::new(Some(land), "lair"))
        && turn.world().value(memory, HAS_WOKEN).is_none()
    {
        turn.spawn(Spawn::new("boss", Some(land), lair.centre()).kept())?;
        turn.set(memory, HAS_WOKEN, &true)?;
    }
    Ok(())
}

/// Call it from `Game::resolve`.
pub fn light(turn: &mut Turn<impl Game>, by: &Order, id: ObjectId) -> Result<(), Refusal> {
    let shrine = turn.reach(by, id, 1.5)?;
    turn.set(turn.world().lasting(id), CLIP, &1)?;
    if let Some(door) = shrine.linked("door") {
        turn.set_solid_for_good(door, false)?;
    }
    Ok(())
}
