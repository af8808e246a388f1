//! The jitter buffer's clock: how far behind a sender to draw, so that its poses come in time.

use crate::protocol::POSITION_INTERVAL_MS;
use std::collections::VecDeque;

/// How many packets the delay is judged by: about five seconds' worth.
const WINDOW: usize = 50;
/// Added to the delay that would just have been enough.
const MARGIN_MS: f64 = 20.0;
/// The most that is drawn behind the quickest packet.
const LONGEST_BUFFER_MS: f64 = 800.0;
/// How much faster or slower than real time the clock runs while the delay changes.
const SLEW: f64 = 0.08;
/// A difference this large is a stopped machine and not jitter, so the clock jumps.
const JUMP_MS: f64 = 1_000.0;

/// Both are this machine's time less a stamp, so both include the difference of the two clocks.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// Less the packet's own stamp.
    transit_ms: f64,
    /// Less the stamp before it: the delay at which the drawing would just not have run out.
    needed_ms: f64,
}

#[derive(Debug, Default)]
pub(super) struct PlayoutClock {
    arrivals: VecDeque<Arrival>,
    newest_timestamp_ms: Option<u64>,
    /// What was the newest before that.
    previous_timestamp_ms: Option<u64>,
    /// This machine's time less the sender's time that is being drawn.
    delay_ms: f64,
    wanted_delay_ms: f64,
}

impl PlayoutClock {
    pub fn newest_timestamp_ms(&self) -> Option<u64> {
        self.newest_timestamp_ms
    }

    /// The stamp that was heard before `timestamp_ms`, or a guess if that has been overtaken.
    pub fn timestamp_before(&self, timestamp_ms: u64) -> u64 {
        let heard = self.previous_timestamp_ms.filter(|&ms| ms < timestamp_ms);
        heard.unwrap_or(timestamp_ms.saturating_sub(POSITION_INTERVAL_MS))
    }

    /// Notes that a pose with the sender's `timestamp_ms` has arrived at `live_ms`.
    pub fn hear(&mut self, timestamp_ms: u64, live_ms: u64) {
        if self.newest_timestamp_ms >= Some(timestamp_ms) {
            return;
        }
        let transit_ms = live_ms as f64 - timestamp_ms as f64;
        self.previous_timestamp_ms = self.newest_timestamp_ms.replace(timestamp_ms);
        let gap_ms = match self.previous_timestamp_ms {
            Some(last_ms) if ((timestamp_ms - last_ms) as f64) < JUMP_MS => timestamp_ms - last_ms,
            _ => POSITION_INTERVAL_MS,
        };
        if transit_ms > self.quickest_transit_ms() + JUMP_MS {
            self.arrivals.clear();
        }
        if self.arrivals.len() == WINDOW {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(Arrival {
            transit_ms,
            needed_ms: transit_ms + gap_ms as f64,
        });

        let needs = self.arrivals.iter().map(|arrival| arrival.needed_ms);
        let needed_ms = needs.fold(f64::MIN, f64::max) + MARGIN_MS;
        self.wanted_delay_ms = needed_ms.min(self.quickest_transit_ms() + LONGEST_BUFFER_MS);
        if self.arrivals.len() == 1 || (self.wanted_delay_ms - self.delay_ms).abs() > JUMP_MS {
            self.delay_ms = self.wanted_delay_ms;
        }
    }

    /// Moves the delay toward what the link needs, slowly enough not to be seen.
    pub fn advance(&mut self, elapsed_ms: u64) {
        let most_ms = elapsed_ms as f64 * SLEW;
        self.delay_ms += (self.wanted_delay_ms - self.delay_ms).clamp(-most_ms, most_ms);
    }

    /// The sender's time to draw at `live_ms`.
    pub fn drawn_time_ms(&self, live_ms: u64) -> f64 {
        live_ms as f64 - self.delay_ms
    }

    fn quickest_transit_ms(&self) -> f64 {
        let transits = self.arrivals.iter().map(|arrival| arrival.transit_ms);
        transits.fold(f64::INFINITY, f64::min)
    }
}
