//! The things that move about the world: players, enemies, and what the game spawns.

use super::Fixed;
use crate::{DockingId, Point};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A player's stable id. It is the same in every session, so use it as the key of what you save
/// about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Names an [`Entity`] on every machine of a session, for as long as it is in the world.
///
/// Only a [saved](crate::Spawn::saved) entity keeps its id across a restart. A player who joins again
/// gets a new one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(pub u32);

/// What an [`Entity`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EntityKind {
    /// The character of a player who is in the session.
    Player(PlayerId),
    /// An enemy from a land's template. [`World::enemy_spawn`](crate::World::enemy_spawn) gives
    /// its kind.
    Enemy {
        /// The land that it lives on, and never leaves.
        land: DockingId,
        /// Its index in that land's [`LandInstance::enemies`](crate::LandInstance::enemies).
        index: u16,
    },
    /// An entity of the game's own, from [`Turn::spawn`](crate::Turn::spawn).
    /// [`World::kind_of`](crate::World::kind_of) gives its kind.
    Spawned {
        /// The land that it belongs to and leaves with, or `None` for home.
        land: Option<DockingId>,
    },
}

impl EntityKind {
    /// The land that an enemy or a spawned entity belongs to, and is removed with.
    pub fn land(self) -> Option<DockingId> {
        match self {
            Self::Player(_) => None,
            Self::Enemy { land, .. } => Some(land),
            Self::Spawned { land } => land,
        }
    }
}

/// What the game said of an entity when it spawned it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spawned {
    pub kind: Arc<str>,
    pub flying: bool,
    /// Whether it may go between the islands. Only the host knows.
    pub roaming: bool,
    pub saved: bool,
    /// Whether it comes back at its land's next visit. Only the host knows.
    pub kept: bool,
    pub fixed: Option<Fixed>,
}

/// Where an entity is, and how it looks. Those that change near a player are sent ten times a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// The position, in world cells.
    pub at: Point,
    /// The land that the position is on, or `None` for home.
    pub on: Option<DockingId>,
    /// How often the host has teleported the entity. When this differs between two poses, jump
    /// from one to the other and do not interpolate.
    pub snaps: u32,
    /// A byte for the game's own use, such as a facing and an animation.
    pub look: u8,
}

impl Pose {
    /// Whether this pose is from after a teleport that `other` is from before. The count can wrap.
    pub(crate) fn has_more_snaps_than(self, other: Self) -> bool {
        self.snaps.wrapping_sub(other.snaps).cast_signed() > 0
    }
}

/// A player, an enemy, or something that the game has spawned.
/// [`World::entities`](crate::World::entities) lists those that can move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// The id that every machine knows it by.
    pub id: EntityId,
    /// Which of the three it is.
    pub kind: EntityKind,
    /// On the host, the pose that gameplay goes by. On a client, the last one received.
    pub pose: Pose,
    /// Whether it is a killed enemy that will be removed in a moment. Play its death animation.
    pub dying: bool,
}
