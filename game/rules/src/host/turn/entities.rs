//! Spawning, moving and despawning the game's own entities.

use super::Turn;
use crate::{
    Built, DockingId, Entity, EntityId, EntityKind, Footing, Game, Point, Pose, Refusal,
    world::{Change, Spawned},
};

/// Describes an entity for [`Turn::spawn`]. Unless you say otherwise, it is bound to the ground
/// and is gone after a restart.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Spawn {
    pub(crate) spawned: Spawned,
    pub(crate) land: Option<DockingId>,
    pub(crate) at: Point,
    pub(crate) look: u8,
}

impl Spawn {
    /// An entity of `kind`, such as `boss`, at `at` in world cells. It belongs to `land`, and goes
    /// when that leaves, or to home for `None`.
    pub fn new(kind: &str, land: Option<DockingId>, at: Point) -> Self {
        let spawned = Spawned {
            kind: kind.into(),
            flying: false,
            roaming: false,
            saved: false,
            kept: false,
            fixed: None,
        };
        Self {
            spawned,
            land,
            at,
            look: 0,
        }
    }

    /// Lets it cross water, walls and other islands. It still goes when its own land leaves.
    pub fn flying(mut self) -> Self {
        self.spawned.flying = true;
        self
    }

    /// Keeps it in the save, with its id, position and values.
    pub fn saved(mut self) -> Self {
        self.spawned.saved = true;
        self
    }

    /// Sets its first [`Pose::look`](crate::Pose::look).
    pub fn look(mut self, look: u8) -> Self {
        self.look = look;
        self
    }

    /// The change that puts it in the world as entity `id`.
    pub(crate) fn into_change(self, id: EntityId) -> Change {
        // A roaming one belongs to home.
        let land = self.land.filter(|_| !self.spawned.roaming);
        let built = self.spawned.fixed.map(|fixed| fixed.around(self.at));
        let entity = Entity {
            id,
            kind: EntityKind::Spawned { land },
            pose: Pose {
                at: built.map_or(self.at, Built::middle),
                on: self.land,
                snaps: 0,
                look: self.look,
            },
            dying: false,
        };
        Change::GameEntitySpawned {
            entity,
            spawned: self.spawned,
        }
    }
}

impl<G: Game> Turn<'_, G> {
    /// Puts an entity of the game's own in the world, on every machine, and gives its id.
    ///
    /// # Errors
    /// If its land is not docked, it cannot stand there, its kind is not a valid id, or there are
    /// [`GAME_ENTITIES`](crate::limits::GAME_ENTITIES) already, or for a fixed one
    /// [`BUILT_THINGS`](crate::limits::BUILT_THINGS).
    pub fn spawn(&mut self, spawn: Spawn) -> Result<EntityId, Refusal> {
        self.world().can_build(&spawn)?;
        if let Some(fixed) = spawn.spawned.fixed
            && fixed.footing == Footing::Solid
        {
            let cells = fixed.around(spawn.at).cells();
            self.state.note_lost_ground(spawn.land, cells);
        }
        self.state.check_room_beside_resting(&spawn)?;
        let id = self.state.new_entity_id();
        self.state.stage(spawn.into_change(id));
        Ok(id)
    }

    /// Moves a spawned entity or a living enemy to `to`, and says whether it did. One that is bound
    /// to the ground stays on the passable cells of its own island, and a flying one within the
    /// rectangle around all islands. A [roaming](Spawn::roaming) one also passes open gates. Only
    /// `to` is checked, so take steps of less than a cell, or use [`walk_toward`](Self::walk_toward).
    pub fn move_entity(&mut self, id: EntityId, to: Point) -> bool {
        let world = &mut self.state.machine.world;
        let Some(entity) = world.entity_mut(id) else {
            return false;
        };
        let mut land = match entity.kind {
            EntityKind::Enemy { land, .. } if !entity.dying => Some(land),
            EntityKind::Spawned { land } => land,
            _ => return false,
        };
        self.state.transaction.journal.record_pose(id, entity.pose);
        // Most steps stay within a cell, where nothing can be in the way.
        if to.is_finite() && to.cell() == entity.pose.at.cell() {
            entity.pose.at = to;
            world.crowd.relocate(id, to.cell(), to);
            return true;
        }
        let mut pose = entity.pose;
        let flying = world.spawned.get(&id).is_some_and(|spawned| spawned.flying);
        if world.spawned.get(&id).is_some_and(|it| it.roaming) {
            land = world.island_after_step(pose, to, flying);
        }
        // One that a door has shut on must be able to walk out of it.
        let leaves_door = || {
            let Some(island) = world.island(land) else {
                return false;
            };
            let from_cell = pose.at.cell() - island.offset;
            to.is_finite()
                && world.is_ground_of(island, to.cell())
                && !world.is_built_solid(to.cell())
                && world
                    .blocking_objects(island, to.cell())
                    .all(|object| object.contains(from_cell))
        };
        if world.check_place(land, to, flying).is_err() && !leaves_door() {
            return false;
        }
        pose.at = to;
        pose.on = land;
        world.set_pose(id, pose);
        true
    }

    /// Sets the byte that every machine reads from the [`Pose::look`](crate::Pose::look) of a
    /// spawned entity or an enemy, such as its animation.
    pub fn set_look(&mut self, id: EntityId, look: u8) {
        if let Some(entity) = self.world().entity(id)
            && entity.pose.look != look
            && !matches!(entity.kind, EntityKind::Player(_))
        {
            let pose = Pose {
                look,
                ..entity.pose
            };
            match self.world().built(id) {
                Some(_) => self.state.stage(Change::Look { id, look }),
                None => self.set_pose(id, pose),
            }
        }
    }

    pub(super) fn set_pose(&mut self, id: EntityId, pose: Pose) {
        let world = &mut self.state.machine.world;
        if let Some(entity) = world.entity(id) {
            self.state.transaction.journal.record_pose(id, entity.pose);
            world.set_pose(id, pose);
        }
    }

    /// Removes a spawned entity and its values at once, and says whether there was one. For an
    /// enemy, use [`kill_enemy`](Self::kill_enemy).
    ///
    /// A [floor](Footing::Floor) stays, and this gives `false`, while another fixed thing has no
    /// other ground. Anyone who stands on one that goes is set on the nearest ground.
    /// So is a player who steps there, or into a new fence, before their machine has heard.
    pub fn despawn(&mut self, id: EntityId) -> bool {
        if let Some(built) = self.world().built(id) {
            return self.despawn_built(id, built);
        }
        let exists = self.world().spawned.contains_key(&id);
        if exists {
            self.state.stage(Change::EntityRemoved(id));
        }
        exists
    }
}
