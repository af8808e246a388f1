//! Finds the objects of one island by id and by place.

use super::Object;
use crate::{Cell, grid::Buckets, limits};
use std::{collections::HashMap, sync::Arc};

/// An object with the number that stands for its id in commands and on the wire.
#[derive(Clone, Debug)]
pub(crate) struct IndexedObject {
    pub key: u64,
    pub object: Arc<Object>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectIndex {
    objects: Vec<IndexedObject>,
    by_key: HashMap<u64, usize>,
    by_place: Buckets<usize>,
}

/// The number that stands for the object id `id`. Games keep it in their saves.
pub(crate) fn object_key(id: &str) -> u64 {
    super::hash(&id)
}

impl ObjectIndex {
    /// Leaves out what is past the limits. Validation reports that, and uses an index itself.
    pub fn new(objects: &[Object]) -> Self {
        let mut index = Self::default();
        for object in objects.iter().take(limits::OBJECTS) {
            if object
                .size
                .iter()
                .any(|side| !(1..=limits::OBJECT_SIDE_CELLS).contains(side))
            {
                continue;
            }
            let position = index.objects.len();
            let key = object_key(&object.id);
            index.by_key.insert(key, position);
            index.by_place.insert(position, object.cell, object.high());
            index.objects.push(IndexedObject {
                key,
                object: Arc::new(object.clone()),
            });
        }
        index
    }

    pub fn all(&self) -> &[IndexedObject] {
        &self.objects
    }

    pub fn get(&self, key: u64) -> Option<&IndexedObject> {
        Some(&self.objects[*self.by_key.get(&key)?])
    }

    /// The objects that cover `cell` and start out solid.
    pub fn solid_at(&self, cell: Cell) -> impl Iterator<Item = &IndexedObject> {
        let nearby = self
            .by_place
            .around(cell)
            .iter()
            .map(|&position| &self.objects[position]);
        nearby.filter(move |entry| entry.object.solid && entry.object.contains(cell))
    }

    /// Those of `cells` that no solid object covers, in the same order.
    pub fn without_solid(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut free = cells.to_vec();
        if !self.objects.is_empty() {
            free.retain(|&cell| self.solid_at(cell).next().is_none());
        }
        free
    }

    /// Every object that covers a cell from `low` to `high`, and some that are only near.
    pub fn between(&self, low: Cell, high: Cell) -> impl Iterator<Item = &IndexedObject> {
        let positions = self.by_place.between(low, high);
        positions
            .into_iter()
            .map(|position| &self.objects[position])
    }
}
