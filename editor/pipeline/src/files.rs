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
