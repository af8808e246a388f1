//! Firing the timers that are due.

use super::HostState;
use crate::Game;

/// The most timers that one tick fires. The rest follow in the next ticks, in the same order.
const TIMERS_PER_TICK: usize = 4_096;

impl HostState {
    pub(super) fn fire_timers<G: Game>(&mut self, game: &mut G) {
        for _ in 0..TIMERS_PER_TICK {
            let world = &self.machine.world;
            let Some(running) = world.values.timers.first_due(world.playing_ms()) else {
                break;
            };
            self.firing_timer_ms = Some(running.due.at_ms);
            let is_done = self.run_hook("timer", |turn| {
                turn.cancel_timer(running.id.owner, running.timer());
                game.timer(turn, running.id.owner, running.timer());
            });
            if !is_done {
                // It stays in the save, and fires once a mended game has resumed the world.
                self.machine.world.values.timers.set_aside(&running);
            }
        }
        self.firing_timer_ms = None;
    }
}
