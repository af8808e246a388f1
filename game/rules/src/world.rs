//! The replicated world. Host and client both change it by applying the same [`Change`]s.

use crate::{
    Cell, Definitions, Docking, DockingId, EnemySpawn, LandInstance, Point, TemplateId,
    protocol::Change, tide::Schedule,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, sync::Arc};

/// Who a player is, from one session to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Names a player or an enemy for as long as it is in the world.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(pub u32);

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EntityKind {
    /// A player.
    Player(PlayerId),
    /// An enemy.
    Enemy {
        /// The land that it lives on.
        land: DockingId,
        /// Its place in that land's [`LandInstance::enemies`].
        index: u16,
    },
}

/// Where an entity is, and how it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// The position.
    pub at: Point,
    /// The land that the position is on, or `None` for home.
    pub on: Option<DockingId>,
    /// The sequence number of its last snap. Nothing glides between poses that differ in this.
    pub snaps: u32,
    /// The game's own: a facing, an animation.
    pub look: u8,
}

/// A player or an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// Its id.
    pub id: EntityId,
    /// What it is.
    pub kind: EntityKind,
    /// On the host, the record that gameplay goes by. On a client, the last one heard.
    pub pose: Pose,
    /// Whether it is a beaten enemy, about to be removed.
    pub dying: bool,
}

/// A land that exists for gameplay: the state behind a `LandNet` node.
///
/// Its identity cannot change. Only [`is_closed`](Self::is_closed) and [`swings`](Self::swings) do.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    docking: Docking,
    offset: Cell,
    instance: Arc<LandInstance>,
    closed: bool,
    swings: Vec<u16>,
}

impl Land {
    /// Socket, cycle and epoch.
    pub fn id(&self) -> DockingId {
        self.docking.id
    }

    /// Its template and instants.
    pub fn docking(&self) -> &Docking {
        &self.docking
    }

    /// What to add to one of the land's own cells to get the world's.
    pub fn offset(&self) -> Cell {
        self.offset
    }

    /// Its nodes, scatter and enemies.
    pub fn instance(&self) -> &Arc<LandInstance> {
        &self.instance
    }

    /// Whether it is soft-closed.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The swings left in each node, aligned with [`LandInstance::nodes`].
    pub fn swings(&self) -> &[u16] {
        &self.swings
    }

    /// The middle of node `index`, in the world.
    pub fn node_position(&self, index: usize) -> Option<Point> {
        Some((self.instance.nodes.get(index)?.cell + self.offset).centre())
    }
}

/// All that the machines of a session agree on.
#[derive(Debug)]
pub struct World {
    definitions: Arc<Definitions>,
    pub(crate) schedule: Schedule,
    pub(crate) now_ms: u64,
    lands: Vec<Land>,
    known: Vec<TemplateId>,
    /// In id order.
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

    /// The project's definitions.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// Present and future dockings.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// World time at the last tick. On a client it is an estimate, good for the HUD and no more.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The lands that exist for gameplay.
    pub fn lands(&self) -> &[Land] {
        &self.lands
    }

    /// The land of one docking, while it exists.
    pub fn land(&self, id: DockingId) -> Option<&Land> {
        self.lands.iter().find(|land| land.id() == id)
    }

    /// The land at `socket`.
    pub fn land_at_socket(&self, socket: u8) -> Option<&Land> {
        self.lands.iter().find(|land| land.id().socket == socket)
    }

    /// The land whose walkable ground is under `point`.
    pub fn land_under(&self, point: Point) -> Option<&Land> {
        self.lands
            .iter()
            .find(|land| self.is_walkable_on(land, point.cell()))
    }

    /// Whether the world's `cell` is walkable ground of `land`.
    pub fn is_walkable_on(&self, land: &Land, cell: Cell) -> bool {
        let definition = self.definitions.land(&land.docking.template);
        definition.is_some_and(|definition| definition.cells.walkable.contains(cell - land.offset))
    }

    /// The starting templates and all that have ever docked, in the order that they became known.
    pub fn known_templates(&self) -> &[TemplateId] {
        &self.known
    }

