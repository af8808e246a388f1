//! The message by which the host has every machine play a sound, and show a spark or loot.

use driftlands_rules::prelude::*;
use serde::{Deserialize, Serialize};

pub const CUE: Key<Cue> = Key::new("cue");

/// Something that has just happened at a place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cue {
    pub sound: Sound,
    pub at: Point,
    /// The item that came out of it.
    pub loot: Option<String>,
}

/// The order of the variants is part of the network format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sound {
    Swing,
    Harvest,
    Hit,
    Hurt,
    Beaten,
    Shoot,
    Chest,
    Unlock,
    Roar,
    Build,
    KnockedOut,
    Bell,
    Fanfare,
}

pub fn send(turn: &mut Turn<impl Game>, sound: Sound, at: Point) {
    // Nothing depends on a cue, and one this small is within every limit.
    _ = turn.send_to_all(
        CUE,
        &Cue {
            sound,
            at,
            loot: None,
        },
    );
}

pub fn send_with_loot(turn: &mut Turn<impl Game>, sound: Sound, at: Point, item: &str) {
    let loot = Some(item.to_owned());
    _ = turn.send_to_all(CUE, &Cue { sound, at, loot });
}
