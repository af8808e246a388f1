//! The names of values and messages, and who owns a value.

use super::{EntityId, ObjectId, PlayerId, TemplateKey, TemplateObjectKey};
use crate::DockingId;
use std::{borrow::Cow, fmt, marker::PhantomData};

/// The name and the type of one kind of value or message. Declare each once, as a constant:
///
/// ```
/// use driftlands_rules::Key;
///
/// const HEALTH: Key<u32> = Key::new("health");
/// ```
///
/// Values are saved under the name, with the names of their fields and variants. To rename a key, or
/// to change `T` in a way that those names cannot follow, see [`Migrations`](crate::Migrations).
pub struct Key<T> {
    pub(crate) name: Cow<'static, str>,
    value: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    /// The key called `name`.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            value: PhantomData,
        }
    }

    /// A key whose name is known only at run time, such as one for each quest.
    pub fn named(name: String) -> Self {
        Self {
            name: Cow::Owned(name),
            value: PhantomData,
        }
    }
}

/// The key of the value that chooses which clip of its prefab an object shows, such as a chest's
/// open one.
pub const CLIP: Key<u8> = Key::new("clip");

/// The key of the value that chooses an entity's or an object's clip by its name, such as `attack`.
pub const CLIP_NAME: Key<String> = Key::new("clip_name");

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            value: PhantomData,
        }
    }
}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.name).finish()
    }
}

/// What a value belongs to. The value is saved with its owner, and dropped when its owner goes.
///
/// Wherever an owner is asked for, you can pass the id itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Owner {
    /// The world. Its values last until they are removed.
    World,
    /// One visit of a land. Its values go when the land leaves.
    Docking(DockingId),
    /// An object. Its values last for good on home, and go with the docking on a land.
    Object(ObjectId),
    /// An entity. Its values go when it does, and are saved if it is an enemy or a saved entity.
    Entity(EntityId),
    /// A player, whether they are in the session or not. Their values last until they are removed.
    Player(PlayerId),
    /// The session. Its values are sent like any other, and are not saved.
    Session,
    /// A kind of land, from [`World::lasting`](crate::World::lasting). Its values last from visit to visit.
    Template(TemplateKey),
    /// An object of a kind of land, from [`World::lasting`](crate::World::lasting). So do its values.
    TemplateObject(TemplateObjectKey),
}

impl Owner {
    /// The land that this owner is or stands on, if it is a docking or an object of one.
    pub(crate) fn docking(self) -> Option<DockingId> {
        match self {
            Self::Docking(id) => Some(id),
            Self::Object(id) => id.land(),
            _ => None,
        }
    }
}

impl From<DockingId> for Owner {
    fn from(id: DockingId) -> Self {
        Self::Docking(id)
    }
}

impl From<ObjectId> for Owner {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

impl From<EntityId> for Owner {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<PlayerId> for Owner {
    fn from(id: PlayerId) -> Self {
        Self::Player(id)
    }
}

/// Names one value: whose it is, its key, and who can see it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId {
    pub(crate) owner: Owner,
    pub(crate) name: Cow<'static, str>,
    pub(crate) viewer: Option<PlayerId>,
}

impl ValueId {
    pub(crate) fn new<T>(owner: Owner, key: Key<T>, viewer: Option<PlayerId>) -> Self {
        Self {
            owner,
            name: key.name,
            viewer,
        }
    }

    /// What the value belongs to.
    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// The name of its key.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether `key` is its key.
    pub fn is<T>(&self, key: Key<T>) -> bool {
        self.name == key.name
    }

    /// The one player who can see it, or `None` if everyone can.
    pub fn viewer(&self) -> Option<PlayerId> {
        self.viewer
    }
}
