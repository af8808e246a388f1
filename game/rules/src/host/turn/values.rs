//! Setting values, and sending one-off messages.

use super::Turn;
use crate::{
    Game, Key, Message, Owner, PlayerId, Refusal, ValueId, limits,
    protocol::{self, Update},
    world::Change,
};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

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
    /// [`limits::VALUE_BYTES`], [`limits::VALUES`] and [`limits::STATE_BYTES`].
    pub fn set<T>(&mut self, owner: impl Into<Owner>, key: Key<T>, value: &T) -> Result<(), Refusal>
    where
        T: Serialize + DeserializeOwned,
    {
        let bytes = encode_within_limits(&key, value)?;
        self.store(ValueId::new(owner.into(), key, None), bytes)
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
        let bytes = encode_within_limits(&key, value)?;
        self.store(ValueId::new(owner.into(), key, Some(viewer)), bytes)
    }

    /// Removes what [`set`](Self::set) gave `owner` under `key`, if anything.
    pub fn remove<T>(&mut self, owner: impl Into<Owner>, key: Key<T>) {
        self.erase(ValueId::new(owner.into(), key, None));
    }

    /// Removes what [`set_private`](Self::set_private) gave `owner` for `viewer`, if anything.
    pub fn remove_private<T>(&mut self, owner: impl Into<Owner>, key: Key<T>, viewer: PlayerId) {
        self.erase(ValueId::new(owner.into(), key, Some(viewer)));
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
        let bytes = encode_within_limits(&key, content)?;
        let message = Message {
            name: key.name,
            bytes,
        };
        let index = self.state.player_index(player).ok_or(Refusal::Missing)?;
        match self.state.players[index].peer {
            Some(_) => self
                .state
                .send_update(index, &Update::Message(message.into())),
            None => self.state.machine.push_message(message),
        }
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
        let bytes = encode_within_limits(&key, content)?;
        let message = Message {
            name: key.name,
            bytes,
        };
        self.state
            .broadcast_update(&Update::Message(message.clone().into()));
        self.state.machine.push_message(message);
        Ok(())
    }

    fn store(&mut self, id: ValueId, bytes: Arc<[u8]>) -> Result<(), Refusal> {
        let world = self.world();
        if !world.has_owner(id.owner) {
            return Err(Refusal::Missing);
        }
        let old = world.values.get(&id);
        if old == Some(&bytes) {
            return Ok(());
        }
        if old.is_none() && world.values.is_full() {
            return Err(Refusal::PastLimit(format!(
                "a world has at most {} values",
                limits::VALUES
            )));
        }
        self.check_state_size(old.map_or(0, |old| old.len()), bytes.len())?;
        self.state.commit_without_saving(Change::Value {
            id,
            value: Some(bytes),
        });
        Ok(())
    }

    fn erase(&mut self, id: ValueId) {
        if self.world().values.get(&id).is_some() {
            self.state
                .commit_without_saving(Change::Value { id, value: None });
        }
    }

    /// Checks that there is room for a value of `new_bytes` in place of one of `old_bytes`.
    pub(super) fn check_state_size(
        &self,
        old_bytes: usize,
        new_bytes: usize,
    ) -> Result<(), Refusal> {
        if self.world().state_bytes() - old_bytes + new_bytes > limits::STATE_BYTES {
            let megabytes = limits::STATE_BYTES >> 20;
            return Err(Refusal::PastLimit(format!(
                "a world's values take at most {megabytes} MB together"
            )));
        }
        Ok(())
    }
}

fn encode_within_limits<T>(key: &Key<T>, value: &T) -> Result<Arc<[u8]>, Refusal>
where
    T: Serialize + DeserializeOwned,
{
    let name = &key.name;
    if name.len() > limits::ID_CHARS {
        return Err(Refusal::PastLimit(format!(
            "the name of the key `{name}` is longer than {} bytes",
            limits::ID_CHARS
        )));
    }
    let bytes = protocol::encode_checked(value)
        .map_err(|problem| Refusal::Invalid(format!("`{name}` {problem}")))?;
    if bytes.len() > limits::VALUE_BYTES {
        let megabytes = limits::VALUE_BYTES >> 20;
        return Err(Refusal::PastLimit(format!(
            "`{name}` takes {} bytes, and one value may take {megabytes} MB",
            bytes.len()
        )));
    }
    Ok(bytes.into())
}
