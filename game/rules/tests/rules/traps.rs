//! A trigger area: a trap wounds by a roll of the dice, and arms itself again on a timer.

use driftlands_rules::prelude::*;

pub const WOUNDS: Key<u32> = Key::new("wounds");
/// How often a trap has sprung.
pub const SPRUNG: Key<u32> = Key::new("sprung");
pub const REARM: Timer = Timer::new("rearm");
pub const BANDAGE: Timer = Timer::new("bandage");

pub struct Traps;

impl Game for Traps {
    /// The only command is to put on a bandage.
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn entered(&mut self, turn: &mut Turn<Self>, player: PlayerId, id: ObjectId) {
        let is_trap = turn
            .world()
            .object(id)
            .is_some_and(|it| it.kind() == "trap");
        if is_trap && turn.cool_down(id, REARM, 3_000).is_ok() {
            let wounds = turn.world().value(player, WOUNDS).unwrap_or(0) + turn.roll(1..=6);
            let sprung = turn.world().value(id, SPRUNG).unwrap_or(0) + 1;
            turn.set(player, WOUNDS, &wounds).ok();
            turn.set(id, SPRUNG, &sprung).ok();
            turn.set(id, driftlands_rules::CLIP, &1).ok();
        }
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, timer: Timer) {
        if timer == REARM {
            turn.remove(owner, driftlands_rules::CLIP);
        }
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, (): ()) -> Result<(), Refusal> {
        turn.cool_down(by.player, BANDAGE, 10_000)?;
        turn.set(by.player, WOUNDS, &0)
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
