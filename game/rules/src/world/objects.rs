//! Objects in play: where they stand in the world, and which doors are open.

use super::World;
use crate::{
    Cell, Definitions, Docking, DockingId, Mask, Point,
    defs::{IndexedObject, Kind, Object, ObjectIndex, Property, object_key},
    work,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one object of home, or of one docking of a land. The same chest on the land's next visit
/// has another.
///
/// It is the same on every machine and after a restart, so put it in commands and in saved state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId {
    pub(crate) land: Option<DockingId>,
    pub(crate) key: u64,
}

impl ObjectId {
    /// Names the object that the designer gave the id `id`, on `land`, or on home for `None`.
    pub fn new(land: Option<DockingId>, id: &str) -> Self {
        Self {
            land,
            key: object_key(id),
        }
    }

    /// The land that the object is on, or `None` for home. Pass it with a command about the object.
    pub fn land(self) -> Option<DockingId> {
        self.land
    }
}

/// An object of home or of a docked land, from [`World::object`]. It is cheap to clone, and does not
/// borrow the world.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedObject {
    id: ObjectId,
    object: Arc<Object>,
    declared: Option<Arc<Kind>>,
    offset: Cell,
    solid: bool,
}

impl PlacedObject {
    /// The id to put in a command, or to give values to.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// What it is, such as `chest`.
    pub fn kind(&self) -> &str {
        &self.object.kind
    }

    /// All that the designer said of it, with its cell in its island's own grid.
    pub fn definition(&self) -> &Object {
        &self.object
    }

    /// Whether it blocked the way when this was read from the world.
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// Its middle, in world cells.
    pub fn centre(&self) -> Point {
        (self.low().centre() + self.high().centre()) * 0.5
    }

    /// Whether `point`, in world cells, is inside it. Use it for a trigger area.
    pub fn contains(&self, point: Point) -> bool {
        self.object.contains(point.cell() - self.offset)
    }

    /// How far `point` is from the middle of the object's nearest cell, or from the line between
    /// two such middles. Reach is judged by this.
    pub fn distance_to(&self, point: Point) -> f32 {
        let low = self.low().centre();
        let high = self.high().centre();
        let nearest = Point::new(point.x.clamp(low.x, high.x), point.y.clamp(low.y, high.y));
        nearest.distance(point)
    }

    /// The text property `name`, or else its kind's default.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.property(name)?.as_text()
    }

    /// The number property `name`, or else its kind's default.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.property(name)?.as_number()
    }

    /// The boolean property `name`, or else its kind's default.
    pub fn boolean(&self, name: &str) -> Option<bool> {
        self.property(name)?.as_boolean()
    }

    /// The object that the property `name` refers to, such as the door that a lever opens.
    pub fn linked(&self, name: &str) -> Option<ObjectId> {
        Some(ObjectId::new(
            self.id.land,
            self.property(name)?.as_object()?,
        ))
    }

    /// The places that the properties `name.0.x`, `name.0.y`, `name.1.x` and so on give, in world
    /// cells: an imported polyline's `points`, or a list of points of LDtk. Whole numbers are the
    /// middle of a cell.
    pub fn points(&self, name: &str) -> Vec<Point> {
        let part = |index: usize, axis: &str| self.number(&format!("{name}.{index}.{axis}"));
        let point = |index| {
            let in_island = Point::new(part(index, "x")? as f32, part(index, "y")? as f32);
            Some(self.offset.centre() + in_island)
        };
        (0..).map_while(point).collect()
    }

    fn property(&self, name: &str) -> Option<&Property> {
        let own = self.object.properties.get(name);
        own.or_else(|| self.declared.as_ref()?.default_of(name))
    }

    pub(super) fn low(&self) -> Cell {
        self.object.cell + self.offset
    }

    pub(super) fn high(&self) -> Cell {
        self.object.high() + self.offset
    }
}

/// Home or a docked land, as it lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Island<'a> {
    pub land: Option<DockingId>,
    pub offset: Cell,
    pub walkable: &'a Mask,
    pub objects: &'a ObjectIndex,
}

impl<'a> Island<'a> {
    pub fn home(definitions: &'a Definitions) -> Self {
        Self {
            land: None,
            offset: Cell::default(),
            walkable: &definitions.home().walkable,
            objects: definitions.home_objects(),
        }
    }

    /// The land of `docking`, whether or not it has docked yet.
    pub fn of(definitions: &'a Definitions, docking: &Docking) -> Option<Self> {
        let definition = definitions.land(&docking.template)?;
        Some(Self {
            land: Some(docking.id),
            offset: definitions.offset(&docking.template, docking.id.socket)?,
            walkable: &definition.cells.walkable,
            objects: &definition.objects,
        })
    }
}

impl World {
    /// The object `id`, or `None` if its land is not docked or has no such object.
    pub fn object(&self, id: ObjectId) -> Option<PlacedObject> {
        work::count(1);
        let island = self.island(id.land)?;
        Some(self.place_object(island, island.objects.get(id.key)?))
    }

    /// The objects of `land`, or of home for `None`, in the order of its `cells.json`.
    pub fn objects(&self, land: Option<DockingId>) -> Vec<PlacedObject> {
        let Some(island) = self.island(land) else {
            return Vec::new();
        };
        let entries = island.objects.all().iter();
        work::count(entries.len());
        entries
            .map(|entry| self.place_object(island, entry))
            .collect()
    }

    /// The solid objects that the host has made passable, sorted. The engine side keeps its
    /// colliders in step with this.
    pub fn passable_objects(&self) -> impl Iterator<Item = ObjectId> + '_ {
        self.passable.iter().copied()
    }

    pub(crate) fn island(&self, land: Option<DockingId>) -> Option<Island<'_>> {
        match land {
            None => Some(Island::home(&self.definitions)),
            Some(id) => Island::of(&self.definitions, &self.land(id)?.docking),
        }
    }

    /// Home, then each docked land.
    pub(crate) fn islands(&self) -> impl Iterator<Item = Island<'_>> {
        let lands = self.lands.iter().map(|land| Some(land.id()));
        [None]
            .into_iter()
            .chain(lands)
            .filter_map(|land| self.island(land))
    }

    /// Whether an object of `island` that is solid now covers the world's `cell`.
    pub(crate) fn is_blocked_by_object(&self, island: Island, cell: Cell) -> bool {
        self.blocking_objects(island, cell).next().is_some()
    }

    /// The objects of `island` that cover the world's `cell` and are solid now.
    pub(crate) fn blocking_objects<'a>(
        &'a self,
        island: Island<'a>,
        cell: Cell,
    ) -> impl Iterator<Item = &'a Object> {
        let solid = island.objects.solid_at(cell - island.offset);
        let shut = solid.filter(move |entry| {
            !self.passable.contains(&ObjectId {
                land: island.land,
                key: entry.key,
            })
        });
        shut.map(|entry| &*entry.object)
    }

    pub(super) fn place_object(&self, island: Island, entry: &IndexedObject) -> PlacedObject {
        let id = ObjectId {
            land: island.land,
            key: entry.key,
        };
        PlacedObject {
            id,
            object: entry.object.clone(),
            declared: self.definitions.shared_kind(&entry.object.kind).cloned(),
            offset: island.offset,
            solid: entry.object.solid && !self.passable.contains(&id),
        }
    }
}
