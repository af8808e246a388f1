//! The shared lock that tells `lands pack` and `lands ship` that a game plays from a folder of packs.

use driftlands_rules::Finding;
use std::{
    fs::{File, TryLockError},
    path::Path,
    thread,
    time::Duration,
};

/// The empty file in a folder of packs that games lock shared, and `lands` exclusively. Nothing
/// reads or replaces it, because a lock on Windows is mandatory.
pub const PACKS_LOCK: &str = "packs.lock";
/// The file name of the build report in a folder of packs.
pub const BUILD_REPORT: &str = "build-layout.json";

const ATTEMPTS: u32 = 50;
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// While this lives, `lands` refuses to change the folder.
#[derive(Debug)]
pub struct PacksLock(File);

impl PacksLock {
    /// Locks the folder `packs`, and writes nothing there. Where there is no file to lock, or the
    /// file system has no locks, the game plays without one.
    pub fn acquire(packs: &Path) -> Result<Option<Self>, Box<Finding>> {
        // A folder that release 1 wrote has the report, and no lock file.
        let opened =
            File::open(packs.join(PACKS_LOCK)).or_else(|_| File::open(packs.join(BUILD_REPORT)));
        let Ok(file) = opened else {
            return Ok(None);
        };
        for _ in 0..ATTEMPTS {
            match file.try_lock_shared() {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(RETRY_INTERVAL),
            }
        }
        let message = "`lands` is writing these packs. Start the game again when it has finished.";
        let finding = Finding::error("ldu.catalog", message).file(packs.display());
        Err(Box::new(finding))
    }
}

impl Drop for PacksLock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the file.
        let _ = self.0.unlock();
    }
}
