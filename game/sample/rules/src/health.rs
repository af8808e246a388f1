//! Players' hearts. A player who loses them all wakes at home with all that they carried.

use crate::{
    buildings::HERB_BED,
    cue::{self, Sound},
    players_on,
};
use driftlands_rules::prelude::*;

/// The hearts that a player has lost, or the hits that an enemy has taken. It belongs to the entity.
pub const WOUNDS: Key<u8> = Key::new("wounds");
/// Tells a player that their next snap is no deposit by the tide.
pub const KNOCKED_OUT: Key<()> = Key::new("knocked out");

/// The most hearts that a player can ever have.
pub const MOST_HEARTS: u8 = 8;
const FIRST_HEARTS: u8 = 5;
/// How long after a hurt a player takes no other.
const GRACE_MS: u64 = 1_200;
const GRACE: Timer = Timer::new("grace");
/// How long a heart takes to come back, at home.
const HEALING_MS: u64 = 1_000;
const HEALING: Timer = Timer::new("healing");

/// The hearts that a player has when unhurt.
pub fn full_hearts(world: &World) -> u8 {
    if HERB_BED.is_built(world) {
        MOST_HEARTS
    } else {
        FIRST_HEARTS
    }
}

pub fn wounds(world: &World, entity: EntityId) -> u8 {
    world.value(entity, WOUNDS).unwrap_or(0)
}

/// Takes `hearts` from the entity `id`, if that is a player who was not hurt a moment ago.
pub fn hurt(turn: &mut Turn<impl Game>, id: EntityId, hearts: u8) {
    let Some(&Entity {
        kind: EntityKind::Player(player),
        pose,
        ..
    }) = turn.world().entity(id)
    else {
        return;
    };
    // Home is safe, even from a bolt that has flown there.
    let Some(land) = pose.on else { return };
    if hearts == 0 || turn.cool_down(id, GRACE, GRACE_MS).is_err() {
        return;
    }

    let world = turn.world();
    let wounds = wounds(world, id).saturating_add(hearts);
    if wounds < full_hearts(world) {
        _ = turn.set(id, WOUNDS, &wounds);
        cue::send(turn, Sound::Hurt, pose.at);
        return;
    }
    let bed = world.definitions().config().sockets[usize::from(land.socket)].deposit;
    cue::send(turn, Sound::KnockedOut, pose.at);
    turn.remove(id, WOUNDS);
    _ = turn.send(player, KNOCKED_OUT, &());
    turn.snap(player, bed.centre());
}

/// Gives the players at home their hearts back, one at a time. Call it in each tick.
pub fn heal(turn: &mut Turn<impl Game>) {
    for (_, entity) in players_on(turn.world(), None) {
        let wounds = wounds(turn.world(), entity.id);
        if wounds == 0 || turn.cool_down(entity.id, HEALING, HEALING_MS).is_err() {
            continue;
        }
        match wounds {
            1 => turn.remove(entity.id, WOUNDS),
            _ => _ = turn.set(entity.id, WOUNDS, &(wounds - 1)),
        }
    }
}
