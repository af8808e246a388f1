//! The game's values: where they are kept, and which have changed.

use super::{ObjectId, Owner, TemplateKey, TemplateObjectKey, ValueId, World, timers::TimerQueue};
use crate::{DockingId, save::SavedValue, stored::Stored, work};
use std::collections::{BTreeMap, btree_map::Entry};

/// Encoded values. Their bytes are shared, so a save or a joiner's snapshot copies none.
#[derive(Debug, Default)]
pub(crate) struct Values {
    values: BTreeMap<ValueId, Stored>,
    bytes: usize,
    of_dockings: usize,
    /// How many values are at rest outside the world, where only the host has them. They are part of `bytes`.
    resting: usize,
    pub timers: TimerQueue,
    /// The values that have changed since the game last heard, each with whether it existed then.
    changed: BTreeMap<ValueId, bool>,
}

/// All that [`Values`] knew of one value before a change to it.
#[derive(Debug)]
pub(crate) struct ValueBefore {
    id: ValueId,
    stored: Option<Stored>,
    changed: Option<bool>,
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
    pub fn get(&self, id: &ValueId) -> Option<&Stored> {
        work::count(1);
        self.values.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ValueId, &Stored)> {
        work::count(self.values.len());
        self.values.iter()
    }

    pub fn of(&self, owner: Owner) -> impl Iterator<Item = (&ValueId, &Stored)> {
        let from_first = self.values.range(first_id(owner)..);
        from_first.take_while(move |(id, _)| id.owner == owner)
    }

    /// The values of a template and of its objects.
    pub fn of_template(&self, template: TemplateKey) -> impl Iterator<Item = (&ValueId, &Stored)> {
        let first_object = Owner::TemplateObject(TemplateObjectKey {
            template,
            object: 0,
        });
        let from_first = self.values.range(first_id(first_object)..);
        let of_objects =
            from_first.take_while(move |(id, _)| id.owner.template() == Some(template));
        self.of(Owner::Template(template)).chain(of_objects)
    }

    pub fn count(&self) -> usize {
        self.values.len() + self.resting
    }

    /// Counts `values` toward the limits while they are at rest, so that they always fit again.
    pub fn add_resting(&mut self, values: &[SavedValue]) {
        self.resting += values.len();
        self.bytes += values.iter().map(|it| it.stored.size()).sum::<usize>();
    }

    pub fn remove_resting(&mut self, values: &[SavedValue]) {
        self.resting -= values.len();
        self.bytes -= values.iter().map(|it| it.stored.size()).sum::<usize>();
    }

    /// The size of all values together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many values belong to a docking or to one of its objects.
    pub fn of_dockings(&self) -> usize {
        self.of_dockings
    }

    pub fn insert(&mut self, id: &ValueId, value: Stored) {
        self.bytes += value.size();
        let old = self.values.insert(id.clone(), value.clone());
        self.timers.follow(id, old.as_ref(), Some(&value));
        match &old {
            Some(old) => self.bytes -= old.size(),
            None => self.of_dockings += usize::from(id.owner.docking().is_some()),
        }
        self.changed.entry(id.clone()).or_insert(old.is_some());
    }

    pub fn remove(&mut self, id: &ValueId) {
        let Some((id, old)) = self.values.remove_entry(id) else {
            return;
        };
        self.timers.follow(&id, Some(&old), None);
        self.bytes -= old.size();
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

    pub fn before(&self, id: &ValueId) -> ValueBefore {
        ValueBefore {
            id: id.clone(),
            stored: self.values.get(id).cloned(),
            changed: self.changed.get(id).copied(),
        }
    }

    /// Takes a change back, so that the game does not even hear of it.
    pub fn restore(&mut self, before: ValueBefore) {
        match before.stored {
            Some(stored) => self.insert(&before.id, stored),
            None => self.remove(&before.id),
        }
        match before.changed {
            Some(existed) => self.changed.insert(before.id, existed),
            None => self.changed.remove(&before.id),
        };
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
    /// Names every value that this machine has, private ones too, sorted by owner.
    pub fn value_ids(&self) -> impl Iterator<Item = &ValueId> {
        self.values.iter().map(|(id, _)| id)
    }

    /// Whether `owner` is in the world, and so can have values.
    pub(crate) fn has_owner(&self, owner: Owner) -> bool {
        match owner {
            Owner::World | Owner::Session | Owner::Player(_) => true,
            Owner::Docking(id) => self.land(id).is_some(),
            Owner::Object(id) => self.object(id).is_some(),
            Owner::Entity(id) => self.entity(id).is_some(),
            Owner::Template(key) => self.definition_of(key).is_some(),
            Owner::TemplateObject(key) => self
                .definition_of(key.template)
                .is_some_and(|land| land.objects.get(key.object).is_some()),
        }
    }
}
