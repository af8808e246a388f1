//! Real time that leaves out the gaps when the program was not running.

/// A real gap longer than this is offline time, such as a closed laptop, and adds nothing.
const OFFLINE_GAP_MS: u64 = 5_000;

/// Real time with the offline gaps left out, counted from the first reading.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LiveTime {
    /// The highest reading so far.
    last_real_ms: Option<u64>,
    live_ms: u64,
}

impl LiveTime {
    /// Takes a reading of a real clock, and gives live time. A reading that goes back adds nothing.
    pub fn advance(&mut self, real_ms: u64) -> u64 {
        let last_ms = self.last_real_ms.unwrap_or(real_ms);
        let gap_ms = real_ms.saturating_sub(last_ms);
        self.last_real_ms = Some(real_ms.max(last_ms));
        if gap_ms <= OFFLINE_GAP_MS {
            self.live_ms += gap_ms;
        }
        self.live_ms
    }
}
