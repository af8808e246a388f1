//! The example of the `Game` trait.

use driftlands::rules::prelude::*;

/// Each swing at a node gives the team one wood.
struct Woodcutting {
    wood: u32,
}

impl Game for Woodcutting {
    /// The index of the node to swing at.
    type Command = u16;
    type Replicated = u32;
    type Saved = u32;

    fn resolve(&mut self, turn: &mut Turn<Self>, order: &Order, node: u16) -> Result<(), Refusal> {
        turn.harvest(order, node, 1.5)?;
        self.wood += 1;
        turn.replicate(0, Some(&self.wood));
        Ok(())
    }

    fn save(&self) -> u32 {
        self.wood
    }

    fn restore(&mut self, wood: u32) {
        self.wood = wood;
    }
}
