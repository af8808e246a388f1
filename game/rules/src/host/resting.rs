//! How long a host that no one plays on may sleep.

use super::Host;
use crate::Game;

impl<G: Game> Host<G> {
    /// Real time from the last tick to the tide's next preload, dock, close or evict. An empty
    /// server that ticks by then keeps the tide as exactly as one that never sleeps.
    pub fn ms_until_next_edge(&self) -> u64 {
        let world = self.machine().world();
        let now_ms = world.now_ms();
        let mut wait_ms = u64::MAX;
        for socket in world.schedule().sockets() {
            // The second land's preload can come before the first one has gone.
            for next in world.schedule().upcoming(socket, now_ms).take(2) {
                let edges = [next.preload_ms, next.dock_ms, next.close_ms, next.evict_ms];
                for at_ms in edges.into_iter().filter(|&at_ms| at_ms > now_ms) {
                    wait_ms = wait_ms.min(at_ms - now_ms);
                }
            }
        }
        self.state.clock.speed().real_ms(wait_ms)
    }
}
