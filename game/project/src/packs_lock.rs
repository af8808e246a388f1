//! The shared lock that tells `lands pack` and `lands ship` that a game plays from a folder of packs.

use crate::files::FileLock;
use driftlands_rules::Finding;
use std::{path::Path, thread, time::Duration};

/// The empty file in a folder of packs that games lock shared, and `lands` exclusively. Nothing
/// reads or replaces it, because a lock on Windows is mandatory.
pub const PACKS_LOCK: &str = "packs.lock";
/// The file name of the build report in a folder of packs.
pub const BUILD_REPORT: &str = "build-layout.json";

const ATTEMPTS: u32 = 50;
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// Locks the folder `packs`, so that `lands` refuses to change it, and writes nothing there. Where
/// there is no file to lock, the game plays without one.
pub(crate) fn lock_for_play(packs: &Path) -> Result<Option<FileLock>, Box<Finding>> {
    for _ in 0..ATTEMPTS {
        // A folder of version 1 packs has the report, and no lock file.
        let lock = FileLock::try_shared(&packs.join(PACKS_LOCK))
            .or_else(|_| FileLock::try_shared(&packs.join(BUILD_REPORT)));
        match lock {
            Ok(None) => thread::sleep(RETRY_INTERVAL),
            lock => return Ok(lock.unwrap_or(None)),
        }
    }
    let message = "`lands` is writing these packs. Start the game again when it has finished.";
    let finding = Finding::error("ldu.catalog", message).file(packs.display());
    Err(Box::new(finding))
}
