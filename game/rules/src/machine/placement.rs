//! Remote placement: the one owner of where other entities stand in this machine's scene.

use crate::{DockingId, Entity, EntityId, Pose};
use serde::Serialize;

/// How many positions of other entities a machine has accepted and refused, for diagnostics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlacementCounts {
    /// Positions on home, or on a land that had colliders on this machine.
    pub accepted: u64,
    /// Positions on a land that had none here. The entity stayed where it was.
    pub refused: u64,
}

/// An accepted position that the scene has not taken yet.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    pose: Pose,
    /// Whether the scene has turned it down in an earlier pump.
    declined: bool,
}

#[derive(Debug)]
struct Remote {
    id: EntityId,
    /// The sender's time stamp on the newest position.
    heard_ms: Option<u64>,
    /// At most one placement waits for each entity, the newest, so the queue is bounded by their number.
    waiting: Option<Waiting>,
    placed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Placement {
    /// In id order.
    remotes: Vec<Remote>,
    pub counts: PlacementCounts,
}

impl Placement {
    fn index(&self, id: EntityId) -> Result<usize, usize> {
        self.remotes.binary_search_by_key(&id, |remote| remote.id)
    }

    /// Starts `id` afresh: nothing of an earlier entity with that id carries over.
    pub fn add(&mut self, id: EntityId) {
        let remote = Remote {
            id,
            heard_ms: None,
            waiting: None,
            placed: false,
        };
        match self.index(id) {
            Ok(index) => self.remotes[index] = remote,
            Err(index) => self.remotes.insert(index, remote),
        }
    }

    /// Takes any stamp as the newest of `id` from now on. It is added if it is not known.
    pub fn expect_new_stamps(&mut self, id: EntityId) {
        match self.index(id) {
            Ok(index) => self.remotes[index].heard_ms = None,
            Err(_) => self.add(id),
        }
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Ok(index) = self.index(id) {
            self.remotes.remove(index);
        }
    }

    /// Takes a position, and says whether it is the newest of a live entity. One on a land with no
    /// collision here is refused and forgotten: the next packet is the retry.
    pub fn offer(
        &mut self,
        id: EntityId,
        timestamp_ms: u64,
        pose: Pose,
        has_collision: bool,
    ) -> bool {
        let Ok(index) = self.index(id) else {
            return false;
        };
        self.offer_at(index, timestamp_ms, pose, has_collision)
    }

    /// Offers the pose of each of `entities`, which are in the order of their ids.
    pub fn offer_all(
        &mut self,
        entities: &[Entity],
        timestamp_ms: u64,
        has_collision: impl Fn(Option<DockingId>) -> bool,
    ) {
        let mut index = 0;
        for island in entities.chunk_by(|one, other| one.pose.on == other.pose.on) {
            let has_collision = has_collision(island[0].pose.on);
            for entity in island {
                // Every entity is here but the local player.
                if self
                    .remotes
                    .get(index)
                    .is_some_and(|remote| remote.id == entity.id)
                {
                    self.offer_at(index, timestamp_ms, entity.pose, has_collision);
                    index += 1;
                }
            }
        }
    }

    fn offer_at(
        &mut self,
        index: usize,
        timestamp_ms: u64,
        pose: Pose,
        has_collision: bool,
    ) -> bool {
        let remote = &mut self.remotes[index];
        if remote
            .heard_ms
            .is_some_and(|heard_ms| timestamp_ms <= heard_ms)
        {
            return false;
        }
        remote.heard_ms = Some(timestamp_ms);
        if has_collision {
            remote.waiting = Some(Waiting {
                pose,
                declined: false,
            });
            self.counts.accepted += 1;
        } else {
            self.counts.refused += 1;
        }
        true
    }

    /// Offers the scene what is new, then what it declined in an earlier pump. Each is offered once.
    pub fn pump(
        &mut self,
        has_collision: impl Fn(Option<DockingId>) -> bool,
        mut place: impl FnMut(EntityId, Pose) -> bool,
    ) {
        for is_retry in [false, true] {
            for remote in &mut self.remotes {
                let Some(waiting) = remote.waiting else {
                    continue;
                };
                if waiting.declined != is_retry {
                    continue;
                }
                if !has_collision(waiting.pose.on) {
                    remote.waiting = None;
                } else if place(remote.id, waiting.pose) {
                    remote.waiting = None;
                    remote.placed = true;
                }
            }
        }
        for remote in &mut self.remotes {
            if let Some(waiting) = &mut remote.waiting {
                waiting.declined = true;
            }
        }
    }

    /// The entities that have never been placed, or whose newest position waits for the scene.
    pub fn pending(&self) -> usize {
        self.remotes
            .iter()
            .filter(|remote| !remote.placed || remote.waiting.is_some())
            .count()
    }
}
