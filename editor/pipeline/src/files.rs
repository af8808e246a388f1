//! Writing files whole or not at all.

use crate::Error;
use std::{fs, io::Write, path::Path};

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let attempt = || {
        fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary file's own permissions would be its owner's alone.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    attempt().map_err(Error::file(path))
}

/// Deeper than this, a folder is taken for a loop of links.
const DEPTH: usize = 32;

/// Every file under `folder` of the project in `root`, in order, with `/` in its path on every system.
pub fn walk(root: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root.join(folder))
        .into_iter()
        .flatten()
        .flatten();
    let names = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'));
    let mut paths: Vec<_> = names.map(|name| format!("{folder}/{name}")).collect();
    paths.sort();
    let inside = |path: String| {
        if root.join(&path).is_dir() && path.matches('/').count() < DEPTH {
            walk(root, &path)
        } else {
            vec![path]
        }
    };
    paths.into_iter().flat_map(inside).collect()
}

/// What follows the last dot of `file`, in lower case.
pub fn extension(file: &str) -> String {
    file.rsplit_once('.')
        .map_or("", |(_, extension)| extension)
        .to_lowercase()
}

/// Why a file that Fyrox could not read is so, if a text editor is to blame.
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
