//! A player's secret key, and the file that keeps it between games.

use crate::{files, random_bytes};
use driftlands_rules::{Finding, PlayerId, defs};
use ring::signature::{Ed25519KeyPair, KeyPair};
use serde::{Deserialize, Serialize};
use std::{fmt, io, path::Path};

/// Far more than an identity takes.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// A player's secret key, by which a host recognises them when they come back.
///
/// Their [`PlayerId`] is derived from the key. A client proves that it holds the key when it
/// connects, so no one can join as another player.
#[derive(Clone)]
pub struct Identity(pub(crate) [u8; 32]);

/// The JSON of an identity file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    /// The key, as 64 hexadecimal digits.
    secret: String,
}

impl Identity {
    /// Makes an identity that is stored nowhere, for a guest or a test. For a player who will come
    /// back, use [`open`](Self::open).
    pub fn random() -> Self {
        Self(random_bytes())
    }

    /// Reads the identity in the file at `path`. If there is no such file, it first creates one
    /// with a new identity. Call it with the same path each time the game starts.
    ///
    /// # Errors
    /// If the file cannot be created or read, or is damaged. A damaged file is never replaced.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = path.as_ref();
        let error = |cause: String| {
            let message = format!("This cannot be used as an identity. {cause}");
            Box::new(Finding::error("identity.file", message).file(path.display()))
        };
        if !path.exists() {
            create_file(path).map_err(|cause| error(format!("It cannot be made: {cause}.")))?;
        }
        let bytes = files::read(path, MAX_FILE_BYTES)
            .map_err(|cause| error(format!("It cannot be read: {cause}.")))?;
        let stored: Stored = defs::parse("", &bytes).map_err(|finding| error(finding.message))?;
        // `Hash` serves here only to convert 32 bytes from and to hexadecimal.
        match blake3::Hash::from_hex(stored.secret) {
            Ok(secret) => Ok(Self(secret.into())),
            Err(_) => Err(error("Its secret is not 64 hexadecimal digits.".into())),
        }
    }

    /// The id under which hosts and saves know this player. It is the same in every game.
    pub fn player(&self) -> PlayerId {
        Self::player_of(self.key_pair().public_key().as_ref())
    }

    /// The id of the player who has `public_key`: the first eight bytes of the key's hash.
    pub fn player_of(public_key: &[u8]) -> PlayerId {
        let hash = blake3::hash(public_key);
        let first_bytes = hash.as_bytes().first_chunk().expect("a hash has 32 bytes");
        PlayerId(u64::from_le_bytes(*first_bytes))
    }

    /// What a transport signs with, to prove who this player is.
    pub fn key_pair(&self) -> Ed25519KeyPair {
        Ed25519KeyPair::from_seed_unchecked(&self.0).expect("any 32 bytes are a seed")
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Identity").field(&self.player()).finish()
    }
}

/// Writes a new identity to `path`, unless another process gets there first.
fn create_file(path: &Path) -> io::Result<()> {
    let stored = Stored {
        version: 1,
        secret: blake3::Hash::from(random_bytes()).to_hex().to_string(),
    };
    files::create_secret(path, &defs::to_json(&stored))
}
