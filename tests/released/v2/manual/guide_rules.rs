//! The crate's guide: add your rules.

use driftlands::prelude::*;

const TOTAL: Key<u32> = Key::new("total");

struct Harvests;

impl Game for Harvests {
    /// The index of a harvestable node of a land.
    type Command = u16;
    // Values are sent and saved for you, so this game needs no state of its own.
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, order: &Order, node: u16) -> Result<(), Refusal> {
        let reach = 1.5;
        turn.harvest(order, node, reach)?;
        let total = turn.world().value(Owner::World, TOTAL).unwrap_or(0);
        turn.set(Owner::World, TOTAL, &(total + 1))
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

// These two work on any machine, host or client.
fn swing(lands: &mut Driftlands<Harvests>, land: DockingId, node: u16) {
    lands.command(Some(land), &node);
}

fn total(lands: &Driftlands<Harvests>) -> Option<u32> {
    lands.world()?.value(Owner::World, TOTAL)
}
