//! Starting and stopping timers and cool-downs.

use super::Turn;
use crate::{Game, Owner, Refusal, Timer};

impl<G: Game> Turn<'_, G> {
    /// Has [`Game::timer`] run once, after `ms` of [playing time](crate::World::playing_ms). If that
    /// timer of `owner` is running, it starts over. It is saved, and goes when its owner does.
    ///
    /// Within [`Game::timer`] it counts from when that timer was due, so one that starts itself again
    /// keeps its rhythm.
    ///
    /// A timer that waits costs a tick nothing, and a player's run on while that player is away. It is
    /// a value of its owner, which `lands save` shows as `@timer:` and its name.
    ///
    /// # Errors
    /// As for [`set`](Self::set), because a timer is one of its owner's values.
    pub fn start_timer(
        &mut self,
        owner: impl Into<Owner>,
        timer: Timer,
        ms: u64,
    ) -> Result<(), Refusal> {
        // Time must pass, or a timer that starts itself again would never let the next one fire.
        let at_ms = self.timers_now_ms().saturating_add(ms.max(1));
        let due = self.world().values.timers.last_at(at_ms);
        self.set(owner, timer.key(), &due)
    }

    /// Stops the timer or cool-down of `owner`, if it is running. [`Game::timer`] does not hear of it.
    pub fn cancel_timer(&mut self, owner: impl Into<Owner>, timer: Timer) {
        self.remove(owner, timer.key());
    }

    /// Lets something happen at most once in `ms`: it starts the timer, unless that is running.
    /// Call it with `?` in [`Game::resolve`]. A command that fails later on starts no cool-down.
    ///
    /// # Errors
    /// [`Refusal::CoolingDown`] while the timer runs, and otherwise as for
    /// [`start_timer`](Self::start_timer).
    pub fn cool_down(
        &mut self,
        owner: impl Into<Owner>,
        timer: Timer,
        ms: u64,
    ) -> Result<(), Refusal> {
        let owner = owner.into();
        let due = self.world().value(owner, timer.clone().key());
        if due.is_some_and(|due| due.at_ms > self.timers_now_ms()) {
            return Err(Refusal::CoolingDown);
        }
        if ms == 0 {
            return Ok(());
        }
        self.start_timer(owner, timer, ms)
    }

    fn timers_now_ms(&self) -> u64 {
        let firing_ms = self.state.firing_timer_ms;
        firing_ms.unwrap_or(self.world().playing_ms())
    }
}
