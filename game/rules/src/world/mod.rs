//! The replicated world. Host and client both change it by applying the same [`Change`]s.

mod built;
mod change;
mod crossings;
mod entity;
mod ground;
mod key;
mod land;
mod lasting;
mod objects;
mod reading;
mod search;
mod site;
mod timers;
mod undo;
mod values;

pub(crate) use built::Fixed;
pub use built::{Built, Footing};
pub(crate) use change::{Change, InvalidChange};
pub(crate) use entity::Spawned;
pub use entity::{Entity, EntityId, EntityKind, PlayerId, Pose};
pub use key::{CLIP, CLIP_NAME, Key, Owner, ValueId};
pub use land::Land;
pub(crate) use lasting::STAYS_OPEN;
pub use lasting::{TemplateKey, TemplateObjectKey};
pub(crate) use objects::Island;
pub use objects::{ObjectId, PlacedObject};
pub use reading::UnreadableValue;
pub use search::Thing;
pub(crate) use site::content_allows;
pub use timers::Timer;
pub(crate) use undo::Journal;

use crate::{
    Cell, Definitions, Docking, DockingId, EnemySpawn, LandInstance, Point, TemplateId,
    grid::Buckets,
    tide::Schedule,
    ways::{Crowd, Ways},
    work,
};
use built::BuiltThings;
use reading::ReadProblems;
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use values::Values;

/// The state that all machines of a session agree on: the docked lands, their objects, the
/// entities, and the game's values.
///
/// Every machine has a copy to read, from [`Machine::world`](crate::Machine::world). Only the host
/// changes it, through a [`Turn`](crate::Turn).
#[derive(Debug)]
pub struct World {
    definitions: Arc<Definitions>,
    pub(crate) schedule: Schedule,
    pub(crate) now_ms: u64,
    pub(crate) playing_ms: u64,
    lands: Vec<Land>,
    known: Vec<TemplateId>,
    /// Every land of the project, sorted. A [`TemplateKey`] is an index into it.
    templates: Vec<TemplateId>,
    /// Those that can move, sorted by id.
    entities: Vec<Entity>,
    entities_by_place: Buckets<EntityId>,
    pub(crate) crowd: Crowd,
    pub(crate) ways: Ways,
    /// The index of the entity that was last moved.
    last_moved: usize,
    pub(crate) built: BuiltThings,
    /// What else there is to know of each entity that the game has spawned.
    pub(crate) spawned: BTreeMap<EntityId, Spawned>,
    /// The solid objects that the host has opened.
    passable: BTreeSet<ObjectId>,
    pub(crate) values: Values,
    read_problems: ReadProblems,
    paused: bool,
}

impl World {
    pub(crate) fn new(definitions: Arc<Definitions>, schedule: Schedule, now_ms: u64) -> Self {
        Self {
            templates: definitions.lands().map(|(id, _)| id.clone()).collect(),
            definitions,
            schedule,
            now_ms,
            playing_ms: 0,
            lands: Vec::new(),
            known: Vec::new(),
            entities: Vec::new(),
            entities_by_place: Buckets::default(),
            crowd: Crowd::default(),
            ways: Ways::default(),
            last_moved: 0,
            built: BuiltThings::default(),
            spawned: BTreeMap::new(),
            passable: BTreeSet::new(),
            values: Values::default(),
            read_problems: ReadProblems::default(),
            paused: false,
        }
    }

