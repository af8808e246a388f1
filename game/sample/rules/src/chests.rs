//! Chests, and the vault. A chest in the open holds a key, which unlocks a vault's gate. The chest
//! in there has a `lair`, at which it releases a guardian.

use crate::{
    cue::{self, Sound},
    enemies::GUARDIAN,
    inventory::{self, KEY},
};
use driftlands_rules::{CLIP, prelude::*};

pub const CHEST: &str = "chest";
pub const GATE: &str = "vault_gate";

/// The clip of a chest or a gate that is open.
const OPEN: u8 = 1;
const CRYSTALS_IN_A_HOARD: u32 = 3;

/// Whether the chest or gate `id` has been opened on this visit of its land.
pub fn is_open(world: &World, id: ObjectId) -> bool {
    world.value(id, CLIP) == Some(OPEN)
}

pub fn open(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    chest: &PlacedObject,
) -> Result<(), Refusal> {
    if is_open(turn.world(), chest.id()) {
        return Err(Refusal::Spent);
    }
    let mut loot = (KEY, 1);
    if let Some(lair) = chest.linked("lair").and_then(|id| turn.world().object(id)) {
        turn.spawn(Spawn::new(GUARDIAN, lair.id().land(), lair.centre()).saved())?;
        cue::send(turn, Sound::Roar, lair.centre());
        loot = ("crystal", CRYSTALS_IN_A_HOARD);
    }
    let (item, amount) = loot;
    inventory::give(turn, player, item, amount)?;
    cue::send_with_loot(turn, Sound::Chest, chest.centre(), item);
    turn.set(chest.id(), CLIP, &OPEN)
}

pub fn unlock(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    gate: &PlacedObject,
) -> Result<(), Refusal> {
    if !gate.is_solid() {
        return Err(Refusal::Spent);
    }
    inventory::spend(turn, player, &[(KEY, 1)])?;
    turn.set_solid(gate.id(), false)?;
    cue::send(turn, Sound::Unlock, gate.centre());
    turn.set(gate.id(), CLIP, &OPEN)
}
