//! A folder of packs: which of its files `lands` wrote, and the lock that keeps games and other
//! commands out while they change.

use crate::{
    Error, Progress,
    formats::report::{self, Report},
    progress::Reporter,
};
use driftlands_project::{PACKS_LOCK, files::FileLock, pack};
use std::{
    fs::{self, File},
    io::Read,
    path::Path,
    thread,
    time::Duration,
};

const RETRY_INTERVAL: Duration = Duration::from_millis(20);
/// Another command that is looking at the lock holds it shared for an instant, as a game does.
const SIGHTINGS_OF_A_GAME: u32 = 5;

/// Locks the folder `packs`, making it if need be, so that no game plays from it and no other command
/// writes it. It waits for another command, and refuses if a game is playing.
pub fn lock(progress: &mut Reporter, packs: &Path) -> Result<FileLock, Error> {
    refuse_if_played(progress, packs)?;
    fs::create_dir_all(packs).map_err(Error::file(packs))?;
    wait_for(progress, &packs.join(PACKS_LOCK), packs)
}

/// Takes the lock on the file `path`, which stands for the folder `packs`.
pub fn wait_for(progress: &mut Reporter, path: &Path, packs: &Path) -> Result<FileLock, Error> {
    let mut sightings = 0;
    loop {
        if let Some(lock) = FileLock::try_exclusive(path).map_err(Error::file(path))? {
            return Ok(lock);
        }
        // Only games share the lock.
        let is_shared = FileLock::try_shared(path).is_ok_and(|lock| lock.is_some());
        sightings = if is_shared { sightings + 1 } else { 0 };
        if sightings == SIGHTINGS_OF_A_GAME {
            return Err(being_played(packs));
        }
        progress.report(&Progress {
            total: 1,
            waiting: sightings == 0,
            ..Progress::default()
        })?;
        thread::sleep(RETRY_INTERVAL);
    }
}

/// Fails if a game is playing from the folder `packs`. It writes nothing.
pub fn refuse_if_played(progress: &mut Reporter, packs: &Path) -> Result<(), Error> {
    // In a folder with no lock file, a game locks the report.
    for path in [packs.join(PACKS_LOCK), packs.join(report::FILE)] {
        if let Ok(file) = File::open(&path) {
            if is_locked_by_wine(&file) {
                return Err(being_played(packs));
            }
            return wait_for(progress, &path, packs).map(drop);
        }
    }
    Ok(())
}

/// Whether a Windows program under Wine holds `file`. Its locks are of another sort than Rust's.
#[cfg(target_os = "linux")]
fn is_locked_by_wine(file: &File) -> bool {
    use std::os::fd::AsRawFd;
    let mut lock = libc::flock {
        l_type: libc::F_WRLCK as _,
        l_whence: libc::SEEK_SET as _,
        l_start: 0,
        l_len: 0,
        l_pid: 0,
    };
    // SAFETY: The file is open, and the call only fills `lock` in.
    let outcome = unsafe { libc::fcntl(file.as_raw_fd(), libc::F_GETLK, &mut lock) };
    outcome == 0 && i32::from(lock.l_type) != libc::F_UNLCK
}

#[cfg(not(target_os = "linux"))]
fn is_locked_by_wine(_: &File) -> bool {
    false
}

pub fn being_played(folder: &Path) -> Error {
    Error::Refused(format!(
        "A game is playing from {}, and changing its files would end that session. Stop the game first.",
        folder.display()
    ))
}

/// Fails if the folder `packs` has another program's file under the name of the build report.
pub fn refuse_foreign_report(packs: &Path) -> Result<(), Error> {
    let path = packs.join(report::FILE);
    // Beside the lock file it is ours, however damaged.
    if packs.join(PACKS_LOCK).exists() || !path.exists() {
        return Ok(());
    }
    let bytes = fs::read(&path).map_err(Error::file(&path))?;
    if bytes.trim_ascii().is_empty() || String::from_utf8_lossy(&bytes).contains("\"builtBy\"") {
        return Ok(());
    }
    Err(Error::in_the_way(&path))
}

/// Whether `lands` wrote the pack of the land `id` in the folder `packs`, whose report is `report`.
///
/// The report lists the packs of the last build, which are ours even if damaged. One from a build
/// that was interrupted is known by its first bytes.
pub fn has_own_pack(packs: &Path, report: &Report, id: &str) -> bool {
    let path = packs.join(pack::file_name(id));
    // An id from a damaged report could name a file in another folder.
    if path.parent() != Some(packs) || !path.is_file() {
        return false;
    }
    if report.templates.get(id).is_some_and(|land| land.passed) {
        return true;
    }
    let mut head = [0; pack::MAGIC.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut head));
    read.is_ok() && head == pack::MAGIC
}
