//! Chests, and the vault. A chest in the open holds its `loot`, which is a key unless the designer
//! chose another. A key unlocks a vault's gate. The chest in there has a `lair`, at which it
//! releases a guardian.
//!
//! A chest in the open fills again for each visit. A vault and its chest stay open for good, at
//! whichever pier, so each land has one guardian. That is there at every visit until it is beaten.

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

/// Whether the chest or gate `id` is open.
pub fn is_open(world: &World, id: ObjectId) -> bool {
    world.clip_of(id) == OPEN
}

pub fn open(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    chest: &PlacedObject,
) -> Result<(), Refusal> {
    if is_open(turn.world(), chest.id()) {
        return Err(Refusal::Spent);
    }
    let amount = chest.number("amount").unwrap_or(1.0) as u32;
    let mut loot = (chest.text("loot").unwrap_or(KEY), amount);
    let mut opened = Owner::from(chest.id());
    if let Some(lair) = chest.linked("lair").and_then(|id| turn.world().object(id)) {
        turn.spawn(Spawn::new(GUARDIAN, lair.id().land(), lair.centre()).kept())?;
        cue::send(turn, Sound::Roar, lair.centre());
        loot = ("crystal", CRYSTALS_IN_A_HOARD);
        opened = turn.world().lasting(chest.id());
    }
    let (item, amount) = loot;
    inventory::give(turn, player, item, amount)?;
    cue::send_with_loot(turn, Sound::Chest, chest.centre(), item);
    turn.set(opened, CLIP, &OPEN)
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
    turn.set_solid_for_good(gate.id(), false)?;
    cue::send(turn, Sound::Unlock, gate.centre());
    turn.set(turn.world().lasting(gate.id()), CLIP, &OPEN)
}

/// Call it when a guardian is beaten on `land`. One from an older save came out of a chest that was
/// open for that visit alone.
pub fn keep_hoard_open(turn: &mut Turn<impl Game>, land: Option<DockingId>) -> Result<(), Refusal> {
    for chest in turn.world().objects(land) {
        if chest.linked("lair").is_some() && is_open(turn.world(), chest.id()) {
            turn.set(turn.world().lasting(chest.id()), CLIP, &OPEN)?;
        }
    }
    Ok(())
}
