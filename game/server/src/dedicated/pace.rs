//! When a server ticks: 60 times a second for its players, and seldom when it has none.

use driftlands_rules::{Game, Host};
use std::{
    sync::Arc,
    task::{Wake, Waker},
    thread::{self, Thread},
    time::{Duration, Instant},
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// An empty server still ticks this often, for the game's own timers, its saves and its signals.
const LONGEST_SLEEP_MS: u64 = 250;

pub struct Pace {
    started: Instant,
    /// When the latest tick was due.
    tick_due: Instant,
}

impl Pace {
    pub fn start() -> Self {
        let started = Instant::now();
        Self {
            started,
            tick_due: started,
        }
    }

    pub fn now_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// Ends an empty server's [`wait`](Self::wait) early. So does unparking this thread.
    pub fn waker(&self) -> Waker {
        Arc::new(Unpark(thread::current())).into()
    }

    /// Sleeps until `host` should tick again.
    pub fn wait<G: Game>(&mut self, host: &Host<G>) {
        if host.players().next().is_none() {
            let sleep_ms = host.ms_until_next_edge().min(LONGEST_SLEEP_MS);
            thread::park_timeout(Duration::from_millis(sleep_ms));
        }
        // However often it is woken, it ticks once a frame at most. It makes up no lost frame.
        let now = Instant::now();
        self.tick_due = now.max(self.tick_due + FRAME);
        thread::sleep(self.tick_due - now);
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
