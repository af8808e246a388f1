//! One entity's latest poses, and the pose between them at any time.

use crate::{Pose, protocol::crowd::Precision};
use std::collections::VecDeque;

/// More than the longest buffer holds.
const KEPT_POSES: usize = 12;
/// The longest that an entity is drawn walking on after its last pose. It then walks back as long.
const EXTRAPOLATION_MS: f64 = 300.0;
/// Poses further apart say nothing of the way between them, as for an entity that is far off.
const LONGEST_STEP_MS: f64 = 1_000.0;
/// How long the move to such a pose takes.
const CATCH_UP_MS: f64 = 200.0;

#[derive(Clone, Copy, Debug)]
struct Sample {
    timestamp_ms: f64,
    /// The sender's round before. An entity at rest that was not in it was still at rest then.
    previous_round_ms: f64,
    pose: Pose,
}

#[derive(Debug, Default)]
pub(super) struct Track {
    /// By stamp, and all from after the same teleport.
    samples: VecDeque<Sample>,
}

impl Track {
    /// Leaves `pose` at the newest place if it only gives that place more finely. An entity that has
    /// stopped would otherwise take a tiny step, and turn to face it.
    pub fn steadied(&self, mut pose: Pose) -> Pose {
        if let Some(Sample { pose: newest, .. }) = self.samples.back()
            && newest.snaps == pose.snaps
            && newest.at.cell() == pose.at.cell()
            && Precision::Coarse.could_stand_for(newest.at, pose.at)
        {
            pose.at = newest.at;
        }
        pose
    }

    /// Adds a pose, which may have been overtaken on its way.
    pub fn insert(&mut self, timestamp_ms: u64, previous_round_ms: u64, pose: Pose) {
        if let Some(newest) = self.samples.back() {
            if newest.pose.has_more_snaps_than(pose) {
                return;
            }
            if newest.pose.snaps != pose.snaps {
                self.samples.clear();
            }
        }
        let timestamp_ms = timestamp_ms as f64;
        let sample = Sample {
            timestamp_ms,
            previous_round_ms: previous_round_ms as f64,
            pose,
        };
        let index = self.first_from(timestamp_ms);
        match self.samples.get_mut(index) {
            Some(same) if same.timestamp_ms == timestamp_ms => same.pose = pose,
            _ => self.samples.insert(index, sample),
        }
        if self.samples.len() > KEPT_POSES {
            self.samples.pop_front();
        }
    }

    /// The pose at the sender's time `time_ms`.
    pub fn pose_at(&self, time_ms: f64) -> Option<Pose> {
        let last = self.samples.len().checked_sub(1)?;
        let index = self.first_from(time_ms).min(last);
        let to = self.samples[index];
        let Some(before) = index.checked_sub(1) else {
            return Some(to.pose);
        };
        let mut from = self.samples[before];
        let mut past_ms = time_ms - to.timestamp_ms;
        let was_at_rest = before > 0 && self.samples[before - 1].pose.at == from.pose.at;
        if was_at_rest && from.timestamp_ms < to.previous_round_ms {
            from.timestamp_ms = to.previous_round_ms;
            if time_ms < from.timestamp_ms {
                return Some(from.pose);
            }
            // A far entity may have started long before, so this step tells nothing of its speed.
            past_ms = past_ms.min(0.0);
        }

        let mut step_ms = to.timestamp_ms - from.timestamp_ms;
        if step_ms > LONGEST_STEP_MS {
            step_ms = CATCH_UP_MS;
            past_ms = past_ms.clamp(-CATCH_UP_MS, 0.0);
        } else if past_ms > EXTRAPOLATION_MS {
            past_ms = (2.0 * EXTRAPOLATION_MS - past_ms).max(0.0);
        }
        let mut pose = to.pose;
        pose.at = to.pose.at + (to.pose.at - from.pose.at) * (past_ms / step_ms) as f32;
        Some(pose)
    }

    /// The index of the first sample that is not before `time_ms`.
    fn first_from(&self, time_ms: f64) -> usize {
        self.samples
            .partition_point(|sample| sample.timestamp_ms < time_ms)
    }
}
