//! The example of `docs/guides/building.md`: a fence, a bridge and a crop.

use driftlands_rules::prelude::*;
use serde::{Deserialize, Serialize};

const GROW: Timer = Timer::new("grow");

#[derive(Serialize, Deserialize)]
pub enum Command {
    Fence(Cell),
    Plank(Cell),
    Sow(Cell),
    Clear(Cell),
}

pub struct Farm;

impl Game for Farm {
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, does: Command) -> Result<(), Refusal> {
        let (Command::Fence(cell)
        | Command::Plank(cell)
        | Command::Sow(cell)
        | Command::Clear(cell)) = does;
        if cell.centre().distance(by.at) > 3.0 {
            return Err(Refusal::OutOfReach);
        }
        let at_home = |kind, footing| Spawn::new(kind, None, cell.centre()).fixed(footing);
        match does {
            Command::Fence(_) => _ = turn.spawn(at_home("fence", Footing::Solid))?,
            Command::Plank(_) => _ = turn.spawn(at_home("plank", Footing::Floor))?,
            Command::Sow(_) => {
                let crop = turn.spawn(at_home("crop", Footing::Open))?;
                turn.start_timer(crop, GROW, 20_000)?;
            }
            Command::Clear(_) => {
                let top = turn.world().built_on(cell).next().ok_or(Refusal::Missing)?;
                turn.despawn(top);
            }
        }
        Ok(())
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, timer: Timer) {
        if timer == GROW
            && let Owner::Entity(id) = owner
            && let Some(crop) = turn.world().entity(id)
        {
            let stage = crop.pose.look + 1;
            turn.set_look(id, stage);
            if stage < 3 {
                turn.start_timer(id, GROW, 20_000).ok();
            }
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