    /// Players and enemies, in id order.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// One entity, while it is in the world.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(self.entity_index(id).ok()?)
    }

    /// One player's entity, while they are here.
    pub fn player(&self, player: PlayerId) -> Option<&Entity> {
        self.entities
            .iter()
            .find(|entity| entity.kind == EntityKind::Player(player))
    }

    /// The kind and spawn point of `entity`, if it is an enemy.
    pub fn enemy_spawn(&self, entity: &Entity) -> Option<&EnemySpawn> {
        let EntityKind::Enemy { land, index } = entity.kind else {
            return None;
        };
        self.land(land)?.instance.enemies.get(usize::from(index))
    }

    /// What the game last published under `key`. `T` is its [`Game::Replicated`](crate::Game::Replicated).
    pub fn replicated<T: DeserializeOwned>(&self, key: u64) -> Option<T> {
        postcard::from_bytes(self.replicated.get(&key)?).ok()
    }

    pub(crate) fn pose_mut(&mut self, id: EntityId) -> Option<&mut Pose> {
        let index = self.entity_index(id).ok()?;
        Some(&mut self.entities[index].pose)
    }

    fn entity_index(&self, id: EntityId) -> Result<usize, usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id)
    }

    /// Applies `change`, or leaves the world as it is and gives `None` if it makes no sense here.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<()> {
        match change {
            Change::Schedule(schedule) => self.schedule = schedule.clone(),
            Change::LandSpawned {
                id,
                template,
                closed,
                swings,
            } => {
                let docking = self.schedule.docking(id.socket, id.cycle)?;
                let instance = self.instance_of(&docking)?;
                let agrees = (docking.id, &docking.template, instance.nodes.len())
                    == (*id, template, swings.len());
                (agrees && self.land_at_socket(id.socket).is_none()).then_some(())?;
                let offset = self.definitions.offset(template, id.socket)?;
                self.lands.push(Land {
                    docking,
                    offset,
                    instance: Arc::new(instance),
                    closed: *closed,
                    swings: swings.clone(),
                });
            }
            Change::LandClosed(id) => self.land_mut(*id)?.closed = true,
            Change::Node {
                land,
                index,
                swings,
            } => *self.land_mut(*land)?.swings.get_mut(usize::from(*index))? = *swings,
            Change::LandDespawned(id) => drop(
                self.lands
                    .remove(self.lands.iter().position(|land| land.id() == *id)?),
            ),
            Change::Known(template) if self.known.contains(template) => {}
            Change::Known(template) => self.known.push(template.clone()),
            Change::EntitySpawned(entity) => self
                .entities
                .insert(self.entity_index(entity.id).err()?, *entity),
            Change::EntityDying(id) => {
                let index = self.entity_index(*id).ok()?;
                self.entities[index].dying = true;
            }
            Change::EntityRemoved(id) => _ = self.entities.remove(self.entity_index(*id).ok()?),
            Change::Replicated {
                key,
                value: Some(value),
            } => drop(self.replicated.insert(*key, value.clone())),
            Change::Replicated { key, value: None } => drop(self.replicated.remove(key)),
        }
        Some(())
    }

    pub(crate) fn instance_of(&self, docking: &Docking) -> Option<LandInstance> {
        let land = self.definitions.land(&docking.template)?;
        let seed = docking.id.variation_seed(self.schedule.seed());
        Some(LandInstance::new(
            &self.definitions.config().bands,
            &land.template,
            &land.cells,
            seed,
        ))
    }

    fn land_mut(&mut self, id: DockingId) -> Option<&mut Land> {
        self.lands.iter_mut().find(|land| land.id() == id)
    }

    /// The changes that turn an empty world with this schedule into this one.
    pub(crate) fn snapshot(&self) -> Vec<Change> {
        let lands = self.lands.iter().map(|land| Change::LandSpawned {
            id: land.id(),
            template: land.docking.template.clone(),
            closed: land.closed,
            swings: land.swings.clone(),
        });
        let replicated = self
            .replicated
            .iter()
            .map(|(&key, value)| Change::Replicated {
                key,
                value: Some(value.clone()),
            });
        (self.known.iter().cloned().map(Change::Known))
            .chain(lands)
            .chain(self.entities.iter().copied().map(Change::EntitySpawned))
            .chain(replicated)
            .collect()
    }
}
