//! Setting values, and sending one-off messages.

use super::Turn;
use crate::{
    Game, Key, Message, Owner, PlayerId, Refusal, ValueId, host::transaction::OnCommit, limits,
    protocol, stored::Stored, world::Change,
};
use serde::{Serialize, de::DeserializeOwned};

impl<G: Game> Turn<'_, G> {
    /// Sets the value of `owner` under `key`, for everyone to read with
    /// [`World::value`](crate::World::value). It is sent to late joiners, saved, and dropped with
    /// its owner.
    ///
    /// Setting it to what it already is sends nothing. A change that is made in [`Game::tick`]
    /// does not make the save write sooner: it goes in with the next one.
    ///
    /// # Errors
    /// If the owner is not in the world, the value could not be read back, or it would pass one of
    /// [`limits::VALUE_BYTES`], [`limits::VALUES`] and [`limits::STATE_BYTES`]. A value that is there and
    /// cannot be read as a `T` is never overwritten: that fails as [reading it](crate::World::value) does.
    pub fn set<T>(&mut self, owner: impl Into<Owner>, key: Key<T>, value: &T) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        self.store(ValueId::new(owner.into(), key, None), value)
    }

    /// As [`set`](Self::set), for a value that is sent to `viewer` and to no other client. Each
    /// player can have their own under one owner and key. Read it with
    /// [`World::private_value`](crate::World::private_value).
    ///
    /// # Errors
    /// As for [`set`](Self::set).
    pub fn set_private<T>(
        &mut self,
        owner: impl Into<Owner>,
        key: Key<T>,
        viewer: PlayerId,
        value: &T,
    ) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        self.store(ValueId::new(owner.into(), key, Some(viewer)), value)
    }

    /// Removes what [`set`](Self::set) gave `owner` under `key`, if anything.
    pub fn remove<T>(&mut self, owner: impl Into<Owner>, key: Key<T>) {
        self.erase(ValueId::new(owner.into(), key, None));
    }

    /// Removes what [`set_private`](Self::set_private) gave `owner` for `viewer`, if anything.
    pub fn remove_private<T>(&mut self, owner: impl Into<Owner>, key: Key<T>, viewer: PlayerId) {
        self.erase(ValueId::new(owner.into(), key, Some(viewer)));
    }

    /// Sets or, for `None`, removes the value of [`Owner::Session`] whose key is this number.
    /// Machines read it with [`World::replicated`](crate::World::replicated). An error of
    /// [`set`](Self::set) gives the host a notice here.
    pub fn replicate(&mut self, key: u64, value: Option<&G::Replicated>) {
        let name = Key::named(key.to_string());
        let Some(value) = value else {
            self.remove(Owner::Session, name);
            return;
        };
        if let Err(refusal) = self.set(Owner::Session, name, value) {
            let notice = format!("The game cannot replicate its key {key}: {refusal}.");
            self.state.machine.push_notice(&notice);
        }
    }

    /// Tells one player's machine something once, such as that they were hit. It reads it from
    /// [`Machine::poll_message`](crate::Machine::poll_message), after the changes that were made
    /// before it. Nothing keeps it for a player who comes later.
    ///
    /// # Errors
    /// If the player is not in the session, or the message could not be read back or is past
    /// [`limits::VALUE_BYTES`].
    pub fn send<T>(&mut self, player: PlayerId, key: Key<T>, content: &T) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        let message = encode_message(key, content)?;
        let index = self.state.player_index(player).ok_or(Refusal::Missing)?;
        self.state.on_commit(OnCommit::Message {
            player: Some(index),
            message,
        });
        Ok(())
    }

    /// As [`send`](Self::send), to every machine, the host's own included.
    ///
    /// # Errors
    /// If the message could not be read back, or is past [`limits::VALUE_BYTES`].
    pub fn send_to_all<T>(&mut self, key: Key<T>, content: &T) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        self.state.on_commit(OnCommit::Message {
            player: None,
            message: encode_message(key, content)?,
        });
        Ok(())
    }

    fn store<T>(&mut self, id: ValueId, value: &T) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        check_name(&id.name)?;
        let stored = Stored::encode(value).map_err(|problem| unfit(&id.name, &problem))?;
        let world = self.world();
        if !world.has_owner(id.owner) {
            return Err(Refusal::Missing);
        }
        let mut old_bytes = 0;
        match world.values.get(&id) {
            Some(old) if *old == stored => return Ok(()),
            Some(old) => {
                world.decode_or_fail::<T>(&id, old)?;
                old_bytes = old.size();
            }
            None if world.values.count() >= limits::VALUES => {
                self.state.capacity.has_refused = true;
                return Err(Refusal::PastLimit(format!(
                    "a world has at most {} values",
                    limits::VALUES
                )));
            }
            None => {}
        }
        // A migration can take a world past a limit. Its values may then still shrink or stay as large.
        if stored.size() > old_bytes {
            check_size(&id.name, stored.size())?;
            self.check_state_size(old_bytes, stored.size())?;
        }
        if let Some(key_type) = self.state.unnamed_values.lesson::<T>(&id) {
            self.state.on_commit(OnCommit::LearnType(key_type));
        }
        self.state.stage(Change::Value {
            id,
            value: Some(stored),
        });
        Ok(())
    }

    fn erase(&mut self, id: ValueId) {
        if self.world().values.get(&id).is_some() {
            self.state.stage(Change::Value { id, value: None });
        }
    }

    /// Checks that there is room for a value of `new_bytes` in place of one of `old_bytes`.
    fn check_state_size(&mut self, old_bytes: usize, new_bytes: usize) -> Result<(), Refusal> {
        if self.world().values.bytes() - old_bytes + new_bytes > limits::STATE_BYTES {
            self.state.capacity.has_refused = true;
            let megabytes = limits::STATE_BYTES >> 20;
            return Err(Refusal::PastLimit(format!(
                "a world's values take at most {megabytes} MB together"
            )));
        }
        Ok(())
    }
}

/// A message is never stored, so it goes without field names.
fn encode_message<T>(key: Key<T>, content: &T) -> Result<Message, Refusal>
where
    T: Serialize + DeserializeOwned,
{
    check_name(&key.name)?;
    let bytes = protocol::encode_checked(content).map_err(|problem| unfit(&key.name, &problem))?;
    check_size(&key.name, bytes.len())?;
    Ok(Message {
        name: key.name,
        bytes: bytes.into(),
    })
}

fn unfit(name: &str, problem: &str) -> Refusal {
    Refusal::Invalid(format!("`{name}` {problem}"))
}

fn check_name(name: &str) -> Result<(), Refusal> {
    if name.len() > limits::ID_CHARS {
        return Err(Refusal::PastLimit(format!(
            "the name of the key `{name}` is longer than {} bytes",
            limits::ID_CHARS
        )));
    }
    Ok(())
}

fn check_size(name: &str, bytes: usize) -> Result<(), Refusal> {
    if bytes > limits::VALUE_BYTES {
        let megabytes = limits::VALUE_BYTES >> 20;
        return Err(Refusal::PastLimit(format!(
            "`{name}` takes {bytes} bytes, and one value may take {megabytes} MB"
        )));
    }
    Ok(())
}
