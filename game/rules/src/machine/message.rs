//! One-off messages from the host's game, as a machine receives them.

use crate::Key;
use serde::de::DeserializeOwned;
use std::{borrow::Cow, sync::Arc};

/// Something that the host's game has told this machine once, with
/// [`Turn::send`](crate::Turn::send): a hit to flash, or a sound to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(crate) name: Cow<'static, str>,
    pub(crate) bytes: Arc<[u8]>,
}

impl Message {
    /// The name of the key that it was sent under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content, if it was sent under `key`.
    pub fn read<T: DeserializeOwned>(&self, key: Key<T>) -> Option<T> {
        if self.name != key.name {
            return None;
        }
        postcard::from_bytes(&self.bytes).ok()
    }
}
