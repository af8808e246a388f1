//! What a game declares about how its stored values have changed. `apply` carries it out on a save.

mod apply;

use crate::{
    Game, Key,
    save::{KeyHistory, Origin},
    stored::Stored,
};
use serde::{Serialize, de::DeserializeOwned};
use std::{any, fmt, marker::PhantomData};

/// The name under which [`Game::Saved`] is migrated. It is longer than a key's may be.
const SAVED_STATE: &str =
    "Game::Saved, the state that the game keeps in the save apart from its values";

/// The history of a game's keys, which it declares in [`Game::migrate`].
///
/// Values are stored with the names of their fields and variants. So a new field that has a default,
/// a new variant, a new order and a wider integer need nothing here. Declare the rest:
///
/// ```
/// use driftlands_rules::prelude::*;
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Stack {
///     count: u32,
///     quality: u8,
/// }
///
/// /// It used to be `Key::<u32>::new("logs")`.
/// const WOOD: Key<Stack> = Key::new("wood");
///
/// fn migrate(keys: &mut Migrations<impl Game>) {
///     keys.key(WOOD)
///         .renamed_from("logs")
///         .converted(|count: u32| Stack { count, quality: 1 });
/// }
/// ```
///
/// They run when a save is opened, before the first hook, on the values of every owner. The save
/// records them, so each runs once. A game that lacks one of those refuses the save, as an older
/// version must.
pub struct Migrations<G> {
    keys: Vec<KeyMigration>,
    retired: Vec<String>,
    game: PhantomData<fn(G)>,
}

/// The history of one key, from [`Migrations::key`].
pub struct KeyMigration {
    name: String,
    type_name: &'static str,
    former_names: Vec<String>,
    conversions: Vec<Conversion>,
    /// Reads a value as the key's type, and gives the first field that the type has no place for.
    check: fn(&Stored) -> Result<Option<String>, String>,
    /// Gives names to a value that has none, by the oldest type that the key is known to have had.
    add_names: Recode,
    add_names_as_declared: Option<Recode>,
}

type Recode = fn(&Stored) -> Result<Stored, String>;
type Conversion = Box<dyn Fn(&Stored) -> Result<Converted, String>>;

/// What one conversion made of one value.
enum Converted {
    To {
        stored: Stored,
        dropped_field: Option<String>,
    },
    /// A version that changed the type and declared nothing has written the new type already.
    AlreadyNew,
}

impl<G: Game> Migrations<G> {
    pub(crate) fn of_game() -> Self {
        let mut migrations = Self {
            keys: Vec::new(),
            retired: Vec::new(),
            game: PhantomData,
        };
        G::migrate(&mut migrations);
        migrations
    }

    /// Lists `key`. That alone has its values checked when a save is opened, and gives field names
    /// to those that Driftlands 0.1 saved without.
    ///
    /// # Panics
    /// If its name has been listed with another type.
    pub fn key<T: Serialize + DeserializeOwned>(&mut self, key: Key<T>) -> &mut KeyMigration {
        let listed = self.keys.iter().position(|other| other.name == key.name);
        let index = listed.unwrap_or(self.keys.len());
        if listed.is_none() {
            self.keys.push(KeyMigration {
                name: key.name.into(),
                type_name: any::type_name::<T>(),
                former_names: Vec::new(),
                conversions: Vec::new(),
                check: |stored| Ok(stored.decode_thoroughly::<T>()?.unknown_field),
                add_names: Stored::with_names::<T>,
                add_names_as_declared: None,
            });
        }
        let listed = &mut self.keys[index];
        assert!(
            listed.type_name == any::type_name::<T>(),
            "the key `{}` is listed with two types",
            listed.name
        );
        listed
    }

    /// As [`key`](Self::key), for [`Game::Saved`]. A save in which that cannot be read is refused.
    pub fn saved(&mut self) -> &mut KeyMigration {
        self.key(Key::<G::Saved>::new(SAVED_STATE))
    }

    /// Drops every value under the key `name`, which the game no longer has. It does so once, so
    /// a later key can have that name.
    pub fn retire(&mut self, name: &str) {
        self.retired.push(name.to_owned());
    }

    /// Records that a world has been through these migrations.
    pub(crate) fn record_in(&self, origin: &mut Origin) {
        origin.retired_keys.clone_from(&self.retired);
        origin.keys.clear();
        for key in &self.keys {
            if !key.former_names.is_empty() || !key.conversions.is_empty() {
                origin.keys.push(KeyHistory {
                    name: key.name.clone(),
                    former_names: key.former_names.clone(),
                    conversions: key.conversions.len() as u32,
                });
            }
        }
    }
}

impl KeyMigration {
    /// Says that the key was once called `name`. Call it once for each name that it has had.
    pub fn renamed_from(&mut self, name: &str) -> &mut Self {
        self.former_names.push(name.to_owned());
        self
    }

    /// Says that the key's type was `Old`, and how to make the next one of it. The two can be the
    /// same, to turn gold into copper, say.
    ///
    /// A key's conversions run in the order of these calls, so add a new one at the end. A value on
    /// which one fails is kept as it was, cannot be read, and is tried again at the next start.
    pub fn converted<Old, New>(&mut self, convert: impl Fn(Old) -> New + 'static) -> &mut Self
    where
        Old: Serialize + DeserializeOwned,
        New: Serialize + DeserializeOwned,
    {
        if self.conversions.is_empty() {
            self.add_names = Stored::with_names::<Old>;
        }
        self.conversions.push(Box::new(move |stored| {
            let old = stored.decode_thoroughly::<Old>();
            let is_old = old.as_ref().is_ok_and(|old| old.unknown_field.is_none());
            if !is_old && stored.decode_whole::<New>().is_ok() {
                return Ok(Converted::AlreadyNew);
            }
            let old = old?;
            Ok(Converted::To {
                stored: Stored::encode(&convert(old.value))?,
                dropped_field: old.unknown_field,
            })
        }));
        self
    }

    /// Says that the key's type was `Old` under Driftlands 0.1, which saved no field names. Without
    /// this, such a value is read as the first conversion's `Old`, or else as the key's type.
    ///
    /// Only the type that wrote such a value can read it, and a player may bring one to any later
    /// version. So keep a copy of that type as it was then.
    pub fn unnamed_as<Old: Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        self.add_names_as_declared = Some(Stored::with_names::<Old>);
        self
    }
}

impl<G> fmt::Debug for Migrations<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.keys).finish()
    }
}

impl fmt::Debug for KeyMigration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("KeyMigration").field(&self.name).finish()
    }
}
