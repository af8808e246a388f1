//! The entities that are fixed to cells. They are kept apart from those that move, so that nothing
//! which runs in every tick goes through them.

use super::{Entity, EntityId, InvalidChange, World};
use crate::{
    Cell, DockingId, Point,
    grid::{Bounds, Buckets},
    limits, work,
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, btree_map::Entry},
    sync::Arc,
};

/// What a [fixed](crate::Spawn::fixed) thing does to the cells that it covers. A cell holds one
/// floor, and one other thing on top of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// It blocks bodies, paths and sight, as a fence does.
    Solid,
    /// It makes ground where there is none, as a bridge does, and is drawn under all that stands.
    Floor,
    /// It stands on the ground and blocks nothing, as a crop does.
    Open,
}

/// How the game asked for an entity to be fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixed {
    pub footing: Footing,
    /// Its width and height in cells.
    pub size: [u8; 2],
}

impl Fixed {
    pub fn has_valid_size(self) -> bool {
        let sides = 1..=limits::BUILT_SIDE_CELLS;
        self.size.iter().all(|side| sides.contains(side))
    }

    /// The cells that it takes when its middle is as near to `at` as the grid allows.
    pub fn around(self, at: Point) -> Built {
        let [east, north] = self.size.map(|side| i32::from(side) - 1);
        let span = Cell::new(east, north);
        let low = (at - Point::from(span) * 0.5).cell();
        Built {
            footing: self.footing,
            low,
            high: low + span,
        }
    }
}

/// The cells of a fixed entity, in the world's grid, from [`World::built`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// What it does to them.
    pub footing: Footing,
    /// Its south-west cell.
    pub low: Cell,
    /// Its north-east cell.
    pub high: Cell,
}

impl Built {
    /// Each cell that it covers.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { low, high, .. } = self;
        Bounds { low, high }.cells()
    }

    pub(crate) fn middle(self) -> Point {
        (self.low.centre() + self.high.centre()) * 0.5
    }
}

/// What is built on one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plot {
    /// With the island that it is ground of.
    pub floor: Option<(EntityId, Option<DockingId>)>,
    pub top: Option<(EntityId, Footing)>,
}

