//! What the sample game of the release keeps in a save.

use driftlands::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub type Inventory = BTreeMap<String, u32>;

pub const INVENTORY: Key<Inventory> = Key::new("inventory");
pub const NAME: Key<String> = Key::new("name");
pub const WOUNDS: Key<u8> = Key::new("wounds");
pub const KNOCKED_OUT: Key<()> = Key::new("knocked out");

#[derive(Serialize, Deserialize)]
pub enum Saved {
    V1(BTreeMap<PlayerId, Inventory>),
}

/// It only reads.
pub struct Sample;

impl Game for Sample {
    const NAME: &'static str = "Driftlands sample";
    const PROTOCOL_VERSION: u32 = 1;
    type Command = ();
    type Replicated = ();
    type Saved = Saved;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) -> Saved {
        Saved::V1(BTreeMap::new())
    }

    fn restore(&mut self, Saved::V1(old_inventories): Saved) {
        assert!(old_inventories.is_empty());
    }
}
