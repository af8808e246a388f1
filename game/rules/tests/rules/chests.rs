//! The first example of `docs/guides/game-rules.md`.

use driftlands_rules::{CLIP, prelude::*};

pub const GOLD: Key<u32> = Key::new("gold");

pub struct Chests;

impl Game for Chests {
    /// The chest to open. A larger game has an enum here.
    type Command = ObjectId;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, id: ObjectId) -> Result<(), Refusal> {
        let chest = turn.reach(by, id, 1.5)?;
        if chest.kind() != "chest" || turn.world().clip_of(id) == 1 {
            return Err(Refusal::Spent);
        }
        let gold = turn.world().value(by.player, GOLD).unwrap_or(0);
        turn.set(by.player, GOLD, &(gold + 10))?;
        turn.set(id, CLIP, &1)
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
