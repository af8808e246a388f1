//! Levers. Any object that is linked to a `door` is one. It opens that door for the visit, or at
//! home for good.

use crate::cue::{self, Sound};
use driftlands_rules::{CLIP, prelude::*};

/// The clip of a lever that is pulled, and of a door that is open.
const USED: u8 = 1;

/// The door that `object` opens, if it is a lever.
pub fn door_of(object: &PlacedObject) -> Option<ObjectId> {
    object.linked("door")
}

pub fn is_pulled(world: &World, lever: ObjectId) -> bool {
    world.clip_of(lever) == USED
}

pub fn pull(turn: &mut Turn<impl Game>, lever: &PlacedObject) -> Result<(), Refusal> {
    let door = door_of(lever).and_then(|id| turn.world().object(id));
    let door = door.ok_or(Refusal::Missing)?;
    if is_pulled(turn.world(), lever.id()) {
        return Err(Refusal::Spent);
    }
    if door.is_solid() {
        turn.set_solid(door.id(), false)?;
    }
    cue::send(turn, Sound::Unlock, door.centre());
    turn.set(door.id(), CLIP, &USED)?;
    turn.set(lever.id(), CLIP, &USED)
}
