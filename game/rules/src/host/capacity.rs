//! Tells the host when a world's values near their limits, long before a player loses by it.

use super::HostState;
use crate::limits;

/// The shares of a limit at which the host is told.
const WARN_AT_PERCENT: [usize; 4] = [75, 90, 99, 100];
/// A world must fall this far below a share to be warned of it again.
const SLACK_PERCENT: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Capacity {
    warned_percent: usize,
    /// Whether a value has been refused for want of room since the last tick ended.
    pub has_refused: bool,
}

impl HostState {
    /// Call it at the end of each tick.
    pub(super) fn warn_of_capacity(&mut self) {
        let world = &self.machine.world;
        let count = world.values.count();
        let bytes = world.values.bytes();
        let percent = (count * 100 / limits::VALUES).max(bytes / (limits::STATE_BYTES / 100));

        let capacity = &mut self.capacity;
        if percent + SLACK_PERCENT < capacity.warned_percent && percent < WARN_AT_PERCENT[0] {
            capacity.warned_percent = 0;
        }
        let is_full = std::mem::take(&mut capacity.has_refused) || percent >= 100;
        let mut shares = WARN_AT_PERCENT.into_iter();
        let Some(reached) = shares.rfind(|&share| is_full || share <= percent) else {
            return;
        };
        if reached <= capacity.warned_percent {
            return;
        }
        capacity.warned_percent = reached;
        let state = if is_full {
            "are at their limit, and new ones are refused".to_owned()
        } else {
            format!("are at {percent}% of their limit, past which newcomers get nothing")
        };
        self.machine.push_notice(&format!(
            "The world's values {state}: it has {count} of at most {}, in {:.1} of at most {} MB. Forget past players with `lands save edit`.",
            limits::VALUES,
            bytes as f64 / f64::from(1 << 20),
            limits::STATE_BYTES >> 20
        ));
    }
}