impl Plot {
    pub fn has_room_for(self, footing: Footing) -> bool {
        match footing {
            Footing::Floor => self.floor.is_none(),
            Footing::Solid | Footing::Open => self.top.is_none(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct BuiltThings {
    things: BTreeMap<EntityId, (Entity, Built)>,
    /// No plot is empty.
    plots: HashMap<Cell, Plot>,
    /// By the cell of each one's middle.
    by_place: Buckets<EntityId>,
    by_kind: BTreeMap<Arc<str>, BTreeSet<EntityId>>,
    by_island: BTreeMap<Option<DockingId>, BTreeSet<EntityId>>,
    /// The rectangle around every floor that each island has had.
    floor_bounds: BTreeMap<Option<DockingId>, Bounds>,
    /// What has changed since the engine last heard, each with whether it existed then.
    changed: BTreeMap<EntityId, bool>,
}

impl BuiltThings {
    pub fn count(&self) -> usize {
        self.things.len()
    }

    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        Some(&self.things.get(&id)?.0)
    }

    #[inline]
    pub(super) fn plot(&self, cell: Cell) -> Plot {
        self.plots.get(&cell).copied().unwrap_or_default()
    }

    /// Every one whose middle is in a cell from `low` to `high`, and some that are only near.
    pub(super) fn between(&self, low: Cell, high: Cell) -> Vec<EntityId> {
        self.by_place.between(low, high)
    }

    pub(super) fn has_kind(&self, kind: &str) -> bool {
        self.by_kind.contains_key(kind)
    }

    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &Entity> {
        self.listed(self.by_kind.get(kind))
    }

    /// Those of `land`, or of home for `None`, sorted by id.
    pub fn of_island(&self, land: Option<DockingId>) -> impl Iterator<Item = &Entity> {
        self.listed(self.by_island.get(&land))
    }

    fn listed<'a>(
        &'a self,
        ids: Option<&'a BTreeSet<EntityId>>,
    ) -> impl Iterator<Item = &'a Entity> {
        work::count(ids.map_or(0, BTreeSet::len));
        ids.into_iter().flatten().map(|id| &self.things[id].0)
    }

    pub(super) fn floor_bounds(&self, land: Option<DockingId>) -> Option<Bounds> {
        self.floor_bounds.get(&land).copied()
    }

    pub(super) fn insert(
        &mut self,
        entity: Entity,
        kind: &Arc<str>,
        fixed: Fixed,
    ) -> Result<Built, InvalidChange> {
        let built = fixed.around(entity.pose.at);
        let has_room = |cell| self.plot(cell).has_room_for(built.footing);
        if !fixed.has_valid_size() || !built.cells().all(has_room) {
            return Err(InvalidChange);
        }
        let id = entity.id;
        let land = entity.kind.land();
        for cell in built.cells() {
            let plot = self.plots.entry(cell).or_default();
            match built.footing {
                Footing::Floor => plot.floor = Some((id, land)),
                footing => plot.top = Some((id, footing)),
            }
        }
        if built.footing == Footing::Floor {
            let old = self.floor_bounds(land).map(|old| [old.low, old.high]);
            let corners = old.into_iter().flatten().chain([built.low, built.high]);
            self.floor_bounds
                .extend(Bounds::around(corners).map(|bounds| (land, bounds)));
        }
        self.things.insert(id, (entity, built));
        let middle = entity.pose.at.cell();
        self.by_place.insert(id, middle, middle);
        self.by_kind.entry(kind.clone()).or_default().insert(id);
        self.by_island.entry(land).or_default().insert(id);
        self.changed.entry(id).or_insert(false);
        Ok(built)
    }

    pub(super) fn remove(&mut self, id: EntityId, kind: &Arc<str>) -> Option<Built> {
        let (entity, built) = self.things.remove(&id)?;
        for cell in built.cells() {
            let mut plot = self.plots.remove(&cell).unwrap_or_default();
            match built.footing {
                Footing::Floor => plot.floor = None,
                Footing::Solid | Footing::Open => plot.top = None,
            }
            if plot.floor.is_some() || plot.top.is_some() {
                self.plots.insert(cell, plot);
            }
        }
        self.by_place.remove(id, entity.pose.at.cell());
        unlist(&mut self.by_kind, kind.clone(), id);
        let land = entity.kind.land();
        unlist(&mut self.by_island, land, id);
        if !self.by_island.contains_key(&land) {
            self.floor_bounds.remove(&land);
        }
        // One that came and went unheard is forgotten, which keeps the list short with no engine.
        if !*self.changed.entry(id).or_insert(true) {
            self.changed.remove(&id);
        }
        Some(built)
    }

    pub(super) fn set_look(&mut self, id: EntityId, look: u8) -> Result<(), InvalidChange> {
        let (entity, _) = self.things.get_mut(&id).ok_or(InvalidChange)?;
        entity.pose.look = look;
        self.changed.entry(id).or_insert(true);
        Ok(())
    }

    /// Takes over from the stale copy `old`, all of which the engine must look at again.
    pub fn continue_from(&mut self, old: &Self) {
        let known = old.things.keys().chain(old.changed.keys());
        self.changed.extend(known.map(|&id| (id, true)));
    }

    pub fn poll_change(&mut self) -> Option<EntityId> {
        Some(self.changed.pop_first()?.0)
    }
}

fn unlist<K: Ord>(lists: &mut BTreeMap<K, BTreeSet<EntityId>>, key: K, id: EntityId) {
    if let Entry::Occupied(mut list) = lists.entry(key) {
        list.get_mut().remove(&id);
        if list.get().is_empty() {
            list.remove();
        }
    }
}

impl World {
    /// Takes note that `built` has come or gone.
    pub(super) fn follow_built(&mut self, built: Built) {
        if built.footing != Footing::Open {
            self.ways.ground_changed(built.low, built.high);
        }
    }

    /// The cells and the footing of entity `id`, or `None` if it is not [fixed](crate::Spawn::fixed).
    pub fn built(&self, id: EntityId) -> Option<Built> {
        work::count(1);
        Some(self.built.things.get(&id)?.1)
    }

    /// The fixed entities that cover the world's `cell`: what stands there, and then the floor.
    pub fn built_on(&self, cell: Cell) -> impl Iterator<Item = EntityId> + use<> {
        let Plot { floor, top } = self.built.plot(cell);
        let top = top.map(|(id, _)| id);
        top.into_iter().chain(floor.map(|(id, _)| id))
    }

    /// Every fixed entity, sorted by id. There can be very many, so keep it out of each tick.
    pub fn built_things(&self) -> impl Iterator<Item = &Entity> {
        work::count(self.built.count());
        self.built.things.values().map(|(entity, _)| entity)
    }
}
