//! Version 2 of a game: it adds a field and a variant, renames a key, and turns a count into a struct.

use driftlands_rules::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Wood,
    /// New in version 2.
    Crystal,
    Seed,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    pub count: u32,
    /// New in version 2.
    #[serde(default)]
    pub quality: u8,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Purse {
    pub coins: u32,
    pub gems: u32,
}

/// Version 1 called it `bag`.
pub const INVENTORY: Key<Vec<Item>> = Key::new("inventory");
/// In version 1 it was a `Key<u32>`.
pub const MONEY: Key<Purse> = Key::new("money");

pub struct Farming;

impl Game for Farming {
    const PROTOCOL_VERSION: u32 = 2;
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn migrate(keys: &mut Migrations<Self>) {
        keys.key(INVENTORY).renamed_from("bag");
        keys.key(MONEY)
            .converted(|coins: u32| Purse { coins, gems: 0 });
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, (): ()) -> Result<(), Refusal> {
        let mut purse = turn.world().value(by.player, MONEY).unwrap_or_default();
        purse.gems += 1;
        turn.set(by.player, MONEY, &purse)
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