    /// The project's config, home's cells and every template, docked or not.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// The declaration of the kind `id`, if the project has one. Read an enemy's or a node's
    /// numbers from it.
    pub fn kind(&self, id: &str) -> Option<&crate::defs::Kind> {
        self.definitions.kind(id)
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

    /// Whether the host has [paused](crate::Host::set_paused) the world. Hold your own player and
    /// animations still while it has.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The lands that are docked, whether or not this machine has finished loading them.
    pub fn lands(&self) -> &[Land] {
        &self.lands
    }

    /// The land of docking `id`, or `None` before it docks and after it has left.
    pub fn land(&self, id: DockingId) -> Option<&Land> {
        self.lands.iter().find(|land| land.id() == id)
    }

    /// The `template.json` of the docked land `id`. Read the land's own properties from it.
    pub fn land_template(&self, id: DockingId) -> Option<&crate::defs::Template> {
        let template = &self.land(id)?.docking.template;
        Some(&self.definitions.land(template)?.template)
    }

    /// The land that is docked at `socket`, an index into the config's sockets.
    pub fn land_at_socket(&self, socket: u8) -> Option<&Land> {
        self.lands.iter().find(|land| land.id().socket == socket)
    }

    /// The land whose walkable ground or floor is under `point`. It is `None` on home and on water.
    pub fn land_under(&self, point: Point) -> Option<&Land> {
        let cell = point.cell();
        self.lands
            .iter()
            .find(|land| self.is_walkable_on(land, cell))
    }

    /// Whether `cell`, in the world's grid, is walkable ground or a floor of `land`.
    pub fn is_walkable_on(&self, land: &Land, cell: Cell) -> bool {
        let definition = self.definitions.land(&land.docking.template);
        definition.is_some_and(|it| it.cells.walkable.contains(cell - land.offset))
            || self.has_floor_of(Some(land.id()), cell)
    }

    /// The templates that players have discovered: the config's starting ones, then each that has
    /// ever docked, in the order that they first did.
    pub fn known_templates(&self) -> &[TemplateId] {
        &self.known
    }

    /// Every entity that can move, sorted by id. [`built_things`](Self::built_things) has the rest.
    pub fn entities(&self) -> &[Entity] {
        work::count(self.entities.len());
        &self.entities
    }

    /// The entity `id`, or `None` once it has been removed.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        match self.search_entities(id) {
            Ok(index) => Some(&self.entities[index]),
            Err(_) => self.built.entity(id),
        }
    }

    /// The entity of `player`, or `None` if they are not in the session.
    pub fn player(&self, player: PlayerId) -> Option<&Entity> {
        let kind = EntityKind::Player(player);
        self.entities().iter().find(|entity| entity.kind == kind)
    }

    /// What entity `id` is: the kind that it was spawned with, an enemy's kind, or `player`.
    pub fn kind_of(&self, id: EntityId) -> Option<&str> {
        self.kind_name(self.entity(id)?)
    }

    fn kind_name(&self, entity: &Entity) -> Option<&str> {
        match entity.kind {
            EntityKind::Player(_) => Some("player"),
            EntityKind::Enemy { .. } => Some(&self.enemy_spawn(entity)?.kind),
            EntityKind::Spawned { .. } => Some(&self.spawned.get(&entity.id)?.kind),
        }
    }

    /// A copy of each entity of this [`kind`](Self::kind_of), sorted by id, so that you can change
    /// the world as you go through them.
    pub fn entities_of_kind(&self, kind: &str) -> Vec<Entity> {
        let entities = self.entities().iter().copied();
        let mut found: Vec<Entity> = entities
            .filter(|entity| self.kind_name(entity) == Some(kind))
            .collect();
        found.extend(self.built.of_kind(kind));
        found.sort_by_key(|entity| entity.id);
        found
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
        self.value(Owner::Session, Key::named(key.to_string()))
    }

    /// The caller must leave it in its cell, and tell `crowd` of a move. [`Self::set_pose`] need not.
    pub(crate) fn entity_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        // Entities are mostly moved in the order of their ids, which saves the search.
        let next = self.last_moved + 1;
        let is_next = self
            .entities
            .get(next)
            .is_some_and(|entity| entity.id == id);
        if is_next {
            work::count(1);
            self.last_moved = next;
        } else {
            self.last_moved = self.search_entities(id).ok()?;
        }
        Some(&mut self.entities[self.last_moved])
    }

    /// Poses stream apart from changes, so they alone are written directly.
    pub(crate) fn set_pose(&mut self, id: EntityId, pose: Pose) {
        if let Some(entity) = self.entity_mut(id) {
            let old = std::mem::replace(&mut entity.pose, pose);
            self.entities_by_place
                .relocate(id, old.at.cell(), pose.at.cell());
            self.crowd.relocate(id, old.at.cell(), pose.at);
        }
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
        work::count(1);
        self.entities.binary_search_by_key(&id, |entity| entity.id)
    }
}
