//! Tells apart the windows of one machine that play in one world. A host knows each player once,
//! so each needs an identity of its own.

use driftlands_project::{
    JoinCode,
    files::{self, FileLock},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Far more windows than a world has room for.
const MAX_SEATS: u32 = 256;

/// A window's claim to be this machine's first, second or later player in a world, until it is dropped.
pub struct Seat {
    pub number: u32,
    path: PathBuf,
    _lock: FileLock,
}

impl Seat {
    /// The first seat that is free in the world that has `code`, or `None` if no file can be made in `folder`.
    pub fn take(folder: &Path, code: &JoinCode) -> Option<Self> {
        fs::create_dir_all(folder).ok()?;
        let world = code.proof("seat", &[0; 32]).to_hex();
        for number in 1..=MAX_SEATS {
            let path = folder.join(format!("window-{}-{number}.lock", &world[..12]));
            if let Some(_lock) = FileLock::try_exclusive(&path).ok()? {
                return Some(Self {
                    number,
                    path,
                    _lock,
                });
            }
        }
        None
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        _ = files::remove(&self.path);
    }
}
