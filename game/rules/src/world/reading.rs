//! Reading the game's values, and what happens when one cannot be read.

use super::{EntityKind, Key, Owner, PlayerId, ValueId, World};
use crate::{save::SavedOwner, stored::Stored};
use serde::de::DeserializeOwned;
use std::{
    collections::BTreeSet,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The most keys that one session gives a notice about.
const MOST_NOTICES: usize = 1024;

/// A value that is there, and cannot be read as its key's type. It stays in the save as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the value `{key}` of {owner} cannot be read: {cause}")]
#[non_exhaustive]
pub struct UnreadableValue {
    /// The name of its key.
    pub key: String,
    /// Its owner, as `lands save` names it.
    pub owner: String,
    /// What did not fit, such as an unknown variant.
    pub cause: String,
}

/// What reading has met. It is behind a lock, because a read only borrows the world.
#[derive(Debug, Default)]
pub(super) struct ReadProblems(Mutex<Problems>);

#[derive(Debug, Default)]
struct Problems {
    /// The first since a command or hook began.
    unreadable: Option<UnreadableValue>,
    notices: Vec<String>,
    /// The keys that have had a notice, each with whether that was of an unreadable value.
    noticed: BTreeSet<(String, bool)>,
}

impl ReadProblems {
    fn lock(&self) -> MutexGuard<'_, Problems> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Problems {
    fn notice_once(&mut self, key: &str, is_unreadable: bool, notice: impl FnOnce() -> String) {
        if self.noticed.len() < MOST_NOTICES && self.noticed.insert((key.to_owned(), is_unreadable))
        {
            self.notices.push(notice());
        }
    }
}

impl World {
    /// The value of `owner` under `key` that everyone can see, or `None` if the host has set none
    /// with [`Turn::set`](crate::Turn::set).
    ///
    /// If it is there and cannot be read as a `T`, the command or hook that read it fails and is
    /// undone, so nothing comes of the `None` that it got, and the host has a notice. To handle that
    /// yourself, call [`try_value`](Self::try_value).
    pub fn value<T: DeserializeOwned>(&self, owner: impl Into<Owner>, key: Key<T>) -> Option<T> {
        self.read(&ValueId::new(owner.into(), key, None))
    }

    /// As [`value`](Self::value), for the value that only `viewer` can see. A client has only those
    /// of its own player, and the host has everyone's.
    pub fn private_value<T: DeserializeOwned>(
        &self,
        owner: impl Into<Owner>,
        key: Key<T>,
        viewer: PlayerId,
    ) -> Option<T> {
        self.read(&ValueId::new(owner.into(), key, Some(viewer)))
    }

    /// The value of `owner` under `key` that everyone can see, or `None` if there is none.
    ///
    /// # Errors
    /// If it cannot be read as a `T`. Nothing else comes of that.
    pub fn try_value<T: DeserializeOwned>(
        &self,
        owner: impl Into<Owner>,
        key: Key<T>,
    ) -> Result<Option<T>, UnreadableValue> {
        let id = ValueId::new(owner.into(), key, None);
        let stored = self.values.get(&id);
        stored.map(|stored| self.decode(&id, stored)).transpose()
    }

    /// Every value under `key` that everyone can see, with its owner. It looks at all values, so
    /// call it when one has [changed](crate::Machine::poll_value_change), and not every frame.
    ///
    /// A client has those of the last [`limits::RECENT_PLAYERS`](crate::limits::RECENT_PLAYERS)
    /// players. One that cannot be read has the effects that it has on [`value`](Self::value).
    pub fn values<T: DeserializeOwned>(&self, key: Key<T>) -> Vec<(Owner, T)> {
        let mut found = Vec::new();
        for (id, stored) in self.values.iter() {
            if id.name == key.name
                && id.viewer.is_none()
                && let Ok(value) = self.decode_or_fail(id, stored)
            {
                found.push((id.owner, value));
            }
        }
        found
    }

    /// Reads `stored`. If it cannot be read, that fails the command or hook that is running.
    pub(crate) fn decode_or_fail<T: DeserializeOwned>(
        &self,
        id: &ValueId,
        stored: &Stored,
    ) -> Result<T, UnreadableValue> {
        self.decode(id, stored).inspect_err(|unreadable| {
            let mut problems = self.read_problems.lock();
            problems.notice_once(&id.name, true, || {
                let UnreadableValue { key, owner, cause } = unreadable;
                format!(
                    "The value `{key}` of {owner} cannot be read: {cause}. It is kept as it is, and each command or hook that reads it is undone. \
                    Give a new field `#[serde(default)]`, or convert it in `Game::migrate`."
                )
            });
            problems.unreadable.get_or_insert_with(|| unreadable.clone());
        })
    }

    /// The first value that could not be read since the last call.
    pub(crate) fn take_unreadable(&mut self) -> Option<UnreadableValue> {
        self.read_problems.lock().unreadable.take()
    }

    /// A line for each key that reading has newly had trouble with.
    pub(crate) fn take_read_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.read_problems.lock().notices)
    }

    fn read<T: DeserializeOwned>(&self, id: &ValueId) -> Option<T> {
        self.decode_or_fail(id, self.values.get(id)?).ok()
    }

    fn decode<T: DeserializeOwned>(
        &self,
        id: &ValueId,
        stored: &Stored,
    ) -> Result<T, UnreadableValue> {
        let decoded = stored.decode().map_err(|cause| UnreadableValue {
            key: id.name.to_string(),
            owner: self.saved_owner(id.owner).to_string(),
            cause,
        })?;
        if let Some(field) = decoded.unknown_field {
            self.read_problems.lock().notice_once(&id.name, false, || {
                format!(
                    "The value `{}` of {} has the field `{field}`, which this version of the game lacks. It is dropped when the value is next set.",
                    id.name,
                    self.saved_owner(id.owner)
                )
            });
        }
        Ok(decoded.value)
    }

    fn saved_owner(&self, owner: Owner) -> SavedOwner {
        match owner {
            Owner::World | Owner::Session => SavedOwner::World,
            Owner::Player(player) => SavedOwner::Player(player),
            Owner::Template(_) | Owner::TemplateObject(_) => {
                self.saved_lasting_owner(owner).unwrap_or(SavedOwner::World)
            }
            Owner::Docking(land) => SavedOwner::Docking(land),
            Owner::Object(id) => {
                let name = self.object(id).map(|it| it.definition().id.clone());
                SavedOwner::Object(id.land(), name.unwrap_or_default())
            }
            Owner::Entity(id) => match self.entity(id).map(|entity| entity.kind) {
                Some(EntityKind::Enemy { land, index }) => SavedOwner::Enemy(land, index),
                _ => SavedOwner::Entity(id.0),
            },
        }
    }
}
