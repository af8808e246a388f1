//! How much of a land to build or remove in one tick.
//!
//! Work is counted in pieces of about one cost: the shape or the collider of a chunk of coast, an
//! instance of a prefab, or [`BOXES_PER_PIECE`] colliders of objects.

pub const BOXES_PER_PIECE: usize = 4;
/// The most pieces in a tick, for a land that is needed at once: about a frame's worth.
const MOST_PIECES: usize = 512;
/// A teardown is spread over about this many ticks, which is under a second.
const TEARDOWN_TICKS: usize = 32;
/// The fewest nodes of a kind that it removes in a tick.
const FEWEST_REMOVALS: usize = 8;

/// Spreads a land's pieces over the ticks before it docks.
#[derive(Default)]
pub struct Pacing {
    last_world_ms: Option<u64>,
}

impl Pacing {
    /// The pieces to build in this tick, of the `remaining`. It is one while that would finish in half
    /// of the time left. Call it once a tick, because it goes by how fast world time is passing.
    pub fn pieces(&mut self, remaining: usize, now_ms: u64, dock_ms: u64) -> usize {
        let last_ms = self.last_world_ms.replace(now_ms).unwrap_or(now_ms);
        let tick_ms = now_ms.saturating_sub(last_ms).max(1);
        let ticks_left = dock_ms.saturating_sub(now_ms) / tick_ms;
        let pieces = (remaining as u64).div_ceil((ticks_left / 2).max(1));
        (pieces as usize).clamp(1, MOST_PIECES)
    }
}

/// How many of `total` nodes a teardown removes in each tick.
pub fn removals_per_tick(total: usize) -> usize {
    total.div_ceil(TEARDOWN_TICKS).max(FEWEST_REMOVALS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pieces of each tick of 20 ms.
    fn ticks(mut remaining: usize, dock_ms: u64) -> Vec<usize> {
        let mut pacing = Pacing::default();
        let mut ticks = Vec::new();
        while remaining > 0 {
            let pieces = pacing.pieces(remaining, 20 * ticks.len() as u64, dock_ms);
            remaining = remaining.saturating_sub(pieces);
            ticks.push(pieces);
        }
        ticks
    }

    #[test]
    fn a_land_is_built_as_slowly_as_its_dock_allows() {
        assert_eq!(ticks(700, 30_000), [1; 700]);
        let hurried = ticks(700, 2_000);
        assert!(hurried.len() < 100 && hurried.iter().all(|pieces| *pieces < 16));
        assert_eq!(ticks(700, 0), [512, 188]);
    }
}
