//! File system helpers: writing a file whole or not at all, and listing a folder.

use crate::Error;
use driftlands::{rules::defs, tooling::folder};
use serde::Serialize;
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};
use walkdir::WalkDir;

/// Together these bound the wait for a file that is in use, at half a second.
const RETRIES: u32 = 25;
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |file| file.write_all(bytes)).map_err(Error::file(path))
}

/// As [`write`], and it waits for the disk, so that a power cut cannot empty the file or bring the
/// old one back. Use it for a file that cannot be built again.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let fill = |file: &mut fs::File| {
        file.write_all(bytes)?;
        file.sync_all()
    };
    folder::create_parent(path)
        .and_then(|()| replace(path, fill))
        .and_then(|()| folder::sync_parent(path))
        .map_err(Error::file(path))
}

/// As [`write`], for a path that the user has named. A link, a device or a pipe is written through,
/// and stays what it is.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes).map_err(Error::file(path));
    }
    write(path, bytes)
}

/// Writes a definition file, such as the config or a `cells.json`, in its usual JSON layout.
pub fn write_definition(path: &Path, definition: &impl Serialize) -> Result<(), Error> {
    write_durably(path, defs::to_json(definition).as_bytes())
}

/// The hidden file that becomes `path` once it is whole. The name is always the same, so the next
/// write clears what a killed one left.
pub fn temporary_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    let hash = blake3::hash(name.as_encoded_bytes()).to_hex();
    path.with_file_name(format!(".lands-{}.tmp", &hash[..12]))
}

fn replace(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let temporary = temporary_path(path);
    remove_if_present(&temporary)?;
    let mut file = retry_while_in_use(|| fs::File::create_new(&temporary))?;
    let filled = fill(&mut file);
    drop(file);
    let result = filled.and_then(|()| rename(&temporary, path));
    if result.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_file(&temporary);
    }
    result
}

/// Renames a file, in place of any at `to`, or a folder. It waits a little for one that is in use.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // On Windows `fs::rename` replaces a file that a Rust program is reading, as the editor and the
    // game are. `tempfile`'s `persist` does not.
    retry_while_in_use(|| fs::rename(from, to))
}

/// Deletes the file at `path`, if there is one. It waits a little for one that is in use.
pub fn remove(path: &Path) -> Result<(), Error> {
    remove_if_present(path).map_err(Error::file(path))
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    match retry_while_in_use(|| fs::remove_file(path)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// On Windows, a virus scanner or an indexer that has a file open for a moment blocks its change.
fn retry_while_in_use<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    const ERROR_LOCK_VIOLATION: i32 = 33;
    let is_in_use = |cause: &io::Error| {
        cfg!(windows)
            && matches!(
                cause.raw_os_error(),
                Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)
            )
    };
    for _ in 0..RETRIES {
        match attempt() {
            Err(cause) if is_in_use(&cause) => thread::sleep(RETRY_INTERVAL),
            result => return result,
        }
    }
    attempt()
}

/// Every file under `folder` of the project in `root`, sorted by name in each folder.
///
/// The paths start at the project's folder, and use `/` on every system. Links are followed, and
/// hidden files and folders are left out.
pub fn walk(root: &Path, folder: &str) -> Vec<String> {
    let top = root.join(folder);
    let entries = WalkDir::new(&top)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| is_visible(entry.path()));

    let mut files = Vec::new();
    for entry in entries {
        let path = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.path(),
            // A broken link is listed, so that whoever reads it reports it.
            Err(error) => match error.path() {
                Some(path) if error.depth() > 0 && is_visible(path) && !path.exists() => path,
                _ => continue,
            },
        };
        let Ok(relative) = path.strip_prefix(&top) else {
            continue;
        };
        let mut file = folder.to_owned();
        for name in relative {
            file.push('/');
            file.push_str(&name.to_string_lossy());
        }
        files.push(file);
    }
    files
}

/// Whether the last part of `path` is Unicode and does not start with a dot.
fn is_visible(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    name.is_some_and(|name| !name.starts_with('.'))
}

/// What follows the last dot of `file`, in lower case.
pub fn extension(file: &str) -> String {
    match file.rsplit_once('.') {
        Some((_, extension)) => extension.to_lowercase(),
        None => String::new(),
    }
}

/// Why Fyrox cannot read `bytes`, if the reason is the encoding that a text editor saved them in.
pub fn encoding_problem(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => {
            Some("it starts with a byte order mark; save it as UTF-8 without one")
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Some("it is UTF-16 text; save it as UTF-8 with no byte order mark")
        }
        _ => None,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::symlink;

    #[test]
    fn a_walk_is_sorted_follows_links_and_skips_hidden_files_and_loops() {
        let project = tempfile::tempdir().unwrap();
        let root = project.path();
        for file in ["data/b", "data/a/z", "data/.git/x", "elsewhere/y"] {
            write(&root.join(file), b"").unwrap();
        }
        symlink(root.join("elsewhere"), root.join("data/linked")).unwrap();
        symlink(root.join("data"), root.join("data/loop")).unwrap();
        symlink("gone", root.join("data/broken")).unwrap();
        symlink("gone", root.join("data/.#lock")).unwrap();

        let expected = ["data/a/z", "data/b", "data/broken", "data/linked/y"];
        assert_eq!(walk(root, "data"), expected);
        assert!(walk(root, "missing").is_empty());
    }
}
