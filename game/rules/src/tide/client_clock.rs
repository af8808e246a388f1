//! A client's estimate of world time, which follows the host's clock.

use super::Speed;

/// How far, in real time, a client's clock runs on with no word from its host.
const EXTRAPOLATION_MS: u64 = 1_000;

/// A client's estimate of world time, for reading the [`Schedule`](super::Schedule). It never runs
/// backwards, and waits for a host that has stalled.
///
/// Only the host decides that a land docks, closes or goes. So this clock, unlike
/// [`HostClock`](super::HostClock), has no way to ask:
///
/// ```compile_fail,E0599
/// use driftlands_rules::tide::{ClientClock, Schedule};
///
/// fn drive(clock: &mut ClientClock, schedule: &Schedule) {
///     while let Some(_edge) = clock.poll_edge(schedule) {}
/// }
/// ```
#[derive(Debug, Default)]
pub struct ClientClock {
    speed: Speed,
    /// The latest world time that the host has reported.
    host_ms: u64,
    /// When that report came, on this machine's real clock.
    heard_real_ms: u64,
    /// The last estimate that was given.
    now_ms: u64,
}

impl ClientClock {
    /// A clock that starts from the host's report of world time `host_ms`, which came when this
    /// machine's real clock read `real_ms`.
    pub fn new(host_ms: u64, speed: Speed, real_ms: u64) -> Self {
        Self {
            speed,
            host_ms,
            heard_real_ms: real_ms,
            now_ms: host_ms,
        }
    }

    /// Call this when the host reports world time `host_ms`, with this machine's real clock.
    /// A report that a later one overtook is ignored.
    pub fn hear(&mut self, host_ms: u64, real_ms: u64) {
        if host_ms >= self.host_ms {
            self.host_ms = host_ms;
            self.heard_real_ms = real_ms;
        }
    }

    /// Stops the estimate from running on past the host's last report, as far as `real_ms`. Call
    /// it before each advance while the host is paused.
    pub(crate) fn hold(&mut self, real_ms: u64) {
        self.heard_real_ms = real_ms;
    }

    /// Call this every tick with this machine's real clock. It gives the estimate of world time.
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        let silence_ms = real_ms.saturating_sub(self.heard_real_ms);
        let ahead_ms = self.speed.world_ms(silence_ms.min(EXTRAPOLATION_MS));
        let estimate_ms = self.host_ms.saturating_add(ahead_ms);
        self.now_ms = self.now_ms.max(estimate_ms);
        self.now_ms
    }
}
