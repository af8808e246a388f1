//! Players' hearts. A player who loses them all wakes at home with all that they carried.

use crate::{
    buildings::HERB_BED,
    cue::{self, Sound},
    players_on,
};
use driftlands_rules::prelude::*;
use std::collections::BTreeMap;

/// The hearts that a player has lost, or the hits that an enemy has taken. It belongs to the entity.
pub const WOUNDS: Key<u8> = Key::new("wounds");
/// Tells a player that their next snap is no deposit by the tide.
pub const KNOCKED_OUT: Key<()> = Key::new("knocked out");

/// The most hearts that a player can ever have.
pub const MOST_HEARTS: u8 = 8;
const FIRST_HEARTS: u8 = 5;
/// How long after a hurt a player takes no other.
const GRACE_MS: u64 = 1_200;
/// How long a heart takes to come back, at home.
const HEALING_MS: u64 = 1_000;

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

/// The timers of being hurt and of healing.
#[derive(Debug, Default)]
pub struct Recovery {
    grace_left_ms: BTreeMap<EntityId, u64>,
    since_healing_ms: u64,
}

impl Recovery {
    /// Takes `hearts` from the entity `id`, if that is a player who was not hurt a moment ago.
    pub fn hurt(&mut self, turn: &mut Turn<impl Game>, id: EntityId, hearts: u8) {
        let world = turn.world();
        let Some(&Entity {
            kind: EntityKind::Player(player),
            pose,
            ..
        }) = world.entity(id)
        else {
            return;
        };
        // Home is safe, even from a bolt that has flown there.
        let Some(land) = pose.on else { return };
        if self.grace_left_ms.contains_key(&id) {
            return;
        }
        self.grace_left_ms.insert(id, GRACE_MS);

        let wounds = wounds(world, id) + hearts;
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

    pub fn tick(&mut self, turn: &mut Turn<impl Game>, dt_ms: u64) {
        self.grace_left_ms.retain(|_, left_ms| {
            *left_ms = left_ms.saturating_sub(dt_ms);
            *left_ms > 0
        });
        self.since_healing_ms += dt_ms;
        if self.since_healing_ms < HEALING_MS {
            return;
        }
        self.since_healing_ms = 0;
        for (_, entity) in players_on(turn.world(), None) {
            match wounds(turn.world(), entity.id) {
                0 | 1 => turn.remove(entity.id, WOUNDS),
                wounds => _ = turn.set(entity.id, WOUNDS, &(wounds - 1)),
            }
        }
    }
}
