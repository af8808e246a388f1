//! Where to draw other entities between their positions, by the time stamps of whoever moves them.

mod playout;
mod track;

use super::Machine;
use crate::{EntityId, EntityKind, Pose};
use playout::PlayoutClock;
use std::collections::BTreeMap;
use track::Track;

/// A player has a clock of their own, because their poses come from their own machine.
#[derive(Debug, Default)]
struct PlayerMotion {
    clock: PlayoutClock,
    track: Track,
}

#[derive(Debug, Default)]
pub(crate) struct Motion {
    /// A host moves every entity but the other players, so it draws them where they are.
    is_host: bool,
    host_clock: PlayoutClock,
    /// What the host moves.
    entities: BTreeMap<EntityId, Track>,
    players: BTreeMap<EntityId, PlayerMotion>,
    /// The time of the last tick.
    live_ms: u64,
}

impl Motion {
    pub fn of_host() -> Self {
        Self {
            is_host: true,
            ..Self::default()
        }
    }

    pub(super) fn remove(&mut self, id: EntityId) {
        self.entities.remove(&id);
        self.players.remove(&id);
    }
}

impl Machine {
    /// Where to draw another entity in this frame. It is `None` until a position of it has been
    /// accepted here. Then leave its node where it is.
    ///
    /// What comes over the network is drawn a little in the past, between two of its positions.
    /// That delay follows the jitter and loss of the connection.
    pub fn drawn_pose(&self, id: EntityId) -> Option<Pose> {
        let motion = &self.motion;
        if motion.is_host || self.world.built.entity(id).is_some() {
            let entity = self.world.entity(id)?;
            if !matches!(entity.kind, EntityKind::Player(_)) {
                let has_ground = self.slots.has_collision(entity.pose.on);
                return has_ground.then_some(entity.pose);
            }
        }
        let (track, clock) = match motion.entities.get(&id) {
            Some(track) => (track, &motion.host_clock),
            None => {
                let player = motion.players.get(&id)?;
                (&player.track, &player.clock)
            }
        };
        track.pose_at(clock.drawn_time_ms(motion.live_ms))
    }

    /// Call it at the end of each tick.
    pub(crate) fn advance_motion(&mut self) {
        let motion = &mut self.motion;
        let elapsed_ms = self.live_ms - motion.live_ms;
        motion.live_ms = self.live_ms;
        motion.host_clock.advance(elapsed_ms);
        for player in motion.players.values_mut() {
            player.clock.advance(elapsed_ms);
        }
    }

    /// Notes that a packet which the host stamped `timestamp_ms` has just arrived.
    pub(crate) fn hear_host_stamp(&mut self, timestamp_ms: u64) {
        self.motion.host_clock.hear(timestamp_ms, self.live_ms);
    }

    /// Takes a pose of an entity that the host moves, with the host's stamp.
    pub(crate) fn follow_entity(&mut self, id: EntityId, timestamp_ms: u64, pose: Pose) {
        if self.can_draw(id, pose) {
            let track = self.motion.entities.entry(id).or_default();
            let previous_ms = self.motion.host_clock.timestamp_before(timestamp_ms);
            track.insert(timestamp_ms, previous_ms, track.steadied(pose));
        }
    }

    /// Starts a spawned entity at its first pose, so that an arrow is seen to leave the bow.
    pub(super) fn follow_spawn(&mut self, id: EntityId, pose: Pose) {
        if let Some(timestamp_ms) = self.motion.host_clock.newest_timestamp_ms() {
            self.follow_entity(id, timestamp_ms, pose);
        }
    }

    /// Takes a pose of another player, with the stamp of their own machine.
    pub(crate) fn follow_player(&mut self, id: EntityId, timestamp_ms: u64, pose: Pose) {
        if self.can_draw(id, pose) {
            let player = self.motion.players.entry(id).or_default();
            player.clock.hear(timestamp_ms, self.live_ms);
            // A player is sent even at rest.
            player.track.insert(timestamp_ms, 0, pose);
        }
    }

    /// A pose with no ground under it here is refused, as placement refuses it.
    fn can_draw(&self, id: EntityId, pose: Pose) -> bool {
        self.world.entity(id).is_some() && self.slots.has_collision(pose.on)
    }

    /// Forgets every stamp, because a host that has restarted counts from zero.
    pub(super) fn restart_motion(&mut self) {
        self.motion = Motion {
            live_ms: self.live_ms,
            ..Motion::default()
        };
    }
}
