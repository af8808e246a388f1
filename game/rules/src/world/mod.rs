//! The replicated world. Host and client both change it by applying the same [`Change`]s.

mod change;
mod entity;
mod land;

pub(crate) use change::{Change, InvalidChange};
pub use entity::{Entity, EntityId, EntityKind, PlayerId, Pose};
pub use land::Land;

use crate::{
    Cell, Definitions, Docking, DockingId, EnemySpawn, LandInstance, Point, TemplateId,
    tide::Schedule,
};
use serde::de::DeserializeOwned;
use std::{collections::BTreeMap, sync::Arc};

/// The state that all machines of a session agree on: the docked lands, the entities, and what
/// the game has replicated.
///
/// Every machine has a copy to read, from [`Machine::world`](crate::Machine::world). Only the host
/// changes it, through a [`Turn`](crate::Turn).
#[derive(Debug)]
pub struct World {
    definitions: Arc<Definitions>,
    pub(crate) schedule: Schedule,
    pub(crate) now_ms: u64,
    lands: Vec<Land>,
    known: Vec<TemplateId>,
    /// Sorted by id.
    entities: Vec<Entity>,
    replicated: BTreeMap<u64, Vec<u8>>,
}

impl World {
    pub(crate) fn new(definitions: Arc<Definitions>, schedule: Schedule, now_ms: u64) -> Self {
        Self {
            definitions,
            schedule,
            now_ms,
            lands: Vec::new(),
            known: Vec::new(),
            entities: Vec::new(),
            replicated: BTreeMap::new(),
        }
    }

    /// The project's config, home's cells and every template, docked or not.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// Which land comes to which socket, and when. Read it for a countdown or a map.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// World time at the last tick. On a client it is an estimate: show it, but decide nothing
    /// by it.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The lands that are docked, whether or not this machine has finished loading them.
    pub fn lands(&self) -> &[Land] {
        &self.lands
    }

    /// The land of docking `id`, or `None` before it docks and after it has left.
    pub fn land(&self, id: DockingId) -> Option<&Land> {
        self.lands.iter().find(|land| land.id() == id)
    }

    /// The land that is docked at `socket`, an index into the config's sockets.
    pub fn land_at_socket(&self, socket: u8) -> Option<&Land> {
        self.lands.iter().find(|land| land.id().socket == socket)
    }

    /// The land whose walkable ground is under `point`. It is `None` on home and on water.
    pub fn land_under(&self, point: Point) -> Option<&Land> {
        let cell = point.cell();
        self.lands
            .iter()
            .find(|land| self.is_walkable_on(land, cell))
    }

    /// Whether `cell`, in the world's grid, is walkable ground of `land`.
    pub fn is_walkable_on(&self, land: &Land, cell: Cell) -> bool {
        match self.definitions.land(&land.docking.template) {
            Some(definition) => definition.cells.walkable.contains(cell - land.offset),
            None => false,
        }
    }

    /// The templates that players have discovered: the config's starting ones, then each that has
    /// ever docked, in the order that they first did.
    pub fn known_templates(&self) -> &[TemplateId] {
        &self.known
    }

    /// Every entity, sorted by id.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The entity `id`, or `None` once it has been removed.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        let index = self.search_entities(id).ok()?;
        Some(&self.entities[index])
    }

    /// The entity of `player`, or `None` if they are not in the session.
    pub fn player(&self, player: PlayerId) -> Option<&Entity> {
        let kind = EntityKind::Player(player);
        self.entities.iter().find(|entity| entity.kind == kind)
    }

    /// The kind and spawn point of `entity`, or `None` if it is not an enemy.
    pub fn enemy_spawn(&self, entity: &Entity) -> Option<&EnemySpawn> {
        let EntityKind::Enemy { land, index } = entity.kind else {
            return None;
        };
        self.land(land)?.instance.enemies.get(usize::from(index))
    }

    /// What the game last published under `key` with [`Turn::replicate`](crate::Turn::replicate).
    /// `T` is its [`Game::Replicated`](crate::Game::Replicated).
    pub fn replicated<T: DeserializeOwned>(&self, key: u64) -> Option<T> {
        postcard::from_bytes(self.replicated.get(&key)?).ok()
    }

    /// Poses stream apart from changes, so they alone are written directly.
    pub(crate) fn pose_mut(&mut self, id: EntityId) -> Option<&mut Pose> {
        let index = self.search_entities(id).ok()?;
        Some(&mut self.entities[index].pose)
    }

    /// Draws the layout of `docking`, unless its template is no longer in the project.
    pub(crate) fn instance_of(&self, docking: &Docking) -> Option<LandInstance> {
        let land = self.definitions.land(&docking.template)?;
        let seed = docking.id.variation_seed(self.schedule.seed());
        let bands = &self.definitions.config().bands;
        Some(LandInstance::new(bands, &land.template, &land.cells, seed))
    }

    /// The index of entity `id`, or else the index at which it would be inserted.
    fn search_entities(&self, id: EntityId) -> Result<usize, usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id)
    }
}
