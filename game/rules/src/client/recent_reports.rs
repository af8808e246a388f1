//! The last few places that a client has reported. Each report repeats them, so that the host knows
//! the player's way round a corner, or in and out of an area, even if a packet is lost.

use crate::{Pose, protocol::REPEATED_POSITIONS};
use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(super) struct RecentReports {
    /// Oldest first, each with its time stamp.
    poses: VecDeque<(u64, Pose)>,
}

impl RecentReports {
    /// Notes a report, and gives the places to repeat in it, oldest first, each with its age.
    pub fn add(&mut self, timestamp_ms: u64, pose: Pose) -> Vec<(u16, [f32; 2])> {
        self.poses.retain(|(_, old)| old.snaps == pose.snaps);
        self.poses.push_back((timestamp_ms, pose));
        let mut earlier = Vec::new();
        for ((old_ms, old), (_, next)) in self.poses.iter().zip(self.poses.iter().skip(1)) {
            if old.at != next.at
                && let Ok(age_ms) = u16::try_from(timestamp_ms - old_ms)
            {
                earlier.push((age_ms, [old.at.x, old.at.y]));
            }
        }
        if self.poses.len() > REPEATED_POSITIONS {
            self.poses.pop_front();
        }
        earlier
    }
}
