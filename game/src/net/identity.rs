//! Who a player is: a key that only they hold.

use driftlands_rules::{Finding, PlayerId, defs};
use ring::signature::{Ed25519KeyPair, KeyPair};
use serde::{Deserialize, Serialize};
use std::{fmt, fs, io::Write, path::Path};

/// A player's secret key. Their [`PlayerId`] follows from it, and a host asks for proof of it.
#[derive(Clone)]
pub struct Identity([u8; 32]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    secret: String,
}

impl Identity {
    /// Someone new.
    pub fn random() -> Self {
        Self(super::random())
    }

    /// The identity in the file at `path`, which is made if it is not there.
    ///
    /// # Errors
    /// If the file cannot be read or made. One that is damaged is never replaced.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = path.as_ref();
        let error = |cause: String| {
            Box::new(
                Finding::error(
                    "identity.file",
                    format!("This cannot be used as an identity. {cause}"),
                )
                .file(path.display()),
            )
        };
        if !path.exists() {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            let stored = Stored {
                version: 1,
                secret: blake3::Hash::from(Self::random().0).to_hex().to_string(),
            };
            // A temporary file is its owner's alone. Of two games that start at once, the first one's stays.
            let made = fs::create_dir_all(folder)
                .and_then(|()| tempfile::NamedTempFile::new_in(folder))
                .and_then(|mut file| {
                    file.write_all(defs::to_json(&stored).as_bytes())
                        .and_then(|()| file.as_file().sync_all())?;
                    file.persist_noclobber(path).map(drop).or_else(|failure| {
                        if path.exists() {
                            Ok(())
                        } else {
                            Err(failure.error)
                        }
                    })
                });
            made.map_err(|cause| error(format!("It cannot be made: {cause}.")))?;
        }
        let bytes = crate::project::read_file(path, 1 << 20)
            .map_err(|cause| error(format!("It cannot be read: {cause}.")))?;
        let stored: Stored = defs::parse("", &bytes).map_err(|finding| error(finding.message))?;
        blake3::Hash::from_hex(stored.secret)
            .map(|secret| Self(secret.into()))
            .map_err(|_| error("Its secret is not 64 hexadecimal digits.".into()))
    }

    /// The id that saves know this player by.
    pub fn player(&self) -> PlayerId {
        player_of(self.keys().public_key().as_ref())
    }

    pub(super) fn keys(&self) -> Ed25519KeyPair {
        Ed25519KeyPair::from_seed_unchecked(&self.0).expect("any 32 bytes are a seed")
    }
}

pub(super) fn player_of(public_key: &[u8]) -> PlayerId {
    PlayerId(u64::from_le_bytes(
        *blake3::hash(public_key)
            .as_bytes()
            .first_chunk()
            .expect("a digest has 32 bytes"),
    ))
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Identity").field(&self.player()).finish()
    }
}
