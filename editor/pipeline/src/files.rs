//! The project crate's file operations, with errors that name the file; and listing a folder.

use crate::Error;
use driftlands::rules::defs;

use driftlands_project::files;
use serde::Serialize;
use std::{fs, path::Path};
use walkdir::WalkDir;

pub use files::{rename, temporary_path};

/// The bytes of one of a project's files, unless there are more than any pack could hold.
pub fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    files::read(path, driftlands::rules::limits::PACK_BYTES)
}

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    files::write(path, bytes).map_err(Error::file(path))
}

/// As [`write`], and it waits for the disk, so that a power cut cannot empty the file or bring the
/// old one back. Use it for a file that cannot be built again.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    files::write_durably(path, bytes).map_err(Error::file(path))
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

/// Deletes the file at `path`, if there is one. It waits a little for one that is in use.
pub fn remove(path: &Path) -> Result<(), Error> {
    files::remove(path).map_err(Error::file(path))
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
