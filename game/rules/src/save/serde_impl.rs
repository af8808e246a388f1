//! Serde for [`Save`], for a game that keeps one inside a file of its own.
//!
//! Such a file has no version of ours around it, and one that was written with version 1 must stay
//! readable, even in a format that stores no field names. So a save always has the shape of
//! version 1's body here. A later version is a world at an impossible time, whose `game` field
//! holds the bytes of [`Save::to_bytes`].

use super::{Save, v1};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// No sound save has this time, and every format can store it.
const WRAPS_A_LATER_VERSION_MS: u64 = i64::MAX as u64;

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        v1::Body::new(self, WRAPS_A_LATER_VERSION_MS, self.to_bytes()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = Self::from(v1::Body::deserialize(deserializer)?);
        if save.now_ms == WRAPS_A_LATER_VERSION_MS {
            return Self::from_bytes(&save.game.bytes.0).map_err(D::Error::custom);
        }
        Ok(save)
    }
}
