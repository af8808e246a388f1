//! Gives field names to the values of an old save whose keys the game has not listed in
//! [`Game::migrate`](crate::Game::migrate). A key's type is learnt when the game first sets it.

use super::HostState;
use crate::{Owner, ValueId, stored::Stored, world::Change};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    collections::HashSet,
    mem::{self, Discriminant},
};

/// A key's name, and one kind of owner. A game may use one name for two types on two kinds.
type Family = (String, Discriminant<Owner>);

/// The type that the game has set a value of one family to.
#[derive(Debug)]
pub(super) struct KeyType {
    family: Family,
    add_names: fn(&Stored) -> Result<Stored, String>,
}

#[derive(Debug, Default)]
pub(super) struct UnnamedValues {
    /// The families that have such values, and whose type is not known yet.
    unknown: HashSet<Family>,
    learnt: Vec<KeyType>,
}

fn family_of(id: &ValueId) -> Family {
    (id.name.to_string(), mem::discriminant(&id.owner))
}

impl UnnamedValues {
    pub fn add(&mut self, id: &ValueId) {
        self.unknown.insert(family_of(id));
    }

    /// What setting the value `id` to a `T` teaches, if anything.
    pub fn lesson<T: Serialize + DeserializeOwned>(&self, id: &ValueId) -> Option<KeyType> {
        if self.unknown.is_empty() {
            return None;
        }
        Some(KeyType {
            family: self.unknown.get(&family_of(id))?.clone(),
            add_names: Stored::with_names::<T>,
        })
    }

    pub fn learn(&mut self, key_type: KeyType) {
        if self.unknown.remove(&key_type.family) {
            self.learnt.push(key_type);
        }
    }
}

impl HostState {
    /// Call it at the end of each tick.
    pub(super) fn name_unnamed_values(&mut self) {
        for KeyType { family, add_names } in mem::take(&mut self.unnamed_values.learnt) {
            let (name, owner_kind) = family;
            let mut changes = Vec::new();
            for (id, stored) in self.machine.world.values.iter() {
                if !stored.has_names
                    && id.name == name
                    && mem::discriminant(&id.owner) == owner_kind
                    && let Ok(named) = add_names(stored)
                {
                    changes.push(Change::Value {
                        id: id.clone(),
                        value: Some(named),
                    });
                }
            }
            for change in changes {
                self.commit(change);
            }
        }
    }
}
