//! The game's values: where they are kept, how they are read, and which have changed.

use super::{Key, ObjectId, Owner, PlayerId, ValueId, World};
use crate::{DockingId, limits, work};
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

/// Encoded values. Their bytes are shared, so a save or a joiner's snapshot copies none.
#[derive(Debug, Default)]
pub(crate) struct Values {
    values: BTreeMap<ValueId, Arc<[u8]>>,
    bytes: usize,
    of_dockings: usize,
    /// The values that have changed since the game last heard, each with whether it existed then.
    changed: BTreeMap<ValueId, bool>,
}

/// The lowest id that `owner` can have.
fn first_id(owner: Owner) -> ValueId {
    ValueId {
        owner,
        name: "".into(),
        viewer: None,
    }
}

impl Values {
    pub fn get(&self, id: &ValueId) -> Option<&Arc<[u8]>> {
        work::count(1);
        self.values.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ValueId, &Arc<[u8]>)> {
        work::count(self.values.len());
        self.values.iter()
    }

    pub fn of(&self, owner: Owner) -> impl Iterator<Item = (&ValueId, &Arc<[u8]>)> {
        let from_first = self.values.range(first_id(owner)..);
        from_first.take_while(move |(id, _)| id.owner == owner)
    }

    pub fn is_full(&self) -> bool {
        self.values.len() >= limits::VALUES
    }

    /// The size of all values together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many values belong to a docking or to one of its objects.
    pub fn of_dockings(&self) -> usize {
        self.of_dockings
    }

    pub fn insert(&mut self, id: &ValueId, value: Arc<[u8]>) {
        self.bytes += value.len();
        let old = self.values.insert(id.clone(), value);
        match &old {
            Some(old) => self.bytes -= old.len(),
            None => self.of_dockings += usize::from(id.owner.docking().is_some()),
        }
        self.changed.entry(id.clone()).or_insert(old.is_some());
    }

    pub fn remove(&mut self, id: &ValueId) {
        let Some((id, old)) = self.values.remove_entry(id) else {
            return;
        };
        self.bytes -= old.len();
        self.of_dockings -= usize::from(id.owner.docking().is_some());
        match self.changed.entry(id) {
            Entry::Vacant(entry) => {
                entry.insert(true);
            }
            // It came and went unheard. Forgetting it keeps this list short in a game that never polls.
            Entry::Occupied(entry) if !*entry.get() => {
                entry.remove();
            }
            Entry::Occupied(_) => {}
        }
    }

    pub fn remove_all_of(&mut self, owner: Owner) {
        let ids: Vec<ValueId> = self.of(owner).map(|(id, _)| id.clone()).collect();
        for id in &ids {
            self.remove(id);
        }
    }

    /// Removes the values of a docking and of its objects.
    pub fn remove_all_on(&mut self, land: DockingId) {
        self.remove_all_of(Owner::Docking(land));
        let first_object = Owner::Object(ObjectId {
            land: Some(land),
            key: 0,
        });
        let from_first = self
            .values
            .range(first_id(first_object)..)
            .map(|(id, _)| id);
        let ids: Vec<ValueId> = from_first
            .take_while(|id| id.owner.docking() == Some(land))
            .cloned()
            .collect();
        for id in &ids {
            self.remove(id);
        }
    }

    /// Takes over from the stale copy `old`. What counts as changed is what the game had not yet
    /// heard of there, and what differs between the two.
    pub fn continue_from(&mut self, old: &mut Self) {
        self.changed = std::mem::take(&mut old.changed);
        for (id, value) in &old.values {
            if self.values.get(id) != Some(value) {
                self.changed.entry(id.clone()).or_insert(true);
            }
        }
        for id in self.values.keys() {
            if !old.values.contains_key(id) {
                self.changed.entry(id.clone()).or_insert(false);
            }
        }
    }

    pub fn poll_change(&mut self) -> Option<ValueId> {
        let (id, _) = self.changed.pop_first()?;
        Some(id)
    }
}

impl World {
    /// The value of `owner` under `key` that everyone can see. It is `None` if the host has set
    /// none with [`Turn::set`](crate::Turn::set), or if it cannot be read as a `T`.
    pub fn value<T: DeserializeOwned>(&self, owner: impl Into<Owner>, key: Key<T>) -> Option<T> {
        self.read(&ValueId::new(owner.into(), key, None))
    }

    /// The value of `owner` under `key` that only `viewer` can see. A client has only those of its
    /// own player, and the host has everyone's.
    pub fn private_value<T: DeserializeOwned>(
        &self,
        owner: impl Into<Owner>,
        key: Key<T>,
        viewer: PlayerId,
    ) -> Option<T> {
        self.read(&ValueId::new(owner.into(), key, Some(viewer)))
    }

    /// Every value under `key` that everyone can see, with its owner. It looks at all values, so
    /// call it when one has [changed](crate::Machine::poll_value_change), and not every frame.
    pub fn values<T: DeserializeOwned>(&self, key: Key<T>) -> Vec<(Owner, T)> {
        let mut found = Vec::new();
        for (id, bytes) in self.values.iter() {
            if id.name == key.name
                && id.viewer.is_none()
                && let Ok(value) = postcard::from_bytes(bytes)
            {
                found.push((id.owner, value));
            }
        }
        found
    }

    /// Names every value that this machine has, private ones too, sorted by owner.
    pub fn value_ids(&self) -> impl Iterator<Item = &ValueId> {
        self.values.iter().map(|(id, _)| id)
    }

    /// Whether `owner` is in the world, and so can have values.
    pub(crate) fn has_owner(&self, owner: Owner) -> bool {
        match owner {
            Owner::World | Owner::Player(_) => true,
            Owner::Docking(id) => self.land(id).is_some(),
            Owner::Object(id) => self.object(id).is_some(),
            Owner::Entity(id) => self.entity(id).is_some(),
        }
    }

    fn read<T: DeserializeOwned>(&self, id: &ValueId) -> Option<T> {
        postcard::from_bytes(self.values.get(id)?).ok()
    }
}
